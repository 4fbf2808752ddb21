"""capture.js and state.js in Chromium."""

import json

import pytest
from support.browser import CAPTURE


def timeless(head):
    return json.loads(head) | {"time": 0}


@pytest.fixture
def capture(browser, site):
    def run(html=None, path="/", **request):
        if html is not None:
            site.pages[path.partition("?")[0]] = "<!doctype html>" + html
            browser.get(site.url + path)
        text = browser.execute_script(CAPTURE + "return limpetCapture(arguments[0])", request)
        head, _, snapshot = text.partition("\n")
        return timeless(head), [line.split("\t") for line in snapshot.split("\n") if line]

    return run


def css(browser, selector):
    elements = browser.find_elements("css selector", selector)
    return {"using": "css selector", "value": selector, "elements": elements}


def test_shadow_roots_visibility_and_geometry(capture):
    _, lines = capture(
        "<div><template shadowrootmode=open><b>in</b><slot></slot></template><i>out</i></div>"
        "<p hidden>a\tb</p><hr style='position:absolute;margin:0;border:0;inset:7px auto auto 5px;"
        "width:30px;height:2px'><form><input name=attributes><input name=firstChild></form>"
    )
    shape = " ".join(line[1] + (line[2] if len(line) > 2 else "#") for line in lines[4:])
    assert shape == r"3div 4# 5b 6in 5slot 4i 5out 3p 4a\tb 3hr 3form 4input 4input"
    elements = {line[2]: line for line in lines if line[0] == "E"}
    assert [elements[tag][3] for tag in ("p", "slot", "b")] == ["1", "0", "0"]
    assert elements["hr"][5].startswith("5,7,30,2,")


def test_private_values_stay_in_the_page(capture):
    head, lines = capture(
        "<meta name=csrf content=META><script>document.cookie='s=c00kievalue';k='CODE'</script>"
        "<input type=hidden value=t0kenvalue><p title=t0kenvalue>c00kievalue</p>"
        "<input value=ENTERED><textarea>AREA</textarea><div contenteditable>EDITED</div>"
        "<a href='//u:LOGIN@h/x?key=QUERY' data-token=DATA>Open</a><input type=password value=PW>"
        "<div class=card><b title=TITLE>REGION</b></div><input type=submit value=Send>",
        path="/?code=ADDRESS",
        masks=[".card"],
    )
    text = str(lines)
    private = "META CODE c00kie t0ken ENTERED AREA EDITED LOGIN QUERY DATA PW TITLE REGION ADDRESS"
    assert [word for word in private.split() if word in text] == []
    assert "Send" in text
    assert "Open" in text
    assert head["secrets"] == ["PW"]


def test_a_known_state_needs_no_snapshot(capture, browser):
    capture("<input><p>One</p>")
    head, lines = capture(finds=[css(browser, "p")])
    assert lines[head["finds"][0][1]][2] == "p"
    browser.execute_script("document.querySelector('input').setAttribute('value', 'typed')")
    assert capture(finds=[css(browser, "p")], known=[head["stateHash"]]) == (head, [])
    browser.execute_script("document.querySelector('p').textContent = 'Two'")
    assert capture(finds=[css(browser, "p")], known=[head["stateHash"]])[1]


def state_hash(browser):
    return browser.execute_script(CAPTURE + "return limpetState([]).stateHash()")


@pytest.mark.parametrize(
    "change",
    [
        "p.firstChild.splitText(1)",
        "p.firstChild.data = 'nOe'",
        "last.firstChild.data = 'Enc'",
        "inner.firstChild.data = 'Deeq'",
        "inner.firstChild.splitText(1)",
        "box.checked = true",
    ],
)
def test_the_state_hash_sees_a_small_change(capture, browser, change):
    shadow = "<div><template shadowrootmode=open>{}</template></div>"
    capture(
        f"<p id=p>One</p><input id=box type=checkbox>{shadow.format(shadow.format('Deep'))}"
        f"<pre>{'filler ' * 30000}</pre><b id=last>End</b>"
    )
    before = capture(finds=[css(browser, "p")])[0]["stateHash"]
    assert state_hash(browser) == before
    browser.execute_script(
        f"const inner = document.querySelector('div').shadowRoot.firstChild.shadowRoot; {change}"
    )
    assert state_hash(browser) != before


