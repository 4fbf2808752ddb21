"""Secrets planted wherever a suite or a site can put them reach nothing that limpet writes."""

import random
import re
import shutil
import string
import uuid
from pathlib import Path
from urllib.parse import unquote_plus

import pytest
from support.clients import PLAYWRIGHT, ROOT, VARIABLES
from support.running import listed, python_suite, run_suite, stored_text
from support.stand_in import word

PAGE = """<!doctype html><meta name=csrf content=Zq1meta7x><h1>Account</h1>
<script>const key = "Zq2script7x"; localStorage.key = "Zq3storage7x"</script>
<form action="/save?sig=Zq4action7x" data-token=Zq5attribute7x>
<input type=hidden name=state value=Zq6hidden7x><p>State Zq6hidden7x</p>
<label>Name <input id={0}name value=Zq7prefilled7x></label>
<label>Password <input id={0}word type=password oninput="echo.textContent = this.value"></label>
<label>Notes <textarea id={0}notes>Zq8area7x</textarea></label>
<div id=rich contenteditable>Zq9editable7x</div><p id=echo></p><p id=jar></p></form>
<a id={0}leave href="https://me:Zq10login7x@example.com/out?key=Zq11link7x#t=Zq12hash7x">Leave</a>
<p class=private>Zq13masked7x</p><script>jar.textContent = document.cookie</script>
"""
HEADERS = {"Set-Cookie": "id=Zq14cookie7x", "X-Api-Key": "Zq15header7x"}
STEPS = [
    "driver.add_cookie({'name': 'own', 'value': 'Zq16added7x'})",
    "driver.execute_cdp_cmd('Network.setExtraHTTPHeaders', {'headers': {'Key': 'Zq17sent7x'}})",
    "driver.refresh()",
    "css('#old-name').send_keys('Zq18typed7x')",
    "css('#old-notes').send_keys('Zq19noted7x')",
    "css('#rich').send_keys('Zq20edited7x')",
    "css('#old-word').send_keys('Zq21password7x')",
    "driver.find_element('xpath', '//p[.=\"Zq21password7x\"]')",
    "css('#old-leave')",
]


def test_none_is_in_the_store_log_summary_or_report(build, limpet, tmp_path, site):
    url = site.url.replace("//", "//me:Zq22basic7x@") + "/?code=Zq23query7x#access=Zq24fragment7x"
    suite = python_suite(url, *STEPS)
    written = ""
    for prefix in ("old-", "new-"):
        site.pages["/"] = (200, HEADERS, PAGE.format(prefix))
        result = run_suite(build, tmp_path, suite, "--mask", ".private")
        assert result.returncode == 0, result.stderr
        written += result.stderr + str(result.summary) + stored_text(tmp_path)
    assert len(listed(result, "healed")) == 4
    for command in (["store", "list"], ["report"], ["report", "--format", "markdown"], ["fix"]):
        shown = limpet(*command)
        written += shown.stdout + shown.stderr
    written += (tmp_path / "limpet-report.html").read_text()
    assert re.findall(r"zq\d+[a-z]*", written.lower()) == []


KEYS = """<!doctype html><h1>Team</h1><p>Your key is <code id={0}key>sk_live_Zq1{1}</code>
<p>Card <b>4111 1111 1111 1111</b> <a id={0}invite href=/join/Zq2{1}>Invitation link</a>
<div hx-headers='{{"Authorization": "Bearer eyJZq3{1}.eyJZq4{1}"}}'>Members</div>
<p><a href=/files/{2}>Contract</a>
<p><label>Phrase <input id=phrase type=password></label>
<button id=show onclick="phrase.type = 'text'">Show</button>
<button id=ask
  onclick="echo.textContent = phrase.value + ' ' + prompt(); phrase.remove()">Ask</button>
<p id=echo></p>"""
KEY = "h8Kd02mXw7Lp4Rt9vB3n"
FILES = ["550e8400-e29b-41d4-a716-446655440000", "6fa459ea-ee8a-3ca4-894e-db77e160355e"]


