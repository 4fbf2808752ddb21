"""How much longer a passing suite takes under limpet: once recorded, and in its first run.

Whole runs take turns with and without limpet, in an order that rotates. Each figure is the median
of the rounds' ratios.
"""

import argparse
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from orders import ROOT, page
from support.clients import PLAYWRIGHT, VARIABLES
from support.running import ENVIRONMENT
from support.site import Site

HERE = Path(__file__).parent
SUITES = {
    "selenium": [sys.executable, "-m", "pytest", "-q", "orders_suite.py"],
    "playwright": [*map(str, PLAYWRIGHT), "--reporter=dot", "orders.spec.js"],
}
PAGES = {"still": (1500, False), "clock": (1500, True), "large": (20000, True)}


def time_run(command: list[str], folder: Path, site: Site) -> float:
    variables = ENVIRONMENT | VARIABLES | {"SITE": site.url}
    started = time.perf_counter()
    done = subprocess.run(command, cwd=folder, env=variables, capture_output=True, text=True)
    if done.returncode:
        raise SystemExit(done.stdout + done.stderr)
    return time.perf_counter() - started


def spell(ratios: list[float]) -> str:
    low, middle, high = statistics.quantiles(ratios, n=4, method="inclusive")
    return f"{middle:.2f} ({low:.2f} to {high:.2f})"


def measure(limpet: Path, client: str, kind: str, rounds: int, folder: Path) -> str:
    suite = SUITES[client]
    shutil.copy(HERE / suite[-1], folder)
    under = [str(limpet), "run", "--summary=summary.json"]
    with Site() as site:
        site.pages.update({f"/{load}": page(load, *PAGES[kind]) for load in range(10)})
        recorded = [*under, "--", *suite]
        time_run(recorded, folder, site)
        times: dict[str, list[float]] = {"plain": [], "recorded": [], "first": []}
        for number in range(rounds):
            first = [str(limpet), "run", f"--store=store-{number}", "--", *suite]
            turns = list(zip(times, (suite, recorded, first), strict=True))
            for name, command in turns[number % 3 :] + turns[: number % 3]:
                times[name].append(time_run(command, folder, site))
    ratios = [
        spell([helped / alone for alone, helped in zip(times["plain"], times[name], strict=True)])
        for name in ("recorded", "first")
    ]
    snapshots = json.loads((folder / "summary.json").read_text())["snapshots"]
    seconds = statistics.median(times["plain"])
    return f"| {client} | {kind} | {seconds:.1f} s | {ratios[0]} | {snapshots} | {ratios[1]} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--limpet", type=Path, default=ROOT / "build/limpet")
    parser.add_argument("--rounds", type=int, default=9)
    parser.add_argument("--clients", nargs="+", choices=SUITES, default=SUITES)
    parser.add_argument("--pages", nargs="+", choices=PAGES, default=PAGES)
    options = parser.parse_args()
    print(f"{os.cpu_count()} cores; quartiles in brackets\n")
    print("| Client | Page | Without limpet | Recorded | Its snapshots | First run |")
    print("|---|---|--:|--:|--:|--:|")
    for client in options.clients:
        for kind in options.pages:
            with tempfile.TemporaryDirectory() as folder:
                limpet = options.limpet.resolve()
                print(measure(limpet, client, kind, options.rounds, Path(folder)), flush=True)


if __name__ == "__main__":
    main()
