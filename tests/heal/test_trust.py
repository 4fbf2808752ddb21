"""Which runs may change the recordings, and what users can do about findings."""

import shutil
import sys

import pytest
from support.running import listed, python_suite, query, run_suite

pytestmark = pytest.mark.slow

PAGE = "<h1>Cart</h1><p>Two books</p><button id={}>Pay now</button>"
RECORDINGS = "SELECT key, page, nodes FROM recordings"


@pytest.fixture
def run(build, tmp_path, site):
    def with_page(html, *lines, options=()):
        site.pages["/"] = html
        return run_suite(build, tmp_path, python_suite(site.url, *lines), *options)

    return with_page


def test_a_failed_run_records_first_and_never_replaces(run, tmp_path):
    first = run(PAGE.format("pay"), "css('#pay')", "css('#unknown')")
    assert first.returncode == 1
    assert "no recording" in listed(first, "refused")["#unknown"]["reason"]
    assert "run the suite under limpet once" in first.stderr
    baseline = query(tmp_path, RECORDINGS)

    changed = PAGE.format("pay") + "<p>Free shipping</p>"
    assert run(changed, "css('#pay')", "sys.exit(3)").returncode == 3
    assert query(tmp_path, RECORDINGS) == baseline
    run(changed, "css('#pay')")
    refreshed = query(tmp_path, RECORDINGS)
    assert refreshed != baseline
    assert len(refreshed) == len(baseline)


def test_a_heal_stays_listed_until_it_is_accepted_or_rejected(run, limpet, tmp_path):
    run(PAGE.format("pay"), "css('#pay')")
    changed = PAGE.format("buy")
    assert run(changed, "css('#pay')", options=["--fail-on-heal"]).returncode == 1
    held_back = run(changed, "css('#pay')", options=["--no-heal"])
    assert "NoSuchElementException" in held_back.stderr
    assert "healing is off" in listed(held_back, "refused")["#pay"]["reason"]
    assert list(listed(run(changed, "css('#pay')"), "healed")) == ["#pay"]
    assert "healed   #pay" in limpet("store", "list").stdout
    shutil.copytree(tmp_path / ".limpet", tmp_path / "copy")

    assert limpet("store", "accept").stdout == "accepted 1\n"
    quiet = run(changed, "css('#pay')")
    assert (quiet.returncode, quiet.summary["healed"]) == (0, [])

    assert limpet("store", "reject", "--store=copy", "#other").returncode == 2
    assert limpet("store", "reject", "--store=copy", "pay").stdout == "rejected 1\n"
    rejected = run(changed, "css('#pay')", options=["--store=copy"])
    assert "rejected" in listed(rejected, "refused")["#pay"]["reason"]


def test_one_store_serves_two_releases_in_turn(run):
    for name in ("pay", "buy", "pay", "buy"):
        result = run(PAGE.format(name), "css('h1')", "css('#pay').click()")
        assert result.returncode == 0, result.stderr
        assert list(listed(result, "healed")) == ["#pay"] * (name == "buy")


ACTED_ON, READ_FROM, PASSED_ON, USE_WATCHED = 1, 8, 16, 32
USES = {
    "clicked": ("{}.click()", ACTED_ON),
    "text": ("{}.text", READ_FROM),
    "attribute": ("{}.get_attribute('id')", READ_FROM),
    "property": ("{}.get_property('id')", READ_FROM),
    "shown": ("{}.is_displayed()", 0),
    "present": ("{}", 0),
    "script": ("driver.execute_script('', {})", PASSED_ON),
    "parent": ("{}.find_elements('tag name', 'b')", PASSED_ON),
}


def test_the_use_of_each_element_is_recorded(run, tmp_path):
    html = "".join(f"<p id={name}>{name}</p>" for name in USES)
    run(html, *(step.format(f"css('#{name}')") for name, (step, _) in USES.items()))
    mask = ACTED_ON | READ_FROM | PASSED_ON | USE_WATCHED
    sql = f"SELECT substr(locator, 2), flags & {mask} FROM recordings WHERE nodes != ''"
    assert dict(query(tmp_path, sql)) == {
        name: use | USE_WATCHED for name, (_, use) in USES.items()
    }


def test_accepted_drift_and_refusals_become_the_baseline(run, limpet):
    steps = ("css('li:first-child')", "every('#sale')")
    run("<h1>Menu</h1><ul><li>Edit</ul><a id=sale href=/s>Sale</a>", *steps)
    changed = "<h1>Menu</h1><ul><li>Delete<li>Edit</ul>"
    for _ in range(2):
        summary = run(changed, *steps).summary
        assert (len(summary["drifted"]), len(summary["refused"])) == (1, 1)
    limpet("store", "accept")
    summary = run(changed, *steps).summary
    assert (summary["drifted"], summary["refused"]) == ([], [])


