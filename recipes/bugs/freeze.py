"""Freezes each site's pages into FROZEN/SITE/RELEASE.json, and skips those already there.

A page is its style rules and its states: as loaded, and after each click or entry that changed it.
"""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
import time
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.common.keys import Keys

HERE = Path(__file__).parent
sys.path.insert(0, str(HERE.parent / "corpus"))
from releases import Site, install, serving  # noqa: E402
from render import exists, open_browser  # noqa: E402

FREEZE = (HERE / "freeze.js").read_text()
CONTROLS_TRIED = 7


@dataclass
class Application:
    site: Site
    explored: str
    scripts: dict[str, list[str]]
    is_sealed: bool


def read_applications() -> dict[str, Application]:
    defaults = tomllib.loads((HERE.parent / "corpus/sites.toml").read_text())
    table = tomllib.loads((HERE / "sites.toml").read_text())
    applications = {}
    for number, (name, fields) in enumerate(table.items(), 1):
        explored = fields.pop("explored", fields["releases"][-1])
        scripts = fields.pop("scripts", {})
        site = Site(name, **defaults.get(name, {}) | fields)
        applications[name] = Application(site, explored, scripts, number % 3 == 0)
    return applications


def call(browser: webdriver.Chrome, expression: str) -> Any:
    return browser.execute_script(f"{FREEZE}\nreturn {expression};")


def settle(browser: webdriver.Chrome, pause: float) -> None:
    before = None
    for _ in range(8):
        time.sleep(pause)
        if before == (before := call(browser, "calm()")):
            return


def act(browser: webdriver.Chrome, script: list[str], controls: int) -> Iterator[None]:
    """Yields after each step that could be taken."""
    for step in [*script, *[""] * controls]:
        selector, _, words = step.partition(" <- ")
        try:
            if step:
                control = browser.find_element("css selector", selector)
            elif not (control := call(browser, "nextControl()")):
                return
            if words:
                control.send_keys(words + Keys.ENTER)
            else:
                control.click()
            settle(browser, 0.25)
            yield
        except WebDriverException as error:
            if step:
                print(f"{browser.current_url}: {step}: {type(error).__name__}", file=sys.stderr)


def freeze_page(
    browser: webdriver.Chrome, url: str, script: list[str], controls: int
) -> dict[str, Any]:
    browser.get(url)
    settle(browser, 0.6)
    first = call(browser, "freeze(true)")
    states = [first["html"]]
    for _ in act(browser, script, controls):
        if (html := call(browser, "freeze(false)")["html"]) != states[-1]:
            states.append(html)
    rules = first["rules"]
    if len(states) > 1:
        known = set(map(tuple, rules))
        rules += [r for r in call(browser, "styleRules()") if tuple(r) not in known]
    return {"states": states, "rules": rules}


def freeze_release(
    browser: webdriver.Chrome, application: Application, release: str, folder: Path
) -> dict[str, Any]:
    site, pages = application.site, {}
    if not (folder / ".installed").exists():
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        (folder / ".installed").write_text(install(site, release, folder))
    if (fixture := HERE / "fixtures" / site.name).exists():
        shutil.copytree(fixture, folder, dirs_exist_ok=True)
    with serving(site, folder) as base:
        for page, paths in site.pages.items():
            urls = (base + root + path for root in site.roots for path in paths)
            if not (url := next(filter(exists, urls), None)):
                continue
            if release == application.explored:
                script = application.scripts.get(page, [])
                pages[page] = freeze_page(browser, url, script, CONTROLS_TRIED)
            else:
                pages[page] = freeze_page(browser, url, [], 0)
        browser.get("about:blank")
    return pages


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("frozen", type=Path)
    parser.add_argument("sites", nargs="*")
    parser.add_argument("--installed", type=Path, help="keep the installed releases here")
    arguments = parser.parse_args()
    applications, failures = read_applications(), 0
    with open_browser() as browser, tempfile.TemporaryDirectory() as scratch:
        for name in arguments.sites or applications:
            for release in applications[name].site.releases:
                out = arguments.frozen / name / f"{release}.json"
                if out.exists():
                    continue
                folder = Path(arguments.installed or scratch, name, release).resolve()
                try:
                    pages = freeze_release(browser, applications[name], release, folder)
                except (subprocess.CalledProcessError, RuntimeError, WebDriverException) as error:
                    failures += 1
                    print(f"{name} {release} failed: {error}", file=sys.stderr)
                    continue
                out.parent.mkdir(parents=True, exist_ok=True)
                out.write_text(json.dumps(pages))
                counts = (f"{page}:{len(pages[page]['states'])}" for page in pages)
                print(name, release, *counts, flush=True)
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())
