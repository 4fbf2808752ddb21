"""Which run the report is about, and what it keeps of the runs before it."""

import shutil
import sys

import pytest
from support.running import query, run_suite
from support.site import Site

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("runs")]

PAGE = "<h1>Cart</h1><p><button id={}>Pay now</button><p><a id={} href=/help>Help</a>"
SUITE = """\
import os, pytest
from selenium import webdriver
from support.browser import chrome_options

@pytest.fixture(scope="module")
def driver():
    with webdriver.Chrome(chrome_options()) as browser:
        browser.get(os.environ["URL"])
        yield browser

def test_pay(driver):
    driver.find_element("css selector", "#pay")

def test_help(driver):
    driver.find_element("css selector", "#help")
"""
EARLIER = "#### From earlier runs"


def play(build, folder, site, html, *choice, options=()):
    site.pages["/"] = html
    command = [sys.executable, "-m", "pytest", "-p", "no:cacheprovider", *choice]
    return run_suite(build, folder, command, *options, env={"URL": site.url})


@pytest.fixture(scope="module")
def healed(build, tmp_path_factory):
    folder = tmp_path_factory.mktemp("runs")
    (folder / "test_cart.py").write_text(SUITE)
    with Site() as site:
        for html in (PAGE.format("pay", "help"), PAGE.format("buy", "support")):
            assert play(build, folder, site, html).returncode == 0
    return folder


@pytest.fixture
def report(healed, limpet, tmp_path):
    shutil.copytree(healed, tmp_path, dirs_exist_ok=True)
    return lambda *options: limpet("report", "--format=markdown", *options).stdout


@pytest.mark.parametrize(
    ("command", "words"),
    [
        (["sh", "-c", "exit 3"], "failed with exit code 3 before its first find"),
        (["sh", "-c", "kill -9 $PPID"], "has no recorded end"),
        (["./missing"], "has no recorded end"),
    ],
)
def test_a_run_that_dies_before_its_first_find_is_the_last(report, limpet, command, words):
    assert report().startswith("### limpet: 2 healed")
    limpet("run", "--", *command)
    own, earlier = report().split(EARLIER)
    assert own.startswith("### limpet: 0 healed")
    assert words in own
    assert "#pay" not in own
    assert "#pay" in earlier
    assert "Every locator found" not in limpet("report", "--output=-").stdout


def test_a_run_of_one_test_keeps_the_findings_of_the_others(report, build, limpet, tmp_path, site):
    play(build, tmp_path, site, PAGE.format("pay", "support"), "-k", "test_pay")
    own, earlier = report().split(EARLIER)
    assert "-k test_pay ` passed, with 1 find." in own
    assert "#pay" not in own + earlier
    assert "#help" in earlier
    assert "#support" in limpet("fix").stdout


def age(folder, days):
    back = [f"'$.{n}', (finding ->> '{n}') - {days} * 86400000000" for n in DATES]
    query(folder, f"UPDATE findings SET finding = json_set(finding, {', '.join(back)})")


DATES = ("first_listed", "last_listed")


def test_a_heal_says_how_long_it_has_stood_and_an_unseen_one_lapses(report, build, tmp_path, site):
    assert "new in this run" in report()
    age(tmp_path, 20)
    play(build, tmp_path, site, PAGE.format("buy", "support"), "-k", "test_pay")
    assert "listed: for 20 days" in report()
    assert "#help" not in report()


def test_merged_shards_are_one_run(report, build, limpet, tmp_path, site):
    for name in ("pay", "help"):
        shutil.copytree(tmp_path / ".limpet", tmp_path / name)
        html = PAGE.format("pay", "support")
        play(build, tmp_path, site, html, "-k", f"test_{name}", options=[f"--store={name}"])
    limpet("store", "merge", "pay", "help")
    text = report()
    assert text.startswith("### limpet: 1 healed")
    assert text.count(" passed, with ") == 2
    assert EARLIER not in text


def test_the_command_is_shown_without_its_secrets(limpet, tmp_path):
    (tmp_path / "tests").mkdir()
    secrets = ["--token=s3cret", "-p", "hunter", "-phunter2", "KEY=s3cret", "http://a:s3cret@grid/"]
    limpet("run", "--", "true", "test", "tests", "-k", "a or b", "--grep=pay", *secrets)
    shown = "true test tests -k 'a or b' --grep=pay --token=••• -p ••• ••• KEY=••• •••"
    assert f"` {shown} ` passed" in limpet("report", "--format=markdown").stdout
