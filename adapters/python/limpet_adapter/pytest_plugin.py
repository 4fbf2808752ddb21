"""Reports each attempt at a test of pytest."""

from __future__ import annotations

from typing import Any

import pytest

from limpet_adapter import reports


class Attempt:
    # xdist's controller logs its workers' tests too, but runs none.
    is_here = False
    passed = failed = False


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_protocol() -> Any:
    Attempt.is_here = True
    yield
    Attempt.is_here = False


def pytest_runtest_logstart(nodeid: str, location: tuple[str, int | None, str]) -> None:
    if Attempt.is_here:
        Attempt.passed = Attempt.failed = False
        reports.start(nodeid, location[0], (location[1] or 0) + 1)


def pytest_runtest_logreport(report: Any) -> None:
    Attempt.failed |= report.outcome in ("failed", "rerun")
    if report.when == "call":
        Attempt.passed = report.passed


def pytest_runtest_logfinish() -> None:
    if Attempt.is_here:
        reports.end(passed=Attempt.passed, failed=Attempt.failed)
