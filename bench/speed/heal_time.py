"""From a miss on a settled page of 1,500 elements to the healed answer, by Selenium."""

import argparse
import statistics
import sys
import tempfile
from pathlib import Path

from orders import ROOT, page
from support.running import listed, python_suite, run_suite
from support.site import Site

LOADS = 12


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=ROOT / "build")
    build = parser.parse_args().build.resolve()
    with Site() as site, tempfile.TemporaryDirectory() as folder:
        suite = python_suite(
            "about:blank",
            f"for load in range({LOADS}):",
            f"    driver.get(f'{site.url}/{{load}}'); time.sleep(0.5)",
            "    started = time.perf_counter(); button = css(f'#order-{load}')",
            "    print(1000 * (time.perf_counter() - started)); button.click()",
        )
        for name in ("order", "orders"):
            for load in range(LOADS):
                button = f"<button id={name}-{load}>New order</button><table>"
                site.pages[f"/{load}"] = page(load).replace("<table>", button)
            result = run_suite(build, Path(folder), suite)
    if len(listed(result, "healed")) != LOADS:
        sys.exit(result.stderr)
    times = list(map(float, result.stdout.split()))
    print(f"median {statistics.median(times):.0f} ms; the first {times[0]:.0f} ms")


if __name__ == "__main__":
    main()
