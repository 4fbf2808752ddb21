"""seeds.py NAME FOLDER: writes the inputs that fuzz_NAME starts from."""

import json
import sys
from base64 import b64encode
from pathlib import Path

import tiny_models

TESTS = Path(__file__).parent.parent
SNAPSHOT = (
    "limpet-page\t1\thttp://a.test/\t0\nE\t1\thtml\t0\t0\t0,0,800,600\nE\t2\tbody\t0\t0\t\n"
    "E\t3\tlabel\t0\t3\t1,2,30,4\tfor\tq\nT\t4\tSuch\\te\nC\t3\nE\t3\tx-y\t1\t0\t\nS\t4\n"
    "E\t5\tb\t0\t0\t\nE\t3\tinput\t4\t0\t5,6,7,8\tid\tq\tclass\ta b\n"
)
LISTED = {"tag": "a", "rect": [1, 2, 3, 4], "attrs": {"href": "/"}, "text": "é", "is_button": "no"}
SETTINGS = "# a\n[limpet]\ntext = 'é'\r\n[run]\nA_LIST=1\na-list=2\nflag=on\ncount=-3\nshare=.5\n"
RELATIVE = {"args": [{"relative": {"root": {"tag name": "a"}, "filters": [{"kind": "near"}]}}]}


def hooks():
    kinds = ["html", "xhtml", "twig", "ftl", "tpl", "hbs", "vue", "svelte", "tsx", "ts"]
    for path in sorted(TESTS.glob("hooks/cases/*/*")):
        yield bytes([kinds.index(path.suffix[1:])]) + path.read_bytes()


def fix():
    yield "\0d.find_element(By.ID, 'a')  # b\nX = (By.XPATH, r\"//a\" f'{b}\\n', '''c''')"
    yield '\1@FindBy(css = "#a") /* b */ By.id("a\\u0041" + """\n c""");'
    yield "\2page.getByRole('link', {name: /a'/}); By.css(`#a${b}`); // c"
    yield '\3By.CssSelector(@"#a""b"); By.Id($"a{b}");'
    yield "\4find_element(:id, 'a'); find_element(css: \"#a#{b}\"); %q(c)\n=begin\n=end"
    yield "\5*** Test Cases ***\nA\n    Click Element    css:#a\n    ...    id=a  # b\n"
    yield "\0def f(page):\n  page.locator('#a').first.get_by_text(re.compile('b', re.I)).click()"
    yield '\1page.locator(".a", new Page.LocatorOptions().setHasText(b)).locator("text=b");'
    yield "\5${A}    .a\nB\n    [Arguments]    ${c}\n    Click    ${A} >> text=${c} >>> id=d\n"
    yield '\6{"commands": [{"target": "id=a", "targets": [["css=#a", "css"]]}]}'


def locator():
    yield "p#a.b > a[href^='x' i]:not(.c, :has(+ input)):nth-child(2n+1), svg \\61 :is(a)"
    yield "(//p[@id='a' and contains(normalize-space(.), \"1\")]/a | //*[last() - 1]/..)[1]"
    yield "//a[substring(translate(., 'é', 'e'), 1.5, 2) != name()]/following::*[count(*) mod 2]"


def tokenizer():
    for line in (TESTS / "embed/data/all-MiniLM-L6-v2.jsonl").read_text().splitlines():
        yield json.loads(line)["text"][:100]


def encoder_files():
    return map(tiny_models.model, [tiny_models.WORDPIECE, tiny_models.UNIGRAM])


def page():
    yield "\0" + SNAPSHOT
    yield "\1" + "\n".join(json.dumps(LISTED | {"xpath": f"/html/p[{i}]/a"}) for i in (2, 1))
    yield "\2<!doctype html><meta charset=gbk><form>a&amp;</form>b<svg><a xlink:href=c></svg></>"
    yield "\2<meta content='text/html; charset=latin1'><table><td><label>é<input><template><b>"
    yield b"\2" + "<ul><li><a href=/a>登录<li><button aria-labelledby=a>".encode("utf-16")


def match_model():
    yield "limpet-model 1 a\nleft-out b c\nforest d 0.5 e f\ntree 0<0.5 0.12 1?2 -0.3 4e-2\ntree 1"


def settings():
    return [SETTINGS.encode(encoding) for encoding in ["utf-8", "utf-8-sig", "utf-16"]]


def wire():
    yield b"\x01\x82maskab\x89\x00\x80\x7e\x00\x01c\x82\x7f" + (2).to_bytes(8) + b"de"
    yield '/element/a%20b/elements\n{"using": "xpath", "value": "//a"}'
    yield "/execute/sync\n" + json.dumps(RELATIVE)
    yield '{"state": 1}\n' + SNAPSHOT
    yield "Such\n" + SNAPSHOT
    yield "http://ann:p%40ss@a.test/\n//a[.='p@ss' or @id=\"p%40ss\"]"
    yield 'a*?\n[id="abc"]'


