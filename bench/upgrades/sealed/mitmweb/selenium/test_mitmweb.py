import json
from urllib.request import urlopen

import pytest
from pages import Detail, Flows, Menu


def fetch(url):
    with urlopen(url) as response:
        return json.load(response)


def methods(base_url):
    requests = [flow["request"] for flow in fetch(f"{base_url}/flows")]
    return {request["path"]: request["method"] for request in requests}


@pytest.fixture
def flows(driver, base_url):
    driver.get(base_url)
    flows = Flows(driver)
    flows.visible(flows.flow("/index.html"))
    return flows


def test_the_search_narrows_the_flows(driver, flows):
    menu = Menu(driver)
    menu.type(menu.SEARCH, "~m POST")
    flows.gone(flows.flow("/index.html"))
    flows.wait_for_texts(flows.PATHS, ["http://shop.test/api/orders"])


def test_a_flow_shows_its_request_and_response(driver, flows):
    flows.click(flows.flow("/api/stock"))
    detail = Detail(driver)
    detail.wait_for_text(detail.REQUEST_LINE, "http://shop.test/api/stock")
    detail.wait_for_text(detail.HEADERS, "X-Till")
    detail.click(detail.RESPONSE_TAB)
    detail.wait_for_text(detail.RESPONSE_LINE, "503")
    detail.wait_for_text(detail.BODY, "The warehouse is closed")


def test_a_flow_is_deleted(driver, base_url, flows):
    flows.click(flows.flow("/misc/tracker"))
    menu = Menu(driver)
    menu.click(menu.DELETE)
    flows.gone(flows.flow("/misc/tracker"))
    assert "/misc/tracker" not in methods(base_url)
    assert "/misc/banner" in methods(base_url)


def test_an_edit_is_reverted(driver, base_url, flows):
    flows.click(flows.flow("/misc/profile"))
    Detail(driver).change_method("PUT")
    flows.wait_for_text(flows.method("/misc/profile"), "PUT")
    assert methods(base_url)["/misc/profile"] == "PUT"
    menu = Menu(driver)
    menu.click(menu.REVERT)
    flows.wait_for_text(flows.method("/misc/profile"), "GET")


def test_a_quick_option_reaches_the_proxy(driver, base_url, flows):
    menu = Menu(driver)
    menu.click(menu.OPTIONS_TAB)
    menu.click(menu.STRIP_CACHE)
    menu.wait_for_text(menu.FOOTER, "anticache")
    assert fetch(f"{base_url}/options")["anticache"]["value"] is True
