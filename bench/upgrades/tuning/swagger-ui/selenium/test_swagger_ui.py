import json
from urllib.request import urlopen

import pytest
from pages import Docs
from selenium.webdriver.common.by import By
from selenium.webdriver.support import expected_conditions as ec


@pytest.fixture
def docs(driver, base_url):
    driver.get(base_url)
    return Docs(driver)


def test_books_are_listed_by_genre(docs):
    operation = docs.operation("books", "listBooks")
    operation.try_out()
    operation.choose("genre", "poetry")
    status, body = operation.execute()
    assert (status, json.loads(body)) == ("200", [{"title": "Ariel", "genre": "poetry"}])
    assert operation.visible(operation.REQUEST_URL).text.endswith("/api/books?genre=poetry")


def test_a_book_is_added(docs, base_url):
    operation = docs.operation("books", "addBook")
    operation.try_out()
    operation.write_body('{"title": "Dune", "genre": "novel"}')
    assert operation.execute()[0] == "201"
    assert b"Dune" in urlopen(f"{base_url}/api/books").read()


def test_a_key_opens_the_members(docs):
    docs.authorize("open-sesame")
    operation = docs.operation("members", "listMembers")
    operation.try_out()
    status, body = operation.execute()
    assert (status, json.loads(body)) == ("200", [{"name": "Ada"}])


def test_the_filter_hides_other_tags(docs):
    docs.visible(docs.tag("books"))
    docs.visible(docs.FILTER).send_keys("mem")
    docs.wait.until(ec.invisibility_of_element_located(docs.tag("books")))
    operation = docs.operation("members", "listMembers")
    assert operation.visible((By.CLASS_NAME, "opblock-summary-path")).text.endswith("/members")


def test_a_schema_lists_its_fields(docs):
    schema = docs.visible(docs.BOOK_SCHEMA)
    assert not schema.find_elements(By.CLASS_NAME, "property-row")
    schema.find_element(By.CSS_SELECTOR, "button.model-box-control").click()
    rows = docs.wait.until(lambda _: schema.find_elements(By.CLASS_NAME, "property-row"))
    assert [row.find_element(By.TAG_NAME, "td").text for row in rows] == ["title*", "genre"]
