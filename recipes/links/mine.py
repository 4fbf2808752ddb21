"""Lists links whose target a commit changed while it kept their text, as JSON Lines.

Both targets exist before the commit, and the commit does little else. Nobody reads the cases, so
some are only a change of taste.
"""

import argparse
import json
import posixpath
import re
import subprocess
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any
from urllib.parse import unquote

Case = dict[str, Any]
LINK = re.compile(r"\[([^\[\]]+)\]\(([^()\s:]+)\)")
MOST_LINKS, MOST_LINES = 3, 60  # in a commit and its patch


def git(clone: Path, *arguments: str) -> str:
    command = ["git", "-C", str(clone), "-c", "core.quotePath=false", *arguments]
    return subprocess.run(command, capture_output=True).stdout.decode(errors="replace")


def place(file: str, href: str) -> tuple[str, str]:
    path, _, fragment = unquote(href).partition("#")
    page = posixpath.join("/", posixpath.dirname(file), path) if path else f"/{file}"
    return posixpath.normpath(page), fragment.lower()


def letters(text: str) -> str:
    return re.sub(r"[^\w-]", "", text.strip().replace(" ", "-")).lower()


@lru_cache(maxsize=64)
def read(clone: Path, commit: str, page: str) -> str:
    return git(clone, "cat-file", "blob", f"{commit}:{page[1:]}")


def exists(clone: Path, commit: str, page: str, fragment: str) -> bool:
    text = read(clone, commit, page) if page.endswith((".md", ".mdx")) else ""
    headings = map(letters, re.findall(r"(?m)^#+ (.*)", text))
    return bool(text) and (not fragment or fragment in headings)


def changed_links(patch: str) -> Iterator[Case]:
    for part in patch.split("\ndiff --git ")[1:]:
        file = re.search(r"(?m)^\+\+\+ b/([^\t\n]+)", part)
        for start, body in re.findall(r"(?m)^@@ -(\d+).*\n((?:[-+].*\n?)+)", part):
            old, new = (re.findall(rf"(?m)^[{sign}](.*)", body) for sign in "-+")
            for offset, (before, after) in enumerate(zip(old, new, strict=False)):
                if not file or LINK.sub(r"\1", before) != LINK.sub(r"\1", after):
                    continue
                for was, now in zip(LINK.finditer(before), LINK.finditer(after), strict=False):
                    if was[2] != now[2]:
                        where = {"file": file[1], "line": int(start) + offset}
                        yield where | {"text": was[1], "href": was[2], "right": now[2]}


def mine(clone: Path) -> Iterator[Case]:
    search = ["--no-merges", "--all", "--diff-filter=M", "--no-renames"]
    log = git(clone, "log", *search, "-U0", "--format=%x00%H %P", "--", "*.md", "*.mdx")
    seen = set()  # A branch may hold the same correction again.
    for patch in log.split("\0")[1:]:
        cases = list(changed_links(patch)) if patch.count("\n") <= MOST_LINES else []
        for case in cases if len(cases) <= MOST_LINKS else []:
            fix, parent = patch.split(maxsplit=2)[:2]
            wrong, right = (place(case["file"], case[key]) for key in ("href", "right"))
            is_same_page = wrong[0] == right[0]
            # To add or drop a fragment is to refine a link, and to move a page is no slip.
            if wrong == right or (is_same_page and not (wrong[1] and right[1])):
                continue
            is_new = (case["text"], wrong, right) not in seen
            if is_new and all(
                exists(clone, at, *to) for at in (parent, fix) for to in (wrong, right)
            ):
                seen.add((case["text"], wrong, right))
                kind = "wrong-section" if is_same_page else "wrong-page"
                yield case | {"parent": parent, "fix": fix, "kind": kind}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clones", type=Path, help="holds a git directory OWNER+NAME/repo for each")
    parser.add_argument("repositories", nargs="+", metavar="OWNER/NAME")
    options = parser.parse_args()
    for name in options.repositories:
        for case in mine(options.clones / name.replace("/", "+") / "repo"):
            print(json.dumps({"repo": name} | case, ensure_ascii=False), flush=True)


if __name__ == "__main__":
    main()
