from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.common.by import By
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
        field = self.visible(locator)
        field.clear()
        field.send_keys(text)

    def wait_for_text(self, locator, text):
        self.wait.until(ec.text_to_be_present_in_element(locator, text))


class Login(Page):
    USERNAME = (By.CSS_SELECTOR, "#loginscene input[data-name='user']")
    PASSWORD = (By.CSS_SELECTOR, "#loginscene input[type='password']")
    NEXT = (By.XPATH, "//button[text()='Next']")
    ERROR = (By.CSS_SELECTOR, "#loginscene [data-name='error']")

    def log_in(self, username, password):
        self.type(self.USERNAME, username)
        self.type(self.PASSWORD, password)
        self.click(self.NEXT)
        return Collections(self.driver)


class Collections(Page):
    LIST = (By.ID, "collectionsscene")
    NEW = (By.LINK_TEXT, "Create new addressbook or calendar")
    LOGOUT = (By.PARTIAL_LINK_TEXT, "Logout")
    CONFIRM_DELETE = (By.CSS_SELECTOR, "#deletecollectionscene button[data-name='delete']")

    def card(self, title):
        return (By.XPATH, f"//article[h2/span[text()='{title}']]")

    def action(self, title, caption):
        return (By.XPATH, f"//article[h2/span[text()='{title}']]//a[text()='{caption}']")

    def delete(self, title):
        self.click(self.action(title, "Delete"))
        self.click(self.CONFIRM_DELETE)


class CreateForm(Page):
    TITLE = (By.CSS_SELECTOR, "#createcollectionscene [data-name='displayname']")
    DESCRIPTION = (By.CSS_SELECTOR, "#createcollectionscene [data-name='description']")
    TYPE = (By.CSS_SELECTOR, "#createcollectionscene select")
    CREATE = (By.XPATH, "//button[text()='Create']")

    def create(self, title, description, kind):
        self.type(self.TITLE, title)
        self.type(self.DESCRIPTION, description)
        Select(self.visible(self.TYPE)).select_by_value(kind)
        self.click(self.CREATE)


class EditForm(Page):
    TITLE = (By.XPATH, "//section[@id='editcollectionscene']/form/input[1]")
    SAVE = (By.CSS_SELECTOR, "#editcollectionscene button[type='submit']")
