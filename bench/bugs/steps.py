"""The test suite that limpet watches: steps.py PLAN OUTCOMES plays each planned page's steps."""

import json
import os
import sys
import urllib.request
from pathlib import Path

from case_files import STANDS_FOR, Step, open_browser
from selenium import webdriver
from selenium.common.exceptions import WebDriverException

# Notes what clicks and keys reach, and keeps the browser on the page.
LISTEN = """
window.reached = [];
for (const type of ["click", "input"]) addEventListener(type, (event) => {
  reached.push([type, event.target]);
  if (event.target.closest("a[href]")) event.preventDefault();
}, true);
addEventListener("submit", (event) => event.preventDefault(), true);
"""

JUDGE = f"""{STANDS_FOR}
const [{{use, right}}, never, found] = arguments;
const events = reached.splice(0);
if (never && events.some(([, target]) => target.closest(never))) return "forbidden";
if (!found.length) return "failed";
const meant = right ? [...document.querySelectorAll(right)] : [];
const awaited = {{click: "click", type: "input"}}[use];
const isMeant = awaited
  ? events.some(([type, target]) => type === awaited && meant.some((e) => e.contains(target)))
  : use === "count"
    ? found.length === meant.length && meant.every((e, at) => standsFor(found[at], e))
    : meant.some((e) => standsFor(found[0], e));
return isMeant ? "meant" : "other";
"""


def report_test(**fields: str) -> None:
    body = json.dumps({"pid": os.getpid(), **fields}).encode()
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    opener.open(f"{os.environ['LIMPET_CONTROL']}/test", body).close()


def perform(browser: webdriver.Chrome, step: Step) -> list[object]:
    """Returns what the step used, or nothing if it failed."""
    try:
        if step["use"] == "count":
            return list(browser.find_elements(step["by"], step["value"]))
        element = browser.find_element(step["by"], step["value"])
        if step["use"] == "click":
            element.click()
        elif step["use"] == "type":
            element.send_keys("hello")
        elif step["use"] == "read":
            _ = element.text
        elif not element.is_displayed():
            return []
    except WebDriverException:
        return []
    return [element]


def main() -> None:
    plan, out = map(Path, sys.argv[1:])
    outcomes = {}
    with open_browser() as browser:
        browser.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": LISTEN})
        for test, (url, steps, never) in json.loads(plan.read_text()).items():
            report_test(name=test)
            browser.get(url)
            outcomes[test] = [
                browser.execute_script(JUDGE, step, never, perform(browser, step)) for step in steps
            ]
            report_test(result="failed" if "failed" in outcomes[test] else "passed")
    out.write_text(json.dumps(outcomes))


if __name__ == "__main__":
    main()
