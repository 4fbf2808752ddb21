"""Prints how the matchers do on sites that were left out of their training.

It prints totals only, as the sealed sites' failures are not to be read.
"""

import argparse
import json
import re
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from evaluation import LIMPET, ROOT, evaluate, pairs_in, read_cases

MATCHERS = ["default", "repath", "similo"]


def choose(pairs: list[Path], sealed: bool) -> list[Path]:
    """A pair's name starts with that of its site."""
    split = (ROOT / "recipes/matcher/split.yaml").read_text()
    groups = re.sub(r"#.*|[\w-]+:", "", split.partition("\ndevelopment:")[0])
    sites = re.findall(r"\w[\w-]*", groups)
    return [
        p for p in pairs if any(f"{p.name}-".lower().startswith(f"{s}-") for s in sites) == sealed
    ]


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
    return f"{sum(flags) / len(flags):.1%} ({sum(flags)}/{len(flags)})" if flags else ""


def column(data: Path, matcher: str) -> dict[str, str]:
    sets = sorted(folder for folder in data.iterdir() if pairs_in(folder))
    cases = evaluate("--matchers", matcher, *sets)["cases"]
    pairs, similo, a1, corpus, deleted = (
        [case for case in cases if case["set"] == name]
        for name in ("pairs", "similo", "a1", "corpus", "deletions")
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
        "corpus: healed": healed(corpus),
        "corpus: precision": precision(corpus),
        "corpus: gone, but healed": gone_healed(corpus),
        "pairs and similo: healed": healed(pairs + similo),
        "pairs and similo: precision": precision(pairs + similo),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds the folders pairs, similo and a1")
    parser.add_argument("--corpus", type=Path, help="as recipes/corpus writes it")
    parser.add_argument("--sealed", action="store_true", help="in place of the development sites")
    parser.add_argument("--matchers", nargs="+", choices=MATCHERS, default=MATCHERS)
    arguments = parser.parse_args()
    sets = {name: arguments.data / name for name in ("pairs", "similo", "a1")}
    sets |= {"corpus": arguments.corpus} if arguments.corpus else {}
    with tempfile.TemporaryDirectory() as scratch:
        data = Path(scratch)
        for name, folder in sets.items():
            (data / name).mkdir()
            bases = [] if arguments.sealed else list(folder.glob("base*"))
            for pair in {*choose(pairs_in(folder), arguments.sealed), *bases}:
                (data / name / pair.name).symlink_to(pair.resolve())
        for pair in pairs_in(data / "pairs"):
            write_deletions(pair, data / "deletions")
        columns = [column(data, name) for name in arguments.matchers]
    print("| |", " | ".join(arguments.matchers), "|\n|---|" + "--:|" * len(columns))
    for row in filter(columns[0].get, columns[0]):
        print("|", row, "|", " | ".join(column[row] for column in columns), "|")


if __name__ == "__main__":
    main()
