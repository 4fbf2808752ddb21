"""Plays PLAN (see test_clients.py) in Python: play.py chrome|firefox|remote|relative"""

import json
import os
import sys
from urllib.parse import urlsplit

from selenium import webdriver
from selenium.common.exceptions import NoSuchElementException
from selenium.webdriver.support.relative_locator import locate_with
from support.browser import chrome_options

PLAN = json.loads(os.environ["PLAN"])


def open_driver(kind):
    if kind == "firefox":
        options = webdriver.FirefoxOptions()
        options.add_argument("--headless")
        # Everything but loopback goes to the test's own site, which refuses it.
        site = urlsplit(PLAN[0]["url"])
        options.set_preference("network.proxy.type", 1)
        for scheme in ("http", "ssl"):
            options.set_preference(f"network.proxy.{scheme}", site.hostname)
            options.set_preference(f"network.proxy.{scheme}_port", site.port)
        return webdriver.Firefox(options)
    if kind == "remote":
        return webdriver.Remote(os.environ["SELENIUM_REMOTE_URL"], options=chrome_options())
    return webdriver.Chrome(chrome_options())


def play(driver, step):
    driver.get(step["url"])
    if "frame" in step:
        driver.switch_to.frame(driver.find_element("css selector", step["frame"]))
    scope = driver.find_element("css selector", step["within"]) if "within" in step else driver
    by = step["by"], step["value"]
    # Selenium has relative locators only for finds from the top of a document.
    if sys.argv[1] == "relative" and not {"frame", "within"} & step.keys():
        by = [locate_with(*by).below({"id": "top"})]
    try:
        find = scope.find_elements if "list" in step else lambda *by: [scope.find_element(*by)]
        return [element.text for element in find(*by)]
    except NoSuchElementException:
        return []


with open_driver(sys.argv[1]) as browser:
    print(json.dumps([play(browser, step) for step in PLAN]))
