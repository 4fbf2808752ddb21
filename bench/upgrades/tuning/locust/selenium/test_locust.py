import json
from urllib.request import urlopen

import pytest
from pages import StartForm
from selenium.webdriver.support import expected_conditions as ec


def api(base_url, path="/stats/requests"):
    with urlopen(base_url + path) as response:
        return json.load(response)


@pytest.fixture
def form(driver, base_url):
    api(base_url, "/start-over")
    driver.get(base_url)
    return StartForm(driver)


def test_each_user_logs_in_once(form):
    dashboard = form.start(3)
    dashboard.wait_for_text(dashboard.USER_COUNT, "3")
    dashboard.wait_for_text(dashboard.requests_of("/shop/login"), "3")


def test_stop_ends_the_run(form, base_url):
    dashboard = form.start(2)
    dashboard.wait.until(lambda _: api(base_url)["state"] == "running")
    dashboard.click(dashboard.STOP)
    dashboard.visible(dashboard.NEW_TEST)
    dashboard.wait.until(ec.invisibility_of_element_located(dashboard.STOP))
    dashboard.wait.until(lambda _: api(base_url)["state"] == "stopped")


def test_users_are_added_to_a_running_test(form, base_url):
    dashboard = form.start(1)
    dashboard.change_users(4)
    dashboard.wait.until(lambda _: api(base_url)["user_count"] == 4)


def test_failures_are_listed(form):
    dashboard = form.start(1)
    dashboard.click(dashboard.FAILURES_TAB)
    dashboard.wait_for_text(dashboard.FAILURES, "/shop/checkout")
    assert "/shop/catalogue" not in dashboard.visible(dashboard.FAILURES).text


def test_failures_can_be_downloaded(form):
    dashboard = form.start(1)
    dashboard.click(dashboard.DOWNLOAD_TAB)
    address = dashboard.visible(dashboard.FAILURES_CSV).get_attribute("href")
    dashboard.wait.until(lambda _: b"/shop/checkout" in urlopen(address).read())
