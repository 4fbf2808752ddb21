"""A find that gets what it recorded needs no snapshot, and whatever matters is still seen."""

import json
import shutil
from pathlib import Path

import pytest
from support.clients import PLAYWRIGHT, ROOT, VARIABLES
from support.running import listed, python_suite, query, run_suite

PAGE = """<!doctype html><h1>Orders</h1><p><span id=clock>0:0</span> <q id=motto></q>
<label>Note <input name=note></label><a href=/help>Help</a><p role=status id=said></p>
<table>{rows}</table>{more}<script>
setInterval(() => clock.textContent = new Date().toISOString(), 20);
motto.textContent = Math.random().toString(36);
</script>"""
ROW = "<tr><td>Order {}<td><button onclick='said.textContent = `{}`'>Ship</button>"
STEPS = [
    "css('#clock').text",
    "driver.find_element('xpath', '//input').send_keys('fragile')",
    "driver.find_element('link text', 'Help')",
    "css('tr:nth-child(2) button').click()",
    "assert css('#said').text == 'Shipped'",
    "assert not every('.error')",
]


@pytest.fixture(params=["selenium", "playwright"])
def play(request, build, tmp_path, site):
    shutil.copy(Path(__file__).with_name("familiar.spec.mjs"), tmp_path)
    shutil.copy(ROOT / "tests/clients/playwright.config.js", tmp_path)
    (tmp_path / "node_modules").symlink_to(ROOT / "node_modules")
    suite = python_suite(site.url, *STEPS) if request.param == "selenium" else PLAYWRIGHT

    def run(orders=(11, 12, 13), more="", says="Shipped"):
        rows = "".join(ROW.format(order, says) for order in orders)
        site.pages["/"] = PAGE.format(rows=rows, more=more)
        return run_suite(build, tmp_path, suite, env=VARIABLES | {"SITE": site.url})

    assert run().summary["snapshots"] > 0
    return run


def test_a_page_with_a_clock_stays_familiar_until_its_signs_lapse(play, tmp_path):
    for _ in range(2):
        result = play()
        assert (result.returncode, result.summary["snapshots"]) == (0, 0), result.stdout
    for key, text in query(tmp_path, "SELECT * FROM checked"):
        aged = {sign: [day - 7, *rest] for sign, (day, *rest) in json.loads(text).items()}
        query(tmp_path, f"UPDATE checked SET states = '{json.dumps(aged)}' WHERE key = '{key}'")
    assert play().summary["snapshots"] > 0
    assert play().summary["snapshots"] == 0


def test_rows_that_only_their_numbers_tell_apart_still_drift(play):
    play()
    for _ in range(2):
        assert len(listed(play(orders=(10, 11, 12, 13)), "drifted")) == 1


def test_a_new_look_alike_is_recorded(play):
    assert play(more="<button>Ship</button>").summary["snapshots"] > 0


def test_a_failure_does_not_name_limpet(play):
    result = play(says="Lost")
    assert result.returncode == 1
    assert "limpet-probe" not in result.stdout
    assert "internal:or" not in result.stdout
    assert ".or(" not in result.stdout
