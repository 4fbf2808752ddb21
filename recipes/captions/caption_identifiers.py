"""Names in code: icon sets' aliases, and captions written in the styles of code."""

import json
import random
from collections import defaultdict
from itertools import combinations
from pathlib import Path
from typing import Any

import yaml
from caption_pairs import Pair, one_word_apart, ordered, widened
from caption_pieces import identifier_words
from caption_sources import files, sources


def choices(text: str) -> list[str]:
    return [choice.strip() for choice in text.split(",")]


# Model-labelled: parts of a name that say how it is shown, and not what it means.
PREFIXES = choices(
    "btn, btn, btn, button, js, js btn, action, link, nav, nav link, menu, menu item, tab, input,"
    "field, form, txt, lbl, label, id, qa, test, e e, cy, data, ui, app, c, is, is, has, status,"
    "state, badge, badge, alert, text, bg, text bg, tag, pill, chip, btn outline, toast, cta, do,"
    "el, ant btn, mui, mat, v, page, col, msg, icon, fa, bi"
)
SUFFIXES = choices(
    "btn, btn, btn, button, button, button, link, action, cta, input, field, box, label, text,"
    "icon, tab, form, page, badge, status, state, control, trigger, el, wrapper, container,"
    "section, panel, v, msg, message"
)
ICON_PREFIXES = choices(
    "fa, fa, fa, fas fa, fa solid fa, bi, bi, bi bi, icon, icon, icon, mdi, ti, lucide, glyphicon,"
    "ico, ic, i, ph, ri, feather, octicon, pi, ion, icon tabler, svg, anticon, el icon"
)
ICON_STYLES = choices("fill, filled, outline, outlined, solid, o, alt, lg, sm, line, bold, icon")


def styled(text: str, rng: random.Random, *, icon: bool) -> str:
    """The words of a name that a programmer might give to a thing with this caption."""
    parts = [part for part in text.split() if part != "0"] or ["x"]
    if icon:
        prefix = [rng.choice(ICON_PREFIXES)] if rng.random() < 0.8 else []
        return " ".join(prefix + parts + ([rng.choice(ICON_STYLES)] if rng.random() < 0.2 else []))
    if len(parts) == 2 and rng.random() < 0.12:
        parts.reverse()
    if rng.random() < 0.45:
        parts.insert(0, rng.choice(PREFIXES))
    if rng.random() < 0.3:
        parts.append(rng.choice(SUFFIXES))
    return ("" if len(parts) == 2 and rng.random() < 0.05 else " ").join(parts)


def read_icons(work: Path) -> dict[str, dict[str, tuple[list[str], list[str]]]]:
    """Each set's icons, with their aliases and tags."""
    tables: dict[str, Any] = {}
    wanted = ("/icons.yml", "/bootstrap-icons.json", "/tags.json", "/icons.json", "/meta.json")
    for source in sources("icons"):
        for name, data in files(work, source, lambda name: name.endswith(wanted)):
            is_json = name.endswith(".json")
            tables[source.name] = json.loads(data) if is_json else yaml.load(data, yaml.CSafeLoader)
    return {
        "font-awesome": {
            str(name): (icon.get("aliases", {}).get("names", []), icon["search"]["terms"])
            for name, icon in tables["font-awesome"].items()
        },
        "bootstrap-icons": {name: ([], []) for name in tables["bootstrap-icons"]},
        "lucide": {name: ([], tags) for name, tags in tables["lucide"].items()},
        "tabler": {name: ([], icon["tags"]) for name, icon in tables["tabler"].items()},
        "material": {icon["name"]: (icon["aliases"], []) for icon in tables["material"]},
    }


def bare(name: object) -> str:
    return " ".join(w for w in identifier_words(str(name)).split() if w not in ICON_STYLES)


def icon_pairs(work: Path, rng: random.Random) -> tuple[list[Pair], list[Pair]]:
    """Same: aliases, and tags that three sets agree on. Different: two icons of one set."""
    same: list[Pair] = []
    different: list[Pair] = []
    tagged: dict[Pair, set[str]] = defaultdict(set)
    for set_name, icons in read_icons(work).items():
        holders: dict[str, list[str]] = defaultdict(list)
        for name, (aliases, tags) in icons.items():
            same += [(bare(name), bare(alias)) for alias in [name, *aliases]]
            for tag in tags:
                tagged[ordered(bare(name), bare(tag))].add(set_name)
                holders[bare(tag)].append(bare(name))
        names = sorted({bare(name) for name in icons})
        different += [*widened(names), *one_word_apart(names, rng, 2)]
        different += [(a, rng.choice(names)) for a in names]
        different += [p for group in holders.values() for p in combinations(group[:3], 2)]
    same += [
        (a, b)
        for (a, b), sets in tagged.items()
        if len(sets) >= 3 and not set(a.split()) & set(b.split())
    ]
    related = {ordered(*pair) for pair in same} | tagged.keys()
    return (
        [(a, b) for a, b in same if a and b],
        [(a, b) for a, b in different if a and b and a != b and ordered(a, b) not in related],
    )


def as_identifiers(rows: list[dict[str, str | bool]]) -> list[dict[str, str | bool]]:
    """The short English pairs, written as names in code."""
    rng = random.Random(2)

    def name(caption: object) -> str:
        return styled(identifier_words(str(caption)), rng, icon=False).replace(" ", "-")

    return [
        row | {"a": name(row["a"]), "b": name(row["b"])}
        for row in rows
        if row["language"] == "en" and max(str(row[side]).count(" ") for side in "ab") < 3
    ]
