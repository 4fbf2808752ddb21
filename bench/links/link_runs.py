"""Runs `limpet links` for the benchmarks."""

import json
import os
import subprocess
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

LIMPET = Path(__file__).resolve().parents[2] / "build" / "limpet"
Link = dict[str, Any]


@dataclass
class Run:
    output: bytes
    wall_s: float
    cpu_s: float
    peak_mb: float


def measure(command: Sequence[object], cwd: Path | None = None) -> Run:
    """Processor time includes the child processes; memory is the largest process's."""
    start = time.monotonic()
    with subprocess.Popen(list(map(str, command)), stdout=subprocess.PIPE, cwd=cwd) as child:
        assert child.stdout
        output = child.stdout.read()
        _, status, usage = os.wait4(child.pid, 0)
    if not output:
        raise SystemExit(f"{command[0]} failed with status {status}")
    cpu_s = usage.ru_utime + usage.ru_stime
    return Run(output, time.monotonic() - start, cpu_s, usage.ru_maxrss / 1024)


def check(*arguments: object, cwd: Path | None = None) -> list[Link]:
    run = measure([LIMPET, "links", "--offline", "--format=jsonl", *arguments], cwd)
    return [json.loads(line) for line in run.output.splitlines()]


def percent(flags: Sequence[bool], digits: int = 1) -> str:
    return f"{100 * sum(flags) / max(len(flags), 1):.{digits}f}%"


def print_table(head: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    print("| " + " | ".join(head) + " |\n|---" + "|--:" * (len(head) - 1) + "|")
    for row in rows:
        print("| " + " | ".join(map(str, row)) + " |")
    print()
