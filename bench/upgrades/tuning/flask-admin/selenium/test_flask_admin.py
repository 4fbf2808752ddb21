import json
from urllib.request import urlopen

import pytest
from pages import AuthorDialog, Home
from selenium.webdriver.common.by import By


@pytest.fixture
def home(driver, base_url):
    urlopen(f"{base_url}/api/reset", b"").close()
    driver.get(f"{base_url}/admin/")
    return Home(driver)


def stored_books(base_url):
    with urlopen(f"{base_url}/api/books") as response:
        return json.load(response)


def test_create_a_book(home, base_url):
    books = home.open_list("Books")
    form = books.create()
    form.fill(title="Mathilda", year="1959")
    form.choose_author("Mary Shelley")
    form.save()
    assert "successfully created" in books.success_message()
    book = stored_books(base_url)["Mathilda"]
    assert (book["author"], book["year"]) == ("Mary Shelley", 1959)


def test_lend_a_book_on_the_second_page(home, base_url):
    books = home.open_list("Books")
    books.follow(books.NEXT_PAGE)
    form = books.edit("Kipps")
    form.click(form.ON_LOAN)
    form.save()
    assert "successfully saved" in books.success_message()
    assert [title for title, book in stored_books(base_url).items() if book["on_loan"]] == ["Kipps"]


def test_search_sort_and_clear(home):
    books = home.open_list("Books")
    books.search("The")
    books.sort_by("Year")
    assert books.titles() == ["The Last Man", "The Time Machine"]
    books.follow(books.CLEAR_SEARCH)
    assert books.titles()[:2] == ["Mansfield Park", "Emma"]


def test_filter_by_year(home):
    books = home.open_list("Books")
    books.filter_by("Year", "1818")
    assert books.titles() == ["Frankenstein"]
    books.follow(books.RESET_FILTERS)
    assert books.has_row("Emma")


def test_delete_selected_books(home, base_url):
    books = home.open_list("Books")
    books.delete("Emma", "Frankenstein")
    assert "2 records were successfully deleted" in books.success_message()
    assert not books.has_row("Emma")
    assert {"Emma", "Frankenstein"}.isdisjoint(stored_books(base_url))


def test_add_an_author_in_the_dialog(home, driver):
    authors = home.open_list("Authors")
    AuthorDialog(driver).add("George Eliot")
    assert authors.visible((By.CSS_SELECTOR, ".actions-nav li.active a")).text == "List (4)"
    assert "George Eliot" in [cell.text for cell in driver.find_elements(By.CLASS_NAME, "col-name")]
