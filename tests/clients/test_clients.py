"""One set of heals and refusals, through every client and through Selenium Grid."""

import base64
import http.client
import json
import shutil
import subprocess
import sys
import time
import urllib.request
from contextlib import ExitStack, closing, suppress
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.common.utils import free_port
from support.clients import JAVA, PLAYWRIGHT, VARIABLES
from support.running import listed, python_suite, query, run_suite, stored_text
from support.scenarios import SCENARIOS
from support.site import Site, self_signed

pytestmark = pytest.mark.slow
needs_clients = pytest.mark.clients

HERE = Path(__file__).parent
PYTHON = [sys.executable, HERE / "play.py"]
WEBDRIVERIO = ["node", HERE / "webdriverio.js"]

FRUIT = "Apple Pear Plum Fig Lime Date"
FRAME = "<b id=note>Outer</b><iframe srcdoc='<b id={}>Inner</b>'></iframe>"
PAGES = {name: pages for name, (pages, _) in SCENARIOS.items()}
PAGES["frame"] = {"before": FRAME.format("note"), "after": FRAME.format("memo")}
TOP = "<p id=top>Shop</p>"  # for relative locators to start from
CSS = "css selector"
# A page, how to find something on it, and the texts found after the change.
STEPS = [
    ("similar_sibling", {"by": "id", "value": "pay"}, ["Pay"]),
    ("removed", {"by": "id", "value": "discard"}, []),
    ("renamed_list", {"by": CSS, "value": ".tile", "list": FRUIT}, f"{FRUIT} Kiwi".split()),
    ("nested", {"by": CSS, "value": ".buy", "within": ".card:nth-of-type(1)"}, ["Buy"]),
    ("nested", {"by": CSS, "value": ".buy", "within": ".card:nth-of-type(2)"}, []),
    ("frame", {"by": "id", "value": "note", "frame": "iframe"}, ["Inner"]),
    ("replaced_row", {"by": "xpath", "value": "//tr[td='Bob']//button"}, []),
    ("opposite", {"by": "id", "value": "subscribe"}, []),
]
CLIENTS = [
    pytest.param([*PYTHON, "chrome"], id="python", marks=needs_clients),
    pytest.param(["node", HERE / "selenium.js"], id="javascript"),
    pytest.param([*PLAYWRIGHT, "-c", HERE, "play.spec"], id="playwright", marks=needs_clients),
    pytest.param([*JAVA, HERE / "Play.java"], id="java", marks=needs_clients),
    pytest.param(WEBDRIVERIO, id="webdriverio", marks=needs_clients),
    pytest.param([*PYTHON, "firefox"], id="firefox", marks=needs_clients),
    pytest.param([*PYTHON, "relative"], id="relative", marks=needs_clients),
]
LOGIN = "Basic " + base64.b64encode(b"ci:k3y/7").decode()


def with_login(url):
    return url.replace("//", "//ci:k3y%2F7@")


@pytest.fixture
def play(build, tmp_path, site):
    def before_and_after(command, *options, env=None):
        for release in ("before", "after"):
            site.pages |= {f"/{name}": TOP + PAGES[name][release] for name, _, _ in STEPS}
            plan = [{"url": f"{site.url}/{name}", **how} for name, how, _ in STEPS]
            plan[2]["list"] += " Kiwi" * (release == "after")
            variables = VARIABLES | {"PLAN": json.dumps(plan)} | (env or {})
            result = run_suite(build, tmp_path, command, *options, env=variables)
            assert result.returncode == 0, result.stderr
            seen = json.loads(next(line for line in result.stdout.splitlines() if line[:2] == "[["))
            assert all(seen) or release == "after"
        assert seen == [texts for _, _, texts in STEPS], result.stderr
        assert (len(result.summary["healed"]), len(result.summary["refused"])) == (4, 4)
        return result

    return before_and_after


@pytest.mark.parametrize("command", CLIENTS)
def test_client(play, command):
    play(command)


def test_playwright_heals_by_intent(build, tmp_path, site):
    page = (
        "<label>Passphrase <input type=password id=p></label>"
        "<button onclick='g.textContent=`Welcome back, ${{p.value}}`'>{0}</button>"
        "<p id=g data-testid={1}>Hello</p><p data-testid={2}>Summer sale</p><p>Total: {3}</p>"
        "<div class={4}><a href=/news>News</a></div>"
        "<x-box><template shadowrootmode=open><b class={5}>Boxed</b></template></x-box>"
        "<label>City <input id={6}></label><button id=other>Use my card</button>"
        "<iframe id={7} title=Payment srcdoc='<h1>Pay</h1><button>Use {8} card</button>'></iframe>"
    )
    releases = {
        "before": "Sign in,greeting,banner,$100,widget,inner,city,card,a",
        "after": "Log in,welcome,notice,$10,panel,content,town,wallet,your",
    }
    for release, values in releases.items():
        site.pages["/"] = page.format(*values.split(","))
        env = VARIABLES | {"URL": site.url, "RELEASE": release}
        command = [*PLAYWRIGHT, "-c", HERE, "checks.spec", "--reporter=line"]
        result = run_suite(build, tmp_path, command, env=env)
        assert result.returncode == 0, result.stdout + result.stderr
    card = "locator('#card').contentFrame()."
    link = "locator('.widget').getByRole('link').first()"
    either = f"{card}getByText('Use a card').or(locator('#use'))"
    assert {old: heal["suggestion"] for old, heal in listed(result, "healed").items()} == {
        "getByRole('button', { name: 'Sign in' })": "getByRole('button', { name: 'Log in' })",
        "getByTestId('greeting')": "getByTestId('welcome')",
        link: link.replace("widget", "panel"),
        "locator('x-box .inner')": "locator('x-box').locator('.content')",
        "locator('#city')": "locator('#town')",
        "locator('#card')": "locator('#wallet')",
        either: either.replace("Use a", "Use your"),
    }
    refused = listed(result, "refused")
    assert list(refused) == ["getByTestId('greeting')", "getByText('Total: $100')"]
    assert "check for absence" in refused["getByTestId('greeting')"]["reason"]
    assert listed(result, "healed")["getByTestId('greeting')"]["tests"][0]["line"] == 8
    acted_on, read_from, passed_on = 1, 8, 16
    uses = dict(
        query(
            tmp_path, f"SELECT locator, flags & {acted_on | read_from | passed_on} FROM recordings"
        )
    )
    assert uses["locator('#city')"] == acted_on
    assert uses["locator('x-box .inner')"] == read_from
    assert uses["getByTestId('banner')"] == 0
    assert "tr0ub4dor" not in stored_text(tmp_path) + result.stderr
    assert "limpet=" not in stored_text(tmp_path)