def test_an_older_browser_gives_the_same_signature(capture, browser):
    capture("<p>Gr&uuml;&szlig;e\t\n</p>")
    before = state_hash(browser)
    browser.execute_script("delete Uint8Array.prototype.toHex")
    assert state_hash(browser) == before


def test_a_find_that_no_longer_holds_is_dropped(capture, browser):
    capture("<p class=busy>One</p>")
    finds = [css(browser, ".busy"), css(browser, ".done")]
    browser.execute_script("document.querySelector('p').className = 'done'")
    assert capture(finds=finds)[0]["finds"] == [None, None]


def test_hostile_globals_and_broken_text(capture):
    _, lines = capture(
        "<p></p><script>Array.prototype.toJSON = () => 'no';"
        "document.querySelector('p').append('a\\ud800b\\0c')</script>"
    )
    assert ["T", "4", "a\ufffdb\ufffdc"] in lines


def test_match_renders_a_page_that_is_named_by_url(limpet, site):
    site.pages["/old"] = "<h1>Cart</h1><button id=pay>Pay</button>"
    site.pages["/new"] = (
        "<h1>Cart</h1><script>document.write('<button id=buy>Pay</button>')</script>"
    )
    result = limpet("match", f"{site.url}/old", f"{site.url}/new", "#pay")
    assert result.stdout.split()[:2] == ["found", "#pay"]
    assert "buy" in result.stdout


def test_a_page_that_replaces_built_ins_is_read_without_them(capture, browser):
    page = "<style>.go{color:red;border:1px solid}</style><p><b class=go>Go</b><i hidden>No</i></p>"
    request = {"keep": True, "masks": ["i"], "finds": [{"using": "", "value": "", "elements": []}]}
    _, plain = capture(page, **request)
    browser.execute_script(
        "window.calls = 0; for (const name of ['Map', 'Set', 'getComputedStyle'])"
        "  window[name] = function () { if (/limpet/.test(new Error().stack)) calls++; };"
    )
    assert capture(**request)[1] == plain
    assert browser.execute_script("return calls") == 0


@pytest.mark.parametrize(
    ("change", "using", "is_reused"),
    [
        ("clock.textContent = '12:01'", "xpath", True),
        ("clock.textContent = 'noon'", "css selector", True),
        ("clock.textContent = 'noon'", "xpath", False),
        ("price.firstChild.data = '8'", "css selector", False),
        ("clock.className = 'late'", "css selector", False),
        ("box.checked = true", "css selector", False),
    ],
)
def test_a_snapshot_serves_until_more_than_other_text_changes(
    capture, browser, change, using, is_reused
):
    capture("<p id=clock>12:00</p><input id=box type=checkbox><li><i id=price>7</i><b>Buy</b>")
    find = css(browser, "b") | ({"using": using, "value": "//b"} if using == "xpath" else {})
    before, _ = capture(finds=[find])
    browser.execute_script(change)
    after, lines = capture(finds=[find], known=[before["stateHash"]])
    assert (after["finds"], not lines) == (before["finds"], is_reused)


def test_a_frame_in_a_masked_region_is_masked(capture, browser, site):
    site.pages["/card"] = "<p title=TITLE>REGION</p>"
    capture("<div class=private><iframe src=/card></iframe></div><iframe src=/card></iframe>")
    seen = []
    for frame in range(2):
        browser.switch_to.frame(frame)
        seen.append("REGION" in str(capture(masks=[".private"])[1]))
        browser.switch_to.default_content()
    assert seen == [False, True]
