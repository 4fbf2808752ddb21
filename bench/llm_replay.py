"""Replays GPT-4's recorded choices, to show what asking only in doubt saves and gains.

Usage: python3 bench/llm_replay.py RERANK.jsonl FOLDS

No model is called. Each shortlist becomes a page of ten elements for the default matcher, with the
fold that left its site out. Where a policy asks, it gets the choice that Nass, Alégroth and Feldt
logged for their own prompt, which has no "none".
"""

import json
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

LIMPET = Path(__file__).resolve().parents[1] / "build/limpet"
ASK, REFUSE = "ask", "refuse"

# From the default matcher's verdict and first candidate to what is done.
POLICIES: dict[str, Callable[[str, int | str], int | str]] = {
    "VON Similo alone": lambda verdict, best: 0,
    "VON Similo, always asking": lambda verdict, best: ASK,
    "VON Similo, asking unless the default finds the same": lambda verdict, best: (
        0 if (verdict, best) == ("found", 0) else ASK
    ),
    "default alone": lambda verdict, best: best if verdict == "found" else REFUSE,
    "default, asking if `ambiguous`": lambda verdict, best: {"found": best, "ambiguous": ASK}.get(
        verdict, REFUSE
    ),
    "default, asking unless `found`": lambda verdict, best: best if verdict == "found" else ASK,
    "default's first candidate, never refusing": lambda verdict, best: best,
}


def write_pair(folder: Path, case: dict[str, Any]) -> None:
    labels = {"old": case["target"]["xpath"], "new": None, "site": case["site"]}
    files = {"old": [case["target"]], "new": case["candidates"], "cases": [labels]}
    folder.mkdir()
    for name, records in files.items():
        (folder / f"{name}.jsonl").write_text("".join(json.dumps(each) + "\n" for each in records))


def predict(cases: list[dict[str, Any]], folds: str) -> list[dict[str, Any]]:
    with tempfile.TemporaryDirectory() as data:
        for number, case in enumerate(cases):
            write_pair(Path(data, f"{number:06}"), case)
        options = ["--matchers=default", "--model", folds, "--tables=cases", "--format=json"]
        return list(json.loads(subprocess.check_output([LIMPET, "eval", data, *options]))["cases"])


def main() -> None:
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    cases = [json.loads(line) for line in Path(sys.argv[1]).read_text().splitlines()]
    predictions = predict(cases, sys.argv[2])
    print(
        f"| Replay of {len(cases)} cases | Calls | Right | Wrong | Refused |\n|---|--:|--:|--:|--:|"
    )
    for name, policy in POLICIES.items():
        calls = right = refused = 0
        for case, prediction in zip(cases, predictions, strict=True):
            paths = [candidate["xpath"] for candidate in case["candidates"]]
            best = paths.index(prediction["answer"]) if prediction["answer"] else REFUSE
            choice = policy(prediction["verdict"], best)
            if choice == ASK:
                calls += 1
                choice = case.get("gpt4", REFUSE)
            refused += choice == REFUSE
            right += choice == case["answer"]
        print(f"| {name} | {calls} | {right} | {len(cases) - right - refused} | {refused} |")


if __name__ == "__main__":
    main()
