"""Makes bug cases and harmless cases from frozen pages, in OUT/tuning and OUT/sealed."""

import argparse
import hashlib
import json
import shutil
import sys
from collections import Counter
from pathlib import Path
from typing import Any

from freeze import HERE, read_applications
from selenium import webdriver

sys.path[:0] = [str(HERE.parent / "corpus"), str(HERE.parents[1] / "bench/bugs")]
from render import open_browser  # noqa: E402
from stage import SEALED, serving_files  # noqa: E402

MAKE = """
const [releases, ...rest] = arguments;
return import("/cases.js")
  .then(({makeCases}) => makeCases(JSON.parse(releases), ...rest))
  .then(JSON.stringify, (error) => { throw new Error(error.stack) });
"""


def make_cases(
    browser: webdriver.Chrome, releases: dict[str, Any], explored: str, seed: str, count: int
) -> list[dict[str, Any]]:
    files = {f"/{script.name}": script for script in HERE.glob("*.js")}
    with serving_files(files) as base:
        browser.get(f"{base}/blank/")
        browser.set_script_timeout(600)
        frozen = json.dumps(list(releases.items()))
        return list(json.loads(browser.execute_script(MAKE, frozen, explored, seed, count)))


def write_cases(cases: list[dict[str, Any]], source: str, out: Path) -> None:
    """Pages that have the same style sheet share a file in OUT/sheets."""
    (out / "sheets").mkdir(parents=True, exist_ok=True)
    for earlier in out.glob(f"*/{source}--*"):
        shutil.rmtree(earlier)
    for number, case in enumerate(cases):
        folder = out / case["group"] / f"{source}--{case['kind']}-{number}"
        folder.mkdir(parents=True)
        for side in "old", "new":
            html, css = case[side]
            sheet = f"sheets/{hashlib.sha256(css.encode()).hexdigest()[:16]}.css"
            (out / sheet).write_text(css)
            head = f'<head><meta charset="utf-8"><link rel="stylesheet" href="../../{sheet}">'
            page = "<!doctype html>\n" + html.replace("<head>", head, 1)
            (folder / f"{side}.html").write_text(page)
        fields = {name: case[name] for name in ("kind", "change", "restyled", "steps")}
        described = {"source": source, "labels": "generated", **fields}
        (folder / "case.json").write_text(json.dumps(described, indent=1, ensure_ascii=False))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("frozen", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("sites", nargs="*")
    parser.add_argument("--count", type=int, default=22, help="the most for a site in each group")
    parser.add_argument("--seed", default="1")
    arguments = parser.parse_args()
    applications = read_applications()
    (arguments.out / "sealed").mkdir(parents=True, exist_ok=True)
    (arguments.out / "sealed" / SEALED).write_text("Measure totals only. Tune on nothing here.\n")
    with open_browser() as browser:
        for name in arguments.sites or applications:
            application = applications[name]
            files = {r: arguments.frozen / name / f"{r}.json" for r in application.site.releases}
            releases = {r: json.loads(file.read_text()) for r, file in files.items()}
            seed = f"{arguments.seed} {name}"
            cases = make_cases(browser, releases, application.explored, seed, arguments.count)
            part = "sealed" if application.is_sealed else "tuning"
            write_cases(cases, name, arguments.out / part)
            print(part, name, dict(Counter(case["group"] for case in cases)), flush=True)


if __name__ == "__main__":
    main()
