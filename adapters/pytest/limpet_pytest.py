"""Tells `limpet run` which test is running and how it ended. The run loads it by itself."""

from __future__ import annotations

import contextlib
import http.client
import json
import os
from typing import Any
from urllib.parse import urlsplit

import pytest

FAILED = "_limpet_failed"


def report(**fields: object) -> None:
    control = urlsplit(os.environ.get("LIMPET_CONTROL", ""))
    if not control.netloc:
        return
    connection = http.client.HTTPConnection(control.netloc, timeout=5)
    # A suite that blocks sockets raises errors of its own, and must still run.
    with contextlib.suppress(Exception), contextlib.closing(connection):
        body = json.dumps({"version": 1, "pid": os.getpid(), **fields})
        connection.request("POST", control.path + "/test", body)
        connection.getresponse().read()


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_protocol(item: pytest.Item) -> Any:
    file, line, _ = item.location
    report(name=item.nodeid, file=file, line=(line or 0) + 1)
    yield
    report(result="failed" if getattr(item, FAILED, False) else "passed")


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_makereport(item: pytest.Item) -> Any:
    outcome = yield
    if not outcome.get_result().passed:
        setattr(item, FAILED, True)
