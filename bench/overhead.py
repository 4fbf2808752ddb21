"""How much longer a passing, recorded suite takes under limpet, and limpet's peak memory.

The suite makes 170 finds and 30 clicks over 10 loads of a 1,500-element page, with no sleeps. A
shared machine's speed varies from second to second, so a run with limpet and one without take
turns, a page at a time. A turn ends on a load, after which limpet has nothing to do in the pause.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from selenium import webdriver

ROOT = Path(__file__).parents[1]
sys.path.insert(0, str(ROOT / "tests"))
from support.browser import chrome_options  # noqa: E402
from support.site import Site  # noqa: E402

LOADS, CLICKS_PER_LOAD, FINDS_PER_LOAD = 10, 3, 17


def page(number: int) -> str:
    rows = "".join(
        f"<tr id=r{row}><td>Order {number}-{row}<td><a href=/orders/{row}>Customer {row}</a>"
        f"<td>{row * 7}.00<td><button onclick='this.textContent=`Shipped`'>Ship</button>"
        for row in range(214)
    )
    return (
        f"<!doctype html><title>Orders</title><h1>Orders, page {number}</h1><table>{rows}</table>"
    )


def play(url: str) -> None:
    def end_turn() -> None:
        status = Path(f"/proc/{os.getppid()}/status").read_text()
        print(int(status.split("VmHWM:")[1].split()[0]) / 1024, flush=True)
        input()

    with webdriver.Chrome(chrome_options()) as driver:
        for load in range(LOADS):
            driver.get(f"{url}/{load}")
            end_turn()
            for find in range(FINDS_PER_LOAD):
                element = driver.find_element("css selector", f"#r{find} button")
                if find % 5 == 4:
                    element.click()
        driver.get("about:blank")
        end_turn()


def turns(command: list[str], folder: str, megabytes: list[float]) -> Iterator[float]:
    """Yields the seconds of each turn, of which the first starts the suite and the last ends it."""
    started = time.perf_counter()
    pipes: Any = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, cwd=folder, text=True, **pipes) as suite:
        assert suite.stdout
        for line in suite.stdout:
            megabytes.append(float(line))
            yield time.perf_counter() - started
            started = time.perf_counter()
            print(file=suite.stdin, flush=True)
    if suite.returncode:
        raise SystemExit("the suite failed")
    yield time.perf_counter() - started


def measure(rounds: int, folder: str) -> None:
    megabytes: list[float] = []
    with Site() as site:
        site.pages.update({f"/{load}": page(load) for load in range(LOADS)})
        suite = [sys.executable, __file__, "--play", site.url]
        under_limpet = [str(ROOT / "build/limpet"), "run", "--", *suite]
        first = sum(turns(under_limpet, folder, megabytes))
        pairs = []
        for number in range(rounds):
            order = 1 if number % 2 else -1
            runs = [turns(suite, folder, []), turns(under_limpet, folder, megabytes)][::order]
            times = list(zip(*zip(*runs, strict=True), strict=True))[::order]
            pairs.append([(sum(run), sum(run[1:-1])) for run in times])
    for index, name in enumerate(["whole suite", "its steps alone"]):
        ratios = [helped[index] / alone[index] for alone, helped in pairs]
        low, middle, high = statistics.quantiles(ratios, n=4)
        seconds = statistics.median(alone[index] for alone, _ in pairs)
        spread = f"quartiles {low - 1:+.1%}, {high - 1:+.1%}"
        print(f"{name}: {seconds:.2f} s, {middle - 1:+.1%} ({spread})")
    added = 1000 * statistics.median(helped[1] - alone[1] for alone, helped in pairs)
    finds, states = LOADS * FINDS_PER_LOAD, LOADS * (CLICKS_PER_LOAD + 1)
    print(f"added: {added:.0f} ms; {added / finds:.2f} a find or {added / states:.1f} a page state")
    print(f"the first, recording run: {first:.2f} s")
    print(f"peak memory: {max(megabytes):.0f} MB")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=20)
    parser.add_argument("--play", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.play:
        play(options.play)
    else:
        with tempfile.TemporaryDirectory() as scratch:
            measure(options.rounds, scratch)
