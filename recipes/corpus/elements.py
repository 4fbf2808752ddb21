"""Which elements become cases, and what can be known of them."""

import re
from functools import cache

from snapshots import Node, Page

HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6", "legend"}
ROLES = {"button", "link", "tab", "menuitem", "checkbox", "switch"}


@cache
def sort_of(node: Node) -> str:
    """An element can only become another of its sort. Empty for what tests seldom look for."""
    kind = node.attributes.get("type", "text")
    if node.tag == "input" and kind == "hidden":
        return ""
    if node.tag == "input" and kind in {"checkbox", "radio"}:
        return "choice"
    if node.tag == "input" and kind in {"submit", "button", "reset"}:
        return "action"
    if node.tag in {"input", "select", "textarea"}:
        return "field"
    if node.tag in {"a", "button", "summary"} or node.attributes.get("role") in ROLES:
        return "action"
    if node.tag in HEADINGS:
        return "heading"
    return {"label": "label", "th": "cell", "td": "cell"}.get(node.tag, "")


@cache
def targets(page: Page) -> list[Node]:
    """An element that only holds a control is left to that control."""

    def is_target(node: Node) -> bool:
        inner = [n for n in node.below() if n is not node and sort_of(n) and n.is_shown]
        needs_words = sort_of(node) in {"heading", "label", "cell"}
        return all(n.text != node.text for n in inner) and (
            bool(words(node.text)) or not needs_words
        )

    return [n for n in page.elements if sort_of(n) and n.is_shown and is_target(n)]


@cache
def words(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", text.casefold()))


@cache
def name_of(node: Node) -> str:
    """Its words, or what stands in for them."""
    if sort_of(node) != "field" and words(node.text):
        return words(node.text)
    names = ["aria-label", "placeholder", "title", "data-original-title", "alt"]
    names += ["value"] * (sort_of(node) == "action")
    found = (words(n.attributes.get(name, "")) for n in node.below() for name in names)
    return next(filter(None, found), "")


@cache
def icon_of(node: Node) -> str:
    classes = " ".join(n.attributes.get("class", "") for n in node.below())
    names = re.findall(r"\b(?:fa|bi|glyphicon|icon|ion|mce-i|ti)-([a-z-]+)", classes)
    styles = {"fw", "lg", "sm", "xs", "solid", "regular", "inverse", "stack-", "circle"}
    return " ".join(sorted({name.removesuffix("-o") for name in names} - styles))
