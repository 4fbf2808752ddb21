"""Says where each element of one release is in another, or that it is gone, or nothing at all."""

import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache

from elements import icon_of, name_of, sort_of, targets, words
from snapshots import Node, Page

Key = Callable[[Node], str]


@dataclass
class Review:
    """What a reading of the proposals found for a site. Patterns match a whole description."""

    same: list[list[str]] = field(default_factory=list)
    doubtful: list[str] = field(default_factory=list)
    gone: list[str] = field(default_factory=list)


@dataclass
class Label:
    old: Node
    new: Node | None
    key: str


@cache
def address(node: Node) -> str:
    href = re.sub(r"^(•••)?[./]*(pages/)?", "", node.attributes.get("href", ""))
    counted = re.fullmatch(r"#.*\d.*", href)
    return "" if len(href) < 3 or counted or href.startswith("javascript:") else href


@cache
def identifier(node: Node) -> str:
    """An id with a digit is often a counter, which names a place and not a thing."""
    own = node.attributes.get("for" if node.tag == "label" else "id", "")
    return "" if re.search(r"\d|:", own) else own


@cache
def field_name(node: Node) -> str:
    name = node.attributes.get("name", "")
    return name and name + node.attributes.get("value", "") * (sort_of(node) == "choice")


@cache
def context(node: Node) -> str:
    """The cells of its row, or else the nearest other words."""
    for above in node.above():
        if above.tag == "tr":
            return " ".join(words(cell.text) for cell in above.children if cell.tag in {"td", "th"})
    other = (words(above.text) for above in node.above())
    return next((text for text in other if text != words(node.text)), "")


@cache
def describe(node: Node) -> str:
    hint = name_of(node) or icon_of(node) or identifier(node) or field_name(node) or address(node)
    return f"{node.tag}:{(hint or context(node))[:40].strip()}"


def both(first: Key, second: Key) -> Key:
    return lambda node: first(node) and second(node) and f"{first(node)}\n{second(node)}"


def looks(node: Node) -> str:
    return name_of(node) or icon_of(node) or node.attributes.get("type", "")


# In order of trust. The first two families are hidden from the matcher for the cases they label.
KEYS: list[tuple[str, Key]] = [
    ("id", identifier),
    ("id", field_name),
    ("href", address),
    ("href", both(address, name_of)),
    ("words", name_of),
    ("words", both(looks, context)),
    ("words", lambda node: "" if name_of(node) else icon_of(node)),
]


def unique(nodes: list[Node], key: Key) -> dict[tuple[str, str], Node]:
    groups = defaultdict(list)
    for node in nodes:
        groups[sort_of(node), key(node)].append(node)
    return {value: same[0] for value, same in groups.items() if value[1] and len(same) == 1}


def is_listed(node: Node, patterns: list[str]) -> bool:
    return any(re.fullmatch(pattern, describe(node)) for pattern in patterns)


def find_present(old: list[Node], new: list[Node], review: Review) -> list[Label]:
    proposals = []
    for first, second in review.same:
        before = [node for node in old if is_listed(node, [first])]
        after = [node for node in new if is_listed(node, [second])]
        if len(before) == len(after) == 1 and not any(is_listed(node, [first]) for node in new):
            proposals.append(Label(before[0], after[0], "review"))
    for family, key in KEYS:
        found = unique(new, key)
        proposals += [
            Label(node, found[value], family)
            for value, node in unique(old, key).items()
            if value in found
        ]
    # Where two keys disagree about an element, neither is believed.
    partners: dict[Node | None, set[Node | None]] = defaultdict(set)
    for label in proposals:
        partners[label.old].add(label.new)
        partners[label.new].add(label.old)
    agreed: dict[Node, Label] = {}
    for label in proposals:
        if len(partners[label.old]) == len(partners[label.new]) == 1:
            agreed.setdefault(label.old, label)
    return list(agreed.values())


def shares_a_key(node: Node, other: Node) -> bool:
    return any(key(node) and key(node) == key(other) for key in (address, identifier, field_name))


def resembles(node: Node, other: Node) -> bool:
    mine, theirs = set(name_of(node).split()), set(name_of(other).split())
    return (
        shares_a_key(node, other)
        or bool(mine and theirs and 2 * len(mine & theirs) >= len(mine))
        or bool(icon_of(node) and icon_of(node) == icon_of(other))
    )


def without_trace(old: list[Node], new: Page, present: list[Label]) -> list[Node]:
    """Those whose words and keys are nowhere on the new page, even in a closed menu."""
    found = {label.old for label in present}
    taken = {label.new for label in present}
    rest = [node for node in new.elements if sort_of(node) and node not in taken]
    everything = f" {' '.join(words(n.text) for n in new.nodes if n.fields[0] == 'T')} "
    return [
        node
        for node in old
        if node not in found
        and sort_of(node) != "cell"
        and re.search(r"[^\W\d]{2}", name_of(node))
        and f" {name_of(node)} " not in everything
        and not any(resembles(node, other) for other in rest)
        and not any(other and shares_a_key(node, other) for other in taken)
    ]


def label_pair(old: Page, new: Page, review: Review) -> list[Label]:
    before = targets(old)
    present = find_present(before, targets(new), review)
    lost = without_trace(before, new, present)
    labels = present + [
        Label(node, None, "absent") for node in lost if is_listed(node, review.gone)
    ]
    return [label for label in labels if not is_listed(label.old, review.doubtful)]


def after_cut(labels: list[Label], new: Page, cut: Page, removed: list[int]) -> list[Label]:
    """The labels for the cut page. Empty if the page did more than lose those nodes."""
    kept = [n for n in new.nodes if not any(a.number in removed for a in [n, *n.above()])]
    if [n.fields[:2] + [n.tag] for n in kept] != [n.fields[:2] + [n.tag] for n in cut.nodes]:
        return []
    moved = dict(zip(kept, cut.nodes, strict=True))
    taken = {label.new for label in labels}
    rest = [node for node in kept if sort_of(node) and node.is_shown]
    result = []
    for label in labels:
        if label.new is None:
            result.append(label)
        elif label.new in moved:
            result.append(Label(label.old, moved[label.new], label.key))
        elif not any(
            shares_a_key(label.new, other)
            or (other not in taken and name_of(other) and resembles(label.new, other))
            for other in rest
        ):
            result.append(Label(label.old, None, "removed"))
    return result
