"""Times a query of the default matcher beside REPATH and Scrapling's `relocate`.

Run it in an environment made from bench/matching/requirements.txt. Times are processor time, with
the pages parsed and the encoder loaded. The last line is the whole `limpet match` process instead.
"""

import argparse
import logging
import resource
import subprocess
import time
from pathlib import Path

from evaluation import LIMPET, evaluate, pairs_in, read_cases
from scrapling import Selector


def relocate_ms(pairs: list[Path]) -> float:
    logging.getLogger("scrapling").setLevel(logging.ERROR)
    seconds, queries = 0.0, 0
    for pair in pairs:
        old, new = (Selector((pair / f"{side}.html").read_text()) for side in ("old", "new"))
        # Its parser is not HTML5's, so a few of the paths find nothing in its tree.
        targets = [hit for case in read_cases(pair) for hit in old.xpath(case["old"])]
        start = time.process_time()
        for target in targets:
            new.relocate(target)
        seconds += time.process_time() - start
        queries += len(targets)
    print(f"Scrapling can look for {queries} of the {count_cases(pairs)} elements.")
    return 1000 * seconds / queries


def count_cases(pairs: list[Path]) -> int:
    return sum(len(read_cases(pair)) for pair in pairs)


def limpet_ms(data: Path, *options: str) -> float:
    return float(evaluate(data, *options)["times"][0]["ms"])


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def command_ms(pairs: list[Path]) -> float:
    start = children_seconds()
    for pair in pairs:
        locators = [case["old"] for case in read_cases(pair)]
        command = [LIMPET, "match", f"{pair}/old.html", f"{pair}/new.html", *locators]
        if subprocess.run(command, check=False, stdout=subprocess.PIPE).returncode not in (0, 1):
            raise SystemExit("limpet match failed")
    return 1000 * (children_seconds() - start) / count_cases(pairs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a folder of labelled pairs in HTML")
    data = parser.parse_args().data
    default = limpet_ms(data, "--matchers", "default", "--repeats", "3")
    times = {
        "default": default,
        "repath": limpet_ms(data, "--matchers", "repath"),
        "Scrapling": relocate_ms(pairs_in(data)),
        "limpet match": command_ms(pairs_in(data)),
    }
    for name, milliseconds in times.items():
        print(f"{name:20} {milliseconds:7.2f} ms a query {milliseconds / default:7.1f} x")


if __name__ == "__main__":
    main()
