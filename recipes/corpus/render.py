"""Renders each page of each release into RENDERED/SITE/RELEASE/, and skips those already there.

PAGE.snapshot is the page. PAGE.cut is the page after a few elements were removed in the browser,
so that their neighbours really moved, and PAGE.removed lists those nodes.
"""

import argparse
import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
import urllib.error
import urllib.request
from pathlib import Path

from elements import sort_of, targets
from releases import HERE, Site, install, read_sites, serving
from selenium import webdriver
from snapshots import Node, Page

SCRIPTS = HERE.parents[1] / "src/capture"
CAPTURE = "".join(path.read_text() for path in sorted(SCRIPTS.glob("*.js")))
CUT_SHARE = 0.12


def open_browser() -> webdriver.Chrome:
    options = webdriver.ChromeOptions()
    # It takes much less processor time than the whole browser.
    options.binary_location = str(shutil.which("chromium-headless-shell"))
    for argument in [
        "--headless",
        "--disable-gpu",
        "--disable-dev-shm-usage",
        "--disable-background-networking",
        "--disable-component-update",
        "--no-proxy-server",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        "--window-size=1366,900",
        *["--no-sandbox"] * (os.geteuid() == 0),
    ]:
        options.add_argument(argument)
    return webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver")))


def capture(browser: webdriver.Chrome, first: str = "") -> str:
    script = f"{CAPTURE}\n{first}\nreturn limpetCapture({{keep: true}});"
    return str(browser.execute_script(script)).partition("\n")[2]


def settled(browser: webdriver.Chrome) -> str:
    seen = []
    for _ in range(25):
        time.sleep(0.5)
        seen.append(capture(browser))
        if seen[-3:] == [seen[-1]] * 3 and targets(Page(seen[-1])):
            break
    return seen[-1]


def block_around(node: Node, chance: random.Random) -> Node:
    """A cell goes with its row; a control goes alone or with its menu item, field or row."""
    for above in list(node.above())[:3]:
        if above.tag == "tr" and (sort_of(node) == "cell" or chance.random() < 0.5):
            return above
        inside = sum(bool(sort_of(n)) for n in above.below())
        if inside > 2 or above.tag in {"body", "td", "th"} or len(above.text) > len(node.text) + 40:
            break
        node = above
    return node


def save_page(browser: webdriver.Chrome, url: str, stem: Path) -> None:
    browser.get(url)
    text = settled(browser)
    stem.with_suffix(".snapshot").write_text(text)
    chance = random.Random(stem.name + stem.parent.name)
    chosen = [n for n in targets(Page(text)) if sort_of(n) != "cell" or chance.random() < 0.1]
    chosen = chance.sample(chosen, min(len(chosen), 1 + round(len(chosen) * CUT_SHARE), 12))
    removed = sorted({block_around(node, chance).number for node in chosen})
    remove = f"for (const node of limpetCapture({{pick: {removed}}})) node.remove();"
    stem.with_suffix(".cut").write_text(capture(browser, remove))
    stem.with_suffix(".removed").write_text(json.dumps(removed))


def exists(url: str) -> bool:
    try:
        urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url, timeout=60).close()
    except urllib.error.HTTPError:
        return False
    return True


def render(browser: webdriver.Chrome, site: Site, release: str, out: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        version = install(site, release, Path(scratch))
        with serving(site, Path(scratch)) as base:
            out.mkdir(parents=True, exist_ok=True)
            for page, paths in site.pages.items():
                urls = (base + root + path for root in site.roots for path in paths)
                if url := next(filter(exists, urls), None):
                    save_page(browser, url, out / page)
            browser.get("about:blank")
    (out / "version").write_text(version)
    print(site.name, version, *sorted(path.stem for path in out.glob("*.cut")), flush=True)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rendered", type=Path)
    parser.add_argument("sites", nargs="*")
    arguments = parser.parse_args()
    failures = 0
    with open_browser() as browser:
        for site in read_sites(arguments.sites):
            for release in site.releases:
                out = arguments.rendered / site.name / release
                try:
                    if not (out / "version").exists():
                        render(browser, site, release, out)
                except (subprocess.CalledProcessError, RuntimeError) as error:
                    failures += 1
                    print(f"{site.name} {release} failed: {error}", file=sys.stderr)
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())