def test_keys_are_hidden_and_still_compare(build, limpet, tmp_path, site):
    suite = python_suite(
        f"{site.url}/team/Zq5{KEY}",
        "print(css('#old-key').text, css('#old-invite').text)",
        f"print(len(every('a[href=\"/files/{FILES[0]}\"]')))",
        "css('#show').click()",
        "css('#phrase').send_keys('Zq6shown')",
        "css('#ask').click()",
        "driver.switch_to.alert.send_keys('Zq7asked'); driver.switch_to.alert.accept()",
        "css('#echo').text",
    )
    written = ""
    for prefix, file in zip(("old-", "new-"), FILES, strict=True):
        site.pages[f"/team/Zq5{KEY}"] = KEYS.format(prefix, KEY, file)
        result = run_suite(build, tmp_path, suite)
        written += result.stderr + str(result.summary) + stored_text(tmp_path)
    assert result.stdout == f"sk_live_Zq1{KEY} Invitation link\n0\n", result.stderr
    assert [heal["suggestion"] for heal in result.summary["healed"]] == ["#new-invite", "#new-key"]
    assert limpet("report").returncode == 0
    written += (tmp_path / "limpet-report.html").read_text()
    assert re.findall(r"zq\d+[a-z]*|4111 1111|550e8400", written.lower()) == []


LOGIN = """<!doctype html><h1>Log in</h1><form action=/welcome method=post>
<label>Name <input id=name></label><label>Phrase <input id=word name=word type=password></label>
<button>Go</button></form>"""
# No look at the page comes between the keys and the page that repeats them.
ROUTES = {
    "keys": "css('#word').send_keys(secret + '\\n')",
    "actions": "webdriver.ActionChains(driver).click(css('#word'))"
    ".send_keys(secret, '\\n').perform()",
    "tab": "css('#name').send_keys('ann\\t' + secret + '\\n')",
    "devtools": "css('#word').click();"
    " driver.execute_cdp_cmd('Input.insertText', {'text': secret});"
    " driver.execute_script('document.forms[0].submit()')",
    "script": "driver.execute_script('arguments[0].value = arguments[1];"
    " arguments[0].form.submit()', css('#word'), secret)",
}


@pytest.mark.parametrize("client", ["selenium", "playwright"])
def test_a_password_is_secret_by_any_route(build, tmp_path, site, client):
    def welcome(request):
        return f"<h1>Welcome</h1><p id=echo>{unquote_plus(request.body.decode())}</p>"

    site.pages.update({"/login": LOGIN, "/welcome": welcome})
    steps = ["driver.implicitly_wait(5)"]
    for route, step in ROUTES.items():
        steps += [f"driver.get('{site.url}/login')", f"secret = 'Zq {route} phrase'", step]
        steps.append("assert secret in css('#echo').text")
    shutil.copy(Path(__file__).with_name("planted.spec.mjs"), tmp_path)
    shutil.copy(ROOT / "tests/clients/playwright.config.js", tmp_path)
    (tmp_path / "node_modules").symlink_to(ROOT / "node_modules")
    suite = python_suite(site.url, *steps) if client == "selenium" else PLAYWRIGHT
    for _ in range(2):
        result = run_suite(build, tmp_path, suite, env=VARIABLES | {"SITE": site.url})
        assert result.returncode == 0, result.stdout + result.stderr
        assert "word=•••" in stored_text(tmp_path)
        assert re.findall(r"Zq \w+", stored_text(tmp_path)) == []


