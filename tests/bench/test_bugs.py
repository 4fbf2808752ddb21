"""The recipe for bug cases and their player, from a live page to the totals."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]

SHOP = """<!doctype html><html lang="en"><title>Orders</title>
<style>.tab { color: gray } .tab.active { color: black }</style>
<h1>Orders</h1>
<div class="tabs">
  <button type="button" id="open-tab" class="tab active">Open</button>
  <button type="button" id="paid-tab" class="tab">Paid</button>
</div>
<form id="search-form">
  <input id="search-text" name="q"><button id="search-btn">Search</button>
</form>
<script>
  const tabs = document.querySelectorAll(".tab");
  for (const tab of tabs)
    tab.onclick = () => tabs.forEach((t) => t.classList.toggle("active", t === tab));
</script>
"""

RECIPE = """
import sys
from pathlib import Path
import freeze, make
page, out = map(Path, sys.argv[1:])
with make.serving_files({"/": page}) as base, make.open_browser() as browser:
    frozen = {"1": {"orders": freeze.freeze_page(browser, base, [], 1)}}
    make.write_cases(make.make_cases(browser, frozen, "1", "seed", 2), "shop", out)
"""


def python(*arguments, **options):
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=300, **options)


@pytest.mark.slow
def test_cases_are_made_and_played(build, tmp_path):
    page, cases, pairs = tmp_path / "shop.html", tmp_path / "cases", tmp_path / "sealed.jsonl"
    page.write_text(SHOP)
    made = python("-c", RECIPE, page, cases, cwd=ROOT / "recipes/bugs")
    assert made.returncode == 0, made.stderr
    state = cases / "bug/shop--state-0"
    assert "active" in json.loads((state / "case.json").read_text())["steps"][0]["value"]
    assert "<script" not in (state / "old.html").read_text()

    play = [ROOT / "bench/bugs/play.py", build / "limpet", cases]
    pairs.write_text(json.dumps({"a": "Sichern", "b": "Löschen", "same": False, "language": "de"}))
    assert python(ROOT / "bench/bugs/captions.py", pairs, cases / "captions").returncode == 0
    for mode in [], ["--snapshots", tmp_path / "snapshots"]:
        played = python(*play, *mode)
        assert played.returncode == 0, played.stderr
        *_, bugs, healed, wrongly = played.stdout.splitlines()
        assert bugs.startswith("bugs healed into a pass") and " of 3 " in bugs
        assert healed.startswith("harmless changes healed") and ": 0 of" not in healed
        assert wrongly == "harmless changes healed wrongly: 0 of 2 (0.0%)"

    assert "refused for sealed cases" in python(*play, "--failures").stderr
