"""Healing scenarios as one Selenium suite: `scenarios.py before|after` prints what each one saw.

They share one browser, since starting it is most of the cost. The suite knows nothing of limpet.
"""

import json
import secrets
import sys
import time

from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.support import expected_conditions as conditions
from selenium.webdriver.support.relative_locator import locate_with
from selenium.webdriver.support.ui import WebDriverWait
from support.browser import chrome_options
from support.site import Site

SCENARIOS = {}
LOG_CLICKS = "<script>clicks=[];onclick=e=>clicks.push(e.composedPath()[0].textContent)</script>"


def scenario(before, after=None):
    def register(act):
        SCENARIOS[act.__name__] = ({"before": before, "after": after or before}, act)

    return register


def later(seconds, html):
    change = f"document.querySelector('main').innerHTML={json.dumps(html)}"
    return f"<script>setTimeout(()=>{{{change}}},{seconds * 1000})</script>"


def css(scope, selector):
    return scope.find_element(By.CSS_SELECTOR, selector)


def clicked(driver, element):
    element.click()
    return driver.execute_script("return clicks")


def wait(driver, condition):
    return WebDriverWait(driver, 10, poll_frequency=0.1).until(condition)


SAVE = "<button id=save>Save</button>"


@scenario(SAVE + "<button id=discard>Discard</button>", SAVE)
def removed(driver):
    return clicked(driver, driver.find_element(By.ID, "discard"))


PAY = "<button id={}>Pay</button><button id=payLater>Pay later</button>"


@scenario(PAY.format("pay"), PAY.format("b1"))
def similar_sibling(driver):
    return clicked(driver, driver.find_element(By.ID, "pay"))


ADDRESS = "<label for={0}>City</label><input id={0}><label for=zip>Zip</label><input id=zip>"


@scenario(ADDRESS.format("city"), ADDRESS.format("f1"))
def next_input(driver):
    driver.find_element(By.ID, "city").send_keys("Oslo")
    return [field.get_attribute("value") for field in driver.find_elements(By.TAG_NAME, "input")]


SEARCH = "<form>{}<input type=submit></form>"


@scenario(SEARCH.format("<input name=term>"), SEARCH.format("<textarea name=query></textarea>"))
def changed_tag(driver):
    field = driver.find_element(By.NAME, "term")
    field.send_keys("limpet")
    return field.tag_name


CARDS = "<div class=card><h2>Apples</h2>{}</div><div class=card><h2>Beans</h2>{}</div>"
BUY = "<button class=buy>Buy</button>"


@scenario(CARDS.format(BUY, BUY), CARDS.format("<button class=order>Buy</button>", ""))
def nested(driver):
    cards = driver.find_elements(By.CLASS_NAME, "card")
    return [attempt(lambda card=card: css(card, ".buy").get_attribute("class")) for card in cards]


ICON = "<span class=icon>*</span>"


@scenario(f"<main><span class=spinner>*</span>{ICON}</main>" + later(0.8, ICON))
def disappearance(driver):
    return bool(
        wait(driver, conditions.invisibility_of_element_located((By.CLASS_NAME, "spinner")))
    )


TOTAL = "<span id=total>42</span>"


@scenario(
    "<main></main>" + later(0.2, TOTAL),
    "<main><span class=amount>--</span></main>" + later(3, TOTAL),
)
def slow_load(driver):
    return wait(driver, conditions.presence_of_element_located((By.ID, "total"))).text


@scenario(
    "<main></main>" + later(1, "<p id=done>All done</p>"),
    "<main></main>" + later(1, "<p id=finished>All done</p>"),
)
def explicit_wait(driver):
    found = WebDriverWait(driver, 10).until(conditions.presence_of_element_located((By.ID, "done")))
    return found.get_attribute("id")


@scenario(
    "<main></main>" + later(0.2, "<p id=ready>Ready now</p>"),
    "<main></main>" + later(0.2, "<p id=set>Ready now</p>"),
)
def implicit_wait(driver):
    driver.implicitly_wait(2)
    try:
        return [driver.find_element(By.ID, "ready").get_attribute("id") for _ in range(2)]
    finally:
        driver.implicitly_wait(0)


@scenario("<button id=ask onclick='answer=confirm(1)'>Ask</button>")
def alert(driver):
    driver.find_element(By.ID, "ask").click()
    time.sleep(0.2)
    wait(driver, conditions.alert_is_present()).accept()
    return driver.execute_script("return answer")


