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


class Explorer(Page):
    SEARCH = (By.CSS_SELECTOR, "input[placeholder='Search...']")
    CLEAR_SEARCH = (By.CSS_SELECTOR, "button[aria-label='Clear search']")
    SHOW_DASHBOARD = (By.CSS_SELECTOR, "button[aria-label='Show dashboard']")
    THEME = (By.XPATH, "//span[text()='Vitest']/following-sibling::div/button[last()]")

    def entry(self, name):
        return (By.XPATH, f"//div[contains(@class, 'scrolls')]//span[text()='{name}']")


class Dashboard(Page):
    PASSED = (By.CSS_SELECTOR, "[data-testid='pass-entry']")
    FAILED = (By.CSS_SELECTOR, "[data-testid='fail-entry']")
    FILES = (By.CSS_SELECTOR, "[data-testid='num-files']")


class FileDetail(Page):
    PANE = (By.CSS_SELECTOR, "[data-testid='file-detail']")
    ERROR = (By.CLASS_NAME, "task-error")
    CODE_TAB = (By.XPATH, "//button[normalize-space()='Code']")
    CODE = (By.CSS_SELECTOR, ".CodeMirror-code")
    CONSOLE_TAB = (By.CSS_SELECTOR, "[data-testid='btn-console']")
    OUTPUT = (By.CSS_SELECTOR, "pre[data-type='text']")
    RUN_FILE = (By.CSS_SELECTOR, "[data-testid='filenames'] + div button")
