"""Prints how the matchers do on sites that were left out of their training."""

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from evaluation import LIMPET, evaluate, pairs_in, read_cases

MATCHERS = {
    "default": ["--matchers", "default"],
    "no-encoder": ["--matchers", "default", "--encoder", "none"],
    "repath": ["--matchers", "repath"],
    "similo": ["--matchers", "similo"],
}


def write_deletions(pair: Path, out: Path) -> None:
    """For each present element, a pair whose new page lacks just that element."""
    for number, case in enumerate(read_cases(pair), 1):
        answers = sorted(case["new"] or [], key=len)
        if not answers or not all(answer.startswith(answers[0]) for answer in answers):
            continue  # gone already, or on the page twice
        folder = out / f"{pair.name}-{number}"
        delete = [LIMPET, "mutate", f"{pair}/new.html", answers[0], "--change", "delete"]
        subprocess.run([*delete, "--out", str(folder)], check=True, stdout=subprocess.PIPE)
        changed = next(folder.glob("0001/new.*"))
        changed.rename(folder / changed.name)
        (folder / "old.html").symlink_to(pair.resolve() / "old.html")
        (folder / "cases.jsonl").write_text(json.dumps({"old": case["old"], "new": None}) + "\n")


def share(flags: list[bool]) -> str:
    return f"{sum(flags) / len(flags):.1%} ({sum(flags)}/{len(flags)})"


def column(data: Path, deletions: Path, options: list[str]) -> dict[str, str]:
    cases = evaluate(*options, data / "pairs", data / "similo", data / "a1", deletions)["cases"]
    if any(case["training"] not in ("", "out of fold") for case in cases):
        print("some sites are in no fold: they are new to every model", file=sys.stderr)
    pairs, similo, a1, deleted = (
        [case for case in cases if case["set"] == name]
        for name in ("pairs", "similo", "a1", deletions.name)
    )
    unmoved = {
        (pair.name, number)
        for pair in pairs_in(data / "a1")
        for number, case in enumerate(read_cases(pair), 1)
        if case["new"] == [case["old"]]
    }
    moved = [case for case in a1 if (case["pair"], case["number"]) not in unmoved]

    def first(cases: list[Any]) -> str:
        return share([case["rank"] == 1 for case in cases if not case["gone"]])

    def healed(cases: list[Any]) -> str:
        present = [case for case in cases if not case["gone"]]
        return share([case["rank"] == 1 and case["verdict"] == "found" for case in present])

    def precision(cases: list[Any]) -> str:
        return share([case["rank"] == 1 for case in cases if case["verdict"] == "found"])

    def gone_healed(cases: list[Any]) -> str:
        return share([case["verdict"] == "found" for case in cases if case["gone"]])

    return {
        "pairs: top-1": first(pairs),
        "pairs: healed": healed(pairs),
        "pairs: precision": precision(pairs),
        "pairs: gone, but healed": gone_healed(pairs),
        "pairs: one deleted, but healed": gone_healed(deleted),
        "similo: top-1": first(similo),
        "similo: healed": healed(similo),
        "similo: precision": precision(similo),
        "a1: moved, healed": healed(moved),
        "a1: gone, but healed": gone_healed(a1),
        "all three: precision": precision(pairs + similo + a1),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds the folders pairs, similo and a1")
    parser.add_argument("--matchers", nargs="+", choices=MATCHERS, default=list(MATCHERS))
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        deletions = Path(scratch, "deletions")
        for pair in pairs_in(arguments.data / "pairs"):
            write_deletions(pair, deletions)
        columns = [column(arguments.data, deletions, MATCHERS[name]) for name in arguments.matchers]
    print("| |", " | ".join(arguments.matchers), "|\n|---|" + "--:|" * len(columns))
    for row in columns[0]:
        print("|", row, "|", " | ".join(column[row] for column in columns), "|")


if __name__ == "__main__":
    main()
