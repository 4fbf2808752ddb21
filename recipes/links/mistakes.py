"""Spoils some links of a copy of a site, in the ways that people and time do."""

import json
import os
import random
import re
import shutil
import subprocess
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

Link = dict[str, Any]
LIMPET = Path(__file__).resolve().parents[2] / "build" / "limpet"
PAGES = (".md", ".mdx", ".html")
SHARE_SPOILED = 0.08
MOST_SPOILED = 700
KINDS = ["neighbour", "lookalike", "lookalike", "section", "sibling", "itself", "elsewhere"]


def check(folder: Path) -> list[Link]:
    """The links that lead to a page which exists."""
    command = [str(LIMPET), "links", "--offline", "--format=jsonl", "--evidence", "."]
    lines = subprocess.run(command, cwd=folder, capture_output=True).stdout.splitlines()
    links = (json.loads(line) for line in lines if b'"excluded"' not in line)
    return [
        link
        for link in links
        if link["status"] != "broken"
        and link["text"]
        and link["url"].partition("#")[0].endswith(PAGES)
    ]


def page_of(link: Link) -> Path:
    return Path(unquote(link["url"].removeprefix("file://").partition("#")[0]))


def likeness(a: str, b: str) -> float:
    one, other = ({text[at : at + 3] for at in range(len(text))} for text in (a.lower(), b.lower()))
    return 2 * len(one & other) / (len(one) + len(other))


def wrong_address(
    kind: str, link: Link, near: list[Link], site: list[Link], chance: random.Random
) -> str | None:
    """`near` are the links around it on its page."""
    page = page_of(link)
    path, _, fragment = link["href"].partition("#")
    if kind == "lookalike":
        near = sorted(near, key=lambda other: -likeness(link["text"], other["text"]))
        near = [other for other in near if 0.3 < likeness(link["text"], other["text"]) < 1][:2]
    if kind in ("neighbour", "lookalike"):
        # One that only adds or drops a fragment is not wrong.
        others = [
            other["href"]
            for other in near
            if other["url"] != link["url"]
            and (page_of(other) != page or (fragment and "#" in other["href"]))
        ]
    elif kind == "section":
        start = link["url"].partition("#")[0] + "#"
        urls = {other["url"] for other in site if other["url"].startswith(start)} - {link["url"]}
        others = [f"{path}#{url.partition('#')[2]}" for url in sorted(urls) if fragment]
    elif not path.endswith(page.suffix):
        others = []
    elif kind == "itself":
        others = [quote(Path(link["source"]).name)] if page.suffix != ".html" else []
    elif kind == "sibling":
        names = sorted(other.name for other in page.parent.glob(f"*{page.suffix}"))
        # A slip of completion lands on a name that starts alike.
        names.sort(key=lambda name: -len(os.path.commonprefix([name, page.name])))
        others = [os.path.join(os.path.dirname(path), quote(name)) for name in names[1:4]]
    else:
        other = page_of(chance.choice(site))
        way = os.path.join(os.path.dirname(path), quote(os.path.relpath(other, page.parent)))
        others = [os.path.normpath(way)] if other.parent != page.parent or other != page else []
    return chance.choice(others) if others else None


@contextmanager
def copy_of(folder: Path) -> Iterator[Path]:
    """Its files are hard links, so each must be unlinked before it is written."""
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        yield shutil.copytree(folder, Path(scratch, "site"), symlinks=True, copy_function=os.link)


def spoil(folder: Path, links: list[Link], seed: int) -> list[Link]:
    """Returns what limpet says of the spoiled links, each with its `kind` and `right` address."""
    chance = random.Random(seed)
    by_source = defaultdict(list)
    for link in links:
        by_source[link["source"]].append(link)
    # A template's links would outnumber all that people wrote.
    distinct = list({(link["text"], link["url"]): link for link in links}.values())
    count = min(int(len(distinct) * SHARE_SPOILED) + 1, MOST_SPOILED, len(distinct))
    made = {}
    with copy_of(folder) as copy:
        for link in chance.sample(distinct, count):
            own, file = by_source[link["source"]], copy / link["source"]
            at, kind = own.index(link), chance.choice(KINDS)
            reach = 40 if kind == "lookalike" else 2
            near = own[max(at - reach, 0) : at + reach + 1]
            wrong = wrong_address(kind, link, near, distinct, chance)
            lines = file.read_bytes().split(b"\n")
            written = rb'(?<=[("])' + re.escape(link["href"].encode()) + rb'(?=[)" ])'
            row = link["line"] - 1
            found = list(re.finditer(written, lines[row])) if 0 <= row < len(lines) else []
            if wrong and len(found) == 1:
                start, end = found[0].span()
                lines[row] = lines[row][:start] + wrong.encode() + lines[row][end:]
                file.unlink()
                file.write_bytes(b"\n".join(lines))
                key = (link["source"], link["line"], link["text"], wrong)
                made[key] = {"kind": kind, "right": link["href"]}
        return [
            link | made[key]
            for link in check(copy)
            if (key := (link["source"], link["line"], link["text"], link["href"])) in made
        ]


def replace_pages(folder: Path, links: list[Link], seed: int) -> list[Link]:
    """Puts other pages at some addresses, and returns what limpet says of the links to those."""
    chance = random.Random(seed)
    pages = sorted({page_of(link) for link in links if "#" not in link["url"]})
    pages = [page for page in pages if page.is_relative_to(folder) and page.is_file()]
    chosen = chance.sample(pages, min(int(len(pages) * SHARE_SPOILED), MOST_SPOILED))
    with copy_of(folder) as copy:
        replaced = {copy / page.relative_to(folder) for page in chosen}
        for page in sorted(replaced):
            page.unlink()
            page.write_bytes(chance.choice(pages).read_bytes())
        found = {
            (link["text"], link["url"]): link | {"kind": "replaced"}
            for link in check(copy)
            if page_of(link) in replaced
            and "#" not in link["url"]
            and copy / link["source"] not in replaced
        }
    return chance.sample(list(found.values()), min(len(found), MOST_SPOILED // 2))
