import json
from pathlib import Path

import pytest

SHOP = Path(__file__).with_name("shop.html")
RESOLVE = """return arguments[0].map((path) => {
    const element = document.evaluate(path, document, null, 9).singleNodeValue;
    return element && element.getAttributeNames().find((name) => name.startsWith("x-test-hook-n"));
})"""


def rows(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.glob("*/*")}


def test_labels_hold_in_chromium(limpet, browser, tmp_path):
    browser.get(SHOP.as_uri())
    marked = browser.execute_script("""
        document.querySelectorAll("body *")
            .forEach((e, i) => e.setAttribute("x-test-hook-n" + i, ""));
        return "<!doctype html>" + document.documentElement.outerHTML""")
    (tmp_path / "my päge.html").write_text(marked, encoding="utf-8-sig")
    assert limpet("mutate", "my päge.html", "--out=pairs", "--count=8").returncode == 0
    moved = 0
    for pair in (tmp_path / "pairs").iterdir():
        cases = [case for case in rows(pair / "cases.jsonl") if case["new"]]
        browser.get((pair / "old.html").as_uri())
        before = browser.execute_script(RESOLVE, [case["old"] for case in cases])
        browser.get((pair / "new.html").as_uri())
        assert all(before)
        assert before == browser.execute_script(RESOLVE, [case["new"][0] for case in cases])
        moved += sum(case["old"] != case["new"][0] for case in cases)
    assert moved > 30


def test_the_seed_decides(limpet, tmp_path):
    for out, seed in [("a", 5), ("b", 5), ("c", 6)]:
        assert limpet("mutate", SHOP, "--out", out, "--seed", seed, "--count=3").returncode == 0
    assert contents(tmp_path / "a") == contents(tmp_path / "b") != contents(tmp_path / "c")


def test_one_change_near_one_target(limpet, tmp_path):
    assert limpet("mutate", SHOP, "#accept", "--change=i:beta", "--out=o").returncode == 0
    form = "/html[1]/body[1]/main[1]/form[1]"
    assert rows(tmp_path / "o/0001/cases.jsonl") == [
        {
            "old": f"{form}/div[2]/button[1]",
            "new": [f"{form}/button[1]"],
            "change": "i",
            "relationship": "beta",
            "labels": "by-construction",
        }
    ]
    assert rows(tmp_path / "o/0001/changes.jsonl")[0]["subject"] == f"{form}/div[2]"


def test_a_snapshot_keeps_its_boxes(limpet, tmp_path):
    lines = ["limpet-page\t1\t\t0"] + [
        f"E\t{depth}\t{tag}\t0\t0\t0,0,80,20" for depth, tag in enumerate(["html", "body", "a"], 1)
    ]
    (tmp_path / "page").write_text("\n".join(lines))
    assert limpet("mutate", "page", "--change=j:alpha", "--out=o").returncode == 0
    assert "button\t0\t0\t0,0,80,20" in (tmp_path / "o/0001/new.snapshot").read_text()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([SHOP], "usage"),
        ([SHOP, "--out=."], "not empty"),
        ([SHOP, "--out=o", "--change="], "no kind of change"),
        ([SHOP, "--out=o", "--change=a:omega"], "no relationship"),
        ([SHOP, "--out=o", "--count=0"], "--count"),
        ([SHOP, "--out=o", "--strength=nan"], "--strength"),
        ([SHOP, "--out=o", "#nothing"], "finds no element"),
        ([SHOP, "--out=o", "h1", "--change=opposite"], "no place"),
        (["empty.html", "--out=o"], "no control or text"),
    ],
)
def test_refusals(limpet, tmp_path, arguments, message):
    (tmp_path / "empty.html").write_text("")
    result = limpet("mutate", *arguments)
    assert result.returncode == 2
    assert message in result.stderr
    assert not (tmp_path / "o").exists()
