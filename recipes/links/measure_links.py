"""Scores `limpet links` by totals alone, so that sealed sites stay unread."""

import argparse
import json
from collections import Counter
from pathlib import Path

from corrections import check_corrected, suggests_right
from mistakes import Link, check, replace_pages, spoil


def is_flagged(link: Link) -> bool:
    return link["status"] in ("drift", "suspect")


def print_caught(name: str, links: list[Link]) -> None:
    caught = list(filter(is_flagged, links))
    line = f"{name}: {len(caught)} of {len(links)} flagged"
    if all("right" in link for link in links):
        line += f", {sum(map(suggests_right, caught))} with the right suggestion"
    print(line)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sites", type=Path, nargs="*", help="to check as they are, and spoiled")
    parser.add_argument("--corrections", type=Path, action="append", default=[])
    parser.add_argument("--clones", type=Path)
    options = parser.parse_args()
    for path in options.corrections:
        cases = [json.loads(line) for line in path.read_text().splitlines()]
        print_caught(path.name, list(check_corrected(cases, options.clones)))
    statuses: Counter[str] = Counter()
    spoiled = []
    for site in map(Path.resolve, options.sites):
        links = check(site)
        statuses.update(link["status"] for link in links)
        spoiled += spoil(site, links, 0)
        spoiled += [] if (site / ".git").exists() else replace_pages(site, links, 0)
    print(f"{statuses.total()} working links with text, to pages: {dict(statuses)}")
    for kind in sorted({link["kind"] for link in spoiled}):
        print_caught(f"spoiled, {kind}", [link for link in spoiled if link["kind"] == kind])
    print_caught("spoiled", spoiled)


if __name__ == "__main__":
    main()
