import os

import pytest
from support.browser import ARGUMENTS


class AddressPage:
    def __init__(self, page):
        self.city = page.locator("[name=city]")


@pytest.fixture(scope="session")
def browser_type_launch_args():
    return {"executable_path": os.environ["BROWSER"], "args": ARGUMENTS}


def test_delivery(page):
    page.set_default_timeout(3000)
    page.goto(os.environ["SITE"])
    AddressPage(page).city.fill("Oslo")
    page.locator('[id="1st:zip"]').fill("1")
    page.locator("p").locator(".primary").first.click()
    page.click("//button[@id='go']")
    page.get_by_role("link", name="Ask for help").click()
