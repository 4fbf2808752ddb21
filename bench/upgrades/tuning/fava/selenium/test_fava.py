import pytest
from pages import EntryForm, Journal, Query, Report


@pytest.fixture(autouse=True)
def start_page(driver, base_url):
    driver.get(base_url)


def test_the_income_statement_is_filtered_by_year(driver):
    report = Report(driver)
    report.wait_for_text(report.balance("Expenses:Rent"), "850.00")
    report.filter_time("2020")
    report.wait_for_text(report.balance("Expenses:Rent"), "400.00")
    assert report.visible(report.balance("Expenses:Food:Groceries")).text == "62.50"


def test_an_account_of_the_balance_sheet_lists_its_transactions(driver):
    report = Report(driver)
    report.open_report("Balance Sheet")
    report.click(report.account("Liabilities:Card"))
    report.wait_for_text(report.TITLE, "Liabilities:Card")
    journal = Journal(driver)
    journal.wait_for_texts(journal.PAYEES, ["Harbour Grill", "Coast Rail", "Corner Market"])


def test_the_journal_hides_pending_transactions_and_shows_postings(driver):
    journal = Journal(driver)
    journal.open_report("Journal")
    journal.visible(journal.transaction("Fish dinner"))
    journal.click(journal.PENDING)
    journal.gone(journal.transaction("Fish dinner"))
    journal.click(journal.POSTINGS)
    journal.wait_for_text(journal.transaction("Train to Bergen"), "Expenses:Travel")


def test_a_query_lists_its_rows(driver):
    query = Query(driver)
    query.open_report("Query")
    query.run("select distinct payee where year = 2020 and number > 0 and account ~ 'Expenses'")
    query.wait_for_texts(query.FIRST_COLUMN, ["Landlord", "Corner Market"])


def test_an_added_transaction_reaches_the_journal(driver):
    EntryForm(driver).add("Bookshop", "Atlas", "35.00 USD", "Expenses:Books", "Assets:Cash")
    journal = Journal(driver)
    journal.open_report("Journal")
    journal.wait_for_text(journal.transaction("Atlas"), "Bookshop")
