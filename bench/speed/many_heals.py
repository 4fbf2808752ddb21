"""How the commands that read a run's findings grow with their number."""

import argparse
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from orders import ROOT
from support.running import listed, run_suite, stand_in_driver
from support.stand_in import word

SUITE = """
import os, sys
from limpet_adapter import reports
from support.stand_in import Session, word
with Session(os.environ["SELENIUM_REMOTE_URL"]) as session:
    session.send("POST", "/timeouts", {"implicit": 1})  # so that no heal waits for a second look
    for name in map(word, range(int(sys.argv[1]))):
        reports.start(f"test_{name}", f"test_{name}.py", 1)
        session.visit(name, sys.argv[2] + name, 10, name)
        session.send("POST", "/url", {"url": "blank/b/0"})
        reports.end(passed=True, failed=False)
"""
COMMANDS = ["report", "report --format=markdown", "fix", "review", "store list"]
COMMANDS += ["store merge --store=joined .limpet copy", "store accept --store=copy"]


def measure(build: Path, heals: int, folder: Path) -> dict[str, float]:
    for name in map(word, range(heals // 10)):
        finds = [f'    driver.find_element(By.CSS_SELECTOR, "#{name}{i}")\n' for i in range(10)]
        (folder / f"test_{name}.py").write_text(f"def test_{name}(driver):\n{''.join(finds)}")
    seconds = {}
    with stand_in_driver() as driver:
        for label, prefix in (("run, recording", ""), ("run, healing", "do-")):
            suite = [sys.executable, "-c", SUITE, str(heals // 10), prefix]
            started = time.perf_counter()
            result = run_suite(build, folder, suite, "--upstream", driver)
            seconds[label] = time.perf_counter() - started
    if len(listed(result, "healed")) < 0.95 * heals:
        sys.exit(result.stderr[-2000:])
    shutil.copytree(folder / ".limpet", folder / "copy")
    for command in COMMANDS:
        started = time.perf_counter()
        subprocess.run([build / "limpet", *command.split()], cwd=folder, capture_output=True)
        seconds[command] = time.perf_counter() - started
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=ROOT / "build")
    parser.add_argument("--work", type=Path, metavar="DIR", help="keep the stores here")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        columns = []
        for heals in (600, 6000):
            folder = (options.work or Path(scratch)) / str(heals)
            folder.mkdir(parents=True)
            columns.append(measure(options.build.resolve(), heals, folder))
    print("| Command | 600 heals | 6,000 heals | Ratio |\n|---|--:|--:|--:|")
    for command, small in columns[0].items():
        large = columns[1][command]
        print(f"| `{command}` | {small:.2f} s | {large:.2f} s | {large / small:.1f} |")


if __name__ == "__main__":
    main()
