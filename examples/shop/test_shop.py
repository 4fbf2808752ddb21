"""An ordinary Selenium suite. SHOP_RELEASE says which release of the shop it tests."""

import os
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By

SHOP = Path(__file__).parent / os.environ.get("SHOP_RELEASE", "before") / "index.html"


@pytest.fixture(scope="module")
def browser():
    options = webdriver.ChromeOptions()
    for argument in ("--headless", "--no-sandbox", "--host-resolver-rules=MAP * ~NOTFOUND"):
        options.add_argument(argument)
    with webdriver.Chrome(options) as driver:
        yield driver


@pytest.fixture
def shop(browser):
    browser.get(SHOP.as_uri())
    return browser


def test_catalog(shop):
    assert len(shop.find_elements(By.CLASS_NAME, "product")) == 3


def test_search(shop):
    shop.find_element(By.ID, "search").send_keys("boots")
    assert "Hand lens" not in shop.find_element(By.TAG_NAME, "body").text


def test_add_to_cart(shop):
    shop.find_element(By.XPATH, "//table/tbody/tr[2]/td[3]/button").click()
    assert shop.find_element(By.ID, "cart-count").text == "1"


def test_check_out(shop):
    shop.find_element(By.ID, "checkout").click()
    assert "Thank you" in shop.find_element(By.ID, "message").text
