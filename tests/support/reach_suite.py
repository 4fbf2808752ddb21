"""Plays plan.json with Selenium, as reach.spec.mjs does with Playwright."""

import json
from contextlib import suppress
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common.exceptions import NoSuchElementException
from selenium.webdriver.support import expected_conditions
from selenium.webdriver.support.ui import Select, WebDriverWait
from support.browser import chrome_options

PLAN = json.loads(Path("plan.json").read_text())


@pytest.fixture(scope="module")
def driver():
    with webdriver.Chrome(chrome_options()) as browser:
        yield browser


def take(driver, verb, css):
    locator = "css selector", css
    if verb == "again":
        driver.refresh()
    elif verb in ("there", "await"):
        seconds = 2 if verb == "there" else 15
        WebDriverWait(driver, seconds, 0.1).until(lambda _: driver.find_element(*locator))
    elif verb == "gone":
        WebDriverWait(driver, 2, 0.1).until_not(lambda _: driver.find_elements(*locator))
    elif verb == "none":
        assert not driver.find_elements(*locator)
    elif verb == "lacks":
        assert "Error" not in driver.find_element(*locator).text
    elif verb == "look":
        with suppress(NoSuchElementException):
            driver.find_element(*locator)
    elif verb == "confirm":
        driver.find_element(*locator).click()
        driver.switch_to.alert.accept()
    elif verb == "see":
        WebDriverWait(driver, 3, 0.1).until(
            expected_conditions.visibility_of_element_located(locator)
        )
    elif verb == "choose":
        Select(driver.find_element(*locator)).select_by_index(1)
    elif verb == "type":
        driver.find_element(*locator).send_keys("Oslo")
    else:
        getattr(driver.find_element(*locator), verb)()


@pytest.mark.parametrize("name", PLAN["steps"])
def test_case(driver, name):
    driver.get(f"{PLAN['url']}/{name}")
    passes = False
    try:
        for step in PLAN["steps"][name]:
            take(driver, *step)
        passes = True
    finally:
        log = driver.execute_script("return window.log || []")
        Path(f"{name}.json").write_text(json.dumps({"passes": passes, "log": log}))
