"""limpet locate, with its results run in Chromium and Playwright."""

import json
from pathlib import Path

import pytest
from support.browser import CAPTURE
from support.locator_oracle import ASK, ask_playwright

DATA = Path(__file__).parents[1] / "data"
SHOP, HOOKED = DATA / "shop.html", DATA / "hooked.html"
BUILDER = Path(__file__).parents[3] / "examples/katalon/hook-locators.js"


def lines(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def for_every_element(limpet, browser, site, page, *options, snapshot=None):
    site.pages["/"] = page.read_text()
    browser.get(site.url)
    if snapshot:
        captured = browser.execute_script(CAPTURE + "return limpetCapture({raw: true})")
        snapshot.write_text(captured.partition("\n")[2])
    count = browser.execute_script("return document.querySelectorAll('*').length")
    each = [f"(//*)[{number + 1}]" for number in range(count)]
    result = limpet("locate", snapshot or page, *each, "--format=jsonl", *options)
    return [line["suggestion"] for line in lines(result)]


@pytest.mark.parametrize(
    ("strategy", "syntax", "least_share"),
    [
        *[(name, "xpath", 1) for name in ("default", "absolute", "id-xpath", "selenium-xpath")],
        *[(name, "css", 1) for name in ("default", "absolute", "selenium-css")],
        *[(name, "xpath", 1) for name in ("robula", "robula+")],
        *[(name, "xpath", 0.7) for name in ("relative", "montoto", "katalon")],
    ],
)
def test_every_result_finds_its_element_alone(limpet, browser, site, strategy, syntax, least_share):
    written = for_every_element(
        limpet, browser, site, SHOP, "--strategy", strategy, "--syntax", syntax
    )
    by = "xpath" if syntax == "xpath" else "css selector"
    found = browser.execute_script(ASK, [[by, text, -1] for text in written if text])
    assert found == [[number] for number, text in enumerate(written) if text]
    assert len(found) >= least_share * len(written) > 0


@pytest.mark.slow
@pytest.mark.parametrize("page", [SHOP, DATA / "controls.html"], ids=lambda page: page.stem)
def test_playwright_finds_the_same(limpet, browser, site, tmp_path, page):
    snapshot = None if page == SHOP else tmp_path / "page"  # only a capture has shadow roots
    written = for_every_element(
        limpet, browser, site, page, "--syntax=playwright", snapshot=snapshot
    )
    assert ask_playwright(site.url, written) == [[number] for number in range(len(written))]
    assert sum(text.startswith("getBy") for text in written) >= 10


def test_the_katalon_builder_records_what_locate_writes(limpet, browser, site):
    written = for_every_element(limpet, browser, site, HOOKED, "--strategy=hook")
    recorded, order = browser.execute_script(
        """const builders = {};
        const LocatorBuilders = {add: (name, f) => builders[name] = `${f}`, _orderChanged() {}};
        new Function('LocatorBuilders', arguments[0])(LocatorBuilders);
        const build = new Function(`return ${builders['limpet:hook']}`)();
        return [[...document.querySelectorAll('*')].map(e => build(e)),
                LocatorBuilders._preferredOrder];""",
        BUILDER.read_text(),
    )
    assert recorded == [text and f"xpath={text}" for text in written]
    assert order == ["limpet:hook"]
    assert (
        "//*[@x-test-tpl-1]//*[@x-test-hook-9]//*[@x-test-tpl-62]//*[@x-test-hook-73][2]"
        "//*[@x-test-hook-81]"
    ) in written


def test_hook_locators_in_css(limpet, browser, site):
    written = for_every_element(limpet, browser, site, HOOKED, "--strategy=hook", "--syntax=css")
    found = browser.execute_script(ASK, [["css selector", text, -1] for text in written if text])
    assert found == [[number] for number, text in enumerate(written) if text]
    assert len(found) == 16


def test_lines_stay_in_step_with_the_input(limpet, tmp_path):
    (tmp_path / "list.txt").write_bytes("\ufeff#nothing\r\n\r\n//a[\r\ntbody tr\r\n".encode())
    result = limpet(
        "locate", SHOP, "/html/body/header[1]/h1[1]", "--locators=list.txt", "--format=jsonl"
    )
    heading, missing, malformed, rows = lines(result)
    assert result.returncode == 2
    assert heading["suggestion"] and heading["weakness"] == "counts on positions"
    assert missing["suggestion"] is None and "finds no element" in missing["error"]
    assert "byte 4" in malformed["error"]
    assert rows["count"] == 3 and rows["suggestion"] == "//table/tbody/tr"


def test_no_locator_is_a_finding(limpet):
    result = limpet("locate", SHOP, "h1", "--strategy=hook")
    assert (result.returncode, result.stdout) == (1, "\n")
    assert "has no locator" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "needs a page"),
        ([SHOP], "no locator was given"),
        (["absent.html", "a"], "absent.html"),
        ([SHOP, "h1", "--strategy=best"], "choose from default, absolute"),
        ([SHOP, "h1", "--syntax=jquery"], "choose xpath, css or playwright"),
        ([SHOP, "h1", "--strategy=robula+", "--syntax=css"], "cannot write css"),
        ([SHOP, "li", "--strategy=robula+"], "finds 6 elements"),
    ],
)
def test_bad_arguments(limpet, arguments, message):
    result = limpet("locate", *arguments)
    assert result.returncode == 2 and message in result.stderr


def test_the_vote_outlasts_some_of_its_locators(limpet, tmp_path):
    (tmp_path / "old.html").write_text("<p><a>Help</a></p><p><a id=go>Pay</a><i></i></p>")
    (tmp_path / "new.html").write_text("<div><a id=go>Pay</a></div><p></p><p><a>Help</a></p>")
    arguments = ["old.html", "new.html", "#go", "i", "--matcher=multi-locator", "--format=jsonl"]
    moved, gone = lines(limpet("match", *arguments))
    assert moved["xpath"] == "/html[1]/body[1]/div[1]/a[1]"
    assert [candidate["score"] for candidate in moved["candidates"]] == [0.9448, 0.17]
    assert gone["verdict"] == "gone"
