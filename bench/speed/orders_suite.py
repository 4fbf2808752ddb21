"""170 finds and 30 clicks over 10 loads, with no sleeps. orders.spec.js does the same."""

import os
from collections.abc import Iterator

import pytest
from selenium import webdriver
from support.browser import chrome_options


@pytest.fixture(scope="module")
def driver() -> Iterator[webdriver.Chrome]:
    with webdriver.Chrome(chrome_options()) as started:
        yield started


@pytest.mark.parametrize("load", range(10))
def test_orders(driver: webdriver.Chrome, load: int) -> None:
    driver.get(f"{os.environ['SITE']}/{load}")
    for row in range(17):
        button = driver.find_element("css selector", f"#r{row} button")
        if row % 5 == 4:
            button.click()
