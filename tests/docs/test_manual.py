"""Runs the commands that the manual shows, a page at a time and in order.

A command is an indented line that starts with limpet or curl, or a line of a console block. The
other lines of such a block must be in its output, in order; "…" stands for any text.

Addresses lead to loopback. An sh block downloads packages or stands for a user's own project, and
is not run here: scripts/check-install runs those that install limpet. A benchmark or recipe must at
least exist.
"""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from selenium.webdriver.common.utils import free_port
from support.articles import TEA
from support.language_model import StandIn
from support.pairs import write_site
from support.running import ENVIRONMENT, TESTS, run_suite

pytestmark = pytest.mark.slow

ROOT = TESTS.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
STARTS = [page for page in PAGES if page.name.startswith("start-")]
OTHERS = [page for page in PAGES if page not in STARTS]
MODELS = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "limpet/models"
NEEDS_ENCODER = re.compile(r"repath|models fetch|eval features")
NEEDS_PACKAGES = re.compile(r"sites/train|fetch distiluse")
START_HISTORY = (
    "git init -q && git -c user.name=t -c user.email=t@example.org commit -qm Start --allow-empty"
    " && git update-ref refs/remotes/origin/main HEAD"
)
SITES = ["amazon", "apple", "classdojo", "foodnetwork", "usps"]  # names that models/folds knows
HTML = """<h1>Notes</h1><nav><a href=/>Home</a><a href=/help>Help</a></nav>
<main><form class=note><div class=row><input name=title><button id={}>Save</button></div>
<div class=hint><p>Notes are private.</p></div></form></main>"""


def commands_of(page):
    """Each command, with the lines that it should print."""
    found = []
    pieces = r"^```(\w*)\n((?s:.*?))^```|^    ((?:limpet|curl) .*)"
    for kind, block, indented in re.findall(pieces, page.read_text().replace("\\\n", ""), re.M):
        if indented:
            found.append((indented, []))
        for line in block.splitlines() if kind == "console" else []:
            if line.startswith("$ "):
                found.append((line[2:], []))
            else:
                found[-1][1].append(line)
    return [(command, lines) for command, lines in found if not NEEDS_PACKAGES.search(command)]


def assert_shows(command, lines, result):
    assert result.returncode in ((0, 1) if lines else (0,)), f"{command}\n{result.stdout}"
    printed = iter(result.stdout.splitlines())
    for line in lines:
        timeless = re.sub(r"\d+\.\d+s", "…", line)
        pattern = ".*".join(map(re.escape, timeless.split("…")))
        assert any(re.fullmatch(pattern, each) for each in printed), f"{line}\n{result.stdout}"


def run(command, folder, environment):
    with subprocess.Popen(
        ["bash", "-c", f"exec {command}"],
        cwd=folder,
        env=environment,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    ) as process:
        if command.startswith("limpet proxy"):
            assert "http://127.0.0.1" in process.stdout.readline()
            process.terminate()
        printed = process.communicate(timeout=300)[0]
    return subprocess.CompletedProcess(command, process.returncode, printed)


def users_environment(build):
    return ENVIRONMENT | {"PATH": f"{build}:{Path(sys.executable).parent}:{os.environ['PATH']}"}


@pytest.fixture(scope="module")
def healed_shop(build, tmp_path_factory):
    folder = tmp_path_factory.mktemp("shop")
    shutil.copytree(ROOT / "examples/shop", folder, dirs_exist_ok=True)
    for release in ("before", "after"):
        suite = [sys.executable, "-m", "pytest", "-k", "check_out"]
        assert run_suite(build, folder, suite, env={"SHOP_RELEASE": release}).returncode == 0
    return folder


@pytest.fixture
def grid():
    port = free_port()
    with subprocess.Popen(["chromedriver", f"--port={port}"], stdout=subprocess.PIPE) as driver:
        next(line for line in driver.stdout if b"started" in line)
        yield f"127.0.0.1:{port}"
        driver.terminate()