def test_a_table_costs_one_snapshot_and_the_store_does_not_grow(run, tmp_path):
    table = "<table>" + "".join(f"<tr><td>{n}<td>{-n}" for n in range(100)) + "</table>"
    steps = ("[cell.text for cell in every('td')]", "[css(f'tr:nth-child({n})') for n in (1, 2)]")
    assert run(table, *steps).summary["snapshots"] == 1
    size = (tmp_path / ".limpet/recordings.db").stat().st_size
    assert run(table, *steps).summary["snapshots"] == 0
    assert (tmp_path / ".limpet/recordings.db").stat().st_size == size
    assert (tmp_path / ".limpet").stat().st_mode & 0o077 == 0


COUNTER = (
    """<h1>Counter</h1><p id=count>0</p><button onclick="count.textContent++">Add one</button>"""
)


def test_many_states_of_a_page_cost_no_snapshot_again_and_drift_is_still_seen(run, tmp_path):
    clicks = "[css('button').click() for _ in range(9)]"
    assert run(COUNTER, clicks).summary["snapshots"] == 1
    for _ in range(2):
        assert run(COUNTER, clicks).summary["snapshots"] == 0
    assert query(tmp_path, "SELECT count(*) FROM pages") == [(1,)]
    added = "driver.execute_script(\"count.outerHTML += '<button>Delete all</button>'\")"
    assert list(listed(run(COUNTER, clicks, added, "css('button')"), "drifted")) == ["button"]


def test_shards_merge_in_any_order(run, limpet, tmp_path):
    run(PAGE.format("pay"), "css('#pay')", "css('h1')", "css('p')", options=["--store=base"])
    shards = {"a": (PAGE.format("buy"), "css('#pay')"), "b": (PAGE.format("x"), "css('h1')")}
    for name, (html, step) in shards.items():
        shutil.copytree(tmp_path / "base", tmp_path / name)
        run(html, step, options=[f"--store={name}"])
    limpet("store", "merge", "--store=forward", "base", "a", "b")
    limpet("store", "merge", "--store=backward", "b", "a", "base", "a")
    for table in ("recordings", "pages", "findings", "state_runs"):
        sql = f"SELECT * FROM {table} ORDER BY 1, 2"
        assert query(tmp_path, sql, "forward") == query(tmp_path, sql, "backward") != []
    generations = "SELECT locator, generation FROM recordings ORDER BY 1"
    assert query(tmp_path, generations, "forward") == [("#pay", 1), ("h1", 2), ("p", 1)]

    query(tmp_path, "UPDATE recordings SET used_day = used_day - 31 WHERE locator = 'p'", "forward")
    assert limpet("store", "prune", "--store=forward").stdout == "dropped 1\n"


SUITE = """
import os, pytest
from selenium import webdriver
from support.browser import chrome_options

@pytest.fixture(scope="module")
def driver():
    with webdriver.Chrome(chrome_options()) as browser:
        browser.get(os.environ["URL"])
        yield browser

def test_heading(driver):
    driver.find_element("css selector", "h1")

def test_text(driver):
    driver.find_element("css selector", "p")
    assert "shipping" not in driver.page_source

@pytest.mark.parametrize("number", range(30))
def test_pay(driver, number):
    driver.find_element("css selector", "#pay").click()
"""


def test_pytest_results_count_test_by_test(build, tmp_path, site):
    (tmp_path / "test_cart.py").write_text(SUITE)
    command = [sys.executable, "-m", "pytest", "-n2"]
    for html in (PAGE.format("pay"), PAGE.format("buy") + "<i>Free shipping</i>"):
        site.pages["/"] = html
        result = run_suite(build, tmp_path, command, env={"URL": site.url})
    assert "1 failed, 31 passed" in result.stdout
    (heal,) = result.summary["healed"]
    assert (heal["count"], len(heal["tests"])) == (30, 30)
    assert heal["tests"][0] == {
        "name": "test_cart.py::test_pay[0]",
        "file": "test_cart.py",
        "line": 19,
        "result": "passed",
    }
    generations = "SELECT locator, generation FROM recordings ORDER BY 1"
    assert query(tmp_path, generations) == [("#pay", 1), ("h1", 2), ("p", 1)]


def test_a_passing_run_names_the_locators_likely_to_break(build, tmp_path, site):
    site.pages["/"] = "<div><p>Cart</p><p><b>2</b><button data-testid=pay>Pay</button></p></div>"
    weak, strong = "body > div > p:nth-child(2) > :nth-child(2)", "[data-testid=pay]"
    result = run_suite(build, tmp_path, python_suite(site.url, f"css({weak!r}), css({strong!r})"))
    assert list(listed(result, "fragile")) == [weak]
    assert f"fragile  {weak}  (counts on positions)" in result.stderr
