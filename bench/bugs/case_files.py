"""Reads folders of cases, and opens the browser that shows them."""

import hashlib
import json
import shutil
import sys
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from selenium import webdriver
from stage import SEALED

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "tests"))
from support.browser import chrome_options  # noqa: E402

Step = dict[str, Any]

# Besides the meant element, a wrapper or a part of it will do if it has the same words.
STANDS_FOR = """
const standsFor = (found, meant) => found === meant ||
  (found.contains(meant) || meant.contains(found)) &&
  found.textContent.trim() === meant.textContent.trim();
"""


@dataclass
class Case:
    folder: Path
    kind: str
    steps: list[Step]
    never: str | None

    @property
    def name(self) -> str:
        return "/".join(self.folder.parts[-3:])

    @property
    def is_bug(self) -> bool:
        return any(step["right"] is None for step in self.steps)

    @property
    def is_sealed(self) -> bool:
        return any((folder / SEALED).exists() for folder in self.folder.parents)

    @property
    def path(self) -> str:
        """Tells limpet nothing about the case, and has no digits to be taken for a record's."""
        digest = hashlib.sha256(self.name.encode()).digest()
        return "/" + "".join(chr(ord("a") + byte % 26) for byte in digest[:10]) + "/"


@dataclass
class Result:
    """An outcome is `meant`, `other`, `failed`, or `forbidden` if it clicked the case's `never`."""

    case: Case
    outcomes: list[str]
    is_playable: bool = True
    confidences: list[float] = field(default_factory=list)
    reasons: list[str] = field(default_factory=list)

    @property
    def verdict(self) -> str:
        if not self.is_playable:
            return "unplayable"
        if self.outcomes == ["meant" if step["right"] else "failed" for step in self.case.steps]:
            return "right"
        return "wrong" if {"other", "forbidden"} & set(self.outcomes) else "refused"


def read_cases(folders: list[Path]) -> list[Case]:
    cases = []
    for file in sorted({f.resolve() for folder in folders for f in folder.rglob("case.json")}):
        fields = json.loads(file.read_text())
        kind = fields.get("kind", file.parent.name.partition("-")[0])
        cases.append(Case(file.parent, kind, fields["steps"], fields.get("never")))
    return cases


def files_of(cases: list[Case], side: str) -> dict[str, Path]:
    parts = {case.folder.parent.parent for case in cases}
    sheets = {f"/sheets/{file.name}": file for part in parts for file in part.glob("sheets/*.css")}
    return sheets | {case.path: case.folder / f"{side}.html" for case in cases}


def open_browser() -> webdriver.Chrome:
    options = chrome_options()
    options.binary_location = shutil.which("chromium-headless-shell") or ""
    options.add_argument("--window-size=1366,900")  # the size at which pages were frozen
    return webdriver.Chrome(options)
