"""How much longer a passing, recorded suite takes under limpet, and limpet's peak memory.

The suite makes 170 finds and 30 clicks over 10 loads of a 1,500-element page, with no sleeps. Runs
with and without limpet alternate, and the median of their ratios is reported.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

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
    with webdriver.Chrome(chrome_options()) as driver:
        driver.get(f"{url}/0")
        started = time.perf_counter()
        for load in range(LOADS):
            driver.get(f"{url}/{load}")
            for find in range(FINDS_PER_LOAD):
                element = driver.find_element("css selector", f"#r{find} button")
                if find % 5 == 4:
                    element.click()
        driver.get("about:blank")
        elapsed = time.perf_counter() - started
        status = Path(f"/proc/{os.getppid()}/status").read_text()
    print(json.dumps([elapsed, int(status.split("VmHWM:")[1].split()[0]) / 1024]))


def measure(rounds: int, folder: str) -> None:
    limpet = [str(ROOT / "build/limpet"), "run", "--"]
    with Site() as site:
        site.pages.update({f"/{load}": page(load) for load in range(LOADS)})

        def run(prefix: list[str]) -> tuple[float, float, float]:
            command = [*prefix, sys.executable, __file__, "--play", site.url]
            started = time.perf_counter()
            done = subprocess.run(command, cwd=folder, capture_output=True, check=True)
            steps, megabytes = json.loads(done.stdout)
            return time.perf_counter() - started, steps, megabytes

        first = run(limpet)
        pairs = []
        for number in range(rounds):
            order = 1 if number % 2 else -1
            pairs.append([run(prefix) for prefix in [[], limpet][::order]][::order])
    for index, name in enumerate(["whole suite", "its steps alone"]):
        ratios = [helped[index] / alone[index] for alone, helped in pairs]
        low, middle, high = statistics.quantiles(ratios, n=4)
        seconds = statistics.median(alone[index] for alone, _ in pairs)
        spread = f"quartiles {low - 1:+.1%}, {high - 1:+.1%}"
        print(f"{name}: {seconds:.2f} s, {middle - 1:+.1%} ({spread})")
    added = 1000 * statistics.median(helped[1] - alone[1] for alone, helped in pairs)
    finds, states = LOADS * FINDS_PER_LOAD, LOADS * (CLICKS_PER_LOAD + 1)
    print(f"added: {added:.0f} ms; {added / finds:.2f} a find or {added / states:.1f} a page state")
    print(f"the first, recording run: {first[0]:.2f} s")
    print(f"peak memory: {max(first[2], *(helped[2] for _, helped in pairs)):.0f} MB")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=11)
    parser.add_argument("--play", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.play:
        play(options.play)
    else:
        with tempfile.TemporaryDirectory() as scratch:
            measure(options.rounds, scratch)
