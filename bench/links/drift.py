"""The share of links that each method flags on a labelled set: site/ and cases.jsonl."""

import argparse
import json
from pathlib import Path

from link_runs import Link, check, percent, print_table

METHODS = {
    "default": [],
    "SemLink": ["--method=semlink"],
    "overlap": ["--method=overlap"],
}
FLAGS = ("drift", "suspect")
SEMLINK_THRESHOLD = 0.7
ABLATIONS = {
    "Anchor": ["anchor"],
    "Anchor and side text": ["anchor", "side"],
    "Anchor and image": ["anchor", "attributes", "ocr"],
    "All": ["anchor", "side", "attributes", "ocr"],
}


def ablation_row(name: str, cues: list[str], links: list[Link], drifted: list[bool]) -> list[str]:
    """F1 is the paper's: its positive class is the good link."""
    flagged = [max(link["scores"][cue] for cue in cues) < SEMLINK_THRESHOLD for link in links]
    caught = [flag for flag, bad in zip(flagged, drifted, strict=True) if bad]
    alarms = [flag for flag, bad in zip(flagged, drifted, strict=True) if not bad]
    passed = alarms.count(False)
    f1 = 2 * passed / (2 * passed + sum(alarms) + caught.count(False))
    return [name, percent(caught), percent(alarms), f"{100 * f1:.1f}%"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--method", action="append", choices=METHODS, help="all by default")
    parser.add_argument("--llm-url", help="adds the language model at this endpoint as a baseline")
    options = parser.parse_args()
    methods = {name: METHODS[name] for name in options.method or METHODS}
    if options.llm_url:
        methods["LLM"] = ["--method=llm", f"--llm-url={options.llm_url}"]
    cases = [json.loads(line) for line in (options.data / "cases.jsonl").read_text().splitlines()]
    results = {}
    for method, flags in methods.items():
        links = check(*flags, "site", cwd=options.data)
        by_place = {(link["source"], link["href"]): link for link in links}
        results[method] = [by_place[case["source"], case["href"]] for case in cases]

    groups: dict[str, list[int]] = {}
    for number, case in enumerate(cases):
        for part in ("", f", {case['lang']}", f": {case['kind']}"):
            groups.setdefault(case["expect"] + part, []).append(number)
    rows = [
        [group, len(numbers)]
        + [percent([links[n]["status"] in FLAGS for n in numbers]) for links in results.values()]
        for group, numbers in sorted(groups.items())
    ]
    print_table(["Flagged", "Links", *results], rows)
    for method, links in results.items():
        good = [link for link, case in zip(links, cases, strict=True) if case["expect"] == "ok"]
        print(
            f"Good links that fail, {method}:",
            percent([link["status"] == "drift" for link in good]),
        )
    if "SemLink" in results:
        drifted = [case["expect"] == "drift" for case in cases]
        rows_by_cue = [ablation_row(*row, results["SemLink"], drifted) for row in ABLATIONS.items()]
        print_table(["SemLink's cues", "Drift caught", "Good flagged", "F1"], rows_by_cue)


if __name__ == "__main__":
    main()
