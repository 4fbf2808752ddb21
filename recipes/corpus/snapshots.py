"""Reads and writes the snapshot text of src/page/snapshot.h."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

HIDDEN, FOREIGN = 1, 2


@dataclass(eq=False)
class Node:
    """`fields` stay escaped, so that a page is written back as it was read."""

    fields: list[str]
    number: int
    parent: "Node | None" = None
    children: list["Node"] = field(default_factory=list)

    @property
    def tag(self) -> str:
        return self.fields[2] if self.fields[0] == "E" else ""

    @property
    def flags(self) -> int:
        return int(self.fields[3]) if self.tag else 0

    @cached_property
    def attributes(self) -> dict[str, str]:
        return dict(zip(self.fields[6::2], self.fields[7::2], strict=True))

    @cached_property
    def is_shown(self) -> bool:
        x, _, width, height = map(int, self.fields[5].split(",")[:4])
        return not self.flags & HIDDEN and width > 1 and height > 1 and x + width > 0

    @cached_property
    def text(self) -> str:
        if self.fields[0] == "T":
            return re.sub(r"\\[nt]", " ", self.fields[2])
        unseen = HIDDEN & ~self.flags
        parts = [c.text for c in self.children if not c.flags & unseen and c.tag != "title"]
        return " ".join(" ".join(parts).split())

    def below(self) -> Iterator["Node"]:
        """Itself and its descendants, without shadow trees."""
        yield self
        for child in self.children:
            if child.fields[0] != "S":
                yield from child.below()

    def above(self) -> Iterator["Node"]:
        if self.parent:
            yield self.parent
            yield from self.parent.above()

    @cached_property
    def xpath(self) -> str:
        if not self.parent:
            return ""
        earlier = self.parent.children[: self.parent.children.index(self) + 1]
        return f"{self.parent.xpath}/{self.tag}[{Counter(n.tag for n in earlier)[self.tag]}]"


class Page:
    def __init__(self, text: str) -> None:
        self.header, *lines = text.rstrip("\n").split("\n")
        self.nodes = [Node(["D", "0"], 0)]
        ancestors = self.nodes[:]
        for number, line in enumerate(lines, 1):
            fields = line.split("\t")
            del ancestors[int(fields[1]) :]
            node = Node(fields, number, ancestors[-1])
            ancestors[-1].children.append(node)
            ancestors.append(node)
            self.nodes.append(node)
        self.elements = [n for n in self.nodes[0].below() if n.tag and not n.flags & FOREIGN]

    def write(self, attributes: dict[Node, dict[str, str]]) -> str:
        """With other attributes for some elements."""
        lines = [self.header]
        for node in self.nodes[1:]:
            pairs = attributes.get(node, node.attributes).items()
            lines.append("\t".join([*node.fields[:6], *(part for pair in pairs for part in pair)]))
        return "\n".join(lines) + "\n"
