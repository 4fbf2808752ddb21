"""The report on a real run, as Chromium shows it."""

import sys

import pytest
from support.running import run_suite
from support.site import Site

pytestmark = pytest.mark.xdist_group("report")

ATTACK = "</text></svg><img src=x onerror=document.title=1> @team `x`"
PAGE = (
    "<h1>Account</h1><p><label>Password <input type=password id={}></label>"
    f"<p><button id={{}}>{ATTACK.replace('<', '&lt;')}</button><p><a id={{}} href=/help>Help</a>"
    "<p class=private>Balance 1234</p>{}"
)
SUITE = """\
import os, pytest
from selenium import webdriver
from support.browser import chrome_options

@pytest.fixture(scope="module")
def driver():
    with webdriver.Chrome(chrome_options()) as browser:
        browser.get(os.environ["URL"])
        yield browser

def test_typing(driver):
    driver.find_element("css selector", "#word").send_keys("Tr0ub4dor")

def test_button(driver):
    driver.find_element("css selector", "#go").click()

@pytest.mark.parametrize("number", range(97))
def test_many(driver, number):
    assert number > 4 or driver.find_element("css selector", "#help")

def test_gone(driver):
    driver.find_elements("css selector", "#close")
"""


@pytest.fixture(scope="module")
def folder(build, tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    (folder / "test_account.py").write_text(SUITE)
    before = PAGE.format("word", "go", "help", "<button id=close>Close the account</button>")
    with Site() as site:
        for site.pages["/"] in (before, PAGE.format("secret-word", "start", "support", "")):
            command = [sys.executable, "-m", "pytest"]
            result = run_suite(build, folder, command, "--mask=.private", env={"URL": site.url})
            assert "100 passed" in result.stdout, result.stdout + result.stderr
    return folder


def test_the_html_report(limpet, folder, browser):
    assert limpet("report", cwd=folder).returncode == 0
    html = (folder / "limpet-report.html").read_text()
    assert "Tr0ub4dor" not in html
    assert "1234" not in html
    browser.get((folder / "limpet-report.html").as_uri())

    def shown(selector):
        found = browser.find_elements("css selector", selector)
        return [element for element in found if element.is_displayed()]

    assert browser.title == "limpet: 3 healed, 1 refused, 0 drifted"
    assert not browser.find_elements("css selector", "img")
    assert len(shown(".healed svg .marked")) == 6
    button = shown("article")[0].text
    assert "test_account.py::test_button test_account.py:14" in button
    assert '- driver.find_element("•••", "#go") …' in button
    assert ATTACK[:30] in button

    browser.find_element("css selector", "[type=search]").send_keys("MANY[4]")
    assert [code.text for code in shown("h2 code:first-of-type")] == ["#help"]
    browser.find_element("css selector", "[value=healed]").click()
    assert shown("article") == []


def test_it_fits_a_narrow_screen(limpet, folder, browser):
    limpet("report", "--output=narrow.html", cwd=folder)
    browser.get((folder / "narrow.html").as_uri())
    narrow = "document.body.style.width = '320px'; return document.body.scrollWidth - 32"
    assert browser.execute_script(narrow) <= 320


def test_no_pictures(limpet, folder):
    assert "<svg" not in limpet("report", "--no-pictures", "--output=-", cwd=folder).stdout


def test_markdown_keeps_page_text_as_code(limpet, folder):
    lines = limpet("report", "--format=markdown", cwd=folder).stdout.splitlines()
    assert lines[0] == "### limpet: 3 healed, 1 refused, 0 drifted"
    assert lines[2].endswith(" -m pytest ` passed, with 8 finds.")
    assert lines[4].startswith("- **healed** ` #go ` → ")
    assert "  - in ` test_account.py::test_many[0] ` and 4 more" in lines


def test_doctor(limpet, folder, tmp_path, site):
    healthy = limpet("doctor", cwd=folder)
    assert healthy.returncode == 0
    assert "ok      chrome:" in healthy.stdout
    assert "is whole, and has 4 locators" in healthy.stdout

    (tmp_path / "old").write_text("#!/bin/sh\necho ChromeDriver 99.0\n")
    (tmp_path / "old").chmod(0o755)
    assert "is 99; install the matching driver" in limpet("doctor", "--driver=./old").stdout
    wrong = limpet("doctor", "--upstream", site.url)
    assert (wrong.returncode, "not a WebDriver endpoint" in wrong.stdout) == (1, True)
