"""Record, change the pages, heal, fix, and pass without limpet, with a real pytest suite."""

import subprocess
import sys

import pytest
from support.running import ENVIRONMENT, run_suite

pytestmark = pytest.mark.slow

PYTEST = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider"]
CONFTEST = """
import pytest
from support.browser import chrome_options
from selenium import webdriver

@pytest.fixture(scope="session")
def driver():
    with webdriver.Chrome(chrome_options()) as driver:
        yield driver
"""
SUITE = """
from selenium.webdriver.common.by import By

SITE = {site!r}
BACK = (By.ID, "back")

def test_cart(driver):
    driver.get(SITE + "/cart")
    driver.find_element(By.ID, "next").click()
    driver.find_element(*BACK).click()

def test_address(driver):
    driver.get(SITE + "/address")
    driver.find_element(By.ID, "next").click()
    driver.find_element(By.XPATH, "//button[@id='go']").click()
    driver.find_element(By.NAME, 'city').send_keys("Oslo")

def test_shared(driver):
    driver.get(SITE + "/address")
    driver.find_element(*BACK).click()

def test_built(driver):
    driver.get(SITE + "/address")
    for field in ["zip"]:
        driver.find_element(By.ID, f"box-{{field}}").send_keys("1")

def test_failing(driver):
    driver.get(SITE + "/address")
    driver.find_element(By.ID, "help").click()
    assert driver.title == "Address"
"""
CART = """<title>Cart</title><h1>Your cart</h1><ul><li>Green tea<li>A teapot</ul>
<button id=back>Keep shopping</button><button id=next>Check out</button>"""
ADDRESS = """<title>Address</title><h1>Where to deliver</h1>
<p><label>City <input name=city></label><p><label>Postcode <input id=box-zip></label>
<p><button id=back>Back to the cart</button><button id=next>Continue to payment</button>
<p><button id=go>Look up my address</button>
<footer><button id=help>Ask for help</button></footer>"""
RELEASE = {
    "<title>Address": "<title>Delivery",
    "name=city": "name=town",
    "box-zip": "postcode",
    "id=back": "id=previous",
    "id=next": "id=continue",
    "id=go": "data-testid=start",
    "id=help": "id=support",
}


def refusals(result):
    return [line for line in result.stderr.splitlines() if ": refused " in line]


def test_a_python_suite_is_fixed(build, limpet, site, tmp_path):
    site.pages |= {"/cart": CART, "/address": ADDRESS}
    suite = tmp_path / "test_shop.py"
    original = SUITE.format(site=site.url).replace("\n", "\r\n").encode()
    suite.write_bytes(original)
    suite.chmod(0o750)
    (tmp_path / "conftest.py").write_text(CONFTEST)
    assert run_suite(build, tmp_path, PYTEST).returncode == 0
    assert "no heals" in limpet("fix").stderr

    for old, new in RELEASE.items():
        site.pages["/address"] = site.pages["/address"].replace(old, new)
    assert "1 failed, 4 passed" in run_suite(build, tmp_path, PYTEST).stdout
    result = limpet("fix")
    assert result.returncode == 1
    shared, built, failed = refusals(result)
    assert "test_shop.py:5" in shared and "still works elsewhere" in shared
    assert "test_shop.py:25" in built and "built at run time" in built
    assert "help" in failed and "test that failed" in failed
    patch = limpet("fix", text=False).stdout
    subprocess.run(["git", "apply", "--check"], input=patch, cwd=tmp_path, check=True)
    assert suite.read_bytes() == original

    assert limpet("fix", "--write").stdout == ""
    fixed = suite.read_bytes()
    changed = [
        new.strip().decode()
        for old, new in zip(original.split(b"\r\n"), fixed.split(b"\r\n"), strict=True)
        if old != new
    ]
    assert len(changed) == 3
    assert "continue" in changed[0]
    assert 'By.XPATH, "//' in changed[1] and "[@data-testid='start']\")" in changed[1]
    assert "town" in changed[2]
    assert suite.stat().st_mode & 0o777 == 0o750
    assert limpet("fix").stdout == ""
    alone = [*PYTEST, "-k", "cart or address"]
    assert subprocess.run(alone, cwd=tmp_path, env=ENVIRONMENT).returncode == 0

    # A run of one test cannot see that the constant works in the cart. The recordings can.
    result = run_suite(build, tmp_path, [*PYTEST, "-k", "shared"])
    assert result.returncode == 0, result.stdout
    assert "run the whole suite" in refusals(limpet("fix", "--write"))[0]
    assert suite.read_bytes() == fixed


def test_no_store_is_an_error(limpet):
    result = limpet("fix")
    assert (result.returncode, ".limpet" in result.stderr) == (2, True)
