"""Counting the outcomes, and writing them as Markdown."""

import re
from collections.abc import Iterator, Sequence

from stages import Trial

COLUMNS = (
    "Tests",
    "Green without limpet",
    "With it",
    "At best",
    "Wrongly green",
    "Broken by limpet",
    "After `fix`",
    "Findings when unchanged",
)

# One for each column, or None where its stage was not run.
Counts = list[int | None]


def green(trial: Trial, stage: str) -> set[str]:
    return {name for name, error in trial.outcomes.get(stage, {}).items() if error is None}


def can_pass(trial: Trial) -> set[str]:
    return green(trial, "plain") | green(trial, "best")


def count(trial: Trial) -> Counts:
    def size(stage: str, tests: set[str]) -> int | None:
        return len(tests) if stage in trial.outcomes else None

    plain, healed, possible = green(trial, "plain"), green(trial, "healed"), can_pass(trial)
    return [
        max(map(len, trial.outcomes.values())),
        size("plain", plain),
        size("healed", healed & possible),
        size("best", possible),
        size("healed", healed - possible),
        size("healed", plain - healed),
        size("fixed", green(trial, "fixed") & possible),
        len(trial.findings("unchanged")) if "unchanged" in trial.outcomes else None,
    ]


def total(trials: Sequence[Trial]) -> Counts:
    columns = zip(*map(count, trials), strict=True)
    return [None if None in column else sum(filter(None, column)) for column in columns]


def row(*cells: object) -> str:
    return "| " + " | ".join("-" if cell is None else str(cell) for cell in cells) + " |"


def table(shown: Sequence[Trial], sealed: Sequence[Trial]) -> Iterator[str]:
    yield row("Application", "Releases", *COLUMNS)
    yield "|---|---|" + "--:|" * len(COLUMNS)
    for trial in shown:
        name = f"{trial.application.title}, {trial.client.title()}"
        yield row(name, trial.application.releases, *count(trial))
    if shown:
        yield row("Total", "", *total(shown))
    if sealed:
        yield row(f"Sealed, {len(sealed)} suites", "", *total(sealed))


def findings_of(trial: Trial, stage: str, test: str | None = None) -> Iterator[str]:
    # A results file and limpet are told a test's path in different spellings, but one title.
    title = test and re.split(r" › ", test.partition(": ")[2])[-1]
    for entry in trial.findings(stage):
        if title is None or any(each["name"].endswith(title) for each in entry["tests"]):
            detail = entry["suggestion"] if entry["kind"] == "healed" else entry["reason"]
            yield f"  - {entry['kind']} `{entry['locator']}`: {detail}"


def remarks(trial: Trial, with_plain: bool) -> Iterator[str]:
    """What went wrong, test by test. Never for a sealed suite, except to its author."""
    possible = can_pass(trial)
    for stage, outcomes in trial.outcomes.items():
        if stage in ("plain", "best") and not with_plain:
            continue
        for test, error in outcomes.items():
            if stage not in ("healed", "fixed"):
                remark = error
            elif test not in possible:
                remark = None if error else "wrongly green"
            elif stage == "fixed" and trial.outcomes.get("healed", {}).get(test):
                remark = None  # It is listed already.
            else:
                remark = error
            if remark:
                yield f"- {stage}: {test}: {remark}"
                if stage == "healed":
                    yield from findings_of(trial, stage, test)
        if stage == "unchanged" and trial.findings(stage):
            yield "- unchanged: findings"
            yield from findings_of(trial, stage)
