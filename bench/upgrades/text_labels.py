"""Labels for two states of one step, from the texts that each page shows exactly once."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

HIDDEN, FOREIGN = 1, 2
UNSEEN = {"head", "script", "style", "option", "textarea"}
CONTROLS = {"a", "button", "summary", "label"}
CONTROL_ROLES = {"button", "link", "tab", "menuitem", "option"}
RECORDS = {"li", "tr", "a"}


@dataclass(eq=False)
class Element:
    tag: str
    path: str
    parent: "Element | None"
    is_shown: bool = True
    is_control: bool = False
    texts: list[str] = field(default_factory=list)  # shown, at any depth
    children: list["Element"] = field(default_factory=list)

    def lineage(self) -> Iterator["Element"]:
        at: Element | None = self
        while at and at.path:
            yield at
            at = at.parent

    def unit(self) -> list["Element"]:
        """Itself, then the wrappers and children that a person would take for the same thing."""
        if not self.texts:
            return [self]
        outer = [at for at in self.lineage() if at.texts == self.texts and at.tag != "body"]
        inner = [self]
        while inner := [at for at in inner[0].children if at.texts == self.texts]:
            outer += inner
        return outer or [self]


class Page:
    """The HTML elements of a snapshot outside shadow roots, by node number."""

    def __init__(self, snapshot: str) -> None:
        self.elements: dict[int, Element] = {}
        owners: list[tuple[str, Element]] = []
        above: list[Element | None] = [Element("", "", None)]
        for number, line in enumerate(snapshot.split("\n")[1:], 1):
            kind, depth, *rest = line.split("\t")
            del above[int(depth) :]
            parent, element = above[-1], None
            if parent and kind == "E" and not int(rest[1]) & FOREIGN:
                element = self.elements[number] = self.child_of(parent, rest)
            elif parent and parent.is_shown and kind == "T":
                text = " ".join(rest[0].replace("\\n", " ").replace("\\t", " ").split()).casefold()
                for holder in parent.lineage() if text else ():
                    holder.texts.append(text)
                owners.append((text, parent))
            above.append(element)
        counts = Counter(text for text, _ in owners)
        self.by_text = {
            text: owner
            for text, owner in owners
            if counts[text] == 1 and len(text) > 2 and any(map(str.isalpha, text))
        }

    @staticmethod
    def child_of(parent: Element, fields: list[str]) -> Element:
        tag, flags, _, _, *attributes = fields
        role = dict(zip(attributes[::2], attributes[1::2], strict=False)).get("role")
        position = 1 + sum(child.tag == tag for child in parent.children)
        is_shown = parent.is_shown and not int(flags) & HIDDEN and tag not in UNSEEN
        is_control = tag in CONTROLS or role in CONTROL_ROLES
        parent.children.append(
            Element(tag, f"{parent.path}/{tag}[{position}]", parent, is_shown, is_control)
        )
        return parent.children[-1]


def speaker(owner: Element) -> Element:
    """The control whose whole caption the element holds, or else itself."""
    return next((at for at in owner.unit() if at.is_control), owner)


def label(old: Page, new: Page) -> Iterator[tuple[Element, list[Element]]]:
    """Each shared text, and each row or card with the same shared texts as one on the new page."""
    shared = sorted(old.by_text.keys() & new.by_text.keys())

    def anchors(element: Element) -> set[str]:
        return set(element.texts).intersection(shared)

    for text in shared:
        then, now = old.by_text[text], new.by_text[text]
        yield speaker(then), speaker(now).unit()
        record = next((at for at in then.lineage() if at.tag in RECORDS), None)
        if record and len(record.texts) > 1 and min(anchors(record)) == text:
            alike = [at for at in now.lineage() if anchors(at) == anchors(record)]
            if alike and len(alike[-1].texts) > 1:
                yield record, speaker(alike[-1]).unit()
