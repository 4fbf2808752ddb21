import json
from pathlib import Path

import pytest

HOOKED = Path(__file__).parents[2] / "locator/data/hooked.html"
OLD = "<p><a id=help>Help</a></p><p><a id=pay>Pay</a></p>"


def by_strategy(result):
    assert result.returncode == 0, result.stderr
    return {line["strategy"]: line for line in map(json.loads, result.stdout.splitlines())}


def add_change(folder, name, html, new, change="f"):
    (folder / name).mkdir(parents=True)
    (folder / name / "old.html").write_text(OLD)
    (folder / name / "new.html").write_text(html)
    case = {
        "old": "//p[2]/a",
        "new": new,
        "change": change,
        "relationship": "beta",
        "target": "pay",
    }
    (folder / name / "cases.jsonl").write_text(json.dumps(case) + "\n")


@pytest.fixture
def changes(tmp_path):
    folder = tmp_path / "changes"
    add_change(folder, "moved", "<p><a id=pay>Pay</a></p><p><a>Help</a></p>", ["//p[1]/a"])
    add_change(folder, "gone", "<p></p><p><a>Help</a></p>", None, "<script>i")
    add_change(folder, "broken", OLD, ["//p[2]/a"], "a")
    add_change(folder, "skipped", OLD, ["//p[2]/a"], "a")
    (folder / "changes.tsv").write_text("folder\tverdict\nbroken\tobsolete\nskipped\tn/a\n")
    recorded = {"locators": {"M": {"name": "Mine", "byTarget": {"pay": "p + p > #pay"}}}}
    (folder / "locators.json").write_text(json.dumps(recorded))
    return folder


def test_fragile_is_told_from_obsolete(limpet, changes):
    totals = by_strategy(limpet("fragility", changes, "--format=jsonl"))
    keys = ("passed", "fragile", "wrong", "none", "obsolete", "impostor")
    figures = {name: [line[key] for key in keys] for name, line in totals.items()}
    assert figures["default"] == [1, 0, 0, 0, 2, 0]
    assert figures["absolute"] == [0, 1, 1, 0, 2, 1]
    assert figures["hook"] == [0, 1, 0, 1, 2, 0]
    assert figures["recorded Mine"] == [0, 1, 0, 0, 2, 0]


def test_the_table_and_the_heat_map(limpet, changes, browser, tmp_path):
    table = limpet("fragility", changes, "--html=map.html").stdout
    (row,) = [line.split(":")[1].split() for line in table.splitlines() if line.startswith("f m")]
    assert row[:5] == ["parent", "0", "1", ".", "1"]
    browser.get((tmp_path / "map.html").as_uri())
    labels = [cell.text for cell in browser.find_elements("css selector", "#map tbody th")]
    assert labels == [
        "a attribute changed: parent",
        "<script>i: parent",
        "f moved in container: parent",
    ]
    cells = browser.find_elements("css selector", "#map tbody tr:last-child td[title]")
    default, absolute = (cell.value_of_css_property("background-color") for cell in cells[:2])
    assert default == "rgba(255, 255, 255, 1)" != absolute


def test_a_page_of_ones_own(limpet):
    arguments = ["fragility", HOOKED, "/html/body/footer[1]/button[1]", "--format=jsonl"]
    totals = by_strategy(limpet(*arguments))
    assert totals["default"]["fragile"] == 0 < totals["yours"]["fragile"]
    assert totals["default"]["passed"] > 20
    assert by_strategy(limpet(*arguments)) == totals
    sampled = by_strategy(limpet("fragility", HOOKED, "--sample=3", "--format=jsonl"))
    assert "yours" not in sampled and sampled["absolute"]["fragile"] > sampled["default"]["fragile"]


@pytest.mark.parametrize(
    ("case", "message"),
    [
        ("{", "cases.jsonl:1"),
        ('{"new": null}', '"old" needs a locator'),
        ('{"old": "//a", "new": null}', "finds 2 elements"),
        ('{"old": "#pay", "new": "#pay"}', "list of locators"),
        ('{"old": "#pay"}', "list of locators"),
    ],
)
def test_bad_labels(limpet, changes, case, message):
    (changes / "moved/cases.jsonl").write_text(case)
    result = limpet("fragility", changes)
    assert result.returncode == 2 and message in result.stderr


def test_a_folder_with_no_changes(limpet, tmp_path):
    result = limpet("fragility", tmp_path)
    assert result.returncode == 2 and "has a cases.jsonl" in result.stderr
