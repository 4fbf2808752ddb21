"""Judges cases by `limpet match` on snapshots, which are captured only when something changed."""

import hashlib
import json
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from case_files import STANDS_FOR, Case, Result, Step, files_of, open_browser
from stage import serving_files

# For each step, for each meant element, the XPaths that stand for it.
MEANT = f"""{STANDS_FOR}
const xpath = (e) => {{
  const like = [...e.parentNode.children].filter((other) => other.localName === e.localName);
  const above = e.parentElement ? xpath(e.parentElement) : "";
  return `${{above}}/${{e.localName}}[${{like.indexOf(e) + 1}}]`;
}};
const every = [...document.querySelectorAll("body *")];
return arguments[0].map(({{right}}) => [...(right ? document.querySelectorAll(right) : [])]
  .map((meant) => every.filter((e) => standsFor(e, meant)).map(xpath)));
"""


def folder_of(case: Case, snapshots: Path) -> Path:
    return snapshots / case.name


def capture(cases: list[Case], snapshots: Path, scripts: Path) -> None:
    script = "".join(path.read_text() for path in sorted(scripts.glob("*.js")))

    def stamp(case: Case) -> str:
        parts = [(case.folder / name).read_text() for name in ("old.html", "new.html", "case.json")]
        return hashlib.sha256("".join([script, *parts]).encode()).hexdigest()

    def is_current(case: Case) -> bool:
        file = folder_of(case, snapshots) / "stamp"
        return file.exists() and file.read_text() == stamp(case)

    if not (stale := [case for case in cases if not is_current(case)]):
        return
    sides = {side: files_of(stale, side) for side in ("old", "new")}
    files: dict[str, Path] = {}
    with serving_files(files) as base, open_browser() as browser:
        for case in stale:
            out = folder_of(case, snapshots)
            out.mkdir(parents=True, exist_ok=True)
            for side, served in sides.items():
                files.update(served)
                browser.get(base + case.path)
                text = browser.execute_script(f"{script}\nreturn limpetCapture({{}});")
                (out / f"{side}.snapshot").write_text(text.partition("\n")[2])
            (out / "meant.json").write_text(json.dumps(browser.execute_script(MEANT, case.steps)))
            (out / "stamp").write_text(stamp(case))


def spelled(step: Step) -> str:
    """The step's locator as CSS or XPath."""
    value: str = step["value"]
    quoted = f"'{value}'" if '"' in value else f'"{value}"'
    return {
        "id": f"[id={quoted}]",
        "name": f"[name={quoted}]",
        "class name": f".{value}",
        "link text": f"//a[normalize-space()={quoted}]",
        "partial link text": f"//a[contains(., {quoted})]",
    }.get(step["by"], value)


def match(limpet: Path, case: Case, folder: Path, takes_use: bool) -> Result:
    result = Result(case, [])
    pages = [folder / "old.snapshot", folder / "new.snapshot"]
    for step, meant in zip(
        case.steps, json.loads((folder / "meant.json").read_text()), strict=True
    ):
        options = ["--format", "jsonl", *["--use", step["use"]] * takes_use]
        done = subprocess.run(
            [limpet, "match", *pages, spelled(step), *options], capture_output=True, text=True
        )
        if done.returncode not in (0, 1):
            return Result(
                case, [], is_playable=False, reasons=[(done.stderr or done.stdout).strip()]
            )
        answer = json.loads(done.stdout)
        result.reasons.append(answer["reason"])
        if answer["verdict"] != "found":
            result.outcomes.append("failed")
            continue
        found = answer["elements"]
        if step["use"] == "count":
            is_meant = len(found) == len(meant) and all(map(list.__contains__, meant, found))
        else:
            is_meant = any(found[0] in paths for paths in meant)
        result.outcomes.append("meant" if is_meant else "other")
        result.confidences.append(answer["confidence"])
    return result


def match_all(limpet: Path, cases: list[Case], snapshots: Path, jobs: int) -> list[Result]:
    takes_use = "--use" in subprocess.check_output([limpet, "match", "--help"], text=True)
    with ThreadPoolExecutor(jobs) as pool:
        return list(pool.map(lambda c: match(limpet, c, folder_of(c, snapshots), takes_use), cases))
