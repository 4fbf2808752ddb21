"""Usage: python bench/locator_preference.py PAIRS       (needs numpy)

Measures the default strategy's costs on a folder of labelled page pairs, beside costs that are
learned there with each site left out."""

import json
import subprocess
import sys
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

ROOT = Path(__file__).parent.parent
# A wrong element is worse than none, since the test may go on.
WORTH = {"right": 1.0, "several": 0.6, "nothing": 0.0, "gone": 0.0, "wrong": -4.0, "impostor": -4.0}
PULL = 4.0  # toward the judged costs, in cases per squared unit of cost
SHARPNESS, STEPS, STEP_SIZE = 3.0, 300, 0.02
# The pairs hold few or none of these, and their place in the order is a promise.
FIXED = ("HOOK", "TEST_ID", "IN_HOOK", "COUNTED_MARK")
# Structure that happened to last on a few sites is still hard to read, and fails without a word.
NO_CHEAPER = ("TAG", "IN_TAG", "CHILD", "POSITION", "COUNTING", "FIRST_MATCH", "LATER_MATCH")


@dataclass
class Case:
    site: str
    texts: list[str]
    amounts: Any  # options by traits
    outcomes: list[str]


def outcome(option: dict[str, Any], right: list[str] | None) -> str:
    if not right:
        return "impostor" if option["count"] else "gone"
    if option["first"] in right:
        return "right" if option["count"] == 1 else "several"
    return "wrong" if option["count"] else "nothing"


def read_pair(folder: Path) -> tuple[dict[str, float], list[Case]]:
    files = [folder / name for name in ("old.html", "new.html", "cases.jsonl")]
    printed = subprocess.check_output([ROOT / "build/tests/probe_options", *files])
    judged, *lists = map(json.loads, printed.splitlines())
    labels = map(json.loads, files[2].read_bytes().splitlines())
    return judged, [
        Case(
            folder.name.split("-")[0],
            [option["text"] for option in options],
            np.array([option["amounts"] for option in options]),
            [outcome(option, label["new"]) for option in options],
        )
        for label, options in zip(labels, lists, strict=True)
    ]


def learn(cases: list[Case], judged: dict[str, float]) -> Any:
    """Maximises the expected worth of an option drawn by softmax of its cost."""
    prior = np.array(list(judged.values()))
    free = np.array([name not in FIXED for name in judged])
    floor = np.where([name in NO_CHEAPER for name in judged], prior, -np.inf)
    amounts = np.vstack([case.amounts for case in cases])
    worth = np.array([WORTH[name] for case in cases for name in case.outcomes])
    sizes = [len(case.outcomes) for case in cases]
    starts, owner = np.cumsum([0, *sizes[:-1]]), np.repeat(np.arange(len(cases)), sizes)
    costs = prior.copy()
    for _ in range(STEPS):
        score = -SHARPNESS * (amounts @ costs)
        chance = np.exp(score - np.maximum.reduceat(score, starts)[owner])
        chance /= np.add.reduceat(chance, starts)[owner]
        gain = chance * (worth - np.add.reduceat(chance * worth, starts)[owner])
        slope = -SHARPNESS * (gain @ amounts) - 2 * PULL * (costs - prior)
        costs = np.maximum(floor, costs + STEP_SIZE * free * np.tanh(slope / 20))
    return costs


def choice(case: Case, costs: Any) -> int:
    return int(np.argmin(case.amounts @ costs))


def report(label: str, outcomes: list[str]) -> None:
    counts = Counter(outcomes)
    print(f"{label:24}", *(f"{counts[name]:8}" for name in WORTH))


def main() -> None:
    pairs = [read_pair(path.parent) for path in sorted(Path(sys.argv[1]).glob("*/cases.jsonl"))]
    judged, cases = pairs[0][0], [case for _, some in pairs for case in some]
    print(" " * 24, *(f"{name:>8}" for name in WORTH))
    left_out = []
    for site in sorted({case.site for case in cases}):
        costs = learn([case for case in cases if case.site != site], judged)
        outcomes = [case.outcomes[choice(case, costs)] for case in cases if case.site == site]
        report(site, outcomes)
        left_out += outcomes
    report("each site left out", left_out)
    prior = np.array(list(judged.values()))
    report("judged costs alone", [case.outcomes[choice(case, prior)] for case in cases])
    report("best option in hindsight", [max(c.outcomes, key=WORTH.__getitem__) for c in cases])


if __name__ == "__main__":
    main()
