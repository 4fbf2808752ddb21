from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support import expected_conditions as ec
from selenium.webdriver.support.ui import Select, WebDriverWait


class Docs:
    FILTER = (By.CLASS_NAME, "operation-filter-input")
    AUTHORIZE = (By.CSS_SELECTOR, ".auth-wrapper .authorize")
    KEY = (By.XPATH, "//label[text()='Value:']/following-sibling::section/input")
    APPLY_KEY = (By.CSS_SELECTOR, ".auth-btn-wrapper .authorize")
    CLOSE = (By.XPATH, "//button[text()='Close']")
    DIALOG = (By.CLASS_NAME, "modal-ux")
    BOOK_SCHEMA = (By.ID, "model-Book")

    def __init__(self, driver):
        self.driver = driver
        self.wait = WebDriverWait(driver, 8, 0.2)

    def visible(self, locator):
        return self.wait.until(ec.visibility_of_element_located(locator))

    def tag(self, name):
        return (By.ID, f"operations-tag-{name}")

    def operation(self, tag, name):
        block = self.visible((By.ID, f"operations-{tag}-{name}"))
        block.find_element(By.CLASS_NAME, "opblock-summary-control").click()
        return Operation(block)

    def authorize(self, key):
        self.visible(self.AUTHORIZE).click()
        self.visible(self.KEY).send_keys(key)
        self.visible(self.APPLY_KEY).click()
        self.visible(self.CLOSE).click()
        self.wait.until(ec.invisibility_of_element_located(self.DIALOG))


class Operation:
    TRY_OUT = (By.CLASS_NAME, "try-out__btn")
    EXECUTE = (By.XPATH, ".//button[text()='Execute']")
    BODY = (By.CSS_SELECTOR, "textarea.body-param__text")
    STATUS = (By.CSS_SELECTOR, ".live-responses-table tbody .response-col_status")
    RESPONSE = (By.XPATH, ".//h5[text()='Response body']/following-sibling::div//pre")
    REQUEST_URL = (By.CSS_SELECTOR, ".request-url pre")

    def __init__(self, block):
        self.wait = WebDriverWait(block, 8, 0.2)

    def visible(self, locator):
        return self.wait.until(ec.visibility_of_element_located(locator))

    def try_out(self):
        self.visible(self.TRY_OUT).click()

    def fill(self, name, value):
        self.visible((By.CSS_SELECTOR, f"input[placeholder='{name}']")).send_keys(value)

    def choose(self, name, value):
        field = self.visible((By.CSS_SELECTOR, f"tr[data-param-name='{name}'] select"))
        Select(field).select_by_visible_text(value)

    def write_body(self, text):
        self.visible(self.BODY).send_keys(Keys.CONTROL, "a", Keys.NULL, text)

    def execute(self):
        self.visible(self.EXECUTE).click()
        return self.visible(self.STATUS).text, self.visible(self.RESPONSE).text
