"""A pytest suite that knows nothing of limpet. It runs once with RELEASE=before, and once after.

Each test serves its own page, in two languages. tests/heal/test_faults.py says which must fail.
"""

import json
import os
import time
import unicodedata

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import WebDriverWait
from support.browser import chrome_options
from support.site import Site

AFTER = os.environ["RELEASE"] == "after"
JAPANESE = {
    "Orders": "注文一覧",
    "Order 17": "注文 17",
    "Your name": "お名前",
    "Save draft": "下書きを保存",
    "Save": "保存",
    "Star": "お気に入り",
    "Green tea": "緑茶",
    "Black tea": "紅茶",
    "Coffee": "コーヒー",
    "Cocoa": "ココア",
    "Pay now": "今すぐ支払う",
    "To do": "未着手",
    "Finished": "完了",
    "Export": "書き出す",
    "Delete": "削除",
    "Signed in as admin": "管理者としてログイン中",
    "Signed in as a viewer": "閲覧のみの利用者です",
    "Café menu": "デザートガイド",
    "Two boxes": "二箱",
    "Something went wrong": "問題が発生しました",
    "Parcels leave our warehouse on weekdays": "荷物は平日に倉庫から発送されます",
}
TEAS = ["Green tea", "Black tea", "Coffee", "Cocoa"]
pytestmark = pytest.mark.parametrize("language", ["en", "ja"])


@pytest.fixture(scope="module")
def site():
    with Site() as running:
        yield running


@pytest.fixture(scope="module")
def driver():
    with webdriver.Chrome(chrome_options()) as browser:
        yield browser


@pytest.fixture
def say(language):
    def translate(text):
        for english, japanese in JAPANESE.items() if language == "ja" else ():
            text = text.replace(english, japanese)
        return text

    return translate


@pytest.fixture
def show(site, driver, language, say, request):
    def open_page(body, heading="Orders", status=200, path=request.node.originalname):
        name = f"<p hidden>{path}</p><h1>{heading}</h1>"
        page = f"<!doctype html><html lang={language}>{name}{body}"
        site.pages[f"/{language}/{path}"] = (status, {}, say(page))
        driver.get(f"{site.url}/{language}/{path}")

    return open_page


def pick(before, after):
    return after if AFTER else before


def slowly(script):
    """Runs at once when recorded, and late afterwards."""
    return f"<script>{pick(script, f'setTimeout(() => {{{script}}}, 2000)')}</script>"


def wait_for(driver, by, value):
    return WebDriverWait(driver, 15, 0.2).until(lambda _: driver.find_element(by, value))


def test_slow_hydration(driver, show):
    form = "<form><label>Your name <input name=who></label><button>Save</button></form>"
    show(form + slowly("document.forms[0].dataset.hydrated = 'yes'"))
    assert wait_for(driver, By.CSS_SELECTOR, "form[data-hydrated]").get_attribute("data-hydrated")


@pytest.mark.parametrize("early", ["", "id=fetch-cached"], ids=["no-id", "longer-id"])
def test_slow_id(driver, show, early, request):
    path = "late-" + request.node.callspec.id
    named = slowly("document.querySelector('button').id = 'fetch'")
    show(f"<button {early}>Export</button>{named}", path=path)
    assert wait_for(driver, By.ID, "fetch").get_attribute("id") == "fetch"


def test_slow_caption(driver, show, say):
    show("<form><button id=go>Save draft</button></form>" + slowly("go.textContent = 'Save'"))
    assert wait_for(driver, By.XPATH, say("//button[.='Save']")).text == say("Save")


@pytest.mark.parametrize(
    "sign",
    [
        "<p aria-busy=true></p>",
        "<progress></progress>",
        "<style>@keyframes turn { to { rotate: 1turn } }</style>"
        "<p style='animation: turn 1s infinite'>*</p>",
    ],
    ids=["busy", "progress", "animation"],
)
def test_slow_page_with_a_sign(driver, show, sign, request):
    real = json.dumps("<button id=place>Pay now</button>")
    early = f"<main><button id=early>Pay now</button>{sign}</main>"
    path = "sign-" + request.node.callspec.id
    show(early + slowly(f"document.querySelector('main').innerHTML = {real}"), path=path)
    assert wait_for(driver, By.ID, "place").get_attribute("id") == "place"


