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

    def wait_for_texts(self, locator, texts):
        self.wait.until(lambda d: [each.text for each in d.find_elements(*locator)] == texts)


class Menu(Page):
    OPTIONS_TAB = (By.LINK_TEXT, "Options")
    SEARCH = (By.CSS_SELECTOR, ".menu-main input[placeholder='Search']")
    DELETE = (By.CSS_SELECTOR, "div[title='[d]elete flow']")
    REVERT = (By.XPATH, "//header//*[contains(@class, 'btn')][contains(., 'Revert')]")
    STRIP_CACHE = (By.XPATH, "//label[contains(., 'Strip cache headers')]/input")
    FOOTER = (By.CSS_SELECTOR, "#container > footer")


class Flows(Page):
    PATHS = (By.CSS_SELECTOR, ".flow-table td.col-path")

    def flow(self, path):
        return (By.XPATH, f"//td[@class='col-path'][contains(., '{path}')]")

    def method(self, path):
        return (By.XPATH, f"//tr[td[contains(., '{path}')]]/td[@class='col-method']")


class Detail(Page):
    RESPONSE_TAB = (By.LINK_TEXT, "Response")
    REQUEST_LINE = (By.CLASS_NAME, "request-line")
    RESPONSE_LINE = (By.CLASS_NAME, "response-line")
    HEADERS = (By.CSS_SELECTOR, ".flow-detail table.header-table")
    BODY = (By.CSS_SELECTOR, ".contentview pre")
    EDIT = (By.CSS_SELECTOR, "a.edit-flow")
    FINISH_EDIT = (By.CSS_SELECTOR, "a[title='Finish Edit']")
    METHOD = (By.CSS_SELECTOR, ".request-line .inline-input:first-child")

    def change_method(self, method):
        self.click(self.EDIT)
        self.click(self.METHOD)
        self.type(self.METHOD, method + Keys.ENTER)
        self.click(self.FINISH_EDIT)
