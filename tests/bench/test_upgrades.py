"""The upgrade benchmark's harness, on a made-up application of two static pages."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

RUN = Path(__file__).parents[2] / "bench/upgrades/run.py"

PAGE = """<!doctype html><html lang="en"><title>Notes</title><h1>Notes</h1>
<p>Write a note, and keep it for later.</p><label>Note <input id="note" name="note"></label>
{buttons}<p id="status">Ready</p>
"""
BUTTON = """<button id="{}" onclick="document.querySelector('#status').innerText = '{}'">{}</button>
"""

SELENIUM = """
from selenium.webdriver.common.by import By

def test_stays(driver, base_url):
    driver.get(base_url)
    assert driver.find_element(By.ID, "status").text == "Ready"

def test_renamed(driver, base_url):
    driver.get(base_url)
    driver.find_element(By.ID, "save").click()
    assert driver.find_element(By.ID, "status").text == "Saved"

def test_gone(driver, base_url):
    driver.get(base_url)
    driver.find_element(By.ID, "print").click()
"""

PLAYWRIGHT = """import { test, expect } from "@playwright/test";
test("renamed", async ({ page }) => {
  await page.goto("/");
  await page.locator("#save").click();
  await expect(page.locator("#status")).toHaveText("Saved");
});
"""

PATCH = """--- a/selenium/test_notes.py
+++ b/selenium/test_notes.py
@@ -10 +10 @@
-    driver.find_element(By.ID, "save").click()
+    driver.find_element(By.ID, "save-note").click()
--- a/playwright/notes.spec.mjs
+++ b/playwright/notes.spec.mjs
@@ -4 +4 @@
-  await page.locator("#save").click();
+  await page.locator("#save-note").click();
"""

FILES = {
    "app.toml": 'title = "Notes"\nold = "1"\nnew = "2"\n',
    "install": '#!/bin/sh\ncp "$1.html" "$2/index.html"\n',
    "serve": f'#!/bin/sh\nexec {sys.executable} -m http.server -b 127.0.0.1 -d "$2" "$3"\n',
    "old.html": PAGE.format(
        buttons=BUTTON.format("save", "Saved", "Save") + BUTTON.format("print", "Printed", "Print")
    ),
    "new.html": PAGE.format(buttons=BUTTON.format("save-note", "Saved", "Save")),
    "selenium/test_notes.py": SELENIUM,
    "playwright/notes.spec.mjs": PLAYWRIGHT,
    "best.patch": PATCH,
}


def write_application(folder):
    for name, text in FILES.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
        (folder / name).chmod(0o755)


@pytest.mark.slow
def test_a_made_up_application_is_counted(build, tmp_path):
    def run(*arguments):
        return subprocess.run(
            [sys.executable, RUN, build / "limpet", *arguments],
            env=os.environ | {"LIMPET_BENCH_CACHE": str(tmp_path / "cache")},
            capture_output=True,
            text=True,
            timeout=300,
        )

    write_application(tmp_path / "tuning/notes")
    result = run(tmp_path / "tuning")
    assert result.returncode == 0, result.stdout + result.stderr
    assert result.stdout.splitlines()[2:] == [
        "| Notes, Selenium | 1 to 2 | 3 | 1 | 2 | 2 | 0 | 0 | 2 | 0 |",
        "| Notes, Playwright | 1 to 2 | 1 | 0 | 1 | 1 | 0 | 0 | 1 | 0 |",
        "| Total |  | 4 | 1 | 3 | 3 | 0 | 0 | 3 | 0 |",
    ]

    # The same files, so these stages come from the cache.
    write_application(tmp_path / "sealed/notes")
    result = run(tmp_path / "sealed", "--stages", "plain", "best")
    totals = "| Sealed, 2 suites |  | 4 | 1 | - | 3 | - | - | - | - |"
    assert (result.stdout.splitlines()[2:], result.stderr) == ([totals], "")
    assert "only together" in run(tmp_path / "sealed/notes").stderr
    assert "allows only" in run(tmp_path / "sealed", "--author", "--stages", "healed").stderr
