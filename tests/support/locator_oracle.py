"""Compares limpet's locator engines with Chromium's, on locators made from a page's own names."""

import json
import shutil
import subprocess
from pathlib import Path

from support.browser import ARGUMENTS

ASK = """
const all = [...document.querySelectorAll('*')], numbers = new Map(all.map((e, i) => [e, i]));
return arguments[0].map(([strategy, value, scope]) => {
  try {
    const from = all[scope] ?? document;
    if (strategy === 'css selector')
      return [...Reflect.apply((scope < 0 ? Document : Element).prototype.querySelectorAll,
                               from, [value])].map(e => numbers.get(e));
    const result = document.evaluate(value, from, null, 7);
    const found = Array.from({length: result.snapshotLength}, (_, i) => result.snapshotItem(i));
    return found.every(e => numbers.has(e)) ? found.map(e => numbers.get(e)) : 'not elements';
  } catch (error) { return error.message; }
});"""

DESCRIBE = """return [...document.querySelectorAll('*')].map(e => [e.localName,
  [...e.attributes].map(a => [a.name, a.value.slice(0, 80).toWellFormed()]),
  e.textContent.trim().slice(0, 30).toWellFormed()])"""

AXES = (
    "child descendant descendant-or-self self parent ancestor ancestor-or-self following "
    "preceding following-sibling preceding-sibling"
)
STATES = (
    "first-child last-child only-child first-of-type last-of-type only-of-type empty root link "
    "checked enabled disabled required read-only read-write scope hover lang(en) lang(de)"
)


def ask_limpet(build, page, requests):
    lines = "".join(json.dumps(request) + "\n" for request in requests)
    result = subprocess.run(
        [build / "tests/probe_find", page], input=lines, capture_output=True, text=True
    )
    assert result.returncode == 0 and not result.stderr, result.stderr
    return [json.loads(line) for line in result.stdout.split("\n")[:-1]]


def disagreements(requests, ours, theirs):
    """Any two error messages agree."""
    return [
        (request, a, b)
        for request, a, b in zip(requests, ours, theirs, strict=True)
        if a != b and not (isinstance(a, str) and isinstance(b, str))
    ]


class Maker:
    def __init__(self, elements, random):
        self.elements, self.random, self.pick = elements, random, random.choice

    def parts(self):
        tag, attributes, text = self.pick(self.elements)
        name, value = self.pick(attributes or [["class", "x"]])
        return self.pick([tag, tag, tag.upper(), "*", "*"]), name, value, text

    def some(self, make, most, least=0):
        return [make() for _ in range(self.random.randint(least, most))]

    def css_test(self, depth):
        _, name, value, _ = self.parts()
        word = self.pick([*value.split(), value[:3], value[-3:], value, value.upper()])
        formula = self.pick(["1", "2", "odd", "even", "3n + 1", "-n+2", "n+3", "2N-1"])
        if depth < 2 and self.random.random() < 0.25:
            start = self.pick([":is(", ":where(", ":not(", ":has(", ":has(>", ":has(+", ":has(~"])
            return start + ",".join(self.some(lambda: self.css(depth + 1), 2, 1)) + ")"
        quoted = json.dumps(word, ensure_ascii=False)
        return self.pick(
            [
                f"[{name}]",
                f"[{name}{self.pick(['', *'~|^$*'])}={quoted}{self.pick(['', ' i'])}]",
                f".{word}" if name == "class" and word.isidentifier() else ":not([id])",
                ":" + self.pick(STATES.split()),
                f":nth-{self.pick(['', 'last-'])}{self.pick(['child', 'of-type'])}({formula})",
            ]
        )

    def css(self, depth=0):
        def compound():
            return self.parts()[0] + "".join(self.some(lambda: self.css_test(depth), 1))

        def link():
            return self.pick([" ", " ", " > ", "+", " ~ "]) + compound()

        return compound() + "".join(self.some(link, 1 if depth else 2))

    def predicate(self, depth):
        tag, name, value, text = self.parts()
        value, text = value.replace("'", ""), text.replace("'", "")
        number, relation = self.random.randint(0, 3), self.pick(["=", "!=", "<", ">=", ">"])
        if depth < 2 and self.random.random() < 0.25:
            a, b = self.predicate(depth + 1), self.predicate(depth + 1)
            return self.pick([f"not({a})", f"{a} or {b}", f"{a} and {b}", f"({a}){relation}({b})"])
        return self.pick(
            [
                *[str(number + 1), "last()", "last() - 1", f"position() mod 2{relation}{number}"],
                *[f"@{name}", f"@{name}{relation}'{value}'", f"starts-with(@*, '{value[:2]}')"],
                *[f"contains(., '{text[:4]}')", f"text()='{text}'", f"normalize-space()='{text}'"],
                *[f"count({tag}){relation}{number}", f".{relation}{number}", f"*/{tag}", "node()"],
                f"string-length(normalize-space(text())){relation}{number}",
                f"substring(translate(., 'eat', 'E'), {number}, 2) = '{text[:2]}'",
                f"name(..)='{tag}' or local-name()='{tag}'",
                f"@{name}{relation}../*/@{name}",
            ]
        )

    def xpath(self):
        def step():
            axis = self.pick(["", "", self.pick(AXES.split()) + "::"])
            test = self.parts()[0]
            predicates = "".join(f"[{p}]" for p in self.some(lambda: self.predicate(0), 1))
            # Chromium takes minutes to walk the whole page from each of its elements.
            nearest = "[1]" if axis in ("following::", "preceding::") else ""
            return self.pick([f"{axis}{test}{nearest}{predicates}"] * 8 + ["text()/..", "@*/.."])

        # The doctype is no node of limpet's, so no walk along an axis starts from it.
        path = self.pick(["/*//", "*//"]) + "/".join(self.some(step, 2, 1))
        return self.pick([path, path, f"({path})[{self.predicate(1)}]", f"{path} | /*//{step()}"])

    def requests(self, count):
        def scope():
            return self.pick([-1, -1, -1, self.random.randrange(len(self.elements))])

        return [["css selector", self.css(), scope()] for _ in range(count)] + [
            ["xpath", self.xpath(), scope()] for _ in range(count)
        ]


def ask_playwright(url, locators):
    job = {"browser": shutil.which("chromium"), "options": ARGUMENTS, "url": url}
    printed = subprocess.check_output(
        ["node", Path(__file__).with_name("playwright_find.mjs")],
        input=json.dumps(job | {"locators": locators}).encode(),
    )
    return json.loads(printed)
