"""Record, change the page, heal, fix, and pass without limpet, in each language that fix reads."""

import json
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from support.browser import ARGUMENTS
from support.clients import JAVA, NODE_BIN, PLAYWRIGHT, PYTHON_BIN, ROOT, VARIABLES
from support.running import ENVIRONMENT, run_suite

pytestmark = [pytest.mark.slow, pytest.mark.clients]

SUITES = Path(__file__).parent / "suites"
SIDE_RUNNER = NODE_BIN / "selenium-side-runner"
COMMANDS = {
    "python": [sys.executable, "suite.py"],
    "java": [*JAVA, "Suite.java"],
    "javascript": ["node", "suite.cjs"],
    "webdriverio": ["node", "suite.cjs"],
    "ruby": ["ruby", "suite.rb"],
    "robot": [PYTHON_BIN / "robot", "suite.robot"],
    "side": [SIDE_RUNNER, "--config-file=side.yml", "--timeout=5000", "suite.side"],
}
PLAYWRIGHT_COMMANDS = {
    "pytest": [PYTHON_BIN / "pytest", "suite.py"],
    "library": ["node", "suite.cjs"],
    "java": [*JAVA, "Suite.java"],
    "robot": [PYTHON_BIN / "robot", "suite.robot"],
}
BEFORE = """<title>Address</title><h1>Where to deliver</h1>
<p><label>City <input name=city></label><p><label>Postcode <input id=1st:zip></label>
<p><button class=primary>Continue to payment</button><p><button id=go>Look up my address</button>
<footer><a href=#help>Ask for help</a></footer>"""
RELEASE = {
    "name=city": "name=town",
    "1st:zip": "postcode",
    "class=primary": 'class=main data-testid="it\'s-#{next}"',
    "id=go": "data-testid=start",
    "Ask for help": "Ask us for help",
}


@pytest.fixture
def break_and_fix(build, limpet, site, tmp_path):
    def run(name, command, before=BEFORE, release=RELEASE, heals=None, **more):
        shutil.copytree(SUITES / name, tmp_path, dirs_exist_ok=True)
        env = ENVIRONMENT | VARIABLES | {"SITE": site.url} | more

        def alone():
            return subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)

        def under_limpet():
            result = run_suite(build, tmp_path, command, env=env)
            assert result.returncode == 0, result.stdout + result.stderr
            print(result.stderr)
            return result.summary["healed"]

        site.pages["/"] = before
        assert not under_limpet()
        for old, new in release.items():
            site.pages["/"] = site.pages["/"].replace(old, new)
        broken = alone()
        assert broken.returncode != 0 and "city" in broken.stdout + broken.stderr
        assert len(under_limpet()) == (heals or len(release))
        patch, written = limpet("fix").stdout, limpet("fix", "--write")
        print(patch)
        assert written.returncode == 0, written.stderr
        fixed = alone()
        assert fixed.returncode == 0, fixed.stdout + fixed.stderr
        again = limpet("fix")
        assert (again.stdout, again.returncode) == ("", 0), again.stderr
        return patch

    return run


@pytest.mark.parametrize("name", COMMANDS)
def test_selenium(break_and_fix, site, tmp_path, name):
    capabilities = {"browserName": "chrome", "goog:chromeOptions": {"args": ARGUMENTS}}
    settings = {"baseUrl": site.url, "capabilities": capabilities}
    (tmp_path / "side.yml").write_text(json.dumps(settings))
    break_and_fix(name, COMMANDS[name], heals=8 if name == "webdriverio" else None)


@pytest.mark.parametrize("name", PLAYWRIGHT_COMMANDS)
def test_playwright(break_and_fix, name):
    break_and_fix(
        f"playwright-{name}", PLAYWRIGHT_COMMANDS[name], PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD="1"
    )


def test_playwright_in_async_python_on_a_server_without_limpet(break_and_fix):
    options = {"executablePath": VARIABLES["BROWSER"], "args": ARGUMENTS, "host": "127.0.0.1"}
    code = f"require('playwright-core').chromium.launchServer({json.dumps(options)})"
    command = ["node", "-e", code + ".then((server) => console.log(server.wsEndpoint()))"]
    with subprocess.Popen(
        command, env=ENVIRONMENT | VARIABLES, stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            address = server.stdout.readline().strip()
            break_and_fix("playwright-async", [PYTHON_BIN / "python", "suite.py"], SERVER=address)
        finally:
            server.send_signal(signal.SIGINT)


def test_playwright_test(break_and_fix, tmp_path):
    (tmp_path / "node_modules").symlink_to(ROOT / "node_modules")
    shutil.copy(SUITES.parent / "playwright.config.js", tmp_path)
    page = f"""{BEFORE}<ul><li class=parcel>Green tea<li class=parcel>A teapot</ul>
        <iframe id=card srcdoc='<label>Card holder <input id=holder></label>'></iframe>
        <gift-box><template shadowrootmode=open><button id=wrap>Wrap it</button></template>"""
    release = RELEASE | {"parcel": "shipment", "id=holder": "name=owner", "id=wrap": "class=bow"}
    release["id=card"] = "id=wallet"
    patch = break_and_fix("playwright", [*PLAYWRIGHT, "--reporter=line"], page, release)
    assert '.getByRole("link", { name: "Ask us for help" })' in patch
    assert "//button[@data-testid='start']" in patch
