"""Headless Chromium that can reach only loopback."""

import os
import shutil

from selenium import webdriver

ARGUMENTS = [
    "--headless",
    "--disable-gpu",
    "--disable-dev-shm-usage",
    "--disable-background-networking",
    "--disable-component-update",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
    "--window-size=1280,900",
    *(["--no-sandbox"] if os.geteuid() == 0 else []),
]


def chrome_options():
    options = webdriver.ChromeOptions()
    for argument in ARGUMENTS:
        options.add_argument(argument)
    return options


def open_browser():
    service = webdriver.ChromeService(shutil.which("chromedriver"))
    return webdriver.Chrome(chrome_options(), service)
