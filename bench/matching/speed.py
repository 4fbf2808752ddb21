"""Times `limpet match` on a page and a changed release of it, at 1,500 and 15,000 elements.

Usage: python3 bench/matching/speed.py

Times are processor time of the whole process, with parsing, suggestions and output: the median of
five runs.
"""

import os
import random
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from evaluation import LIMPET, ROOT, read_cases

QUERIES = 100


class Cost(NamedTuple):
    milliseconds: float
    megabytes: float


def page(scale: int) -> str:
    chance = random.Random(1)
    words = (ROOT / "src/lab/data/words.txt").read_text().split("\n", 1)[1].split()

    def text(count: int) -> str:
        return " ".join(chance.sample(words, count)).capitalize()

    def link(count: int) -> str:
        caption = text(count)
        return f'<a class="link" href="/{caption.lower().replace(" ", "/")}">{caption}</a>'

    menu = "".join(f'<li class="menu-item">{link(2)}</li>' for _ in range(100 * scale))
    fields = "".join(
        f'<div class="field"><label for="f{i}">{text(2)}</label><input id="f{i}"></div>'
        for i in range(50 * scale)
    )
    cards = "".join(
        f'<div class="card"><h3>{text(3)}</h3><p>{text(15)}</p><button>Open</button></div>'
        for _ in range(60 * scale)
    )
    rows = "".join(
        f"<tr><td>{i}<td>{link(3)}<td>{text(1)}<td>{text(6)}<td><button><i></i>Edit</button>"
        for i in range(100 * scale)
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


def measure(folder: Path, elements: int) -> None:
    locators = [case["old"] for case in random.Random(1).sample(read_cases(folder), QUERIES)]
    match = [LIMPET, "match", f"{folder}/old.html", f"{folder}/new.html"]
    colds = sorted(cost([*match, locator]) for locator in locators[:5])
    many = cost([*match, *locators])
    print(
        f"{elements:,} elements: one query in a cold process {colds[2].milliseconds:.0f} ms, "
        f"{colds[2].megabytes:.0f} MB; {QUERIES} queries "
        f"{many.milliseconds / QUERIES:.1f} ms each, {many.megabytes:.0f} MB"
    )


def main() -> None:
    for scale in 1, 10:
        with tempfile.TemporaryDirectory() as scratch:
            source, pairs = Path(scratch, "page.html"), Path(scratch, "pairs")
            source.write_text(page(scale))
            change = [LIMPET, "mutate", str(source), "--out", str(pairs), "--strength", "0.5"]
            subprocess.run(change, check=True, capture_output=True)
            measure(pairs / "0001", 1500 * scale)


if __name__ == "__main__":
    main()
