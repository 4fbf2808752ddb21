"""The corpus recipe on two small releases, from the browser to the written pairs."""

import json
from pathlib import Path

import pytest

RECIPE = Path(__file__).parents[3] / "recipes/corpus"
OLD = """<nav><a href="/orders">Orders</a> <a href="/team">Team</a> <a href="/help">Help</a>
<a href="/news">News</a> <a href="/prices">Prices</a> <a href="/jobs">Jobs</a></nav>
<h4>Kay Garland</h4> <h4>Not reviewed</h4> <button id="first">Save</button>"""
NEW = """<ul><li><a href="/help">Support</a><li><a href="/orders">Purchases</a>
<li><a href="/team">People</a><li><a href="/news">Blog</a><li><a href="/prices">Plans</a>
<li><a href="/jobs">Careers</a></ul> <button id="first">Print</button> <button>Save</button>"""


@pytest.mark.slow
def test_labels_are_right_and_their_key_is_hidden(browser, site, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(RECIPE)
    from releases import Site
    from render import save_page
    from write import write_site

    for release, markup in [("1", OLD), ("2", NEW)]:
        folder = tmp_path / "agency" / release
        folder.mkdir(parents=True)
        (folder / "version").write_text(release)
        site.pages["/"] = markup
        save_page(browser, site.url, folder / "home")
    write_site(Site("agency", ["1", "2"], {"home": []}), tmp_path, tmp_path)

    def answers(variant):
        lines = (tmp_path / f"agency--1-2--home-{variant}/cases.jsonl").read_text().splitlines()
        return {case["old"]: case["new"] for case in map(json.loads, lines)}

    body = "/html[1]/body[1]"
    whole = answers("whole")
    assert whole[f"{body}/nav[1]/a[3]"] == [f"{body}/ul[1]/li[1]/a[1]", f"{body}/ul[1]/li[1]"]
    assert whole[f"{body}/h4[1]"] is None
    assert f"{body}/h4[2]" not in whole, "only a review makes an element gone"
    assert f"{body}/button[1]" not in whole, "its id and its words disagree"

    assert len(answers("href")) == 6
    for name in ["old", "new"]:
        assert "/orders" not in (tmp_path / f"agency--1-2--home-href/{name}.snapshot").read_text()
