"""What limpet says of links that a commit went on to correct."""

import os
import re
import subprocess
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote

from mine import Case, letters, place
from mistakes import Link, check


def export(clone: Path, commit: str, folder: Path, blobs: Path) -> None:
    """Writes the commit's Markdown, as links to `blobs`, which holds each version once."""
    git = ["git", "-C", str(clone)]
    listing = os.fsdecode(subprocess.check_output([*git, "ls-tree", "-rz", commit]))
    files = re.findall(r"100\d+ blob (\w+)\t([^\0]+\.mdx?)\0", listing)
    wanted = "".join(f"{blob}\n" for blob, _ in files if not (blobs / blob).exists())
    data = subprocess.check_output([*git, "cat-file", "--batch"], input=wanted.encode())
    at = 0
    while at < len(data):
        end = data.index(b"\n", at)
        blob, *found = data[at:end].decode().split()
        size = int(found[1]) if len(found) > 1 else -1  # A partial clone lacks its largest files.
        (blobs / blob).write_bytes(data[end + 1 : end + 1 + size])
        at = end + size + 2
    for blob, path in files:
        if ".." not in path.split("/"):
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            os.link(blobs / blob, folder / path)


def suggests_right(link: Link) -> bool:
    """The page must be right, and for a wrong section the fragment too."""
    offered, right, wrong = (
        place(link["source"], link.get(key) or "/") for key in ("suggestion", "right", "href")
    )
    return offered == right if right[0] == wrong[0] else offered[0] == right[0]


def check_corrected(cases: list[Case], clones: Path) -> Iterator[Link]:
    """A case that limpet does not list has the status "unseen"."""
    by_commit = defaultdict(list)
    for case in cases:
        by_commit[case["repo"], case["parent"]].append(case)
    with tempfile.TemporaryDirectory() as blobs:
        for (name, commit), own in by_commit.items():
            with tempfile.TemporaryDirectory() as folder:
                export(clones / name.replace("/", "+") / "repo", commit, Path(folder), Path(blobs))
                links = check(Path(folder))
            for case in own:
                same = [
                    link
                    for link in links
                    if link["source"] == case["file"]
                    and unquote(link["href"]) == unquote(case["href"])
                ]
                same.sort(
                    key=lambda link: (
                        letters(link["text"]) != letters(case["text"]),
                        abs(link["line"] - case["line"]),
                    )
                )
                yield case | (same[0] if same else {"status": "unseen"})
