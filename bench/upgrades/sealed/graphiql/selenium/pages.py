"""Page objects for GraphiQL."""

from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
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

    def wait_gone(self, locator):
        self.wait.until(EC.invisibility_of_element_located(locator))

    def wait_text(self, locator, text):
        self.wait.until(EC.text_to_be_present_in_element(locator, text))

    def texts(self, locator):
        return [element.text for element in self.driver.find_elements(*locator)]


class Workbench(Page):
    QUERY = (By.CSS_SELECTOR, ".query-editor .CodeMirror")
    VARIABLES_TAB = (By.XPATH, "//div[text()='Query Variables']")
    VARIABLES = (By.CSS_SELECTOR, "section[aria-label='Query Variables'] .CodeMirror")
    RUN = (By.CLASS_NAME, "execute-button")
    PRETTIFY = (By.XPATH, "//button[text()='Prettify']")
    RESULT = (By.CLASS_NAME, "result-window")
    OPERATIONS = (By.CSS_SELECTOR, "ul.execute-options")

    def open(self, base_url):
        self.driver.get(base_url)
        self.visible(self.QUERY)
        return self

    def replace(self, editor, text):
        self.click(editor)
        keys = ActionChains(self.driver).key_down(Keys.CONTROL).send_keys("a")
        keys.key_up(Keys.CONTROL).perform()
        self.driver.execute_cdp_cmd("Input.insertText", {"text": text})
        self.wait_text(editor, text)

    def write_query(self, text):
        self.replace(self.QUERY, text)

    def write_variables(self, text):
        self.click(self.VARIABLES_TAB)
        self.replace(self.VARIABLES, text)

    def run(self):
        self.click(self.RUN)

    def query_lines(self):
        editor = self.visible(self.QUERY)
        return [line.text for line in editor.find_elements(By.CLASS_NAME, "CodeMirror-line")]


class History(Page):
    TOGGLE = (By.CSS_SELECTOR, "button[title='Show History']")
    PANEL = (By.CSS_SELECTOR, "section[aria-label='History']")
    CLOSE = (By.CSS_SELECTOR, "button[aria-label='Close History']")

    def open(self):
        self.click(self.TOGGLE)
        self.visible(self.PANEL)
        return self

    def restore(self, name):
        self.click((By.XPATH, f"//ul[@class='history-contents']//button[text()='{name}']"))

    def close(self):
        self.click(self.CLOSE)
        self.wait_gone(self.PANEL)


class Docs(Page):
    TOGGLE = (By.CLASS_NAME, "docExplorerShow")
    TITLE = (By.CLASS_NAME, "doc-explorer-title")
    BACK = (By.CLASS_NAME, "doc-explorer-back")
    FIELDS = (By.CSS_SELECTOR, "#doc-fields a.field-name")
    DESCRIPTION = (By.CSS_SELECTOR, ".doc-type-description p")

    def open(self):
        self.click(self.TOGGLE)
        return self

    def follow(self, name):
        self.click((By.LINK_TEXT, name))
        self.wait_text(self.TITLE, name)
