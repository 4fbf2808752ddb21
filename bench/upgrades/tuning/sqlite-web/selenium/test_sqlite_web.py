import pytest
from pages import Content, Database, Query, Structure


@pytest.fixture
def database(driver, base_url):
    driver.get(base_url)
    return Database(driver)


def test_a_new_table_is_found_by_the_search(driver, base_url, database):
    database.create_table("orchards")
    database.visible(database.table("orchards"))
    driver.get(base_url)
    database.type(database.SEARCH, "orch")
    database.gone(database.table("plants"))
    database.visible(database.table("orchards"))


def test_a_column_is_added(driver, database):
    database.click(database.table("suppliers"))
    structure = Structure(driver)
    structure.add_column("phone", "TEXT")
    structure.wait_for_texts(structure.COLUMNS, ["id", "company", "town", "phone"])
    database.wait_for_text(database.MESSAGE, "phone")


def test_an_index_is_dropped(driver, database):
    database.click(database.table("beds"))
    structure = Structure(driver)
    structure.visible(structure.index("beds_by_soil"))
    structure.drop_index("beds_by_soil")
    database.wait_for_text(database.MESSAGE, "dropped successfully")
    structure.gone(structure.index("beds_by_soil"))


def test_rows_are_sorted_both_ways(driver, database):
    by_price = ["Thyme", "Aster", "Lavender", "Dahlia", "Quince"]
    database.click(database.table("plants"))
    content = Content(driver)
    content.click(content.TAB)
    content.sort_by("price")
    content.wait_for_texts(content.NAMES, by_price)
    content.sort_by("price")
    content.wait_for_texts(content.NAMES, by_price[::-1])


def test_a_query_shows_its_rows(driver, database):
    database.click(database.table("plants"))
    query = Query(driver)
    query.run("SELECT name FROM plants WHERE family = 'Lamiaceae' ORDER BY name")
    query.wait_for_texts(query.CELLS, ["Lavender", "Thyme"])
