import subprocess

import pytest
from support.clients import ROOT
from support.git import git
from support.hosting import AFTER, BEFORE, CHANGE, COMMAND, WITHOUT_BUTTON, Project

pytestmark = pytest.mark.slow


def test_from_a_recording_to_a_merge_request(build, tmp_path, site):
    project = Project(build, tmp_path, site)
    git(project.remote, "config", "receive.advertisePushOptions", "true")
    hook = project.remote / "hooks/pre-receive"
    hook.write_text("#!/bin/sh\nenv | grep '^GIT_PUSH_OPTION_[0-9]' >>options\nexit 0\n")
    hook.chmod(0o755)

    def job(page, branch):
        folder = project.check_out(page) / "e2e"
        variables = {
            "CI_SERVER_URL": site.url,
            "CI_PROJECT_URL": (tmp_path / "shop").as_uri(),
            "CI_PROJECT_VISIBILITY": "private",
            "CI_DEFAULT_BRANCH": "main",
            "CI_COMMIT_BRANCH": branch,
            "PROJECT_TOKEN": "s3cret",
        }
        command = [ROOT / "integrations/gitlab", *COMMAND.split()]
        code = subprocess.run(command, cwd=folder, env=project.environment | variables).returncode
        assert (folder / "limpet-report.html").exists()
        return code

    assert job(BEFORE, "main") == 0
    recorded = project.refs()
    assert (job(AFTER, "feature"), job(WITHOUT_BUTTON, "feature")) == (0, 1)
    assert project.refs() == recorded
    assert job(AFTER, "main") == 0
    assert project.offered_change() == CHANGE
    options = (project.remote / "options").read_text()
    assert "=merge_request.create\n" in options and "=merge_request.target=main\n" in options