@scenario("<p id=late>Late</p>")
def alert_from_a_timer(driver):
    driver.execute_script("setTimeout(() => answer = confirm(1), 700)")
    driver.find_element(By.ID, "late")
    wait(driver, conditions.alert_is_present()).accept()
    return driver.execute_script("return answer")


@scenario("<main><button id=delete>Delete</button></main>")
def absence(driver):
    css(driver, "#delete")
    driver.find_elements(By.ID, "delete")
    driver.execute_script("document.querySelector('main').innerHTML='<button id=archive>Archive'")
    return [driver.find_elements(By.ID, "delete"), attempt(lambda: css(driver, "#delete").text)]


@scenario("<a id=help href=/help>Help</a>", "<a id=support href=/help>Help</a>")
def opt_out(driver):
    return [
        len(driver.find_elements(By.ID, "help")),
        attempt(lambda: driver.find_element(By.ID, "help").text),
        len(driver.find_elements(By.CSS_SELECTOR, "a#help:not([limpet-ignore])")),
        css(driver, "a#help").text,
    ]


def items(name, labels):
    return "<ul>" + "".join(f"<li class={name}>{label}</li>" for label in labels) + "</ul>"


def texts(driver, selector):
    return [element.text for element in driver.find_elements(By.CSS_SELECTOR, selector)]


@scenario(items("member", "ABCDE"), items("member", "WXYZ"))
def shorter_list(driver):
    return texts(driver, ".member")


FRUIT = ["Apple", "Pear", "Plum", "Fig", "Lime", "Date", "Kiwi"]


@scenario(items("tile", FRUIT[:6]), items("card", FRUIT))
def renamed_list(driver):
    return texts(driver, ".tile")


@scenario(items("cell", FRUIT), items("card", []))
def emptied_list(driver):
    return texts(driver, ".cell")


FRAMED = "<input id=email><iframe name=inner srcdoc='<label>Email <input id={}></label>'></iframe>"


@scenario(FRAMED.format("email"), FRAMED.format("mail"))
def frame(driver):
    outer = driver.find_element(By.ID, "email").get_attribute("id")
    driver.switch_to.frame("inner")
    inner = driver.find_element(By.ID, "email").get_attribute("id")
    return [outer, inner, driver.execute_script("return window.name")]


SHADOWS = (
    "<x-outer><template shadowrootmode=open><x-inner><template shadowrootmode={1}>"
    "<button class={0}>OK</button><button class=no>Cancel</button>"
    "</template></x-inner></template></x-outer>"
)


def shadow_button(driver):
    inner = css(css(driver, "x-outer").shadow_root, "x-inner")
    return css(inner.shadow_root, ".ok").get_attribute("class")


@scenario(SHADOWS.format("ok", "open"), SHADOWS.format("confirm", "open"))
def shadow(driver):
    return shadow_button(driver)


@scenario(SHADOWS.format("ok", "closed"), SHADOWS.format("confirm", "closed"))
def closed_shadow(driver):
    return shadow_button(driver)


NAVIGATION = "<nav><a href=/>Home</a> <a href=/help>Help</a></nav>"
ORDERS = NAVIGATION + "<h1>Orders</h1><p>Your recent orders</p><button id={}>Export orders</button>"
SETTINGS = NAVIGATION + "<h1>Settings</h1><button id=export>Export settings</button>"


@scenario("")
def changing_url(driver):
    address, path, name = {
        "before": (site.url, "/s/81f2/orders?t=1", "export"),
        "after": (site.url.replace("127.0.0.1", "localhost"), "/s/c09a/orders?t=2", "download"),
    }[version]
    site.pages |= {"/settings": SETTINGS, path.partition("?")[0]: ORDERS.format(name)}
    driver.get(site.url + "/settings")
    driver.find_element(By.ID, "export")
    driver.get(address + path)
    return driver.find_element(By.ID, "export").get_attribute("id")


SIGN_IN = "<form><button id=btn_{}>Sign in</button></form>"


@scenario(SIGN_IN.format("7Qx"), SIGN_IN.format("2Lm"))
def generated_id(driver):
    return driver.find_element(By.ID, "btn_7Qx").text


MENU = "<div><div>Profile</div><div>Team {}</div><div>Billing</div></div>"


@scenario(MENU.format("settings"), MENU.format("preferences"))
def reworded(driver):
    return clicked(driver, driver.find_element(By.XPATH, "//div[text()='Team settings']"))


