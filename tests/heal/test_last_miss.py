"""A recorded locator that fails a test is listed, even where its miss looks like a recorded one."""

import pytest
from support.running import listed, python_suite, run_suite

pytestmark = pytest.mark.slow

SEARCH = """<h1>Travel</h1><label>City <input id=city oninput="setTimeout(() =>
 menu.innerHTML = '{}', 500)"></label><ul id=menu role=listbox></ul>"""
CITIES = ["Oslo", "Osaka", "Oxford", "Odense", "Oulu", "Omaha", "Ottawa", "Oporto"]
BEFORE = "".join(f"<li role=option id=option-{city}>{city}</li>" for city in CITIES)
AFTER = "<li role=option id=react-select-0>Oslo</li>"
PICK = (
    "from selenium.webdriver.support.ui import WebDriverWait",
    "css('#city').send_keys('O')",
    "WebDriverWait(driver, 2, 0.1).until(lambda _: css('#option-Oslo')).click()",
)


@pytest.fixture
def run(build, tmp_path, site):
    def with_options(options, *steps):
        site.pages["/"] = SEARCH.format(options)
        return run_suite(build, tmp_path, python_suite(site.url, *steps))

    return with_options


def test_an_option_under_a_new_id_is_listed_and_can_be_taken(run, limpet):
    run(BEFORE, *PICK, "sys.exit(1)")  # a pass would leave a trail, by which it is healed
    refusal = listed(run(AFTER, *PICK), "refused")["#option-Oslo"]
    assert "it was the last find of a run that failed" in refusal["reason"]
    assert refusal["candidates"][0]["element"] == '<li> "Oslo"'
    limpet("review", "--take=#option-Oslo", "--as", refusal["candidates"][0]["locator"])
    assert run(AFTER, *PICK).returncode == 0


def test_a_check_for_absence_before_a_later_failure_is_not_listed(run):
    steps = ("every('#option-Oslo')", *PICK[:2], "time.sleep(1)", "every('#option-Oslo')")
    assert run(BEFORE, *steps).returncode == 0
    assert run(BEFORE, *steps, "sys.exit(1)").summary["refused"] == []
