"""Reports each test of unittest (and so Django), behave and Robot Framework."""

from __future__ import annotations

import contextlib
import functools
import sys
from collections.abc import Callable
from typing import Any

from limpet_adapter import reports


def before(owner: type, name: str, note: Callable[..., None]) -> None:
    original = getattr(owner, name)

    @functools.wraps(original)
    def method(*arguments: Any, **options: Any) -> Any:
        with contextlib.suppress(Exception):
            note(*arguments)
        return original(*arguments, **options)

    setattr(owner, name, method)


def watch_unittest(module: Any) -> None:
    seen: set[str] = set()

    # A runner's own class may not pass these on, so they are watched in that class.
    @functools.cache
    def watch_outcomes(kind: type) -> None:
        before(kind, "addSuccess", lambda *_: seen.add("passed"))
        before(kind, "addSubTest", lambda *arguments: seen.add("failed" if arguments[3] else ""))
        for name in "addError", "addFailure", "addUnexpectedSuccess":
            before(kind, name, lambda *_: seen.add("failed"))

    def start(result: Any, test: Any) -> None:
        watch_outcomes(result.__class__)
        seen.clear()
        file = getattr(sys.modules.get(type(test).__module__), "__file__", None)
        reports.start(test.id(), file)

    def stop(*_: Any) -> None:
        reports.end(passed="passed" in seen, failed="failed" in seen)

    before(module.TestResult, "startTest", start)
    before(module.TestResult, "stopTest", stop)


def watch_behave(module: Any) -> None:
    original = module.Scenario.run

    @functools.wraps(original)
    def run(scenario: Any, runner: Any) -> Any:
        reports.start(f"{scenario.filename}: {scenario.name}", scenario.filename, scenario.line)
        failed = original(scenario, runner)
        reports.end(passed=scenario.status == "passed", failed=failed and not runner.aborted)
        return failed

    module.Scenario.run = run


def watch_robot(module: Any) -> None:
    """From version 7 the methods get the test and its result, and before that one object."""

    def start(_: Any, test: Any, *__: Any) -> None:
        name = getattr(test, "full_name", None) or test.longname
        reports.start(name, test.source, test.lineno)

    def end(*arguments: Any) -> None:
        status = arguments[-1].status
        reports.end(passed=status == "PASS", failed=status == "FAIL")

    before(module.Output, "start_test", start)
    before(module.Output, "end_test", end)
