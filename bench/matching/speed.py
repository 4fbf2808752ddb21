"""Times `limpet match` on a page of 1,500 elements and a changed release of it.

Usage: python3 bench/matching/speed.py [MATCHER...]

Times are CPU time of the whole process, with parsing, suggestions and output: the median of five.
"""

import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[2]
LIMPET = str(ROOT / "build/limpet")
QUERIES = 100


class Cost(NamedTuple):
    milliseconds: float
    megabytes: float


def page() -> str:
    chance = random.Random(1)
    words = (ROOT / "src/match/common_words.txt").read_text().split("\n", 1)[1].split()

    def text(count: int) -> str:
        return " ".join(chance.sample(words, count)).capitalize()

    def link(count: int) -> str:
        caption = text(count)
        return f'<a class="link" href="/{caption.lower().replace(" ", "/")}">{caption}</a>'

    menu = "".join(f'<li class="menu-item">{link(2)}</li>' for _ in range(100))
    fields = "".join(
        f'<div class="field"><label for="f{i}">{text(2)}</label><input id="f{i}"></div>'
        for i in range(50)
    )
    cards = "".join(
        f'<div class="card"><h3>{text(3)}</h3><p>{text(15)}</p><button>Open</button></div>'
        for _ in range(60)
    )
    rows = "".join(
        f"<tr><td>{i}<td>{link(3)}<td>{text(1)}<td>{text(6)}<td><button><i></i>Edit</button>"
        for i in range(100)
    )
    return (
        f"<!doctype html><title>Bench</title><nav><ul>{menu}</ul></nav><main><h1>Bench</h1>"
        f"<form>{fields}</form>{cards}<table>{rows}</table></main>"
    )


def cost(command: list[str]) -> Cost:
    runs = []
    for _ in range(5):
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode not in (0, 1):
            sys.exit("limpet match failed")
        runs.append(Cost(1000 * (usage.ru_utime + usage.ru_stime), usage.ru_maxrss / 1024))
    return Cost(*map(statistics.median, zip(*runs, strict=True)))


def measure(folder: Path, matcher: str) -> None:
    cases = (folder / "cases.jsonl").read_text().splitlines()
    locators = [json.loads(line)["old"] for line in random.Random(1).sample(cases, QUERIES)]
    match = [LIMPET, "match", f"{folder}/old.html", f"{folder}/new.html", "--matcher", matcher]
    colds = [cost([*match, locator]) for locator in locators[:5]]
    many = cost([*match, *locators])
    print(
        f"{matcher}: one query in a cold process {statistics.median(c[0] for c in colds):.0f} ms, "
        f"{max(c.megabytes for c in colds):.0f} MB; {QUERIES} queries "
        f"{many.milliseconds / QUERIES:.1f} ms each, {many.megabytes:.0f} MB"
    )


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        source, pairs = Path(scratch, "page.html"), Path(scratch, "pairs")
        source.write_text(page())
        change = [LIMPET, "mutate", str(source), "--out", str(pairs), "--strength", "0.5"]
        subprocess.run(change, check=True, capture_output=True)
        for matcher in sys.argv[1:] or ["default"]:
            measure(next(pairs.rglob("cases.jsonl")).parent, matcher)


if __name__ == "__main__":
    main()
