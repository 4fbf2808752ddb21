"""How a heal could hide a bug or fail a good test, as support/shop_suite.py plays it."""

import shutil
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from support.running import TESTS, listed, run_suite

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("faults")]

PYTEST = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", "--junitxml=results.xml"]
LANGUAGES = ["en", "ja"]

# Whether each test passes after the release, and whether it has a heal.
EXPECTED = {
    "slow_hydration": (True, False),
    "slow_id": (True, False),
    "slow_caption": (True, False),
    "slow_page_with_a_sign": (True, False),
    "slow_page_that_keeps_changing": (True, False),
    "slow_element_that_was_slow_before": (True, False),
    "wait_with_scripts": (True, True),
    "placeholder": (False, False),
    "new_absence_check": (True, False),
    "new_check_of_an_earlier_state": (True, False),
    "new_check_of_a_later_state": (True, False),
    "mended_image": (True, False),
    "mended_id": (True, False),
    "no_row_is_overdue": (True, False),
    "no_row_is_highlighted": (True, False),
    "shorter_list": (True, False),
    "dead_button": (False, False),
    "card_that_does_not_move": (False, False),
    "probe": (False, True),
    "admin_can_delete": (True, True),
    "viewer_cannot_delete": (True, False),
    "decomposed_text": (True, True),
    "ticking_clock": (True, True),
    "endless_animation": (True, True),
    "other_language": (False, False),
    "error_status": (False, False),
    "renamed_screen": (True, True),
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    made = tmp_path_factory.mktemp("faults")
    shutil.copy(TESTS / "support/shop_suite.py", made / "test_shop.py")
    return made


def play(build, folder, release):
    result = run_suite(build, folder, PYTEST, env={"RELEASE": release})
    cases = ElementTree.parse(folder / "results.xml").iter("testcase")
    result.passed = {case.get("name"): len(case) == 0 for case in cases}
    return result


@pytest.fixture(scope="module")
def after(build, folder):
    before = play(build, folder, "before")
    failed = {name.partition("[")[0] for name, passed in before.passed.items() if not passed}
    assert failed == {"test_mended_image", "test_mended_id"}, before.stdout
    return play(build, folder, "after")


@pytest.fixture
def command(build, folder, after):
    return lambda *arguments: subprocess.run(
        [build / "limpet", *arguments], cwd=folder, capture_output=True, text=True
    )


def names_in(entry):
    return {test["name"].partition("::")[2] for test in entry["tests"]}


def in_each_language(name):
    return {f"test_{name}[{language}]" for language in LANGUAGES}


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", EXPECTED)
def test_outcome(after, name, language):
    healed = {name for entry in after.summary["healed"] for name in names_in(entry)}
    outcomes = {
        (passed, test in healed)
        for test, passed in after.passed.items()
        if test.startswith(f"test_{name}[") and f"{language}]" in test
    }
    assert outcomes == {EXPECTED[name]}, after.stderr


def test_waits_and_checks_that_passed_are_not_listed(after):
    refused = {name for entry in after.summary["refused"] for name in names_in(entry)}
    quiet = ("test_slow", "test_wait", "test_new", "test_mended")
    assert not [name for name in refused if name.startswith(quiet)]


def test_a_refusal_opens_with_the_difference(after):
    reason = listed(after, "refused")["[data-status=paid]"]["reason"]
    assert reason.startswith("data-status: paid → draft")


def test_a_dead_button_gets_no_patch(after, command):
    assert listed(after, "refused")["[data-status=paid]"]["suggestion"] is None
    removed = [line for line in command("fix").stdout.splitlines() if line.startswith("-")]
    assert not [line for line in removed if "data-status" in line or "#finished" in line]


def test_a_heal_that_may_have_failed_its_test_says_how_to_stop_it(after, command):
    warned = {entry["locator"]: entry for entry in after.summary["healed"] if entry["warning"]}
    assert list(warned) == ['[id="export-button"]']
    assert names_in(warned['[id="export-button"]']) == in_each_language("probe")
    warning = warned['[id="export-button"]']["warning"]
    assert "may have failed the test" in warning
    assert warning.endswith("""--ignore '[id="export-button"]'""")
    assert warning in after.stderr
    assert warning in command("report", "--format=markdown").stdout
    assert "may have failed the test" in command("report", "--output=-").stdout


def test_the_absence_check_of_a_renamed_locator_is_listed_and_fixed(after, command):
    check = listed(after, "refused")['[id="delete"]']
    assert names_in(check) == in_each_language("viewer_cannot_delete")
    assert check["suggestion"] == listed(after, "healed")['[id="delete"]']["suggestion"]
    assert "check for absence" in check["reason"]
    assert "does find" in check["reason"]
    added = [line for line in command("fix").stdout.splitlines() if line.startswith("+")]
    click, absence = (line for line in added if "delete-order" in line)
    assert click.endswith(".click()")
    assert absence.endswith("== []")