def test_a_password_is_secret_in_an_address(build, tmp_path, site):
    site.pages["/login"] = LOGIN + "<a id=one>One</a><a id=two>Two</a><a id=three>Three</a>"
    repeat = (
        "const typed = word.value; one.href = '/' + encodeURIComponent(typed);"
        " two.href = '/' + encodeURI(typed); three.href = '/' + new URLSearchParams({a: typed})"
    )
    steps = [f"driver.get('{site.url}/login')", "css('#word').send_keys('Zq x&y!')"]
    steps += [f"driver.execute_script({repeat!r})", "css('#three').text"]
    result = run_suite(build, tmp_path, python_suite(site.url, *steps))
    assert result.returncode == 0, result.stdout + result.stderr
    assert "Three" in stored_text(tmp_path) and "Zq" not in stored_text(tmp_path)


def random_secret(chance):
    def draw(alphabet, length):
        return "".join(chance.choices(alphabet, k=length))

    mixed = string.ascii_letters + string.digits * 3
    return chance.choice(
        [
            draw("0123456789abcdef", 40),
            "sk_live_" + draw(mixed, 32),
            f"eyJ{draw(mixed, 30)}.eyJ{draw(mixed, 60)}.{draw(mixed, 43)}",
            str(uuid.UUID(int=chance.getrandbits(128))),
        ]
    )


PLACES = [
    "<p {name}>Your key is <code>{secret}</code></p>",
    "<code {name}>{secret}</code>",
    "<a {name} href=/join/{secret}>Invitation</a>",
    "<a {name} href=/join?{secret}>Invitation</a>",
    "<a {name} href=/join#{secret}>Invitation</a>",
    "<form action=/hooks/{secret}><button {name}>Send</button></form>",
    '<button {name} hx-headers=\'{{"Authorization": "Bearer {secret}"}}\'>Load</button>',
    '<button {name} data-props=\'{{"k": "{secret}"}}\'>Open</button>',
    "<button {name} onclick=\"copy('{secret}')\" title={secret}>Copy</button>",
    "<button {name} aria-label='Revoke {secret}' data-testid=revoke-{secret}></button>",
    "<div id=key-{secret}><button {name} class='k {secret}'>Show</button></div>",
    "<label>Key <input {name} placeholder={secret} value={secret}></label>",
    "<select {name}><option value={secret}>{secret}</select>",
    "<img {name} alt=Code src=/codes/{secret}.png style='background: url(/{secret})'>",
    "<div><template shadowrootmode=open>{secret}</template></div><b {name}>Deep</b>",
]


@pytest.mark.parametrize("seed", range(3))
def test_secrets_in_random_places_reach_no_output(build, limpet, tmp_path, site, seed):
    chance = random.Random(seed)
    planted = [(chance.choice(PLACES), random_secret(chance)) for _ in range(12)]
    path = f"/teams/{random_secret(chance)}"
    lines = [f"every('#old-{word(number)}')" for number in range(len(planted))]
    (tmp_path / "test_team.py").write_text(
        "\n".join(lines).replace("every(", "d.find_elements(By.CSS_SELECTOR, ")
    )
    written = ""
    # The second release renames some ids, and drops the rest, so that suggestions need other clues.
    for names in (["id=old-{}"], ["id=new-{}", ""]):
        site.pages[path] = "<!doctype html><h1>Team</h1>" + "".join(
            f"<section><h2>{word(number)}</h2>"
            + place.format(name=names[number % len(names)].format(word(number)), secret=secret)
            + "</section>"
            for number, (place, secret) in enumerate(planted)
        )
        result = run_suite(build, tmp_path, python_suite(site.url + path, *lines))
        written += result.stderr + str(result.summary) + stored_text(tmp_path)
    assert len(result.summary["healed"]) >= 4
    commands = ("store list", "report", "report --format=markdown", "review", "fix")
    for shown in (limpet(*command.split()) for command in commands):
        written += shown.stdout + shown.stderr
    written += (tmp_path / "limpet-report.html").read_text()
    pieces = [secret[-12:] for _, secret in [*planted, ("", path)]]
    assert [piece for piece in pieces if piece in written] == []