def recall():
    yield '["a b", ["", "key", "s t", "u v", "s", "r", "e f", 5]]'
    yield '{"route": "/a/1#/b?c", "time": 9, "born": 1, "requests": [[9, "/api/7", 12]]}'
    yield '{"failed": [4], "named": [4, 6], "blocked": [4, 6], "opened": [6, 4], "dismissers": [4]}'
    yield '{"pid": 1, "name": "a", "file": "b", "line": 2, "result": "passed"}'
    yield '{"value": "#a", "steps": [{"kind": 2}], "lines": [{"file": "a", "line": 1}]}'
    yield "# a\ntake '#a' on /b titled \"c\" as '#d' element '<a>'\r\nreject \"//a[.='b']\""
    yield "[href='/550e8400-e29b-41d4-a716-446655440000'] 4111 1111 1111 1111 #h8Kd02mXw7Lp4Rt9vB3n"
    yield "{{name}} NaN 保存 Speichern"
    yield SNAPSHOT


def documents():
    yield "\0<?xml version='1.0'?><urlset><url><loc> http://a.test/&amp; </loc></url></urlset>"
    yield '\0a = ["b\\n", \'c\'] # d\ne = {f = 1}\n[header]\ng = """h"""\n'
    yield "\1<title>A</title><base href=/b/><meta http-equiv=refresh content='0; url=a'><h1 id=a>é"
    yield "\1<nav><a href=a title=b>登录</a></nav><p>A. <a href=#a><img alt=a srcset='a 1x, b 2x'>"
    yield "\1<style>a{b:url('a')}</style><a aria-labelledby=a href=b><i class=fa-a></i></a><p id=a>"
    yield "\2---\ntitle: a\n---\n# A *b* {#c}\r\n[a](b 'c') ![d][e] www.a.test <a@b.c>\n\n[e]: f\n"
    yield "\2a|b\n-|-\n`c`|[d\ne](f)\n\n- [x] &amp; ~~a~~\n\n```\nhttp://a.test\n```\n<a href=a>"
    yield "\2!!! note\n    [a][b] $$c$$ <!-- d -->\n\n[^1]: $e[f](g)$\n## :h: {{ i }}"
    yield "\3import A from './a.mdx'\n\n<Link to='b'>c</Link> {/* d */}\n## E {/* #f */}"
    yield '\4{"cells": [{"cell_type": "markdown", "source": ["# A\\n", "[b](c)"]}]}'
    yield "\5A\n==\n\n`b <c>`_ :doc:`d` e_\n\n.. _e: f\n.. image:: g\n\n::\n\n  h"
    yield "\6= A\n:b: c\n\n[#d]\n== E\nlink:f[g] <<d,h>> xref:i.adoc#j[] image::k[]\n----\nl\n----"


def addresses():
    yield "http://ann:p%40@A.test:80/a/./b/index.html?c#d\n../é f/%2e%2E/g?h#%C3"
    yield "file:///a/b\n//[::1]:8/\\a"
    yield "https://bücher.test/en/\nUser-agent: *\r\nDisallow: /a*b$ # c\nAllow: /%C3%A9\n"


def saved():
    def network(inputs):
        return [
            {"inputs": inputs, "outputs": 1, "values": b64encode(bytes(4 * inputs + 4)).decode()}
        ]

    model = json.loads((TESTS.parent / "models/links.json").read_text()) | {"rarities": "AAAAAA=="}
    small = {"by_words": network(model["by_words"][0]["inputs"])}
    yield "\0" + json.dumps(model | small)
    model = {"format": 1, "method": "semlink", "encoder": "a"}
    yield "\0" + json.dumps(model | {"projection": network(2), "head": network(1)})
    yield '\1{"kind": 1, "value": "a", "before.nodes": "3,17", "tests": [{"name": "b", "line": 1}]}'
    yield b"\2a\0b\0" + bytes(36) + b"\x0c\x08\x04\x02"
    link = dict.fromkeys(["source", "href", "url", "text", "reason", "suggestion"], "<é|")
    yield "\3" + json.dumps(link | {"line": 1, "status": "drift"})
    yield '\4{"cases": [{"set": "a", "number": 1, "score": 0.5}], "runs": [{"wall": 1}]}'
    yield "\5<think>a</think> **Answer:** 2, because it is the same"


def pairs():
    case = {"old": "/html[1]/body[1]/label[1]", "new": ["/html/body/input"], "site": "a"}
    yield "\0" + tiny_models.SEPARATOR.decode().join([SNAPSHOT, SNAPSHOT, json.dumps(case)])
    body = {"tagName": "body", "text": "a b", "attributes": {"id": "a b"}, "children": [1]}
    link = {"tagName": "a", "text": "b", "attributes": {"id": "b"}, "parent": 0, "x": 1}
    groups = [{"elementId": 0, "presentId": 1, "elementType": 0}]
    files = [[body, link], [body, link], groups, groups, {"matchMap": {"0": 0}}]
    yield "\1" + tiny_models.SEPARATOR.decode().join(map(json.dumps, files))


if __name__ == "__main__":
    name, folder = sys.argv[1], Path(sys.argv[2])
    folder.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(globals()[name]()):
        (folder / f"seed-{number}").write_bytes(seed.encode() if isinstance(seed, str) else seed)
