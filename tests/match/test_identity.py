"""Identity alone: a candidate's score comes before the claim check."""

import json

import pytest

PAGE = """<meta charset=utf-8><nav><a href=/>Nord</a><a href=/faq>FAQ</a></nav>
<main><h1>NH-2041</h1>
<p>report.pdf, 120 kB</p><div><button type=button>CSV</button>{}</div></main>
<footer>2041</footer>"""
BUTTON = "<button type=button id={}>{}</button>"
CHANGES = {
    "English": (BUTTON.format("it", "Log off"), BUTTON.format("x7", "Sign out")),
    "German": (BUTTON.format("it", "Anlegen"), BUTTON.format("x7", "Erstellen")),
    "Chinese": (BUTTON.format("it", "搜索"), BUTTON.format("x7", "查找")),
    "decomposed accents": (BUTTON.format("it", "Été"), BUTTON.format("x7", "E\u0301te\u0301")),
    "text to an icon": (
        BUTTON.format("it", "Delete"),
        BUTTON.format("x7", "<i class='bi bi-trash'></i>"),
    ),
    "another icon set": (
        BUTTON.format("it", "<i class='fa fa-cog'></i>"),
        BUTTON.format("x7", "<i class='bi bi-gear'></i>"),
    ),
    "a link keeps its address": (
        "<a id=it href=/careers>Jobs</a>",
        "<a href=/careers>Grow with us</a>",
    ),
    "a value changes": ("<b id=it class=paid>Paid</b>", "<b id=it class=open>Overdue</b>"),
}


@pytest.mark.parametrize(("old", "new"), CHANGES.values(), ids=CHANGES)
def test_it_is_still_the_same_element(limpet, tmp_path, old, new):
    (tmp_path / "old.html").write_text(PAGE.format(old))
    (tmp_path / "new.html").write_text(PAGE.format(new))
    result = limpet("match", "old.html", "new.html", "#it", "--format", "jsonl")
    best = json.loads(result.stdout)["candidates"][0]
    assert best["xpath"].endswith(("div[1]/button[2]", "div[1]/a[1]", "div[1]/b[1]"))
    assert best["score"] >= 0.7
