#!/usr/bin/env python3
"""Records suites on old releases of real applications, and plays them on new ones.

docs/upgrades.md gives the method. Exits with 2 if a suite could not be measured.
"""

import argparse
import os
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from applications import CLIENTS, ROOT, SETS, Application, CannotRun, find_applications

# The suites need the project's pytest and Selenium.
VENV = ROOT / ".venv"
if __name__ == "__main__" and sys.prefix == sys.base_prefix and VENV.exists():
    os.execv(VENV / "bin/python", [str(VENV / "bin/python"), *sys.argv])

from scores import green, remarks, table  # noqa: E402
from stages import STAGES, USUAL, WITHOUT_LIMPET, Trial  # noqa: E402


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("limpet", type=Path)
    add("names", nargs="*", metavar="NAME", help="an application, 'tuning', 'sealed' or a folder")
    add("--client", choices=CLIENTS)
    add("--stages", nargs="+", choices=STAGES, help="all but 'old' and 'repaired' by default")
    add("--work", type=Path, metavar="DIR", help="keep each stage's folder here")
    add("--jobs", type=int, default=1, metavar="N", help="run this many suites at once")
    add("--fresh", action="store_true", help="run 'plain' and 'best' even if they are cached")
    add("--author", action="store_true", help="show a sealed suite's results without limpet")
    arguments = parser.parse_intermixed_args()
    arguments.stages = arguments.stages or (WITHOUT_LIMPET if arguments.author else USUAL)
    if arguments.author and not set(arguments.stages) <= set(WITHOUT_LIMPET):
        parser.error(f"--author allows only the stages {', '.join(WITHOUT_LIMPET)}")
    return arguments


def choose(names: list[str], author: bool) -> list[Application]:
    chosen = []
    for name in names or SETS:
        found = find_applications(name)
        if not author and Path(name).name != "sealed" and any(each.is_sealed for each in found):
            raise CannotRun("sealed applications are measured only together; name 'sealed'")
        chosen += found
    return list(dict.fromkeys(chosen))


def measure(arguments: argparse.Namespace, work: Path) -> int:
    def is_hidden(trial: Trial) -> bool:
        return trial.application.is_sealed and not arguments.author

    def announce(trial: Trial, stage: str) -> None:
        if not is_hidden(trial):
            score = f"{len(green(trial, stage))} of {len(trial.outcomes[stage])} green"
            print(f"{trial.application.name} {trial.client} {stage}: {score}", file=sys.stderr)

    trials = [
        Trial(
            application,
            client,
            arguments.limpet.resolve(),
            work / application.folder.parent.name / application.name / client,
            use_cache=not (arguments.fresh or arguments.author),
        )
        for application in choose(arguments.names, arguments.author)
        for client in application.clients
        if arguments.client in (None, client)
    ]
    with ThreadPoolExecutor(arguments.jobs) as pool:
        list(pool.map(lambda trial: trial.play(arguments.stages, announce), trials))

    measured = [trial for trial in trials if not trial.failure]
    shown = [trial for trial in measured if not is_hidden(trial)]
    print(*table(shown, list(filter(is_hidden, measured))), sep="\n")
    with_plain = set(arguments.stages) <= set(WITHOUT_LIMPET)
    for trial in trials:
        if is_hidden(trial):
            if trial.failure:
                print(f"\nA sealed suite is left out: '{trial.failure.split(':')[0]}' failed.")
            continue
        lines = list(remarks(trial, with_plain))
        if trial.failure:
            lines.append(f"- left out, at {trial.failure}")
        if lines:
            print(f"\n{trial.application.title}, {trial.client.title()}:\n", *lines, sep="\n")
    return 0 if len(measured) == len(trials) else 2


def main() -> int:
    arguments = parse_arguments()
    try:
        with tempfile.TemporaryDirectory(prefix="limpet-upgrades-") as scratch:
            return measure(arguments, (arguments.work or Path(scratch)).resolve())
    except CannotRun as error:
        print(f"run.py: {error}", file=sys.stderr)
        return 2


if __name__ == "__main__":
    sys.exit(main())
