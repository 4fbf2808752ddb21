from pages import Home, Query, Table
from selenium.webdriver.common.by import By


def open_plants(driver, base_url):
    Home(driver).open(base_url).follow("plants")
    return Table(driver)


def test_filter_rows(driver, base_url):
    table = open_plants(driver, base_url)
    table.filter("height", ">", "500")
    table.wait_text(table.SUMMARY, "2 rows where height > 500")
    assert table.column("name") == ["Silver birch", "Willow"]
    assert not driver.find_elements(*table.NEXT)


def test_sort_and_turn_the_page(driver, base_url):
    table = open_plants(driver, base_url)
    table.column_action("height", "Sort descending")
    table.wait_text(table.SUMMARY, "sorted by height descending")
    assert table.column("name")[0] == "Willow"
    table.click(table.NEXT)
    table.wait_gone(table.NEXT)
    assert table.column("name") == ["Basil", "Thyme", "Water lily"]


def test_search_and_open_the_sql(driver, base_url):
    table = open_plants(driver, base_url)
    table.visible(table.SEARCH).send_keys("water")
    table.click(table.APPLY)
    table.wait_text(table.SUMMARY, "2 rows")
    table.click(table.EDIT_SQL)
    assert table.visible((By.NAME, "search")).get_attribute("value") == "water"
    assert table.column("name") == ["Water mint", "Water lily"]


def test_correct_a_query(driver, base_url):
    Home(driver).open(base_url).follow("garden")
    query = Query(driver)
    query.run("select colour from plants")
    query.wait_text(query.ERROR, "no such column: colour")
    query.run("select max(height) as tallest from plants")
    query.wait_gone(query.ERROR)
    assert Table(driver).column("tallest") == ["1200"]


def test_follow_a_foreign_key_and_come_back(driver, base_url):
    table = open_plants(driver, base_url)
    table.click((By.XPATH, "//tr[td[text()='Iris']]/td[contains(@class, 'col-bed_id')]/a"))
    table.visible((By.XPATH, "//h2[text()='Links from other tables']"))
    assert table.column("name") == ["Pond side"]
    table.click((By.PARTIAL_LINK_TEXT, "4 rows"))
    table.wait_text(table.SUMMARY, "4 rows where bed_id = 2")
    table.click((By.XPATH, "//p[@class='crumbs']/a[text()='garden']"))
    table.visible(Query.RUN)
    assert table.texts((By.CSS_SELECTOR, ".db-table h2")) == ["beds", "plants"]
