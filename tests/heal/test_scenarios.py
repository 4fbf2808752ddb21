"""Faults that users of other healers met, as support/scenarios.py plays them in Chromium."""

import json
import re
import sys

import pytest
from support.running import listed, run_suite, stored_text

pytestmark = pytest.mark.xdist_group("scenarios")

GONE = "NoSuchElementException"
FRUIT = ["Apple", "Pear", "Plum", "Fig", "Lime", "Date", "Kiwi"]

# What the suite sees after the change, what is healed, and what is refused with which words.
EXPECTED = {
    "removed": (GONE, [], {'[id="discard"]': "seems gone"}),
    "similar_sibling": (["Pay"], ['[id="pay"]'], {}),
    "next_input": (["Oslo", ""], ['[id="city"]'], {}),
    "changed_tag": ("textarea", ['[name="term"]'], {}),
    "nested": (["order", GONE], [".buy"], {".buy": "seems gone"}),
    "disappearance": (True, [], {}),
    "slow_load": ("42", [], {}),
    "explicit_wait": ("finished", ['[id="done"]'], {}),
    "implicit_wait": (["set", "set"], ['[id="ready"]'], {}),
    "alert": (True, [], {}),
    "alert_from_a_timer": (True, [], {}),
    "absence": ([[], GONE], [], {}),
    "opt_out": ([0, GONE, 0, "Help"], ["a#help"], {}),
    "shorter_list": (list("WXYZ"), [], {}),
    "renamed_list": (FRUIT, [".tile"], {}),
    "emptied_list": ([], [], {".cell": "gone"}),
    "frame": (["email", "mail", "inner"], ['[id="email"]'], {}),
    "shadow": ("confirm", [".ok"], {}),
    "closed_shadow": ("confirm", [".ok"], {}),
    "changing_url": ("download", ['[id="export"]'], {}),
    "generated_id": ("Sign in", ['[id="btn_7Qx"]'], {}),
    "reworded": (["Team preferences"], ["//div[text()='Team settings']"], {}),
    "changed_number": (GONE, [], {"//p[.='Total: $100']": "number"}),
    "repeated": (30, ['[id="login"]'], {}),
    "secret": ("You typed pass", ["#go"], {}),
    "replaced_row": (GONE, [], {"//tr[td='Bob']//button": "record"}),
    "opposite": (GONE, [], {'[id="subscribe"]': "meaning"}),
    "drift": ("Delete", [], {}),
    "error_page": (GONE, [], {'[id="send"]': "the page differs"}),
    "relative": ("a", ['button below [id="anchor"]'], {}),
    "relative_state": (0, [], {'in below [id="tea"]': "class: in → out"}),
    "no_time_for_scripts": (["Hasty", 0], ['[id="hasty"]'], {}),
    "invisible": (True, ["#far"], {}),
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("scenarios")


@pytest.fixture(scope="module")
def runs(build, folder):
    command = [sys.executable, "-m", "support.scenarios"]
    results = [
        run_suite(build, folder, [*command, v], "--ignore", "#help") for v in ("before", "after")
    ]
    assert [result.returncode for result in results] == [0, 0], results[-1].stderr
    return results


def test_the_first_run_only_records(runs):
    assert [runs[0].summary[kind] for kind in ("healed", "refused", "drifted")] == [[], [], []]


@pytest.mark.parametrize("name", EXPECTED)
def test_scenario(runs, name):
    seen, healed, refused = EXPECTED[name]
    assert json.loads(runs[1].stdout)[name] == seen
    assert set(healed) <= set(listed(runs[1], "healed"))
    for locator, words in refused.items():
        assert words in listed(runs[1], "refused")[locator]["reason"]


def test_nothing_else_is_listed(runs):
    assert set(listed(runs[1], "healed")) == {x for case in EXPECTED.values() for x in case[1]}
    assert set(listed(runs[1], "refused")) == {x for case in EXPECTED.values() for x in case[2]}


def test_a_heal_is_explained(runs):
    healed = listed(runs[1], "healed")
    assert healed['[id="login"]']["count"] == 30
    assert "btn_" not in healed['[id="btn_7Qx"]']["suggestion"]
    assert "Team preferences" in healed["//div[text()='Team settings']"]["reason"]
    assert all(0.5 < entry["confidence"] <= 1 for entry in healed.values())
    assert healed[".tile"]["suggestion"] in runs[1].stderr


def test_drift_names_where_the_element_went(runs):
    (drift,) = runs[1].summary["drifted"]
    assert drift["locator"] == "li:nth-child(2)"
    assert f'"Edit" is now at {drift["suggestion"]}' in drift["reason"]


def test_no_secret_is_kept(runs, folder):
    kept = stored_text(folder) + "".join(run.stderr + str(run.summary) for run in runs)
    assert not re.search(r"\bpass\b|t0ken", kept)
    assert "Password" in kept
    assert "You typed •••" in kept
