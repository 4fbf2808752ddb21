from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support import expected_conditions as ec
from selenium.webdriver.support.ui import WebDriverWait


class Page:
    TITLE = (By.CSS_SELECTOR, "h1 .page-title")
    TIME_FILTER = (By.CSS_SELECTOR, "header input[placeholder='Time']")

    def __init__(self, driver):
        self.driver = driver
        self.wait = WebDriverWait(driver, 8, 0.2, [StaleElementReferenceException])

    def visible(self, locator):
        return self.wait.until(ec.visibility_of_element_located(locator))

    def gone(self, locator):
        self.wait.until(ec.invisibility_of_element_located(locator))

    def click(self, locator):
        self.wait.until(ec.element_to_be_clickable(locator)).click()

    def wait_for_text(self, locator, text):
        self.wait.until(ec.text_to_be_present_in_element(locator, text))

    def wait_for_texts(self, locator, texts):
        self.wait.until(lambda page: [each.text for each in page.find_elements(*locator)] == texts)

    def open_report(self, name):
        self.click((By.LINK_TEXT, name))
        self.wait_for_text(self.TITLE, name)

    def filter_time(self, period):
        self.visible(self.TIME_FILTER).send_keys(period, Keys.ENTER)


class Report(Page):
    def account(self, name):
        return (By.CSS_SELECTOR, f".tree-table [data-account-name='{name}'] a")

    def balance(self, name):
        row = f"//p[span[@data-account-name='{name}']]"
        return (By.XPATH, f"{row}/span[@class='num']")


class Journal(Page):
    PAYEES = (By.CSS_SELECTOR, ".journal .transaction .payee")
    PENDING = (By.CSS_SELECTOR, "button[title='Pending transactions']")
    POSTINGS = (By.XPATH, "//fava-journal//button[normalize-space()='Postings']")

    def transaction(self, narration):
        return (By.XPATH, f"//li[contains(@class, 'transaction')][contains(., '{narration}')]")


class Query(Page):
    EDITOR = (By.CSS_SELECTOR, "article form .cm-content")
    SUBMIT = (By.XPATH, "//button[text()='Submit']")
    FIRST_COLUMN = (By.CSS_SELECTOR, "table.queryresults tbody td:first-child")

    def run(self, query):
        self.visible(self.EDITOR).send_keys(query)
        self.click(self.SUBMIT)


class EntryForm(Page):
    OPEN = (By.CLASS_NAME, "add-transaction-button")
    DIALOG = (By.CSS_SELECTOR, ".overlay .content")
    PAYEE = (By.CSS_SELECTOR, ".overlay .payee input")
    NARRATION = (By.NAME, "narration")
    SAVE = (By.XPATH, "//div[@role='dialog']//button[normalize-space()='Save']")

    def posting(self, number, field):
        return (By.XPATH, f"(//div[@role='dialog']//input[@placeholder='{field}'])[{number}]")

    def add(self, payee, narration, amount, to_account, from_account):
        self.click(self.OPEN)
        self.visible(self.PAYEE).send_keys(payee)
        self.visible(self.NARRATION).send_keys(narration)
        self.visible(self.posting(1, "Account")).send_keys(to_account)
        self.visible(self.posting(1, "Amount")).send_keys(amount)
        self.visible(self.posting(2, "Account")).send_keys(from_account, Keys.TAB)
        self.click(self.SAVE)
        self.gone(self.DIALOG)
