"""Plays the steps of action.yml against a git remote on disk and a stand-in for GitHub's API."""

import json
import re
import subprocess
from base64 import b64encode
from pathlib import Path
from types import SimpleNamespace

import pytest
import yaml
from support.clients import ROOT
from support.git import git
from support.hosting import AFTER, BEFORE, CHANGE, COMMAND, WITHOUT_BUTTON, Project
from support.running import query

pytestmark = pytest.mark.slow

ACTION = yaml.safe_load((ROOT / "action.yml").read_text())
STORE = "refs/limpet/suite"


class GitHub(Project):
    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.repository = {"default_branch": "main", "private": True}
        self.pulls, self.comments, self.may_write = [], [], True
        for path, answer in {
            "": lambda _: self.repository,
            "/pulls": self.listing(self.pulls, {"number": 1, "html_url": "pull/1"}),
            "/pulls/1": lambda sent: self.update(self.pulls[0], sent),
            "/issues/7/comments": self.listing(self.comments, {"id": 70}),
            "/issues/comments/70": lambda sent: self.update(self.comments[0], sent),
        }.items():
            self.site.pages[f"/repos/team/shop{path}"] = self.route(answer)

    def route(self, answer):
        def serve(request):
            sent = json.loads(request.body) if request.body else None
            if request.headers["Authorization"] != "Bearer s3cret" or (sent and not self.may_write):
                return 403, {}, "{}"
            return json.dumps(answer(sent))

        return serve

    def listing(self, items, given):
        return lambda sent: (items.append(sent | given) or items[-1]) if sent else items

    def update(self, item, sent):
        item.update(sent)
        return item

    def job(self, page, event="push", ref="main", between=None, **inputs):
        checkout = self.check_out(page)
        temp = Path(f"{checkout} temp")
        temp.mkdir()
        payload = {"pull_request": {"number": 7}} if event.startswith("pull_request") else {}
        (temp / "event").write_text(json.dumps(payload))
        (temp / "summary").touch()
        values = {
            f"inputs.{name}": about.get("default") for name, about in ACTION["inputs"].items()
        }
        inputs = {"command": COMMAND, "working_directory": "e2e", "token": "s3cret"} | inputs
        values |= {f"inputs.{name.replace('_', '-')}": value for name, value in inputs.items()}
        environment = self.environment | {
            "GITHUB_ACTION_PATH": str(ROOT),
            "GITHUB_API_URL": self.site.url,
            "GITHUB_SERVER_URL": self.site.url,
            "GITHUB_REPOSITORY": "team/shop",
            "GITHUB_EVENT_NAME": event,
            "GITHUB_EVENT_PATH": str(temp / "event"),
            "GITHUB_REF": "refs/pull/7/merge" if event == "pull_request" else f"refs/heads/{ref}",
            "GITHUB_REF_NAME": ref,
            "GITHUB_OUTPUT": str(temp / "output"),
            "GITHUB_STEP_SUMMARY": str(temp / "summary"),
            "RUNNER_TEMP": str(temp),
        }

        def expand(text):
            return re.sub(r"\$\{\{ (.*?) \}\}", lambda found: values.get(found[1], ""), text)

        log = ""
        for step in ACTION["runs"]["steps"]:
            if "if" in step and not values.get(step["if"]):
                continue
            if between and step.get("id") == "publish":
                between()
            (temp / "output").write_text("")
            done = subprocess.run(
                ["bash", "-eo", "pipefail", "-c", expand(step["run"])],
                cwd=checkout / expand(step.get("working-directory", ".")),
                env=environment
                | {name: expand(text) for name, text in step.get("env", {}).items()},
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                text=True,
            )
            log += done.stdout
            for line in (temp / "output").read_text().splitlines():
                name, _, value = line.partition("=")
                values[f"steps.{step['id']}.outputs.{name}"] = value
            if done.returncode:
                break
        assert "s3cret" not in log and not git(checkout, "diff", "HEAD")
        outputs = {name: expand(about["value"]) for name, about in ACTION["outputs"].items()}
        summary = (temp / "summary").read_text()
        return SimpleNamespace(
            code=done.returncode, log=log, summary=summary, outputs=outputs, checkout=checkout
        )

    def passes(self, *arguments, **options):
        job = self.job(*arguments, **options)
        assert job.code == 0, job.log
        return job


@pytest.fixture
def github(build, tmp_path, site):
    return GitHub(build, tmp_path, site)


