"""For bench/fix/clients: record, change the page, heal, fix, and run without limpet."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from support.browser import ARGUMENTS
from support.site import Site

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


def commands(tools, url):
    config = {"capabilities": {"browserName": "chrome", "goog:chromeOptions": {"args": ARGUMENTS}}}
    (tools / "side.yml").write_text(str(config))
    side = [tools / "node_modules/.bin/selenium-side-runner", "--config-file", tools / "side.yml"]
    return {
        "java": ["java", "-cp", f"{tools}/jars/*", "Suite.java"],
        "javascript": ["node", "suite.cjs"],
        "ruby": ["ruby", "suite.rb"],
        "robot": [tools / "venv/bin/robot", "--outputdir", tools / "robot", "suite.robot"],
        "side": [*side, "--base-url", url, "--timeout", "5000", "suite.side"],
    }


def try_client(limpet, site, folder, command):
    environment = os.environ | {"SITE": site.url, "BROWSER_ARGUMENTS": "\n".join(ARGUMENTS)}

    def passes(*arguments, expected=True):
        result = subprocess.run(
            arguments, cwd=folder, env=environment, capture_output=True, text=True
        )
        if (result.returncode == 0) != expected:
            print(*arguments, result.stdout[-2000:], result.stderr[-2000:], file=sys.stderr)
        return (result.returncode == 0) == expected

    site.pages["/"] = BEFORE
    if not passes(limpet, "run", "--", *command):
        return False
    for old, new in RELEASE.items():
        site.pages["/"] = site.pages["/"].replace(old, new)
    if not passes(*command, expected=False) or not passes(limpet, "run", "--", *command):
        return False
    subprocess.run([limpet, "fix"], cwd=folder)
    return passes(limpet, "fix", "--write") and passes(*command)


def main(limpet, tools, *only):
    tools = Path(tools)
    results = {}
    with Site() as site:
        for name, command in commands(tools, site.url).items():
            if name in only or not only:
                folder = tools / "runs" / name
                shutil.rmtree(folder, ignore_errors=True)
                shutil.copytree(Path(__file__).parent / "suites" / name, folder)
                results[name] = try_client(limpet, site, folder, command)
    for name, passed in results.items():
        print(f"{name}: {'passes without limpet' if passed else 'FAILED'}")
    return not all(results.values())


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
