"""Plays PLAN (see test_clients.py) in Selenium for Python: play.py chrome|firefox|remote"""

import json
import os
import sys

from selenium import webdriver
from selenium.common.exceptions import NoSuchElementException
from support.browser import chrome_options


def open_driver(kind):
    if kind == "firefox":
        options = webdriver.FirefoxOptions()
        options.add_argument("--headless")
        # Everything but loopback goes to a closed port.
        options.set_preference("network.proxy.type", 1)
        for scheme in ("http", "ssl"):
            options.set_preference(f"network.proxy.{scheme}", "127.0.0.1")
            options.set_preference(f"network.proxy.{scheme}_port", 9)
        return webdriver.Firefox(options)
    if kind == "remote":
        return webdriver.Remote(os.environ["SELENIUM_REMOTE_URL"], options=chrome_options())
    return webdriver.Chrome(chrome_options())


def play(driver, step):
    driver.get(step["url"])
    if "frame" in step:
        driver.switch_to.frame(driver.find_element("css selector", step["frame"]))
    scope = driver.find_element("css selector", step["within"]) if "within" in step else driver
    try:
        find = scope.find_elements if "list" in step else lambda *by: [scope.find_element(*by)]
        return [element.text for element in find(step["by"], step["value"])]
    except NoSuchElementException:
        return []


with open_driver(sys.argv[1]) as browser:
    print(json.dumps([play(browser, step) for step in json.loads(os.environ["PLAN"])]))
