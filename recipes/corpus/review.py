"""Prints what a key alone cannot vouch for. What a reading of it finds goes into review.toml.

changed  pairs whose words differ
moved    pairs that only their words tie together, and that lie far apart
gone     confirmed
left     old elements with no label; a star marks those that leave no trace
new      new elements with no label
"""

import argparse
import math
from pathlib import Path

from elements import name_of, sort_of, targets
from labels import context, describe, without_trace
from releases import read_sites
from snapshots import Node
from write import Pair, pairs_of

FAR_PIXELS = 300


def corner(node: Node) -> list[int]:
    return [int(number) for number in node.fields[5].split(",")[:2]]


def groups_of(pair: Pair) -> dict[str, list[str]]:
    present = [label for label in pair.labels if label.new]
    ends = [(label.old, label.new, label.key) for label in present if label.new]
    taken = {label.new for label in pair.labels} | {label.old for label in pair.labels}
    left = [n for n in targets(pair.old) if n not in taken and sort_of(n) != "cell"]
    new = [n for n in targets(pair.new) if n not in taken and sort_of(n) != "cell"]
    lost = without_trace(left, pair.new, present)
    return {
        "changed": [
            f"{describe(a)} -> {describe(b)}"
            for a, b, key in ends
            if name_of(a) != name_of(b) and key != "review"
        ],
        "moved": [
            f"{describe(a)} ({context(a)[:25]} -> {context(b)[:25]})"
            for a, b, key in ends
            if key == "words" and context(a) != context(b) and sort_of(a) != "cell"
            if math.dist(corner(a), corner(b)) > FAR_PIXELS
        ],
        "gone": [describe(label.old) for label in pair.labels if not label.new],
        "left": ["*" * (node in lost) + describe(node) for node in left],
        "new": [describe(node) for node in new if left],
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rendered", type=Path)
    parser.add_argument("sites", nargs="*")
    arguments = parser.parse_args()
    for site in read_sites(arguments.sites):
        print(f"[{site.name}]")
        shown: set[str] = set()
        for pair in pairs_of(site, arguments.rendered):
            for group, entries in groups_of(pair).items():
                fresh = [entry for entry in dict.fromkeys(entries) if group + entry not in shown]
                shown.update(group + entry for entry in fresh)
                if fresh:
                    print(f"{pair.page} {pair.releases} {group}:", " | ".join(fresh))


if __name__ == "__main__":
    main()
