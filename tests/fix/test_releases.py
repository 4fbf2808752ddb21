"""A release moves and renames things. After a fix, page objects pass without limpet."""

import subprocess
import sys

import pytest
from support.clients import PLAYWRIGHT, VARIABLES
from support.reach_cases import SCRIPT, TEXT, menu
from support.running import ENVIRONMENT, TESTS, run_suite

pytestmark = pytest.mark.slow

PRINT = "<button id=print>Print</button>"
EXPORT = "<button id=export onclick='done.textContent=`exported`'>Export</button>"
CITY = "<label>City <input id=city name=city></label>"
BUY = "<button id=buy>Buy the parcel</button>"
ADD = "<p>{0} <a href=#{0} id=id_{0}_add{1}>Add {0}</a>"
ROW = "<tr class={0}><td>{1}<td><button class=edit>Edit</button>"
PAGES = {
    "menu": (PRINT + EXPORT, PRINT + menu("Mehr", EXPORT)),
    "frame": (PRINT + CITY, f"{PRINT}<iframe id=address srcdoc='{CITY}'></iframe>"),
    "shadow": (
        PRINT + BUY,
        f"{PRINT}<x-cart><template shadowrootmode=open>{BUY}</template></x-cart>",
    ),
    "form": tuple(ADD.format("tags", end) + ADD.format("users", end) for end in ("_link", "")),
    "rows": tuple(
        "<table>" + ROW.format(name, "Tea") + ROW.format(name, "Rice") + "</table>"
        for name in ("order", "order-row")
    ),
    "links": tuple(
        f"<a href=#in>{text}</a> <a href=#help>Help</a>" for text in ("Sign in", "Log in")
    ),
    # Each of these gets another suggestion, and only the second suits both.
    "named": tuple(f"<{tag}><button name=go id=print>Print</button></{tag}>" for tag in ("b", "i")),
    "tea": tuple(f"<{tag}><i id=go>Tea</i></{tag}>" for tag in ("b", "u class=goods")),
    "rice": tuple(f"<{tag}><i id=go>Rice</i></{tag}>" for tag in ("b", "u")),
    "bare": tuple(f"<{tag}>{PRINT}</{tag}>" for tag in ("b", "i")),
}
PYTHON = """
import os
import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from support.browser import chrome_options

@pytest.fixture(scope="session")
def driver():
    with webdriver.Chrome(chrome_options()) as driver:
        yield driver

class Page:
    EXPORT = (By.ID, "export")
    PRINT = (By.XPATH, "/html/body/b/button")
    ROW = "//tr[@class='order'][td='{}']//button"

    def __init__(self, driver, name):
        self.driver = driver
        driver.get(os.environ["SITE"] + "/" + name)

    def click(self, locator):
        self.driver.find_element(*locator).click()

    def export(self):
        self.click(self.EXPORT)

    def add(self, field):
        self.click((By.ID, "id_%s_add_link" % field))

    def edit(self, name):
        self.click((By.XPATH, self.ROW.format(name)))

    def follow(self, text):
        self.click((By.LINK_TEXT, text))

def test_menu(driver):
    Page(driver, "menu").export()
    assert driver.find_element(By.ID, "done").text == "exported"

def test_frame(driver):
    Page(driver, "frame")
    driver.find_element(By.NAME, "city").send_keys("Oslo")
    driver.find_element(By.ID, "print").click()

def test_shadow(driver):
    Page(driver, "shadow")
    driver.find_element(By.ID, "buy").click()

def test_form(driver):
    page = Page(driver, "form")
    page.add("tags")
    page.add("users")

def test_rows(driver):
    Page(driver, "rows").edit("Rice")

@pytest.mark.parametrize("name", ["Tea", "Rice"])
def test_template(driver, name):
    Page(driver, name.lower()).click((By.XPATH, f"//b/i[.='{name}']"))

def test_links(driver):
    page = Page(driver, "links")
    page.follow("Sign in")
    page.follow("Help")

@pytest.mark.parametrize("name", ["named", "bare"])
def test_shared(driver, name):
    Page(driver, name).click(Page.PRINT)
"""
SPEC = """
const { test, expect } = require("@playwright/test");

class App {
  constructor(page) {
    this.page = page;
    this.export = page.getByRole("button", { name: "Export" });
    this.rows = page.locator(".order");
  }

  open(name) {
    return this.page.goto(`${process.env.SITE}/${name}`);
  }

  row(text) {
    return this.rows.filter({ hasText: text });
  }

  async follow(name) {
    await this.page.getByRole("link", { name }).click();
  }
}

test("menu", async ({ page }) => {
  const app = new App(page);
  await app.open("menu");
  await app.export.click();
  await expect(page.locator("#done")).toHaveText("exported");
});

test("frame", async ({ page }) => {
  await new App(page).open("frame");
  await page.getByLabel("City").fill("Oslo");
});

test("form", async ({ page }) => {
  await new App(page).open("form");
  for (const field of ["tags", "users"]) await page.locator(`#id_${field}_add_link`).click();
});

test("rows", async ({ page }) => {
  const app = new App(page);
  await app.open("rows");
  await app.row("Tea").getByRole("button").click();
  await app.row("Rice").locator(".edit").click();
});

test("links", async ({ page }) => {
  const app = new App(page);
  await app.open("links");
  await app.follow("Sign in");
  await app.follow("Help");
});
"""
SUITES = {
    "selenium": (
        "test_app.py",
        PYTHON,
        [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider"],
        ['"id_%s_add" %', "@class='order-row'][td='{}']", 'follow("Log in")', ".shadow_root."],
    ),
    "playwright": (
        "app.spec.js",
        SPEC,
        [*PLAYWRIGHT, "-c", "playwright.config.js"],
        ["${field}_add`", 'locator(".order-row");', 'follow("Log in")', "contentFrame()"],
    ),
}


@pytest.mark.parametrize("client", SUITES)
def test_page_objects_pass_without_limpet(build, limpet, site, tmp_path, client):
    name, text, command, wanted = SUITES[client]
    (tmp_path / name).write_text(text)
    (tmp_path / "playwright.config.js").write_text(
        f"const usual = require('{TESTS}/clients/playwright.config.js');"
        "module.exports = {...usual, testDir: '.', use: {...usual.use, actionTimeout: 10000}};"
    )
    env = VARIABLES | {"SITE": site.url}
    for side in 0, 1:
        site.pages = {
            f"/{name}": f"<!doctype html>{SCRIPT}<h1>{name}</h1>{TEXT}{both[side]}<p id=done></p>"
            for name, both in PAGES.items()
        }
        result = run_suite(build, tmp_path, command, env=env)
        assert result.returncode == 0, result.stdout + result.stderr
    written = limpet("fix", "--write")
    fixed = (tmp_path / name).read_text()
    print(written.stderr, fixed)
    assert written.returncode == 0
    assert all(part in fixed for part in wanted)
    alone = subprocess.run(
        command, cwd=tmp_path, env=ENVIRONMENT | env, capture_output=True, text=True
    )
    assert alone.returncode == 0, alone.stdout
    assert limpet("fix").stdout == ""
