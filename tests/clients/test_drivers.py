"""A suite gets the driver and the address that it chose, and is healed there."""

import http.client
import json
import shutil
import sys
from contextlib import closing

import pytest
from selenium import webdriver
from support.browser import ARGUMENTS
from support.clients import JAVA, VARIABLES
from support.running import PRELUDE, python_suite, query, run_suite
from support.site import Site, self_signed

pytestmark = pytest.mark.slow
needs_clients = pytest.mark.clients

DRIVER = shutil.which("chromedriver")
PAGE = "<h1>Cart</h1><button id={}>Pay now</button>"


def python(start):
    body = f"with {start} as driver:\n driver.get(os.environ['SITE']); css('#pay').click()"
    return [sys.executable, "-c", f"{PRELUDE}os.environ.pop('SE_CHROMEDRIVER')\n{body}"]


def javascript(setting):
    code = f"""const {{ Builder, By }} = require("selenium-webdriver");
        const chrome = require("selenium-webdriver/chrome");
        const options = new chrome.Options().addArguments(...{json.dumps(ARGUMENTS)});
        const driver = new Builder().forBrowser("chrome").setChromeOptions(options)
          .{setting}.build();
        driver.get(process.env.SITE).then(() => driver.findElement(By.css("#pay")).click())
          .finally(() => driver.quit());"""
    return ["node", "-e", code]


def java(folder, start):
    (folder / "Suite.java").write_text(f"""import org.openqa.selenium.*;
        import org.openqa.selenium.chrome.*;
        public class Suite {{ public static void main(String[] arguments) throws Exception {{
          var options = new ChromeOptions().addArguments({json.dumps(ARGUMENTS)[1:-1]});
          System.setProperty("webdriver.chrome.driver", System.getenv("CHOSEN"));
          WebDriver driver = {start};
          driver.get(System.getenv("SITE"));
          driver.findElement(By.cssSelector("#pay")).click();
          driver.quit();
        }} }}""")
    return ["env", "-u", "SE_CHROMEDRIVER", *JAVA, "Suite.java"]


def program(path, text):
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)
    return str(path)


@pytest.fixture
def heal(build, tmp_path, site):
    def run(command, **env):
        env = VARIABLES | {"SITE": site.url, "SE_CHROMEDRIVER": "", "CHOSEN": ""} | env
        for name in "pay", "pay-now":
            site.pages["/"] = PAGE.format(name)
            result = run_suite(build, tmp_path, command, env=env)
            assert result.returncode == 0, result.stderr
        assert len(result.summary["healed"]) == result.summary["finds"] == 1, result.stderr
        return result

    return run


@pytest.mark.parametrize(
    "client", ["service", "manager", "javascript", pytest.param("java", marks=needs_clients)]
)
def test_the_suites_own_driver_is_started(heal, tmp_path, client):
    chosen = program(tmp_path / "pinned", f'echo started >>log; exec {DRIVER} "$@"')
    answer = {
        "logs": [],
        "result": {"driver_path": chosen, "browser_path": shutil.which("chromium")},
    }
    manager = program(tmp_path / "manager", f"echo \"$@\" >asked; echo '{json.dumps(answer)}'")
    commands = {
        "service": python(
            f"webdriver.Chrome(chrome_options(), webdriver.ChromeService({chosen!r}))"
        ),
        "manager": python(
            "webdriver.Chrome((o := chrome_options(), setattr(o, 'browser_version', '120'))[0])"
        ),
        "javascript": javascript(f"setChromeService(new chrome.ServiceBuilder({chosen!r}))"),
        "java": java(tmp_path, "new ChromeDriver(options)"),
    }
    heal(commands[client], CHOSEN=chosen, SE_MANAGER_PATH=manager)
    assert (tmp_path / "log").read_text() == "started\n" * 2
    assert client != "manager" or "--browser-version 120" in (tmp_path / "asked").read_text()


def test_a_driver_that_picks_its_own_port(heal):
    start = """(lambda process: webdriver.Remote("http://127.0.0.1:" + next(
        line for line in process.stdout if "successfully" in line).split()[-1].strip("."),
        options=chrome_options()))(own := __import__("subprocess").Popen(
        ["chromedriver", "--port=0"], stdout=-1, stderr=-3, text=True))"""
    command = python(start)
    command[-1] = command[-1].replace(
        "with ", "import atexit; atexit.register(lambda: own.kill())\nwith "
    )
    heal(command)


