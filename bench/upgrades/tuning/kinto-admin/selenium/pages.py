from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support import expected_conditions as ec
from selenium.webdriver.support.ui import WebDriverWait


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


class Login(Page):
    BASIC_AUTH = (By.CSS_SELECTOR, "input[value='basicauth']")
    USERNAME = (By.ID, "root_credentials_username")
    PASSWORD = (By.ID, "root_credentials_password")
    SUBMIT = (By.CSS_SELECTOR, "form.rjsf button[type='submit']")

    def log_in(self, username, password):
        self.click(self.BASIC_AUTH)
        self.type(self.USERNAME, username)
        self.type(self.PASSWORD, password)
        self.click(self.SUBMIT)


class Sidebar(Page):
    CREATE_BUCKET = (By.LINK_TEXT, "Create bucket")
    FILTER = (By.CSS_SELECTOR, ".sidebar-filters input[type='text']")
    MANAGE_BUCKET = (By.CSS_SELECTOR, "a[title='Manage bucket']")

    def bucket(self, name):
        return (By.XPATH, f"//div[contains(@class, 'bucket-menu')]//strong[text()='{name}']")

    def collection(self, name):
        return (By.XPATH, f"//div[contains(@class, 'collections-menu')]//a[text()='{name}']")


class Bucket(Page):
    ID = (By.ID, "root_id")
    CREATE = (By.XPATH, "//button[contains(., 'Create bucket')]")
    GROUPS_TAB = (By.LINK_TEXT, "Groups")
    NEW_GROUP = (By.LINK_TEXT, "Create group")
    ADD_MEMBER = (By.CSS_SELECTOR, "#root_members .btn-add")
    FIRST_MEMBER = (By.ID, "root_members_0")
    SAVE_GROUP = (By.CSS_SELECTOR, ".content button.btn-primary")

    def create(self, name):
        self.type(self.ID, name)
        self.click(self.CREATE)

    def add_group(self, name, member):
        self.click(self.GROUPS_TAB)
        self.click(self.NEW_GROUP)
        self.type(self.ID, name)
        self.click(self.ADD_MEMBER)
        self.type(self.FIRST_MEMBER, member)
        self.click(self.SAVE_GROUP)


class Records(Page):
    TABLE = (By.CSS_SELECTOR, "table.record-list")
    ADD = (By.CLASS_NAME, "btn-record-add")
    TITLE = (By.ID, "root_title")
    AUTHOR = (By.ID, "root_author")
    SAVE = (By.CSS_SELECTOR, ".record-form-buttons button[type='submit']")

    def row(self, title):
        return (By.XPATH, f"//tr[td[text()='{title}']]")

    def add(self, title, author):
        self.click(self.ADD)
        self.type(self.TITLE, title)
        self.type(self.AUTHOR, author)
        self.click(self.SAVE)

    def delete(self, title):
        self.click((By.XPATH, f"//tr[td[text()='{title}']]//button[@title='Delete record']"))
        self.wait.until(ec.alert_is_present()).accept()
