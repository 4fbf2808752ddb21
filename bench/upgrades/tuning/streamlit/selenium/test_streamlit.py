import pytest
from pages import ExpenseForm, Expenses, Import, Mileage
from selenium.webdriver.common.keys import Keys


@pytest.fixture
def expenses(driver, base_url):
    page = Expenses(driver)
    page.open(base_url)
    return page


def test_add_an_expense(expenses, driver):
    expenses.open_tab("New expense")
    form = ExpenseForm(driver)
    form.visible(form.DESCRIPTION).send_keys("Keyboard")
    form.choose_category("Equipment")
    form.click(form.MORE)
    form.click(form.SUBMIT)
    form.wait_for_alert("Added Keyboard to Equipment")
    expenses.wait_for_metric("Total", "$560")


def test_filter_the_list(expenses):
    expenses.search("ai")
    expenses.wait_for_descriptions("Train to Leeds", "Airport taxi")
    expenses.tick("Approved only")
    expenses.wait_for_descriptions("Train to Leeds")


def test_remove_unapproved_expenses(expenses):
    expenses.wait_for_metric("Claims", "4")
    expenses.click(expenses.BULK_ACTIONS)
    expenses.click(expenses.REMOVE_UNAPPROVED)
    expenses.wait_for_metric("Claims", "2")
    expenses.wait_for_descriptions("Train to Leeds", "Monitor")


def test_work_out_mileage(expenses, driver):
    expenses.go_to("Mileage")
    mileage = Mileage(driver)
    mileage.choose_vehicle("Bicycle")
    mileage.wait_for_metric("Allowance", "$20.00")
    mileage.visible(mileage.MILES).send_keys(Keys.ARROW_RIGHT)
    mileage.wait_for_metric("Allowance", "$22.00")


def test_import_a_statement_and_take_it_back(expenses, driver, tmp_path):
    statement = tmp_path / "march.csv"
    statement.write_text("payee,amount\nHotel,210\nCafe,12\n")
    expenses.go_to("Import")
    page = Import(driver)
    page.upload(statement)
    page.wait_for_alert("Read 2 payments worth $222")
    assert page.visible(page.FILE_NAME).text == "march.csv"
    page.click(page.REMOVE)
    page.wait_for_alert("No statement yet")
    assert not driver.find_elements(*page.FILE_NAME)
