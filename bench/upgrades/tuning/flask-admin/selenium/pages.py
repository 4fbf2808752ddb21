"""Page objects for the library's back office."""

from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support import expected_conditions as EC
from selenium.webdriver.support.ui import WebDriverWait


class Page:
    def __init__(self, driver):
        self.driver = driver
        self.wait = WebDriverWait(driver, 8, 0.1, [StaleElementReferenceException])

    def visible(self, locator):
        return self.wait.until(EC.visibility_of_element_located(locator))

    def click(self, locator):
        self.wait.until(EC.element_to_be_clickable(locator)).click()

    def submit(self, action):
        """Does something that loads another page, and waits for that page."""
        self.driver.execute_script("window.leaving = true")
        action()
        loaded = "return !window.leaving && document.readyState == 'complete'"
        self.wait.until(lambda driver: driver.execute_script(loaded))

    def follow(self, locator):
        self.submit(lambda: self.click(locator))

    def success_message(self):
        return self.visible((By.CSS_SELECTOR, ".alert.alert-success")).text


class Home(Page):
    CATALOGUE = (By.XPATH, "//ul[contains(@class, 'navbar-nav')]//a[contains(., 'Catalogue')]")

    def open_list(self, name):
        self.click(self.CATALOGUE)
        self.follow((By.LINK_TEXT, name))
        return ListPage(self.driver)


class ListPage(Page):
    CREATE = (By.LINK_TEXT, "Create")
    SEARCH = (By.NAME, "search")
    CLEAR_SEARCH = (By.CSS_SELECTOR, "form.navbar-form a.clear")
    TITLES = (By.CSS_SELECTOR, "table.model-list td.col-title")
    NEXT_PAGE = (By.XPATH, "//ul[@class='pagination']//a[text()='>']")
    ADD_FILTER = (By.PARTIAL_LINK_TEXT, "Add Filter")
    FILTER_VALUE = (By.CSS_SELECTOR, "#filter_form input.filter-val")
    APPLY = (By.CSS_SELECTOR, "#filter_form .pull-right button.btn-primary")
    RESET_FILTERS = (By.LINK_TEXT, "Reset Filters")
    WITH_SELECTED = (By.PARTIAL_LINK_TEXT, "With selected")
    ROW = "//tr[td[@class='col-title' and normalize-space()='{}']]"

    def row(self, title):
        return self.visible((By.XPATH, self.ROW.format(title)))

    def has_row(self, title):
        return bool(self.driver.find_elements(By.XPATH, self.ROW.format(title)))

    def titles(self):
        cells = self.wait.until(EC.presence_of_all_elements_located(self.TITLES))
        return [cell.text for cell in cells]

    def create(self):
        self.follow(self.CREATE)
        return BookForm(self.driver)

    def edit(self, title):
        self.submit(self.row(title).find_element(By.CSS_SELECTOR, ".glyphicon-pencil").click)
        return BookForm(self.driver)

    def search(self, text):
        self.submit(lambda: self.visible(self.SEARCH).send_keys(text, Keys.ENTER))

    def sort_by(self, column):
        self.follow((By.CSS_SELECTOR, f"a[title='Sort by {column}']"))

    def filter_by(self, column, value):
        self.click(self.ADD_FILTER)
        self.click((By.XPATH, f"//ul[contains(@class, 'field-filters')]/li/a[text()='{column}']"))
        self.visible(self.FILTER_VALUE).send_keys(value)
        self.follow(self.APPLY)

    def delete(self, *titles):
        for title in titles:
            self.row(title).find_element(By.NAME, "rowid").click()
        self.click(self.WITH_SELECTED)
        self.submit(self.confirm_delete)

    def confirm_delete(self):
        self.click((By.LINK_TEXT, "Delete"))
        self.wait.until(EC.alert_is_present()).accept()


class BookForm(Page):
    AUTHOR = (By.CSS_SELECTOR, "#s2id_author .select2-choice")
    ON_LOAN = (By.ID, "on_loan")
    SAVE = (By.CSS_SELECTOR, ".submit-row input[value='Save']")

    def fill(self, **values):
        for name, value in values.items():
            field = self.visible((By.ID, name))
            field.clear()
            field.send_keys(value)

    def choose_author(self, name):
        self.click(self.AUTHOR)
        self.click((By.XPATH, f"//div[@class='select2-result-label' and .='{name}']"))

    def save(self):
        self.follow(self.SAVE)


class AuthorDialog(Page):
    DIALOG = (By.ID, "fa_modal_window")
    NAME = (By.CSS_SELECTOR, ".modal.in input[name='name']")

    def add(self, name):
        self.click(ListPage.CREATE)
        self.visible(self.NAME).send_keys(name)
        dialog = self.visible(self.DIALOG)
        self.submit(dialog.find_element(By.CSS_SELECTOR, "input.btn-primary").click)
