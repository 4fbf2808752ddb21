"""The stages through which one suite goes. Each runs in a folder of its own."""

import json
import shutil
import subprocess
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from applications import CACHE, CLIENTS, HERE, Application, CannotRun, hash_files
from suites import Outcomes, copy_suite, run_suite

STAGES = ("old", "record", "unchanged", "plain", "best", "healed", "fixed", "repaired")
USUAL = STAGES[1:-1]
WITHOUT_LIMPET = ("old", "plain", "best")
ON_OLD_RELEASE = ("old", "record", "unchanged")
UNDER_LIMPET = ("record", "unchanged", "healed", "repaired")
CACHED = ("plain", "best")
STORE_FROM = {"unchanged": "record", "healed": "record", "fixed": "healed"}
STORE, SUMMARY, OUTCOMES = ".limpet", "summary.json", "outcomes.json"


@dataclass
class Trial:
    """One application's suite for one client, and what the stages have shown so far."""

    application: Application
    client: str
    limpet: Path
    work: Path
    use_cache: bool
    outcomes: dict[str, Outcomes] = field(default_factory=dict)
    failure: str | None = None

    def play(self, stages: Collection[str], announce: Callable[["Trial", str], None]) -> None:
        wanted = set(stages)
        if wanted & {"healed", "fixed"}:
            wanted.update(CACHED)  # They say which tests can pass.
        for stage in reversed(STAGES):
            source = STORE_FROM.get(stage)
            if stage in wanted and source and not (self.work / source / OUTCOMES).exists():
                wanted.add(source)
        try:
            for stage in sorted(wanted, key=STAGES.index):
                self.play_stage(stage)
                announce(self, stage)
        except CannotRun as error:
            self.failure = f"{stage}: {error}"

    def play_stage(self, stage: str) -> None:
        cached = self.cache_file(stage) if stage in CACHED else None
        if cached and self.use_cache and cached.exists():
            self.outcomes[stage] = json.loads(cached.read_text())
            return
        folder = self.prepare(stage)
        release = "old" if stage in ON_OLD_RELEASE else "new"
        under_limpet = [str(self.limpet), "run", "--summary", SUMMARY, "--"]
        prefix = under_limpet if stage in UNDER_LIMPET else []
        outcomes = run_suite(self.application, self.client, release, folder, prefix)
        self.outcomes[stage] = outcomes
        if stage in ("old", "record") and any(outcomes.values()):
            raise CannotRun("the suite must pass on the old release")
        for path in filter(None, [folder / OUTCOMES, cached]):
            path.write_text(json.dumps(outcomes, indent=1))

    def prepare(self, stage: str) -> Path:
        folder = self.work / stage
        shutil.rmtree(folder, ignore_errors=True)
        copy_suite(self.application, self.client, folder)
        if stage in STORE_FROM:
            shutil.copytree(self.work / STORE_FROM[stage] / STORE, folder / STORE)
        if stage in ("best", "repaired") and (folder / "best.patch").exists():
            edit(["patch", "-p1", "--batch", "--input=best.patch"], folder, {0})
        if stage == "fixed":  # It exits with 1 if it refused some of the changes.
            edit([str(self.limpet), "fix", "--write", self.client], folder, {0, 1})
        return folder

    def cache_file(self, stage: str) -> Path:
        """Named by all that the stage's result depends on."""
        folder = self.application.folder
        unused = {"__pycache__", *CLIENTS} - {self.client}
        if stage != "best":
            unused.add("best.patch")
        files = [
            path
            for path in sorted(folder.rglob("*"))
            if path.is_file() and unused.isdisjoint(path.relative_to(folder).parts)
        ]
        key = hash_files([*files, HERE / "conftest.py", HERE / "playwright.config.mjs"])
        return CACHE / self.application.name / f"{self.client}-{stage}-{key}.json"

    def findings(self, stage: str) -> list[dict[str, Any]]:
        """The entries of limpet's summary, each with its `kind`."""
        summary = json.loads((self.work / stage / SUMMARY).read_text())
        kinds = ("healed", "refused", "drifted")
        return [{**entry, "kind": kind} for kind in kinds for entry in summary[kind]]


def edit(command: list[str], folder: Path, good_codes: set[int]) -> None:
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    output = result.stdout + result.stderr
    (folder / "edits.txt").write_text(output)
    if result.returncode not in good_codes:
        raise CannotRun(f"{Path(command[0]).name} failed:\n{output}")