def test_from_a_recording_to_a_pull_request(github):
    github.passes(BEFORE)
    recorded = github.refs()
    assert set(recorded) == {"refs/heads/main", STORE}

    github.passes(BEFORE, "pull_request")
    assert github.comments == []
    job = github.passes(AFTER, "pull_request")
    assert "1 healed" in job.summary and "1 healed" in github.comments[0]["body"]
    assert "pay-now" in Path(job.outputs["report"]).read_text()
    assert github.job(WITHOUT_BUTTON, "pull_request_target").code == 1
    assert ["1 refused" in comment["body"] for comment in github.comments] == [True]
    github.passes(AFTER, ref="feature")
    assert (github.refs(), github.pulls) == (recorded, [])

    assert github.passes(AFTER).outputs["pull-request"] == "pull/1"
    assert [(pull["head"], pull["base"]) for pull in github.pulls] == [("limpet/fix-suite", "main")]
    assert github.offered_change() == CHANGE
    offered = github.refs()["refs/heads/limpet/fix-suite"]
    github.passes(AFTER, "schedule")
    assert len(github.pulls) == 1 and github.refs()["refs/heads/limpet/fix-suite"] == offered
    assert git(github.remote, "rev-list", "--count", STORE) == "1"


def test_a_persons_commit_on_the_branch_is_kept(github):
    github.passes(BEFORE)
    git(github.remote, "branch", "limpet/fix-suite", "main")
    assert "left alone" in github.passes(AFTER).log
    assert github.offered_change() == []


def test_a_token_that_may_not_write_fails_no_job(github):
    github.passes(BEFORE)
    github.may_write = False
    assert "::notice::" in github.passes(AFTER, "pull_request").log
    assert "::warning::" in github.passes(AFTER).log
    assert github.offered_change() == CHANGE


def test_a_public_repository_gets_only_an_encrypted_store(github):
    github.repository["private"] = False
    refused = github.job(BEFORE)
    assert (refused.code, STORE in github.refs()) == (2, False) and "set a key" in refused.log

    github.passes(BEFORE, store_key="s3cret key")
    kept = github.refs()[STORE]
    assert "SQLite" not in git(github.remote, "show", kept)
    assert "does not open" in github.job(BEFORE, store_key="another").log
    assert "no key" in github.passes(BEFORE, "pull_request").log
    github.repository["private"] = True
    assert github.job(BEFORE).code == 2
    assert github.refs()[STORE] == kept
    assert "1 healed" in github.passes(AFTER, store_key="s3cret key", pull_request="false").summary
    assert github.pulls == []


def test_two_runs_at_once_lose_no_recording(github):
    other = f'sed \'s/"pay"/"print"/; $d\' test_cart.py >test_other.py; {COMMAND} test_other.py'
    github.passes(BEFORE, between=lambda: github.passes(BEFORE, command=other))
    restored = github.passes(BEFORE, "pull_request", command="true").checkout / "e2e"
    recorded = str(query(restored, "SELECT * FROM recordings"))
    assert "print" in recorded and "pay" in recorded


def test_a_remote_that_does_not_answer_is_not_an_empty_one(github):
    job = github.job(BEFORE, between=lambda: github.remote.rename(github.folder / "away"))
    assert job.code == 2 and "cannot read refs/limpet/suite" in job.log


def test_git_sends_the_token_in_place_of_the_checkouts(github):
    sent = []
    github.site.pages["/team/shop/info/refs"] = lambda request: (
        sent.append(request.headers.get_all("Authorization")) or (404, {}, "")
    )
    checkout = github.check_out(BEFORE)
    git(checkout, "remote", "set-url", "origin", f"{github.site.url}/team/shop")
    git(checkout, "config", f"http.{github.site.url}/.extraheader", "Authorization: Basic old")
    github.check_out = lambda _: checkout
    assert github.job(BEFORE).code == 2
    assert sent == [[f"Basic {b64encode(b'x-access-token:s3cret').decode()}"]]


@pytest.mark.clients
def test_actionlint_accepts_the_action_and_the_manuals_workflow(tmp_path):
    shown = re.search(r"```yaml\n(# .github.*?)```", (ROOT / "docs/ci.md").read_text(), re.DOTALL)[
        1
    ]
    # actionlint checks the expressions and scripts of workflows only, so the steps become one.
    inputs = {name: {"type": "string"} for name in ACTION["inputs"]}
    job = {"runs-on": "ubuntu-latest", "steps": ACTION["runs"]["steps"]}
    workflows = tmp_path / ".github/workflows"
    workflows.mkdir(parents=True)
    (workflows / "manual.yml").write_text(re.sub(r"uses: \S*limpet\S*", "uses: ./", shown))
    (workflows / "steps.yml").write_text(
        yaml.safe_dump({"on": {"workflow_call": {"inputs": inputs}}, "jobs": {"steps": job}})
    )
    (tmp_path / "action.yml").write_text((ROOT / "action.yml").read_text())
    git(tmp_path, "init", "-q")
    actionlint = ROOT / "build/clients/actionlint/bin/actionlint"
    result = subprocess.run([actionlint], cwd=tmp_path, capture_output=True, text=True)
    assert (result.returncode, result.stdout) == (0, "")