@pytest.fixture
def grid_at():
    """Makes a Site a Grid under /wd/hub, which wants a password and tags its answers."""
    driver = webdriver.ChromeService(DRIVER)
    driver.start()

    def forward(request):
        if request.headers["Authorization"] != "Basic Y2k6aHVudGVyMg==":
            return 401, {"WWW-Authenticate": 'Basic realm="grid"'}, "Who are you?"
        assert not any(name.lower().startswith("limpet") for name in request.headers)
        with closing(http.client.HTTPConnection("127.0.0.1", driver.port)) as connection:
            connection.request(request.command, request.path.removeprefix("/wd/hub"), request.body)
            response = connection.getresponse()
            headers = {"Content-Type": "application/json", "X-Node": "seven"}
            return response.status, headers, response.read()

    class EveryPath(dict):
        def get(self, *_):
            return forward

    def make(site):
        site.pages = EveryPath()
        return site.url.replace("//", "//ci:hunter2@") + "/wd/hub"

    yield make
    driver.stop()


@pytest.mark.parametrize(
    "client", ["python", "javascript", pytest.param("java", marks=needs_clients)]
)
def test_an_address_written_in_the_suite(heal, tmp_path, grid_at, client):
    with Site() as grid:
        url = grid_at(grid)
        remote = (
            f'new org.openqa.selenium.remote.RemoteWebDriver(new java.net.URL("{url}"), options)'
        )
        commands = {
            "python": python(f"webdriver.Remote({url!r}, options=chrome_options())"),
            "javascript": javascript(f"usingServer({url!r})"),
            "java": java(tmp_path, remote),
        }
        heal(commands[client])
    assert not query(tmp_path, "SELECT 1 FROM recordings WHERE locator LIKE '%hunter2%'")


def test_a_grid_that_only_the_suite_can_reach_is_left_to_it(build, tmp_path, site, grid_at):
    tls, trust = self_signed(tmp_path)
    site.pages["/"] = PAGE.format("pay")
    with Site(tls) as grid:
        command = python(f"webdriver.Remote({grid_at(grid)!r}, options=chrome_options())")
        env = {"SITE": site.url, "REQUESTS_CA_BUNDLE": trust["SSL_CERT_FILE"]}
        result = run_suite(build, tmp_path, command, env=env)
    assert result.returncode == 0, result.stderr
    assert result.stderr.count("the suite goes there without limpet") == 1


def test_a_full_grid_is_waited_for_and_its_headers_come_through(build, tmp_path, site):
    site.pages["/status"] = 200, {"X-Node": "seven"}, '{"value": {"ready": false}}'
    code = """import os, urllib.request
from selenium import webdriver
service = webdriver.ChromeService()
service.start()
service.stop()
print(urllib.request.urlopen(os.environ["SELENIUM_REMOTE_URL"] + "/status").headers["X-Node"])"""
    result = run_suite(build, tmp_path, [sys.executable, "-c", code], "--upstream", site.url)
    assert result.stdout == "seven\n", result.stderr


def test_bidi_finds_keep_to_their_frame(build, tmp_path, site):
    find = "len(driver.browsing_context.locate_nodes(context, {'type': 'css', 'value': '#note'}))"
    command = python_suite(
        site.url,
        "top = driver.browsing_context.get_tree()[0]",
        f"print([{find} for context in [frame.context for frame in top.children]])",
    )
    command[-1] = command[-1].replace(
        "chrome_options())", "(o := chrome_options(), setattr(o, 'enable_bidi', True))[0])"
    )
    frame = "<iframe srcdoc='<h1>Card</h1><b id={}>Keep it safe</b>'></iframe>"
    for first in "note", "note-text":
        site.pages["/"] = frame.format(first) + frame.format("note")
        result = run_suite(build, tmp_path, command)
        assert result.stdout == "[1, 1]\n", result.stderr
    assert len(query(tmp_path, "SELECT DISTINCT key FROM recordings")) == 2


def test_a_failed_run_of_an_unknown_runner_claims_no_results(build, limpet, tmp_path, site):
    command = python_suite(site.url, "css('#pay').click()", "every('#error')", "sys.exit(1)")
    for name in "pay", "pay-now":
        site.pages["/"] = PAGE.format(name)
        result = run_suite(build, tmp_path, command)
        assert not result.summary["refused"]
    said = limpet("fix").stderr
    assert "no test is known to have passed" in said
    assert "test that failed" not in said + result.stderr


def test_the_projects_own_sitecustomize_still_runs(limpet, tmp_path):
    (tmp_path / "sitecustomize.py").write_text("OWN = 'own'")
    code = "import sitecustomize; print(sitecustomize.OWN)"
    result = limpet("run", "--", sys.executable, "-c", code, env={"PYTHONPATH": str(tmp_path)})
    assert result.stdout == "own\n"