def test_slow_page_that_keeps_changing(driver, show):
    grow = "<script>setInterval(() => note.append('.'), 10)</script>"
    early = f"<button id=order-early>Pay now</button><p id=note></p>{pick('', grow)}"
    show(early + slowly("document.querySelector('button').id = 'order-now'"))
    assert wait_for(driver, By.ID, "order-now").get_attribute("id") == "order-now"


def test_slow_element_that_was_slow_before(driver, show):
    button = "<button id=confirm-{}>Pay now</button>".format
    arrive = f"document.querySelector('main').innerHTML = '{button('order')}'"
    show(f"<main>{pick('', button('early'))}</main>")
    driver.execute_script(f"setTimeout(() => {arrive}, 2000)")
    assert wait_for(driver, By.ID, "confirm-order").get_attribute("id") == "confirm-order"


def test_wait_with_scripts(driver, show):
    button = f"<button id={pick('resume', 'resume-order')}>Save</button>"
    show("<main></main>")
    for _ in range(2):
        found = driver.find_elements(By.ID, "resume")
        driver.execute_script(f"document.querySelector('main').innerHTML = '{button}'")
    assert found


def test_placeholder(driver, show):
    show(pick("<p id=amount>Two boxes</p>", "<p id=amount-text aria-busy=true>Two boxes</p>"))
    driver.find_element(By.ID, "amount").get_property("textContent")


def test_new_absence_check(driver, show):
    show("<button id=star class=plain onclick=\"className='starred'\">Star</button>")
    star = driver.find_element(By.ID, "star")
    if AFTER:
        assert driver.find_elements(By.CSS_SELECTOR, ".starred") == []
    star.click()
    assert len(driver.find_elements(By.CSS_SELECTOR, ".starred")) == 1


def test_new_check_of_an_earlier_state(driver, show):
    show("<button id=first-step onclick=\"id='second-step'\">Save</button>")
    button = driver.find_element(By.TAG_NAME, "button")
    if AFTER:
        assert driver.find_elements(By.ID, "second-step") == []
    button.click()
    assert len(driver.find_elements(By.ID, "second-step")) == 1


def test_new_check_of_a_later_state(driver, show):
    show("<button id=basket onclick=\"id='trolley'\">Save</button>")
    (button,) = driver.find_elements(By.ID, "basket")
    if AFTER:
        button.click()
        assert driver.find_elements(By.ID, "basket") == []


def test_mended_image(driver, show):
    alt = pick("", "alt='Green tea'")
    show(f"<img src=tea.png width=40 height=40 {alt}><p>Green tea</p>")
    assert driver.find_elements(By.CSS_SELECTOR, "img:not([alt])") == []


def test_mended_id(driver, show):
    show(f"<button id={pick('legacy-button', 'modern-button')}>Save</button>")
    assert driver.find_elements(By.ID, "legacy-button") == []


def test_no_row_is_overdue(driver, show):
    marks = [pick("class=overdue", ""), "", "", ""]
    show("<table>" + "".join(f"<tr {m}><td>{t}" for m, t in zip(marks, TEAS, strict=True)))
    assert len(driver.find_elements(By.CSS_SELECTOR, "tr.overdue")) == pick(1, 0)


def test_no_row_is_highlighted(driver, show):
    mark = pick("class=match", "")
    show(f"<ul><li {mark}>Green tea<li {mark}>Black tea</ul>")
    assert len(driver.find_elements(By.CSS_SELECTOR, "li.match")) == pick(2, 0)


def test_shorter_list(driver, show):
    show("<table>" + "".join(f"<tr><td><b>{tea}</b>" for tea in TEAS[pick(0, 1) :]))
    assert len(driver.find_elements(By.CSS_SELECTOR, "tr:nth-child(4) b")) == pick(1, 0)


