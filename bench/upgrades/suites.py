"""Running a copy of a suite against a release, and reading how each test ended."""

import json
import re
import shlex
import shutil
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from xml.etree import ElementTree

from applications import HERE, ROOT, Application, CannotRun, install, serving, started

sys.path.insert(0, str(ROOT / "tests"))
from support.browser import ARGUMENTS  # noqa: E402

SUITE_LIMIT_S = 1800
RESULTS, SECONDS = "results.xml", "seconds.txt"
RUNNERS = {
    "selenium": [sys.executable, "-m", "pytest", "selenium", "--tb=short", f"--junitxml={RESULTS}"],
    "playwright": ["node", str(ROOT / "node_modules/@playwright/test/cli.js"), "test"],
}

# The first line of each test's error, or None for a test that passed.
Outcomes = dict[str, str | None]


def copy_suite(application: Application, client: str, folder: Path) -> None:
    shutil.copytree(application.folder, folder, ignore=shutil.ignore_patterns("__pycache__"))
    if client == "playwright":
        shutil.copy(HERE / "playwright.config.mjs", folder)
        (folder / "node_modules").symlink_to(ROOT / "node_modules")
    elif application.command:
        # Such a suite is not ours to commit, so it comes with the old release.
        suite = install(application, "old") / "suite"
        shutil.copytree(suite, folder / client, dirs_exist_ok=True)
    else:
        shutil.copy(HERE / "conftest.py", folder)
        (folder / "pytest.ini").write_text("[pytest]\naddopts = -p no:cacheprovider\n")


def run_suite(
    application: Application, client: str, release: str, folder: Path, prefix: Sequence[str]
) -> Outcomes:
    """Runs the copy in `folder`. `prefix` goes before the runner's command."""
    variables = {
        "BROWSER": shutil.which("chromium-headless-shell") or shutil.which("chromium") or "",
        "BROWSER_ARGUMENTS": json.dumps(ARGUMENTS),
        "PYTEST_ADDOPTS": "",
        "PYTHONDONTWRITEBYTECODE": "1",
    }
    log = folder / "output.txt"
    with ExitStack() as stack:
        if application.command:
            installed = install(application, release)
            runner = [*shlex.split(application.command), release, str(installed), RESULTS]
        else:
            runner = RUNNERS[client]
            server = serving(application, release, folder)
            variables["BASE_URL"] = stack.enter_context(server)
        began = time.perf_counter()
        suite = stack.enter_context(started([*prefix, *runner], folder, log, variables))
        try:
            suite.wait(SUITE_LIMIT_S)
        except subprocess.TimeoutExpired:
            raise CannotRun(f"the suite ran for more than {SUITE_LIMIT_S} seconds") from None
        (folder / SECONDS).write_text(str(time.perf_counter() - began))
    if not (folder / RESULTS).exists() or not (outcomes := read_junit(folder / RESULTS)):
        raise CannotRun(f"the suite ran no test:\n{log.read_text()}")
    return outcomes


def read_junit(path: Path) -> Outcomes:
    outcomes: Outcomes = {}
    for case in ElementTree.parse(path).iter("testcase"):
        name = f"{case.get('classname')}: {case.get('name')}"
        faults = [child for child in case if child.tag in ("failure", "error", "skipped")]
        outcomes[name] = outcomes.get(name) or (first_line(faults[0]) if faults else None)
    return outcomes


def first_line(fault: ElementTree.Element) -> str:
    """Playwright's message may be only the test's title, with the error further down."""
    if error := re.search(r"^ +(\w*Error: .*)", fault.text or "", re.MULTILINE):
        return error[1]
    return (fault.get("message") or fault.tag).splitlines()[0]
