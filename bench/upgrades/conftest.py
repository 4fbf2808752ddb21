"""The fixtures of every Selenium suite. The harness copies this file beside the suite."""

import json
import os
from collections.abc import Iterator
from contextlib import suppress

import pytest
from selenium import webdriver
from selenium.common.exceptions import WebDriverException


@pytest.fixture(scope="session")
def base_url() -> str:
    """The server's address, with no closing slash."""
    return os.environ["BASE_URL"]


@pytest.fixture(scope="session")
def chromium() -> Iterator[webdriver.Chrome]:
    options = webdriver.ChromeOptions()
    for argument in json.loads(os.environ["BROWSER_ARGUMENTS"]):
        options.add_argument(argument)
    with webdriver.Chrome(options) as browser:
        yield browser


@pytest.fixture
def driver(chromium: webdriver.Chrome, base_url: str) -> Iterator[webdriver.Chrome]:
    """The run's one browser, which forgets each test's windows, cookies and storage."""
    yield chromium
    with suppress(WebDriverException):
        chromium.switch_to.alert.dismiss()
    first, *others = chromium.window_handles
    for window in others:
        chromium.switch_to.window(window)
        chromium.close()
    chromium.switch_to.window(first)
    with suppress(WebDriverException):  # A blank page has no storage.
        chromium.execute_script("sessionStorage.clear()")
    chromium.get("about:blank")
    chromium.execute_cdp_cmd("Network.clearBrowserCookies", {})
    everything = {"origin": base_url, "storageTypes": "all"}
    chromium.execute_cdp_cmd("Storage.clearDataForOrigin", everything)
