"""Tells how many bugs limpet heals into a pass, and how many harmless changes it heals.

Each case's old page is recorded under `limpet run`, with Selenium, and then its new page is played.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from pathlib import Path

import quick
from case_files import ROOT, Case, Result, files_of, read_cases
from stage import serving_files

STEPS = Path(__file__).resolve().with_name("steps.py")
CONFIDENCE_BANDS = [0, 0.5, 0.8, 0.9, 0.95, 0.99, 1]


def play(limpet: Path, cases: list[Case]) -> list[Result]:
    """With one browser at a time and a store of their own."""
    files: dict[str, Path] = {}
    outcomes = {}
    with tempfile.TemporaryDirectory() as scratch, serving_files(files) as base:
        work = Path(scratch)
        plan = {case.path: (base + case.path, case.steps, case.never) for case in cases}
        (work / "plan.json").write_text(json.dumps(plan))
        for side in "old", "new":
            files.update(files_of(cases, side))
            suite = [sys.executable, str(STEPS), "plan.json", f"{side}.json"]
            command = [str(limpet), "run", "--summary", "summary.json", "--", *suite]
            done = subprocess.run(command, cwd=work, capture_output=True, errors="replace")
            if not (work / f"{side}.json").exists():
                is_sealed = any(case.is_sealed for case in cases)
                details = "" if is_sealed else done.stderr[-2000:]
                sys.exit(f"{details}The run on the {side} pages did not finish.")
            outcomes[side] = json.loads((work / f"{side}.json").read_text())
        summary = json.loads((work / "summary.json").read_text())

    results = [
        Result(c, outcomes["new"][c.path], "failed" not in outcomes["old"][c.path]) for c in cases
    ]
    for finding in "healed", "refused", "drifted":
        for entry in summary[finding]:
            tests = json.dumps(entry["tests"])
            for result in (r for r in results if r.case.path in tests):
                result.reasons.append(f"{finding}: {entry['reason']}")
                if finding == "healed":
                    result.confidences.append(entry["confidence"])
    return results


def play_all(limpet: Path, cases: list[Case], jobs: int) -> list[Result]:
    shares = [cases[job::jobs] for job in range(min(jobs, len(cases)))]
    with ThreadPoolExecutor(jobs) as pool:
        return [result for part in pool.map(lambda s: play(limpet, s), shares) for result in part]


def print_failures(results: list[Result]) -> None:
    for result in sorted(results, key=lambda result: result.case.name):
        if result.verdict != "right":
            steps = "; ".join(f"{step['use']} {step['value']}" for step in result.case.steps)
            print(f"{result.verdict} {result.case.name}: {steps}")
            print(f"    {'; '.join(result.reasons)}")
    print()


def print_kinds(results: list[Result]) -> None:
    print(f"{'group':9}{'kind':18}{'cases':>6}{'right':>8}{'refused':>8}{'wrong':>8}")
    kinds: dict[tuple[str, str], Counter[str]] = {}
    for result in results:
        group = "bug" if result.case.is_bug else "harmless"
        kinds.setdefault((group, result.case.kind), Counter())[result.verdict] += 1
    for (group, kind), count in sorted(kinds.items()):
        cells = "".join(f"{count[verdict]:8}" for verdict in ("right", "refused", "wrong"))
        print(f"{group:9}{kind:18}{count.total():6}{cells}")


def print_reliability(results: list[Result]) -> None:
    heals = [
        (c, r.verdict == "right" and not r.case.is_bug) for r in results for c in r.confidences
    ]
    print(f"\n{'confidence':14}{'heals':>6}{'mean':>8}{'right':>8}")
    for low, high in pairwise(CONFIDENCE_BANDS):
        if band := [(c, right) for c, right in heals if low <= c < high or c == high == 1]:
            mean, right = (sum(column) / len(band) for column in zip(*band, strict=True))
            print(f"{low:.2f} to {high:.2f}  {len(band):6}{mean:8.1%}{right:8.1%}")


def print_totals(results: list[Result]) -> None:
    print()
    for title, is_bug, verdict in [
        ("bugs healed into a pass", True, "wrong"),
        ("harmless changes healed", False, "right"),
        ("harmless changes healed wrongly", False, "wrong"),
    ]:
        if verdicts := [r.verdict for r in results if r.case.is_bug == is_bug]:
            count = verdicts.count(verdict)
            print(f"{title}: {count} of {len(verdicts)} ({count / len(verdicts):.1%})")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("limpet", type=Path)
    parser.add_argument("folders", type=Path, nargs="+", help="cases, or folders of them")
    parser.add_argument("--jobs", type=int, default=1, help="browsers, each with its own store")
    parser.add_argument("--failures", action="store_true", help="list them, with limpet's reasons")
    parser.add_argument("--snapshots", type=Path, help="only run `limpet match`, on snapshots here")
    parser.add_argument(
        "--scripts", type=Path, default=ROOT / "src/capture", help="what captures the snapshots"
    )
    arguments = parser.parse_args()
    limpet, cases = arguments.limpet.resolve(), read_cases(arguments.folders)
    if not cases:
        parser.error("there is no case.json in those folders")
    if arguments.jobs < 1:
        parser.error("--jobs must be at least 1")
    if arguments.failures and any(case.is_sealed for case in cases):
        parser.error("--failures is refused for sealed cases")

    if arguments.snapshots:
        quick.capture(cases, arguments.snapshots, arguments.scripts)
        results = quick.match_all(limpet, cases, arguments.snapshots, arguments.jobs)
    else:
        results = play_all(limpet, cases, arguments.jobs)
    if arguments.failures:
        print_failures(results)
    played = [result for result in results if result.is_playable]
    print_kinds(played)
    print_reliability(played)
    print_totals(played)
    if len(played) < len(results):
        print(f"left out, since they fail on the old page: {len(results) - len(played)}")


if __name__ == "__main__":
    main()