@pytest.fixture
def project(healed_shop, tmp_path, site):
    """A folder with everything that the manual's commands name."""
    shutil.copytree(healed_shop, tmp_path, dirs_exist_ok=True)
    for name in ("examples", "models"):
        shutil.copytree(ROOT / name, tmp_path / name, ignore=shutil.ignore_patterns("test_*"))
    for shard in (1, 2, 3):
        shutil.copytree(tmp_path / ".limpet", tmp_path / f"shard-{shard}")
    for seed, name in enumerate(SITES):
        for folder in ("", "pairs" if seed else "similo"):
            write_site(tmp_path / "DATA" / folder / f"{name}-1-2", seed)
    files = {
        "old.html": HTML.format("save"),
        "page.html": HTML.format("save"),
        "new.html": HTML.format("store"),
        "locators.txt": "#save\n",
        "split.yaml": f"development: [{', '.join(SITES[:4])}]\ntest: [{SITES[4]}]\n",
        "README.md": "[Brewing green tea](public/index.html)",
        "docs/tea.md": f"[Brewing green tea]({site.url}/docs/)",
        "public/index.html": TEA,
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    site.pages["/docs/"] = TEA
    StandIn(site)
    return tmp_path


@pytest.mark.parametrize("page", STARTS, ids=lambda page: page.name)
def test_a_start_from_a_fresh_clone(page, build, tmp_path):
    folder = tmp_path / "limpet"
    shutil.copytree(ROOT / "examples", folder / "examples")
    (tmp_path / "node_modules").symlink_to(ROOT / "node_modules")
    environment = users_environment(build) | {"CHROMIUM": shutil.which("chromium"), "COLUMNS": "80"}
    environment.pop("CI", None)  # pytest and Playwright print otherwise there
    for command, lines in commands_of(page):
        verb, _, rest = command.partition(" ")
        if verb == "cd":
            folder /= rest
        elif verb == "export":
            environment.update([rest.split("=")])
        elif verb == "unset":
            del environment[rest]
        else:
            assert_shows(command, lines, run(command, folder, environment))


@pytest.mark.xdist_group("manual")
@pytest.mark.parametrize("page", [p for p in OTHERS if commands_of(p)], ids=lambda page: page.name)
def test_commands(page, build, project, site, grid):
    environment = users_environment(build) | {
        "PYTEST_ADDOPTS": "-k check_out",
        "SHOP_RELEASE": "after",
        "HF_HUB_OFFLINE": "1",
        "LIMPET_DRAWS": "100",
        "LIMPET_PORT": "0",
    }
    for shown, lines in commands_of(page):
        if NEEDS_ENCODER.search(shown) and not MODELS.exists():
            continue
        command = re.sub(
            r"https?://(user:key@)?(grid.example/wd/hub|localhost:4444)", "GRID", shown
        )
        command = re.sub(r"https?://[\w.:-]+", site.url, command).replace("GRID", f"http://{grid}")
        command = command.replace("--sites google", f"--sites {SITES[0]}")
        command = command.replace("DATA...", "DATA").replace("FOLDER", f"{MODELS}/all-MiniLM-L6-v2")
        if "origin/main" in command:
            subprocess.run(START_HISTORY, shell=True, cwd=project, check=True)
        if command.startswith("curl"):
            command = f"limpet run -- bash -c {shlex.quote(command + ' --fail')}"
        assert_shows(shown, lines, run(command, project, environment))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_files_that_it_names_exist(page):
    named = re.findall(
        r"\b(?:bench|recipes|scripts|src|examples|integrations|packaging)/[\w./-]*\w",
        page.read_text(),
    )
    assert [name for name in named if not (ROOT / name).exists()] == []


def test_its_links_hold(limpet):
    result = limpet("links", "--offline", *PAGES)
    assert result.returncode == 0, result.stdout
