"""Runs `limpet eval` with the committed models, each on the sites that it never saw."""

import json
import subprocess
import tempfile
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
LIMPET = str(ROOT / "build/limpet")


def read_cases(folder: Path) -> list[Any]:
    return [json.loads(line) for line in (folder / "cases.jsonl").read_text().splitlines()]


def pairs_in(data: Path) -> list[Path]:
    return sorted(path.parent for path in data.glob("*/cases.jsonl"))


def evaluate(*arguments: str | Path) -> Any:
    """Returns the tables of results.json."""
    folds = ROOT / ("models/folds/repath-all-data" if "repath" in arguments else "models/folds")
    with tempfile.TemporaryDirectory() as out:
        options = ["--model", str(folds), "--model", str(ROOT / "models/default.model")]
        options += ["--draws", "1", "--output", out]
        subprocess.run([LIMPET, "eval", *options, *arguments], check=True, stdout=subprocess.PIPE)
        return json.loads(Path(out, "results.json").read_text())
