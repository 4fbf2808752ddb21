"""Usage: PYTHONPATH=tests python bench/locator_grades.py PAIRS

How well a locator's grade foretells that it breaks. The locators are every strategy's, for the
elements that are still there, in a folder of labelled page pairs."""

import json
import subprocess
import sys
from bisect import bisect_left, bisect_right
from pathlib import Path
from typing import Any

from support.locator_oracle import ask_limpet

BUILD = Path(__file__).parent.parent / "build"
STRATEGIES = (
    "default absolute relative id-xpath robula robula+ montoto katalon selenium-xpath selenium-css"
)
BANDS = (0, 0.2, 0.4, 0.6, 0.8, 1.01)


def locate(page: Path, locators: list[str], *options: str) -> list[Any]:
    command: list[str | Path] = [BUILD / "limpet", "locate", page, "--format=jsonl", *options]
    printed = subprocess.run([*command, "--", *locators], capture_output=True).stdout
    return [json.loads(line) for line in printed.splitlines()]


def first_found(page: Path, locators: list[str]) -> list[int | None]:
    requests = [["xpath" if text[0] in "/(" else "css selector", text, -1] for text in locators]
    return [found[0] if found else None for found in ask_limpet(BUILD, page, requests)]


def try_pair(folder: Path) -> list[tuple[float, bool]]:
    """Each distinct locator's risk, and whether it broke."""
    old, new = folder / "old.html", folder / "new.html"
    labels = map(json.loads, (folder / "cases.jsonl").read_bytes().splitlines())
    cases = [case for case in labels if case["new"]]
    paths = [path for case in cases for path in case["new"]]
    numbers = dict(zip(paths, first_found(new, paths), strict=True))
    right = {}
    for strategy in STRATEGIES.split():
        written = locate(old, [case["old"] for case in cases], f"--strategy={strategy}")
        for case, line in zip(cases, written, strict=True):
            if line["suggestion"]:
                right[line["suggestion"]] = [numbers[path] for path in case["new"]]
    grades = locate(old, list(right), "--strategy=absolute")
    trials = zip(grades, first_found(new, list(right)), right.values(), strict=True)
    return [(grade["risk"], found not in wanted) for grade, found, wanted in trials]


def area_under_curve(trials: list[tuple[float, bool]]) -> float:
    lasted = sorted(risk for risk, broke in trials if not broke)
    ranks = [bisect_left(lasted, r) + bisect_right(lasted, r) for r, broke in trials if broke]
    return sum(ranks) / (2 * len(ranks) * len(lasted))


def main() -> None:
    trials = []
    for cases in sorted(Path(sys.argv[1]).glob("*/cases.jsonl")):
        trials += try_pair(cases.parent)
    print("| Risk | Locators | Broke |\n|---|--:|--:|")
    for low, high in zip(BANDS, BANDS[1:], strict=False):
        band = [broke for risk, broke in trials if low <= risk < high]
        print(f"| {low:.1f} to {high:.1f} | {len(band)} | {sum(band) / max(len(band), 1):.0%} |")
    print(f"Area under the ROC curve: {area_under_curve(trials):.2f}")


if __name__ == "__main__":
    main()
