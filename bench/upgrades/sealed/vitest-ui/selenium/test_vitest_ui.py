import pytest
from pages import Dashboard, Explorer, FileDetail
from selenium.webdriver.support.ui import WebDriverWait


@pytest.fixture
def explorer(driver, base_url):
    driver.get(f"{base_url}/__vitest__/")
    # The server answers before its first run has ended.
    WebDriverWait(driver, 30).until(lambda _: "5" in driver.find_element(*Dashboard.PASSED).text)
    # The panes slide into place, and a click would miss a moving button.
    sliding = "return document.getAnimations().some((each) => each instanceof CSSTransition)"
    WebDriverWait(driver, 8, 0.2).until_not(lambda _: driver.execute_script(sliding))
    return Explorer(driver)


def test_the_search_narrows_the_files(explorer):
    explorer.visible(explorer.entry("basket.check.mjs"))
    explorer.type(explorer.SEARCH, "coupons")
    explorer.gone(explorer.entry("basket.check.mjs"))
    explorer.visible(explorer.entry("coupons.check.mjs"))
    explorer.click(explorer.CLEAR_SEARCH)
    explorer.visible(explorer.entry("basket.check.mjs"))


def test_a_failure_is_reported_and_counted(driver, explorer):
    explorer.click(explorer.entry("shipping.check.mjs"))
    detail = FileDetail(driver)
    detail.wait_for_text(detail.ERROR, "expected 9 to be 12")
    explorer.click(explorer.SHOW_DASHBOARD)
    detail.gone(detail.PANE)
    dashboard = Dashboard(driver)
    dashboard.wait_for_text(dashboard.FAILED, "1")
    dashboard.wait_for_text(dashboard.FILES, "4")


def test_the_code_follows_the_chosen_file(driver, explorer):
    explorer.click(explorer.entry("coupons.check.mjs"))
    detail = FileDetail(driver)
    detail.click(detail.CODE_TAB)
    detail.wait_for_text(detail.CODE, "toUpperCase")
    explorer.click(explorer.entry("basket.check.mjs"))
    detail.wait_for_text(detail.CODE, "money.mjs")


def test_a_file_is_run_again(driver, explorer):
    explorer.click(explorer.entry("clock.check.mjs"))
    detail = FileDetail(driver)
    detail.click(detail.CONSOLE_TAB)
    detail.wait_for_text(detail.OUTPUT, "ran at")
    first = detail.visible(detail.OUTPUT).text
    detail.click(detail.RUN_FILE)
    detail.wait.until(lambda _: driver.find_element(*detail.OUTPUT).text > first)


def test_the_dark_theme_outlasts_a_reload(driver, explorer):
    def is_dark(_):
        return driver.execute_script("return document.documentElement.classList.contains('dark')")

    assert not is_dark(driver)
    explorer.click(explorer.THEME)
    explorer.wait.until(is_dark)
    driver.refresh()
    explorer.visible(explorer.entry("basket.check.mjs"))
    assert is_dark(driver)
