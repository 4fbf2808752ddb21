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

    def click(self, locator):
        self.wait.until(ec.element_to_be_clickable(locator)).click()

    def type(self, locator, text):
        self.visible(locator).send_keys(Keys.CONTROL, "a", Keys.NULL, text)

    def wait_for_text(self, locator, text):
        self.wait.until(ec.text_to_be_present_in_element(locator, text))


class StartForm(Page):
    USERS = (By.ID, "user_count")
    SPAWN_RATE = (By.NAME, "spawn_rate")
    START = (By.CSS_SELECTOR, "#swarm_form button[type='submit']")

    def start(self, users):
        self.type(self.USERS, str(users))
        self.type(self.SPAWN_RATE, "10")
        self.click(self.START)
        return Dashboard(self.driver)


class Dashboard(Page):
    USER_COUNT = (By.ID, "userCount")
    STOP = (By.CLASS_NAME, "stop-button")
    NEW_TEST = (By.ID, "new-test")
    EDIT = (By.LINK_TEXT, "Edit")
    NEW_USERS = (By.ID, "new_user_count")
    UPDATE = (By.XPATH, "//form[@id='edit_form']//button")
    FAILURES_TAB = (By.LINK_TEXT, "Failures")
    FAILURES = (By.ID, "errors")
    DOWNLOAD_TAB = (By.LINK_TEXT, "Download Data")
    FAILURES_CSV = (By.PARTIAL_LINK_TEXT, "failures CSV")

    def requests_of(self, name):
        return (By.XPATH, f"//table[@id='stats']//tr[td[text()='{name}']]/td[3]")

    def change_users(self, users):
        self.click(self.EDIT)
        self.type(self.NEW_USERS, str(users))
        self.click(self.UPDATE)
