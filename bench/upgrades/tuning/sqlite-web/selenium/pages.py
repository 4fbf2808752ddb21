from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support import expected_conditions as ec
from selenium.webdriver.support.ui import Select, WebDriverWait


class Page:
    def __init__(self, driver):
        self.driver = driver
        self.wait = WebDriverWait(driver, 8, 0.2, [StaleElementReferenceException])

    def visible(self, locator):
        return self.wait.until(ec.visibility_of_element_located(locator))

    def gone(self, locator):
        self.wait.until(ec.invisibility_of_element_located(locator))

    def click(self, locator):
        self.wait.until(ec.element_to_be_clickable(locator)).click()

    def type(self, locator, text):
        self.visible(locator).send_keys(Keys.CONTROL, "a", Keys.NULL, text)

    def wait_for_text(self, locator, text):
        self.wait.until(ec.text_to_be_present_in_element(locator, text))

    def wait_for_texts(self, locator, texts):
        self.wait.until(lambda d: [each.text for each in d.find_elements(*locator)] == texts)


class Database(Page):
    NEW_TABLE = (By.NAME, "table_name")
    CREATE = (By.CSS_SELECTOR, ".page-header button.btn-primary")
    SEARCH = (By.ID, "table-search")
    MESSAGE = (By.CSS_SELECTOR, ".alert")

    def table(self, name):
        return (By.XPATH, f"//div[@id='sidebar']//a[normalize-space()='{name}']")

    def create_table(self, name):
        self.type(self.NEW_TABLE, name)
        self.click(self.CREATE)


class Structure(Page):
    ADD_COLUMN = (By.PARTIAL_LINK_TEXT, "Add column")
    COLUMN_NAME = (By.ID, "id_name")
    COLUMN_TYPE = (By.ID, "id_type")
    SUBMIT = (By.CSS_SELECTOR, "#content form button[type='submit']")
    COLUMNS = (By.XPATH, "//h3[@id='columns']/following-sibling::table[1]/tbody/tr/td[1]")
    CONFIRM_DROP = (By.CSS_SELECTOR, "button.btn-danger")

    def index(self, name):
        return (By.XPATH, f"//td[text()='{name}']")

    def add_column(self, name, kind):
        self.click(self.ADD_COLUMN)
        self.type(self.COLUMN_NAME, name)
        Select(self.visible(self.COLUMN_TYPE)).select_by_visible_text(kind)
        self.click(self.SUBMIT)

    def drop_index(self, name):
        self.click((By.XPATH, f"//tr[td[text()='{name}']]//a[text()='Drop']"))
        self.click(self.CONFIRM_DROP)


class Content(Page):
    TAB = (By.LINK_TEXT, "Content")
    NAMES = (By.CSS_SELECTOR, "#content table tbody td:nth-child(2)")

    def sort_by(self, column):
        self.click((By.XPATH, f"//thead//a[text()='{column}']"))


class Query(Page):
    TAB = (By.CSS_SELECTOR, ".nav-tabs a[href$='/query/']")
    SQL = (By.ID, "sql")
    EXECUTE = (By.XPATH, "//button[text()='Execute']")
    CELLS = (By.CSS_SELECTOR, "#content table.table-striped td")

    def run(self, sql):
        self.click(self.TAB)
        self.visible(self.EXECUTE)
        self.type(self.SQL, sql)
        self.click(self.EXECUTE)
