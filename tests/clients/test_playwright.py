"""The hook changes nothing of Playwright but a miss, in each version of its protocol."""

import json
import shutil
import subprocess
import zipfile
from pathlib import Path

import pytest
from support.clients import INSTALLED, PLAYWRIGHT, ROOT, VARIABLES
from support.running import ENVIRONMENT, listed, query, run_suite

pytestmark = [pytest.mark.slow, pytest.mark.clients]

HERE = Path(__file__).parent
VERSIONS = ["1.45.0", "1.52.0", "1.53.0", "1.59.1", "1.60.0", "1.61.1", "1.62.0", "newest"]
PAGE = """<h1>Parcel</h1><p>Weight <b id=total{0}>12 kg</b>
<p><button id=save{0}>Save the order</button><p><button id=print{0}>Print a label</button>
<ul><li>Ann Lee <button id=keep-ann>Keep</button><li>Bob Ray {1}</ul>"""
BEFORE, AFTER = PAGE.format("", "<button id=keep-bob>Keep</button>"), PAGE.format("-now", "")
CONSENT = """<h1>Welcome</h1><p id=ask>Cookies? <button onclick="ask.outerHTML =
`<button id=enter onclick='this.innerText = &quot;Entered&quot;'>Enter</button>`">Agree</button>"""


@pytest.fixture
def suite(tmp_path, site):
    def prepare(version):
        folder = ROOT if version == "newest" else INSTALLED / "playwright" / version
        (tmp_path / "node_modules").symlink_to(folder / "node_modules")
        for name in "unchanged.spec.mjs", "playwright.config.js":
            shutil.copy(HERE / name, tmp_path)
        site.pages = {"/": BEFORE, "/consent": CONSENT}
        return [tmp_path / "node_modules/.bin/playwright", "test"], VARIABLES | {"URL": site.url}

    return prepare


def take_observations(folder):
    with zipfile.ZipFile(folder / "trace.zip") as trace:
        events = map(json.loads, trace.read("trace.trace").splitlines())
        calls = [
            (e["method"], e["params"].get("selector")) for e in events if e["type"] == "before"
        ]
    seen = (folder / "seen.txt").read_text()
    (folder / "seen.txt").unlink()
    return seen.splitlines() + calls


@pytest.mark.parametrize("version", VERSIONS)
def test_only_a_miss_is_changed(build, tmp_path, site, suite, version):
    command, env = suite(version)
    subprocess.run(command, cwd=tmp_path, env=ENVIRONMENT | env, check=True)
    alone = take_observations(tmp_path)
    for page in BEFORE, AFTER:
        site.pages["/"] = page
        result = run_suite(build, tmp_path, command, env=env)
        assert result.returncode == 0, result.stdout + result.stderr
        assert take_observations(tmp_path) == alone
        assert (tmp_path / "gone.txt").exists() == (page == AFTER)
    healed = listed(result, "healed")
    assert set(healed) == {f"locator('#{name}')" for name in ("total", "save", "print")}
    assert healed["locator('#print')"]["tests"][0]["name"] == "unchanged.spec.mjs > connect()"


def test_an_unknown_version_is_said_once_and_left_alone(build, tmp_path, suite):
    command, env = suite("1.44.1")
    result = run_suite(build, tmp_path, [*command, "--grep=trace|persistent"], env=env)
    assert result.returncode == 0, result.stdout
    assert result.stderr.count("Playwright 1.44.1 is left alone") == 1
    assert not result.summary["finds"]


def test_retries_and_shards(build, tmp_path, site, suite):
    _, env = suite("newest")
    (tmp_path / "unchanged.spec.mjs").write_text("""import { test } from "@playwright/test";
        for (const name of ["save", "print"]) test(name, async ({ page }, { retry }) => {
          await page.goto(process.env.URL);
          if (!retry) throw new Error("flaky");
          await page.locator(`#${name}`).click();
        });""")
    for site.pages["/"] in BEFORE, AFTER:
        heals = []
        for shard in "12":
            options = ["--retries=1", "--fully-parallel", f"--shard={shard}/2"]
            result = run_suite(build, tmp_path, [*PLAYWRIGHT, *options], env=env)
            assert result.returncode == 0, result.stdout + result.stderr
            heals += [test["result"] for heal in result.summary["healed"] for test in heal["tests"]]
    assert heals == ["passed", "passed"]
    assert len(query(tmp_path, "SELECT DISTINCT locator FROM recordings")) == 2
