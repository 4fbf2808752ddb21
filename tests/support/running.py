"""Running suites under `limpet run`."""

import json
import os
import signal
import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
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


@contextmanager
def stand_in_driver():
    """The URL of a driver with no browser."""
    command = [sys.executable, TESTS / "support/stand_in.py", "--port=0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as driver:
        try:
            yield driver.stdout.readline().strip()
        finally:
            driver.kill()


@contextmanager
def standing_proxy(build, folder, upstream):
    """`limpet proxy`, with its `url`, and once it has ended what else it `said`."""
    command = [build / "limpet", "proxy", "--port=0", "--upstream", upstream]
    with subprocess.Popen(command, cwd=folder, stderr=subprocess.PIPE, text=True) as proxy:
        proxy.url = proxy.stderr.readline().split()[-1]
        with ThreadPoolExecutor(1) as reader:
            rest = reader.submit(proxy.stderr.read)
            try:
                yield proxy
            finally:
                proxy.terminate()
                proxy.said = rest.result()
    assert proxy.returncode in (0, -signal.SIGKILL), proxy.said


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
    """The names, by id, of the live processes with `mark` in their environment or command."""
    found = {}
    for process in Path("/proc").glob("[0-9]*"):
        try:
            if (
                mark.encode()
                in (process / "environ").read_bytes() + (process / "cmdline").read_bytes()
            ):
                found[int(process.name)] = (process / "comm").read_text().strip()
        except OSError:
            continue
    return found


def assert_none_left(mark):
    for _ in range(100):
        if not processes_marked(mark):
            return
        time.sleep(0.1)
    left = processes_marked(mark)
    assert not left, left
