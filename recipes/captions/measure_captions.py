"""Prints the built-in model's rates on labelled pairs, as the C code scores them. Totals only."""

import argparse
import json
import re
import subprocess
from bisect import bisect_left
from collections import defaultdict
from pathlib import Path

HEADER = Path(__file__).parents[2] / "src/meaning/captions.h"
MODES = ["captions", "identifiers", "broken", "languages"]
LATIN_SCRIPT = {"cs", "de", "en", "es", "fr", "id", "it", "nl", "pl", "pt", "sv", "tr", "vi"}
POINTS = {
    name: float(value) for name, value in re.findall(r"#define (\w+) ([\d.]+)F", HEADER.read_text())
}


def share(scores: list[float], point: str, *, below: bool = False) -> str:
    count = sum((score < POINTS[point]) == below for score in scores)
    return f"{count / len(scores):.1%}" if scores else ""


def area_under_curve(same: list[float], other: list[float]) -> float:
    ranked = sorted(other)
    return sum(bisect_left(ranked, score) for score in same) / len(same) / len(other)


def print_false_alarms(probe: Path, lines: bytes) -> None:
    texts = {row[side] for row in map(json.loads, lines.splitlines()) for side in "ab"}
    asked = "".join(json.dumps({"a": text}) + "\n" for text in texts).encode()
    alarms = subprocess.check_output([probe, "broken"], input=asked).count(b"1")
    print(f"{alarms:,} of {len(texts):,} captions are called broken")


def print_language_flags(probe: Path, pairs: Path) -> None:
    def read(path: Path) -> list[dict[str, str]]:
        return [json.loads(line) for line in path.read_bytes().splitlines()]

    same = [row for row in read(pairs) if row["same"]]
    translations = read(pairs.with_stem(f"{pairs.stem}-translations"))
    latin = [row for row in translations if row["language"] in LATIN_SCRIPT]
    groups = {
        "One language, same meaning": same,
        "The same, in English": [row for row in same if row["language"] == "en"],
        "English and its translation": translations,
        "The same, in Latin script": latin,
        "The same, from one English word": [row for row in latin if " " not in row["a"]],
    }
    print("| Pairs | Count | Flagged |\n|---|--:|--:|")
    for title, rows in groups.items():
        asked = "".join(json.dumps(row) + "\n" for row in rows).encode()
        flagged = subprocess.check_output([probe, "languages"], input=asked).count(b"1")
        print(f"| {title} | {len(rows):,} | {flagged / len(rows):.2%} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("probe", type=Path, help="build/tests/probe_sameness")
    parser.add_argument("pairs", type=Path, help="such as sealed.jsonl")
    parser.add_argument("mode", nargs="?", default="captions", choices=MODES)
    options = parser.parse_args()
    if options.mode == "languages":
        print_language_flags(options.probe, options.pairs)
        return
    lines = options.pairs.read_bytes()
    if options.mode == "broken":
        print_false_alarms(options.probe, lines)
        return
    scores = subprocess.check_output([options.probe, options.mode], input=lines).split()

    groups: dict[tuple[int, str], tuple[list[float], list[float]]] = defaultdict(lambda: ([], []))
    for row, score in zip(map(json.loads, lines.splitlines()), scores, strict=True):
        names = [] if row["same"] else [(2, row["kind"])]
        if row["kind"] != "no shared word":
            names += [(0, "all"), (3, row["language"])]
            names += [(1, "web applications")] if row["web"] else []
            names += [(1, "with a caption that training lacks")] if not row["in_training"] else []
        for name in names:
            groups[name][row["same"]].append(float(score))

    print("| Pairs | Same | Other | Same pass | Other pass | Surely same | Surely other |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    for (_, title), (other, same) in sorted(groups.items()):
        cells = [title, f"{len(same):,}", f"{len(other):,}"]
        cells += [share(side, "LP_SAME_MEANING") for side in (same, other)]
        for point, below in ("LP_SURELY_SAME_MEANING", False), ("LP_SURELY_OTHER_MEANING", True):
            cells.append(" / ".join(share(s, point, below=below) for s in (same, other) if s))
        print(f"| {' | '.join(cells)} |")
    other, same = groups[0, "all"]
    print(f"\nArea under the curve: {area_under_curve(same, other):.3f}")


if __name__ == "__main__":
    main()
