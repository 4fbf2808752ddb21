"""Tells `limpet run` which test is running and how it ended; see docs/bridge.md."""

from __future__ import annotations

import contextlib
import json
import os
import threading

# Taken now, since a test may clear the environment or fake the file system.
REPORTS = os.environ.get("LIMPET_TESTS", "")
FOLDER = os.getcwd()
open_file, write, close = os.open, os.write, os.close


def report(**fields: object) -> None:
    with contextlib.suppress(Exception):
        line = json.dumps({"pid": os.getpid(), "thread": thread_number(), **fields})
        file = open_file(REPORTS, os.O_WRONLY | os.O_APPEND)
        try:
            write(file, f"{line}\n".encode())
        finally:
            close(file)


def thread_number() -> int:
    thread = threading.current_thread()
    return 0 if thread is threading.main_thread() else getattr(thread, "native_id", 0)


def start(name: str, file: object = None, line: int | None = None) -> None:
    path = str(file or "")
    report(
        name=name, file=os.path.relpath(path, FOLDER) if os.path.isabs(path) else path, line=line
    )


def end(*, passed: bool, failed: bool) -> None:
    """A test that was skipped or cut off has done neither."""
    report(result="failed" if failed else "passed" if passed else "skipped")
