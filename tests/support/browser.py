"""Headless Chromium that can reach only loopback."""

import os
import shutil
from pathlib import Path

from selenium import webdriver

# Otherwise Selenium Manager runs, and goes to the network.
os.environ.setdefault("SE_CHROMEDRIVER", shutil.which("chromedriver"))
os.environ.update(SE_OFFLINE="true", SE_AVOID_STATS="true")

PAGE_SCRIPTS = Path(__file__).parents[2] / "src/capture"
CAPTURE = "".join(path.read_text() for path in sorted(PAGE_SCRIPTS.glob("*.js")))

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
