import json
from base64 import b64encode
from urllib.request import Request, urlopen
from uuid import uuid4

import pytest
from pages import Bucket, Login, Records, Sidebar

FIELDS = {name: {"type": "string", "title": name.title()} for name in ("title", "author")}
BOOKS = {"schema": {"type": "object", "properties": FIELDS}, "displayFields": list(FIELDS)}


class Shop:
    """A user with a bucket of the same name."""

    def __init__(self, base_url):
        self.name = f"shop-{uuid4().hex[:8]}"
        self.url = f"{base_url}/v1/buckets/{self.name}"

    def api(self, method, path="", data=None):
        login = b64encode(f"{self.name}:secret".encode()).decode()
        headers = {"Authorization": f"Basic {login}", "Content-Type": "application/json"}
        body = data and json.dumps({"data": data}).encode()
        with urlopen(Request(self.url + path, body, headers, method=method)) as response:
            return json.load(response)["data"]

    def titles(self):
        return sorted(book["title"] for book in self.api("GET", "/collections/books/records"))


@pytest.fixture
def shop(base_url):
    shop = Shop(base_url)
    shop.api("PUT")
    shop.api("PUT", "/collections/books", BOOKS)
    shop.api("PUT", "/collections/orders")
    for title, author in ("Emma", "Austen"), ("Hunger", "Hamsun"):
        shop.api("POST", "/collections/books/records", {"title": title, "author": author})
    return shop


@pytest.fixture
def sidebar(driver, base_url, shop):
    driver.get(f"{base_url}/v1/admin/")
    Login(driver).log_in(shop.name, "secret")
    sidebar = Sidebar(driver)
    sidebar.visible(sidebar.bucket(shop.name))
    return sidebar


def test_a_new_bucket_appears_in_the_sidebar(driver, sidebar, shop):
    sidebar.click(sidebar.CREATE_BUCKET)
    Bucket(driver).create(f"{shop.name}-archive")
    sidebar.visible(sidebar.bucket(f"{shop.name}-archive"))
    assert shop.api("GET", "-archive/collections") == []


def test_the_filter_narrows_the_collections(driver, sidebar):
    sidebar.visible(sidebar.collection("orders"))
    sidebar.type(sidebar.FILTER, "book")
    sidebar.gone(sidebar.collection("orders"))
    sidebar.click(sidebar.collection("books"))
    records = Records(driver)
    records.wait_for_text(records.TABLE, "Hamsun")


def test_a_record_is_added(driver, sidebar, shop):
    sidebar.click(sidebar.collection("books"))
    records = Records(driver)
    records.add("Kindred", "Butler")
    records.wait_for_text(records.row("Kindred"), "Butler")
    assert shop.titles() == ["Emma", "Hunger", "Kindred"]


def test_a_record_is_deleted(driver, sidebar, shop):
    sidebar.click(sidebar.collection("books"))
    records = Records(driver)
    records.delete("Emma")
    records.gone(records.row("Emma"))
    records.wait.until(lambda _: shop.titles() == ["Hunger"])


def test_a_group_is_created_with_a_member(driver, sidebar, shop):
    sidebar.click(sidebar.MANAGE_BUCKET)
    Bucket(driver).add_group("editors", "account:maren")
    groups = sidebar.wait.until(lambda _: shop.api("GET", "/groups"))
    assert [(group["id"], group["members"]) for group in groups] == [("editors", ["account:maren"])]
