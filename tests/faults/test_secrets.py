"""Secrets planted wherever a suite or a site can put them reach nothing that limpet writes."""

import re

from support.running import listed, python_suite, run_suite, stored_text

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
