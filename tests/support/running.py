"""Running suites under `limpet run`."""

import json
import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

TESTS = Path(__file__).parents[1]
ENVIRONMENT = os.environ | {
    "PYTHONPATH": str(TESTS),
    "SE_OFFLINE": "true",
    "SE_AVOID_STATS": "true",
}
PRELUDE = """
import os, sys, time
from selenium import webdriver
from support.browser import chrome_options
def css(selector): return driver.find_element("css selector", selector)
def every(selector): return driver.find_elements("css selector", selector)
"""


def python_suite(url, *lines):
    """The command for a suite that opens `url` as `driver` and runs the lines."""
    body = "".join(f"    {line}\n" for line in (f"driver.get({url!r})", *lines))
    return [
        sys.executable,
        "-c",
        f"{PRELUDE}with webdriver.Chrome(chrome_options()) as driver:\n{body}",
    ]


def run_suite(build, folder, command, *options, env=None):
    """The finished process, with the run's summary as `summary`."""
    summary = folder / "summary.json"
    summary.unlink(missing_ok=True)
    result = subprocess.run(
        [build / "limpet", "run", "--summary", summary, *options, "--", *command],
        cwd=folder,
        env=ENVIRONMENT | (env or {}),
        capture_output=True,
        text=True,
        timeout=400,
    )
    assert "Sanitizer" not in result.stderr, result.stderr
    result.summary = json.loads(summary.read_text()) if summary.exists() else None
    return result


def listed(result, kind):
    return {entry["locator"]: entry for entry in result.summary[kind]}


def query(folder, sql, store=".limpet"):
    with closing(sqlite3.connect(folder / store / "recordings.db")) as database, database:
        return database.execute(sql).fetchall()


def stored_text(folder):
    """All that the store holds, with its pages unpacked."""
    packed = b"".join(row[0] for row in query(folder, "SELECT snapshot FROM pages"))
    pages = subprocess.run(["zstd", "-dc"], input=packed, capture_output=True, check=True).stdout
    return (pages + (folder / ".limpet/recordings.db").read_bytes()).decode(errors="replace")


def processes_marked(mark):
    """The live processes that have `mark` in their environment or command line."""
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        try:
            if (
                mark.encode()
                in (process / "environ").read_bytes() + (process / "cmdline").read_bytes()
            ):
                found.append((process / "comm").read_text().strip())
        except OSError:
            continue
    return found
