"""The hooks under pre-commit itself, with the limpet that is built. scripts/check-install has
pre-commit build its own."""

import os
import shutil
import subprocess
import sys

import pytest
import yaml
from support.clients import ROOT
from support.git import git

pytestmark = pytest.mark.slow


def test_each_hook_stops_a_commit_that_breaks_another_file(build, tmp_path):
    source, project = tmp_path / "limpet", tmp_path / "project"
    for folder in source, project:
        git(tmp_path, "init", "-q", folder)
    shutil.copy(ROOT / ".pre-commit-hooks.yaml", source)
    git(source, "add", ".")
    git(source, "commit", "-qm", "Hooks")
    hooks = [{"id": name, "language": "system"} for name in ("limpet-links", "limpet-hooks")]
    used = {"repo": str(source), "rev": git(source, "rev-parse", "HEAD"), "hooks": hooks}
    (project / ".pre-commit-config.yaml").write_text(yaml.safe_dump({"repos": [used]}))
    (project / "README.md").write_text("[Tea](tea.md)")
    (project / "tea.md").write_text("# Tea")
    (project / "a.html").write_text("<p data-x-test-tpl-1>")

    def check():
        git(project, "add", "-A")
        variables = {
            "PATH": f"{build}:{os.environ['PATH']}",
            "PRE_COMMIT_HOME": str(tmp_path / "c"),
        }
        command = [sys.executable, "-m", "pre_commit", "run"]
        return subprocess.run(
            command, cwd=project, env=os.environ | variables, capture_output=True, text=True
        )

    assert check().returncode == 0
    git(project, "commit", "-qm", "Start")
    (project / "tea.md").unlink()
    shutil.copy(project / "a.html", project / "b.html")
    result = check()
    assert result.returncode == 1
    assert "README.md:1: broken" in result.stdout and "b.html:1: duplicate hook" in result.stdout
