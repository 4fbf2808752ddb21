import json
from pathlib import Path

import pytest
from support.reach_cases import framework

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


MODELS = Path(__file__).parents[2] / "models"


@pytest.mark.parametrize(
    ("source", "damage", "message"),
    [
        ("default", lambda text: text[: len(text) // 2], "cut short"),
        ("default", lambda text: text.replace("0.1", "0.2", 1), "damaged"),
        ("default", lambda text: text.replace("model 1", "model 9", 1), "another format version"),
        ("default", lambda text: "<html>", "not a model"),
        ("repath", lambda text: text, "for the matcher 'repath'"),
    ],
)
def test_a_bad_model_is_refused_by_name(match, tmp_path, source, damage, message):
    (tmp_path / "my.model").write_text(damage((MODELS / f"{source}.model").read_text()))
    result = match("#pay", "--model", "my.model")
    assert result.returncode == 2
    assert "my.model: " in result.stderr
    assert message in result.stderr


def test_a_model_with_windows_line_endings(match, tmp_path):
    (tmp_path / "my.model").write_text((MODELS / "default.model").read_text(), newline="\r\n")
    assert match("#pay", "--model", "my.model").stdout == match("#pay").stdout


def test_only_repath_wants_an_encoder(limpet, tmp_path):
    page = "<h1>Help</h1><a id=kept href=/a>Terms</a><p><a class={}>{}</a></p>"
    (tmp_path / "old.html").write_text(page.format("ask", "Ask the team"))
    (tmp_path / "new.html").write_text(page.format("write", "Write to the team"))

    def run(*arguments):
        env = {"XDG_CACHE_HOME": str(tmp_path)}
        return limpet("match", "old.html", "new.html", *arguments, env=env)

    for choice in [], ["--encoder", "none"], ["--encoder", "all-MiniLM-L6-v2"]:
        assert run(".ask", *choice).stderr == ""
    assert "needs a sentence encoder" in run("#kept", "--matcher", "repath").stderr


@pytest.mark.slow
def test_a_large_page_is_answered_or_refused(limpet, tmp_path):
    row = "<tr><td>Member {0}<td><a class={1} href=/u/{0}>Edit</a>"
    for side in "old", "new":
        rows = "".join(row.format(number, side) for number in range(6000))
        (tmp_path / f"{side}.html").write_text(f"<table>{rows}</table>")

    def run(*arguments):
        return lines(limpet("match", "old.html", "new.html", "--format", "jsonl", *arguments))[0]

    assert run("[href='/u/4321']")["xpath"].endswith("/tr[4322]/td[2]/a[1]")
    assert "30000 nodes" in run("[href='/u/4321']", "--matcher", "von-similo")["reason"]


def test_a_records_link_that_became_a_card(limpet, tmp_path):
    names = list(enumerate(["Oslo", "Bergen", "Narvik"], 1))
    rows = "".join(f"<tr><td>{n}<td><a href=/depots/{n}>{name}</a><td>Open" for n, name in names)
    card = "<div><a href=/depots/{}><h5>{}. {}</h5><p>Open</p></a></div>"
    (tmp_path / "old.html").write_text(framework("old", f"<table>{rows}</table>"))
    for shift, verdict in (0, "found"), (3, "gone"):
        cards = "".join(card.format(n + shift, n + shift, name) for n, name in names)
        (tmp_path / "new.html").write_text(framework("new", cards))
        result = limpet("match", "old.html", "new.html", "//a[.='Bergen']", "--use=click")
        assert result.stdout.startswith(verdict), result.stdout
        assert shift or "'Bergen')]" in result.stdout
