import json

import pytest

OLD = """<h1>Cart</h1><button id=pay>Pay</button><button id=drop>Discard</button>
<ul><li class=item>Tea<li class=item>Milk</ul>"""
NEW = """<h1>Cart</h1><div><button id=checkout>Pay</button></div>
<ul><li class=line>Tea<li class=line>Milk<li class=line>Rye</ul>"""


@pytest.fixture
def match(limpet, tmp_path):
    (tmp_path / "old.html").write_text(OLD)
    (tmp_path / "new.html").write_text(NEW)
    return lambda *arguments: limpet("match", "old.html", "new.html", *arguments)


def lines(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_one_line_for_each_locator_in_order(match, tmp_path):
    (tmp_path / "list.txt").write_bytes("\ufeff#drop \r\n\r\n.item\r\n".encode())
    result = match("#pay", "--locators", "list.txt", "--format", "jsonl")
    pay, drop, items = lines(result)
    assert result.returncode == 1
    assert (pay["locator"], pay["verdict"]) == ("#pay", "found")
    assert pay["xpath"] == "/html[1]/body[1]/div[1]/button[1]"
    assert "checkout" in pay["suggestion"]
    assert 0.5 < pay["confidence"] <= 1
    assert (drop["verdict"], drop["suggestion"]) == ("gone", None)
    assert len(items["elements"]) == 3


def test_text_output_and_a_clean_exit(match):
    result = match("#pay")
    assert result.returncode == 0
    assert result.stdout.split()[:2] == ["found", "#pay"]


@pytest.mark.parametrize("matcher", ["similo", "von-similo"])
def test_similo_always_answers(match, matcher):
    pay, drop = lines(match("#pay", "#drop", "--matcher", matcher, "--format", "jsonl"))
    assert pay["xpath"] == "/html[1]/body[1]/div[1]/button[1]"
    assert drop["verdict"] == "found"


def test_a_bad_locator_keeps_its_line(match):
    result = match("a[", "#none", "#pay", "--format", "jsonl")
    assert result.returncode == 2
    assert [line["verdict"] for line in lines(result)] == [None, None, "found"]
    assert "'#none' finds no element" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "no locator"),
        (["#pay", "--matcher", "best"], "von-similo"),
        (["#pay", "--format", "xml"], "jsonl"),
        (["--locators", "missing.txt"], "missing.txt"),
    ],
)
def test_bad_arguments_are_named(match, arguments, message):
    result = match(*arguments)
    assert (result.returncode, result.stdout) == (2, "")
    assert message in result.stderr


def test_element_lists_are_looked_up_by_path(limpet, tmp_path):
    def write(name, *elements):
        records = [{"xpath": path, "tag": "a", "text": text} for path, text in elements]
        (tmp_path / name).write_text("\n".join(map(json.dumps, records)))

    write("old.jsonl", ("/html[1]/body[1]/a[7]", "Pricing"))
    write("new.jsonl", ("/html[1]/body[1]/a[2]", "Blog"), ("/html[1]/body[1]/a[4]", "Pricing"))
    result = limpet("match", "old.jsonl", "new.jsonl", "/html[1]/body[1]/a[7]", "--format", "jsonl")
    assert lines(result)[0]["xpath"] == "/html[1]/body[1]/a[4]"
