"""Turns the written redesigns beside this script into labelled pairs.

Usage: python3 recipes/redesigns/label.py OUT

Each file is a site. It holds an old page, the line "<!-- new -->" and a new page, and may go on
with more pairs after "<!-- next -->". Elements with the same `k` attribute are the same element,
and one whose `k` the new page lacks is gone. Each pair is also written in reverse, where the
controls that the redesign added are gone. A language model wrote the pages and the labels. The
attribute is removed from the pairs.
"""

import json
import re
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
LIMPET = str(HERE.parents[1] / "build/limpet")
KEY = re.compile(r" k=(\w+)")
NEW_CONTROL = re.compile(r"<(a|button|input|select|textarea)\b(?! k=)")


def write_page(markup: str, path: Path) -> dict[str, str]:
    """Returns the path of each key's element."""
    keys = KEY.findall(markup)
    page = f'<!doctype html><meta charset="utf-8">{markup}'
    path.write_text(page)
    if not keys:
        return {}
    command = [LIMPET, "locate", str(path), "--strategy", "absolute", "--format", "jsonl"]
    lines = subprocess.check_output(command + [f'[k="{key}"]' for key in keys]).splitlines()
    path.write_text(KEY.sub("", page))
    return {key: json.loads(line)["suggestion"] for key, line in zip(keys, lines, strict=True)}


def write_pair(folder: Path, before: str, after: str) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    old, new = write_page(before, folder / "old.html"), write_page(after, folder / "new.html")
    cases = (
        {"old": path, "new": [new[key]] if key in new else None, "labels": "model-labelled"}
        for key, path in old.items()
    )
    (folder / "cases.jsonl").write_text("".join(json.dumps(case) + "\n" for case in cases))


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    for source in sorted(HERE.glob("*.html")):
        for number, pair in enumerate(source.read_text().split("<!-- next -->\n"), 1):
            before, after = pair.split("<!-- new -->\n")
            write_pair(Path(sys.argv[1], f"{source.stem}-{number}"), before, after)
            after = NEW_CONTROL.sub(lambda tag: f"{tag[0]} k=added{tag.start()}", after)
            if KEY.search(after):
                write_pair(Path(sys.argv[1], f"{source.stem}-{number}-reversed"), after, before)


if __name__ == "__main__":
    main()
