"""How much longer the tuning suites take under limpet on their old releases, where they pass.

Each is recorded once. Whole runs with and without limpet then take turns, all with one store.
"""

import argparse
import json
import shutil
import statistics
import tempfile
from pathlib import Path

from applications import Application, find_applications
from stages import STORE, SUMMARY
from suites import SECONDS, copy_suite, run_suite


def measure(limpet: Path, application: Application, client: str, rounds: int) -> list[float]:
    """The seconds without limpet, once recorded and when recording; then finds and snapshots."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch) / "run"
        under = [str(limpet), "run", f"--store={scratch}/{STORE}", f"--summary={scratch}/{SUMMARY}"]

        def time_run(with_limpet: bool) -> float:
            shutil.rmtree(folder, ignore_errors=True)
            copy_suite(application, client, folder)
            prefix = [*under, "--"] if with_limpet else []
            if any(run_suite(application, client, "old", folder, prefix).values()):
                raise SystemExit(f"{application.name}'s suite for {client} failed")
            return float((folder / SECONDS).read_text())

        first = time_run(True)
        times: dict[bool, list[float]] = {False: [], True: []}
        for number in range(rounds):
            for with_limpet in (False, True) if number % 2 else (True, False):
                times[with_limpet].append(time_run(with_limpet))
        summary = json.loads((Path(scratch) / SUMMARY).read_text())
    return [*map(statistics.median, times.values()), first, summary["finds"], summary["snapshots"]]


def show(name: str, row: list[float]) -> None:
    plain, recorded, first, finds, snapshots = row
    cells = f"{plain:.1f} s | {recorded / plain:.2f} | {first / plain:.2f} | {finds} | {snapshots}"
    print(f"| {name} | {cells} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("limpet", type=Path)
    parser.add_argument("names", nargs="+", metavar="NAME", help="an application, or 'tuning'")
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    print("| Suite | Without limpet | Recorded | First run | Finds | Snapshots, last run |")
    print("|---|--:|--:|--:|--:|--:|")
    rows: dict[str, list[list[float]]] = {}
    for application in (each for name in options.names for each in find_applications(name)):
        for client in () if application.is_sealed else application.clients:
            row = measure(options.limpet.resolve(), application, client, options.rounds)
            rows.setdefault(client, []).append(row)
            show(f"{application.name}, {client}", row)
    for client, own in rows.items():
        show(f"All by {client}", [sum(column) for column in zip(*own, strict=True)])


if __name__ == "__main__":
    main()
