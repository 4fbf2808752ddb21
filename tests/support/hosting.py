"""A project on a code host: a git remote on disk, and a suite that a CI job runs."""

import os
import sys

from support.git import git
from support.running import ENVIRONMENT

BEFORE = """<h1>Cart</h1><button id=pay onclick="said.append('Paid')">Pay now</button>
<button id=print>Print</button><p id=said>"""
AFTER = BEFORE.replace("id=pay", "id=pay-now")
WITHOUT_BUTTON = "<h1>Cart</h1><button id=print>Print</button><p id=said>"
SUITE = """\
import os
from selenium import webdriver
from selenium.webdriver.common.by import By
from support.browser import chrome_options

def test_pay():
    assert not [value for value in os.environ.values() if "s3" "cret" in value]
    open("litter.txt", "w").close()
    with webdriver.Chrome(chrome_options()) as driver:
        driver.get(os.environ["URL"])
        driver.find_element(By.ID, "pay").click()
        assert driver.find_element(By.ID, "said").text == "Paid"
"""
COMMAND = f"{sys.executable} -m pytest -q -p no:cacheprovider"


class Project:
    """Its suite is in the folder e2e. Each job gets a fresh, shallow checkout."""

    def __init__(self, build, folder, site):
        self.folder, self.site, self.jobs = folder, site, 0
        self.remote, first = folder / "shop.git", folder / "first"
        self.environment = ENVIRONMENT | {
            "PATH": f"{build}:{os.environ['PATH']}",
            "URL": f"{site.url}/cart",
        }
        (first / "e2e").mkdir(parents=True)
        (first / "e2e/test_cart.py").write_text(SUITE)
        git(first, "init", "-q", "-b", "main")
        git(first, "add", ".")
        git(first, "commit", "-qm", "Start")
        git(folder, "clone", "-q", "--bare", first, self.remote)

    def check_out(self, page):
        self.site.pages["/cart"] = page
        self.jobs += 1
        checkout = self.folder / f"job {self.jobs}"
        git(self.folder, "clone", "-q", "--depth=1", self.remote.as_uri(), checkout)
        return checkout

    def refs(self):
        listed = git(self.remote, "for-each-ref", "--format=%(refname) %(objectname)")
        return dict(line.split() for line in listed.splitlines())

    def offered_change(self):
        diff = git(self.remote, "diff", "-U0", "main", "limpet/fix-suite")
        return [line for line in diff.splitlines() if line[0] in "+-"]


CHANGE = [
    "--- a/e2e/test_cart.py",
    "+++ b/e2e/test_cart.py",
    '-        driver.find_element(By.ID, "pay").click()',
    '+        driver.find_element(By.ID, "pay-now").click()',
]