@pytest.fixture(scope="module")
def grid():
    """The address, with its credentials, of a hub that has two nodes."""
    hub, publish, subscribe = free_port(), free_port(), free_port()
    url = f"http://127.0.0.1:{hub}"
    shared = ["--host", "127.0.0.1", "--bind-host", "true", "--log-level", "WARNING"]
    shared += ["--publish-events", f"tcp://127.0.0.1:{publish}", "--tracing", "false"]
    shared += ["--subscribe-events", f"tcp://127.0.0.1:{subscribe}"]
    slot = ["display-name=chrome", "max-sessions=1", 'stereotype={"browserName":"chrome"}']
    slot += [f"webdriver-executable={shutil.which('chromedriver')}"]
    node = ["--detect-drivers", "false", "--grid-url", url, "--driver-configuration", *slot]
    roles = [["hub", "--port", hub, "--username", "ci", "--password", "k3y/7"]]
    roles += [["node", "--port", free_port(), *node] for _ in range(2)]
    ask = urllib.request.Request(f"{url}/status", headers={"Authorization": LOGIN})
    with ExitStack() as stack:
        for role, *options in roles:
            command = [*JAVA, "org.openqa.selenium.grid.Main", role, *shared, *map(str, options)]
            stack.callback(stack.enter_context(subprocess.Popen(command)).terminate)
        nodes, deadline = [], time.time() + 240
        while nodes != ["UP", "UP"] and time.time() < deadline:
            time.sleep(1)
            with suppress(OSError), urllib.request.urlopen(ask) as status:
                known = json.load(status)["value"].get("nodes", [])
                nodes = [node["availability"] for node in known]
        assert nodes == ["UP", "UP"]
        yield with_login(url)


@needs_clients
@pytest.mark.xdist_group("grid")
@pytest.mark.parametrize("command", [[*PYTHON, "remote"], WEBDRIVERIO], ids=["python", "bidi"])
def test_selenium_grid(play, grid, tmp_path, command):
    result = play(command, "--upstream", grid)
    assert "k3y" not in result.stderr + stored_text(tmp_path)


@needs_clients
def test_https_with_credentials(play, tmp_path):
    tls, trust = self_signed(tmp_path)
    driver = webdriver.ChromeService(shutil.which("chromedriver"))
    driver.start()

    def forward(request):
        if request.headers["Authorization"] != LOGIN:
            return 401, {}, "Who are you?"
        with closing(http.client.HTTPConnection("127.0.0.1", driver.port)) as connection:
            connection.request(request.command, request.path.removeprefix("/wd/hub"), request.body)
            response = connection.getresponse()
            return response.status, {"Content-Type": "application/json"}, response.read()

    class EveryPath(dict):
        def get(self, *_):
            return forward

    with Site(tls) as gateway, ExitStack() as stack:
        stack.callback(driver.stop)
        gateway.pages = EveryPath()
        upstream = with_login(gateway.url) + "/wd/hub"
        command = [*PYTHON, "chrome"]
        result = play(command, "--upstream", upstream, env=trust)
    assert "k3y" not in result.stderr + stored_text(tmp_path)


@needs_clients
def test_a_relative_locator_is_not_healed_out_of_its_position(build, tmp_path, site):
    find = 'driver.find_elements(locate_with("id", "pay").below({"id": "top"}))'
    command = python_suite(
        site.url,
        "from selenium.webdriver.support.relative_locator import locate_with",
        f"print(len({find}))",
    )
    page = f"<h1>Your order</h1>{TOP}<button id={{}} style='position:{{}};top:0'>Pay now</button>"
    seen = []
    for values in [("pay", "static"), ("buy", "static"), ("buy", "fixed")]:
        site.pages["/"] = page.format(*values)
        result = run_suite(build, tmp_path, command)
        seen.append((int(result.stdout), len(result.summary["healed"])))
    assert seen == [(1, 0), (1, 1), (0, 0)]
    assert "not in the position" in result.stderr
