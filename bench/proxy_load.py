"""`limpet proxy` under load, in front of a stand-in driver.

connections  64 at once: errors, lost recordings, and the time added to a passed-through command
recordings   time and memory for 10,000 and 100,000 recordings, and a short run beside them
soak         resident memory while sessions record, pass and heal for an hour
"""

import argparse
import statistics
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).parents[1]
sys.path.insert(0, str(ROOT / "tests"))
from support.running import query, stand_in_driver, standing_proxy  # noqa: E402
from support.stand_in import Session, word  # noqa: E402

BUTTONS = 20


def megabytes(process: int, field: str) -> float:
    return int(Path(f"/proc/{process}/status").read_text().split(f"{field}:")[1].split()[0]) / 1024


def processor_seconds(process: int) -> float:
    fields = Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / 100


def recorded(folder: Path) -> int:
    return int(query(folder, "SELECT count(*) FROM recordings")[0][0])


def connections(options: argparse.Namespace, folder: Path, driver: str) -> None:
    count, pause = 64, 0.1
    together = threading.Barrier(count)

    def work(number: int) -> list[list[float]]:
        times: list[list[float]] = [[], []]
        with Session(driver) as direct, Session(proxy.url) as proxied:
            together.wait()
            assert proxied.visit(word(number), word(number), BUTTONS) == BUTTONS
            together.wait()
            time.sleep(pause * (1 + number / count))
            for turn in range(100):
                started = time.perf_counter()
                (direct, proxied)[turn % 2].send("GET", "/title")
                times[turn % 2].append(1000 * (time.perf_counter() - started))
                time.sleep(pause)
            together.wait()
        return times

    with standing_proxy(options.build, folder, driver) as proxy, ThreadPoolExecutor(count) as pool:
        results = list(pool.map(work, range(count)))
    print(f"{count} connections, no error; {recorded(folder)} of {count * BUTTONS} recordings")
    direct, proxied = (
        statistics.quantiles([time for result in results for time in result[way]], n=20)
        for way in (0, 1)
    )
    for name, at in (("median", 9), ("95th percentile", 18)):
        print(f"{name}: {direct[at]:.2f} ms direct, {proxied[at] - direct[at]:+.2f} ms by limpet")


def recordings(options: argparse.Namespace, folder: Path, driver: str) -> None:
    def visit(store: Path, pages: int) -> str:
        with standing_proxy(options.build, store, driver) as proxy:
            with Session(proxy.url) as session:
                for page in range(pages):
                    assert session.visit(word(page), f"{word(page)}-{page}-", BUTTONS) == BUTTONS
            return f"{processor_seconds(proxy.pid):.2f} s, {megabytes(proxy.pid, 'VmHWM'):.0f} MB"

    for count in (10_000, 100_000):
        store = folder / str(count)
        store.mkdir()
        first, again, short = (visit(store, n) for n in (count // BUTTONS, count // BUTTONS, 10))
        print(f"{recorded(store)} recordings: made in {first}; again {again}; 200 finds {short}")


def soak(options: argparse.Namespace, folder: Path, driver: str) -> None:
    def work(number: int) -> int:
        with Session(proxy.url) as session:
            name = word(number % 50)
            renamed = number >= 50 and number % 3 == 0
            return int(session.visit(name, f"{name}-new" if renamed else name, BUTTONS, name))

    with standing_proxy(options.build, folder, driver) as proxy, ThreadPoolExecutor(4) as pool:
        started, sessions, found = time.monotonic(), 0, 0
        for sample in range(1, 7):
            while time.monotonic() - started < sample * options.minutes * 10:
                found += sum(pool.map(work, range(sessions, sessions + 4)))
                sessions += 4
                time.sleep(0.5)
            print(
                f"{sample * options.minutes / 6:.0f} min: {sessions} sessions, {found} found,"
                f" {megabytes(proxy.pid, 'VmRSS'):.1f} MB",
                flush=True,
            )


if __name__ == "__main__":
    loads = {load.__name__: load for load in (connections, recordings, soak)}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("load", choices=loads)
    parser.add_argument("--build", type=Path, default=ROOT / "build")
    parser.add_argument("--minutes", type=float, default=60, help="the length of the soak")
    given = parser.parse_args()
    given.build = given.build.resolve()
    with tempfile.TemporaryDirectory() as scratch, stand_in_driver() as url:
        loads[given.load](given, Path(scratch), url)
