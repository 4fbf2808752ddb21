"""Trains the matchers, and prints how they do on sites left out of training.

Usage: python3 bench/matching/accuracy.py DATA CORPUS OUT

DATA holds the folders pairs, similo and a1. OUT receives default.model and repath.model, which are
the models to ship, and those of each fold. A matcher that OUT already has is not trained again.
"""

import json
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

LIMPET = str(Path(__file__).resolve().parents[2] / "build/limpet")
MATCHERS = ["default", "default, no encoder", "repath", "similo", "von-similo"]


class Outcome(NamedTuple):
    gone: bool
    first: bool
    accepted: bool


def read_lines(path: Path) -> list[Any]:
    return [json.loads(line) for line in path.read_text().splitlines()]


def page(folder: Path, side: str) -> Path:
    paths = (folder / f"{side}{ending}" for ending in (".plain.html", ".html", ".jsonl"))
    return next(path for path in paths if path.exists())


class Bench:
    def __init__(self, data: Path, corpus: Path, out: Path) -> None:
        self.data, self.out = data, out
        sets = [data / "pairs", data / "similo", data / "a1", corpus]
        for matcher in "default", "repath":
            if not (out / f"{matcher}.jsonl").exists():
                options = ["--output", f"{out}/{matcher}.model", "--keep-folds", str(out)]
                subprocess.run([LIMPET, "train", "--matcher", matcher, *options, *sets], check=True)

    def options(self, matcher: str, folder: Path) -> list[str]:
        """For a trained matcher, these pick the model that never saw the pair's site."""
        name, _, variant = matcher.partition(", ")
        options = ["--matcher", name] + (["--encoder", "none"] if variant else [])
        site = "a1" if folder.parent.name == "a1" else folder.name.split("-")[0].lower()
        for model in self.out.glob(f"{name}-*.model"):
            if site in model.read_text().splitlines()[1].split():
                return [*options, "--model", str(model)]
        if name in ("default", "repath"):
            sys.exit(f"no model in {self.out} leaves out {site}")
        return options

    def run(self, matcher: str, name: str) -> Iterator[Outcome]:
        for listing in sorted((self.data / name).glob("*/cases.jsonl")):
            folder, cases = listing.parent, read_lines(listing)
            old = page(folder.parent / cases[0].get("base", folder.name), "old")
            if name == "a1":
                cases = [case for case in cases if case["new"] != [case["old"]]]
            if not cases:
                continue
            command = [LIMPET, "match", str(old), str(page(folder, "new")), "--format", "jsonl"]
            command += self.options(matcher, folder) + [case["old"] for case in cases]
            lines = subprocess.run(command, stdout=subprocess.PIPE, check=False).stdout.splitlines()
            for case, answer in zip(cases, map(json.loads, lines), strict=True):
                first = answer["xpath"] in (case["new"] or [])
                yield Outcome(not case["new"], first, answer["verdict"] == "found")

    def predicted(self, matcher: str, name: str, condition: str) -> list[Outcome]:
        path = self.out / f"{matcher}.jsonl"
        return [
            Outcome(row["gone"], row["rank"] == 1, row["accepted"])
            for row in (read_lines(path) if path.exists() else [])
            if (row["set"], row["condition"]) == (name, condition)
        ]

    def outcomes(self, matcher: str, name: str) -> list[Outcome]:
        if matcher == "repath" and name != "a1":  # slow, and its training ran every case
            return self.predicted(matcher, name, "as labelled")
        return list(self.run(matcher, name))

    def column(self, matcher: str) -> dict[str, str]:
        pairs, similo, a1 = (self.outcomes(matcher, name) for name in ("pairs", "similo", "a1"))
        deleted = self.predicted(matcher, "pairs", "one deleted")
        return {
            "pairs: top-1": share([o.first for o in pairs if not o.gone]),
            "pairs: healed": share([o.first and o.accepted for o in pairs if not o.gone]),
            "pairs: precision": share([o.first for o in pairs if o.accepted]),
            "pairs: gone, healed": share([o.accepted for o in pairs if o.gone]),
            "pairs: one deleted, healed": share([o.accepted for o in deleted]),
            "similo: top-1": share([o.first for o in similo]),
            "similo: precision": share([o.first for o in similo if o.accepted]),
            "a1: moved, healed": share([o.first and o.accepted for o in a1 if not o.gone]),
            "a1: gone, healed": share([o.accepted for o in a1 if o.gone]),
        }


def share(flags: list[bool]) -> str:
    return f"{sum(flags) / len(flags):.1%} ({sum(flags)}/{len(flags)})" if flags else "not run"


def main() -> None:
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    bench = Bench(*map(Path, sys.argv[1:]))
    columns = [bench.column(matcher) for matcher in MATCHERS]
    print("| |", " | ".join(MATCHERS), "|\n|---|" + "--:|" * len(MATCHERS))
    for row in columns[0]:
        print("|", row, "|", " | ".join(column[row] for column in columns), "|")


if __name__ == "__main__":
    main()