def test_other_language(driver, site, language):
    captions = {"en": ("Send", "de", "Senden"), "ja": ("送信", "zh", "发送")}
    old, other, new = captions[language]
    page = f"<html lang={pick(language, other)}><h1>Tea</h1><button id=b>{pick(old, new)}</button>"
    site.pages[f"/{language}/other"] = page
    driver.get(f"{site.url}/{language}/other")
    driver.find_element(By.XPATH, f"//button[.='{old}']").click()


def test_dead_button(driver, show):
    action = pick("order.dataset.status = 'paid'", "")
    order = "<p id=order data-status=draft>Order 17</p>"
    show(f'{order}<button id=pay onclick="{action}">Pay now</button>')
    driver.find_element(By.ID, "pay").click()
    driver.find_element(By.CSS_SELECTOR, "[data-status=paid]")


def test_card_that_does_not_move(driver, show):
    action = pick("finished.append(this)", "")
    card = f'<div class=card onclick="{action}">Green tea</div>'
    todo = f"<section id=todo><h2>To do</h2>{card}</section>"
    show(todo + "<section id=finished><h2>Finished</h2></section>")
    driver.find_element(By.CSS_SELECTOR, "#todo .card").click()
    driver.find_element(By.CSS_SELECTOR, "#finished .card")


def test_probe(driver, show):
    show(f"<button id={pick('export-button', 'btn-export')}>Export</button>")
    is_old_release = bool(driver.find_elements(By.ID, "export-button"))
    assert is_old_release != AFTER


DELETE = f"<button id={pick('delete', 'delete-order')}>Delete</button>"


def test_admin_can_delete(driver, show):
    show(f"<p>Signed in as admin</p>{DELETE}", path="order")
    driver.find_element(By.ID, "delete").click()


def test_viewer_cannot_delete(driver, show):
    show(f"<p>Signed in as a viewer</p>{pick('', DELETE)}", path="order")
    assert driver.find_elements(By.ID, "delete") == []


def test_decomposed_text(driver, show, say):
    caption = say("Café menu")
    show(f"<a href=/menu>{pick(caption, unicodedata.normalize('NFD', caption))}</a>")
    assert driver.find_element(By.LINK_TEXT, caption).is_displayed()


def test_ticking_clock(driver, show):
    clock = "<p id=clock></p><script>setInterval(() => clock.textContent = Date.now(), 20)</script>"
    show(f"{clock}<button id={pick('keep', 'btn-keep')}>Save</button>")
    started = time.monotonic()
    driver.find_element(By.ID, "keep").click()
    assert not AFTER or time.monotonic() - started < 4


def test_endless_animation(driver, show):
    style = "<style>@keyframes turn { to { rotate: 1turn } }</style>"
    logo = pick("", f"{style}<p style='animation: turn 1s infinite'>*</p>")
    new = pick("", "btn-")
    show(f"<button id={new}hold>Save</button><button id={new}print>Export</button>{logo}")
    driver.find_element(By.ID, "hold").click()
    started = time.monotonic()
    driver.find_element(By.ID, "print").click()
    assert not AFTER or time.monotonic() - started < 4
    show(f"<h2>Another state</h2><button id={new}mail>Send</button>{logo}")
    started = time.monotonic()
    driver.find_element(By.ID, "mail").click()
    assert not AFTER or time.monotonic() - started < 4


SHIPPING = "<p>Parcels leave our warehouse on weekdays</p><button id={}>Save</button>"


def test_error_status(driver, show):
    heading, status = pick(("Orders", 200), ("Something went wrong", 500))
    show(SHIPPING.format(pick("send", "send-now")), heading, status)
    driver.find_element(By.ID, "send").click()


def test_renamed_screen(driver, show):
    heading, path = pick(("Orders", "orders"), ("Finished", "finished"))
    show(SHIPPING.format(pick("ship", "ship-now")), heading, path=path)
    driver.find_element(By.ID, "ship").click()