@scenario("<p>Total: $100</p>", "<p>Total: $10</p>")
def changed_number(driver):
    return driver.find_element(By.XPATH, "//p[.='Total: $100']").text


@scenario("<button id=login>Log in</button>", "<button id=signin>Log in</button>")
def repeated(driver):
    for _ in range(30):
        driver.execute_script("arguments[0].click()", driver.find_element(By.ID, "login"))
    return driver.execute_script("return clicks.length")


LOGIN = (
    f"<form onsubmit='echo.textContent=`You typed ${{word.value}}`;return false'>"
    f"<input type=hidden name=t value=t0ken{secrets.token_hex(8)}>"
    "<label>Password <input id=word type=password></label>"
    "<button id={}>Go</button></form><p id=echo>"
)


@scenario(LOGIN.replace("{}", "go"), LOGIN.replace("{}", "enter"))
def secret(driver):
    driver.find_element(By.ID, "word").send_keys("pass\n")
    css(driver, "#go")
    return driver.find_element(By.XPATH, "//p[contains(., 'pass')]").text


def rows(*names):
    return (
        "<table>" + "".join(f"<tr><td>{n}<td><button>Delete</button>" for n in names) + "</table>"
    )


@scenario(rows("Ann", "Bob"), rows("Ann", "Cy"))
def replaced_row(driver):
    return clicked(driver, driver.find_element(By.XPATH, "//tr[td='Bob']//button"))


@scenario(
    "<button id=subscribe class=btn>Subscribe</button>",
    "<button id=unsubscribe class=btn>Unsubscribe</button>",
)
def opposite(driver):
    return clicked(driver, driver.find_element(By.ID, "subscribe"))


@scenario(items("m", ["View", "Edit"]), items("m", ["View", "Delete", "Edit"]))
def drift(driver):
    return css(driver, "li:nth-child(2)").text


@scenario(
    "<h1>Invoice</h1><p>Due in March</p><button id=send>Send</button>",
    "<h1>Internal Server Error</h1><button>Send report</button>",
)
def error_page(driver):
    return driver.find_element(By.ID, "send").text


RELATIVE = "<p id=anchor>Top</p><{0}>Continue</{0}>"


@scenario(RELATIVE.format("button"), RELATIVE.format("a").replace("<a>", "<a href=/ role=button>"))
def relative(driver):
    anchor = driver.find_element(By.ID, "anchor")
    return driver.find_element(locate_with(By.TAG_NAME, "button").below(anchor)).tag_name


STOCK = "<style>.in{{color:green}}.out{{color:red}}</style><p id=tea>Tea</p><p class={}>Stock</p>"


@scenario(STOCK.format("in"), STOCK.format("out"))
def relative_state(driver):
    tea = driver.find_element(By.ID, "tea")
    return len(driver.find_elements(locate_with(By.CLASS_NAME, "in").below(tea)))


@scenario("<b id=hasty>Hasty</b>", "<b id=quick>Hasty</b>")
def no_time_for_scripts(driver):
    driver.set_script_timeout(0)
    try:
        return [driver.find_element(By.ID, "hasty").text, driver.timeouts.script]
    finally:
        driver.set_script_timeout(30)


WATCH = (
    "<script>changes=0;new MutationObserver(m=>changes+=m.length).observe(document.documentElement,"
    "{attributes:true,childList:true,subtree:true})</script>"
)
TALL = "<input autofocus><div style=height:3000px></div><button id={}>Far below</button>"


@scenario(TALL.format("far") + WATCH, TALL.format("distant") + WATCH)
def invisible(driver):
    state = "return [scrollY, changes, Reflect.ownKeys(window).filter(k => typeof k == 'symbol')]"
    before = driver.execute_script(state)
    css(driver, "#far")
    return driver.execute_script(state) == before


def attempt(act):
    try:
        return act()
    except WebDriverException as error:
        return type(error).__name__


if __name__ == "__main__":
    version, *chosen = sys.argv[1:]
    seen = {}
    with Site() as site, webdriver.Chrome(chrome_options()) as browser:
        for name, (pages, act) in SCENARIOS.items():
            if name in chosen or not chosen:
                site.pages[f"/{name}"] = "<!doctype html>" + pages[version] + LOG_CLICKS
                browser.get(f"{site.url}/{name}")
                seen[name] = attempt(lambda act=act: act(browser))
    print(json.dumps(seen))
