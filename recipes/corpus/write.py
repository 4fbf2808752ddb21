"""Labels the rendered releases, and writes pairs in the layout that limpet trains on."""

import argparse
import json
import random
import shutil
import tomllib
import zlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from elements import name_of, sort_of, targets, words
from labels import Label, Review, after_cut, label_pair
from releases import HERE, Site, read_sites
from snapshots import FOREIGN, Node, Page

MAX_CASES_OF_A_KIND = 12
MAX_REPEATS = 2  # of one menu item over a site's pages
REFERENCES = {"id", "for", "form", "list", "aria-controls", "aria-describedby", "aria-labelledby"}


@dataclass
class Pair:
    releases: str
    page: str
    old: Page
    new: Page
    labels: list[Label]
    cut: Page
    cut_labels: list[Label]


def pairs_of(site: Site, rendered: Path) -> Iterator[Pair]:
    review = Review(**tomllib.loads((HERE / "review.toml").read_text()).get(site.name, {}))
    folders = [rendered / site.name / release for release in site.releases]
    versions = {f: (f / "version").read_text() for f in folders if (f / "version").exists()}
    for page in site.pages:
        having = [folder for folder in versions if (folder / f"{page}.cut").exists()]
        ends = [(having[0], having[-1])] if len(having) > 2 else []
        for first, second in [*pairwise(having), *ends]:
            old = Page((first / f"{page}.snapshot").read_text())
            new = Page((second / f"{page}.snapshot").read_text())
            cut = Page((second / f"{page}.cut").read_text())
            labels = label_pair(old, new, review)
            removed = json.loads((second / f"{page}.removed").read_text())
            releases = f"{versions[first]}-{versions[second]}"
            yield Pair(releases, page, old, new, labels, cut, after_cut(labels, new, cut, removed))


def hide_addresses(page: Page) -> str:
    links = [node for node in page.elements if "href" in node.attributes]
    return page.write({node: node.attributes | {"href": "#"} for node in links})


def hide_ids(page: Page, salt: str) -> str:
    """Ids become what a framework would generate, so labels still name their fields."""
    ids = {node.attributes["id"] for node in page.elements if node.attributes.get("id")}
    made = {name: f":r{zlib.crc32((salt + name).encode()):x}:" for name in ids}

    def hide(name: str, value: str) -> str:
        if name in REFERENCES:
            return " ".join(made.get(part, part) for part in value.split())
        return "#" + made.get(value[1:], value[1:]) if value.startswith("#") else value

    return page.write(
        {
            node: {
                name: hide(name, value) for name, value in node.attributes.items() if name != "name"
            }
            for node in page.elements
        }
    )


def same_control(node: Node) -> list[str]:
    """The element, its children, and the wrappers that hold nothing else."""
    inside = [n for n in node.below() if n.tag and not n.flags and n.tag != "option"]
    inside = [n for n in inside if not any(above.flags & FOREIGN for above in n.above())]
    is_action = sort_of(node) == "action"
    found = [node] + [n for n in inside[1:] if is_action or (n.text and n.text == node.text)]
    for above in list(node.above())[:2] if is_action else []:
        others = [n for n in above.below() if sort_of(n) and n not in inside and n is not above]
        if others or above.text != node.text or above.tag in {"body", "tr"}:
            break
        found.append(above)
    return [n.xpath for n in found]


def kind_of(label: Label, texts: Counter[str]) -> str:
    text = words(label.old.text) if sort_of(label.old) != "field" else ""
    if label.new is None:
        return "gone"
    if not text:
        return "no-text"
    if text != words(label.new.text):
        return "reworded"
    return "lookalike" if texts[text] > 1 else "same-text"


def cases_of(
    labels: list[Label], old: Page, new: Page, seen: Counter[str]
) -> list[dict[str, object]]:
    texts = Counter(words(n.text) for n in targets(old)) | Counter(
        words(n.text) for n in targets(new)
    )
    chosen = []
    counts: Counter[str] = Counter()
    for label in random.Random(len(labels)).sample(labels, len(labels)):
        kind = kind_of(label, texts)
        group = label.key if kind == "gone" else kind
        repeat = f"{group} {label.old.xpath} {name_of(label.old)}"
        if counts[group] < MAX_CASES_OF_A_KIND and seen[repeat] < MAX_REPEATS:
            counts[group] += 1
            seen[repeat] += 1
            chosen.append((label, kind))
    return [
        {
            "old": label.old.xpath,
            "new": label.new and same_control(label.new),
            "kind": kind,
            "key": label.key,
        }
        for label, kind in sorted(chosen, key=lambda case: case[0].old.number)
    ]


def variants(pair: Pair) -> Iterator[tuple[str, list[Label], Page, str, str]]:
    old, cut = pair.old, pair.cut
    yield "whole", pair.labels, pair.new, old.write({}), pair.new.write({})
    if any(label.key == "removed" for label in pair.cut_labels):
        labels = [label for label in pair.cut_labels if label.key != "absent"]
        yield "cut", labels, cut, old.write({}), cut.write({})
    key_of = {label.old: label.key for label in pair.labels}
    by_href = [label for label in pair.cut_labels if key_of[label.old] == "href"]
    by_id = [label for label in pair.cut_labels if key_of[label.old] == "id"]
    yield "href", by_href, cut, hide_addresses(old), hide_addresses(cut)
    yield "id", by_id, cut, hide_ids(old, "old"), hide_ids(cut, "new")


def write_site(site: Site, rendered: Path, out: Path) -> Counter[str]:
    totals: Counter[str] = Counter()
    seen: dict[str, Counter[str]] = {}
    for stale in out.glob(f"{site.name}--*"):
        shutil.rmtree(stale)
    for pair in pairs_of(site, rendered):
        for variant, labels, new, old_text, new_text in variants(pair):
            repeats = seen.setdefault(pair.releases + variant, Counter())
            cases = cases_of(labels, pair.old, new, repeats)
            if len(cases) < 3:
                continue
            source = "hidden-key" if variant in {"href", "id"} else "model-labelled"
            folder = out / f"{site.name}--{pair.releases}--{pair.page}-{variant}"
            folder.mkdir(parents=True)
            (folder / "old.snapshot").write_text(old_text)
            (folder / "new.snapshot").write_text(new_text)
            rows = (case | {"labels": source, "site": site.name} for case in cases)
            (folder / "cases.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
            totals.update(["pairs", *(str(case["kind"]) for case in cases), *[source] * len(cases)])
    return totals


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rendered", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("sites", nargs="*")
    arguments = parser.parse_args()
    totals: Counter[str] = Counter()
    for site in read_sites(arguments.sites):
        counts = write_site(site, arguments.rendered, arguments.out)
        totals += counts + Counter(sites=int(bool(counts)))
        print(site.name, dict(counts), flush=True)
    print("all", dict(totals))


if __name__ == "__main__":
    main()
