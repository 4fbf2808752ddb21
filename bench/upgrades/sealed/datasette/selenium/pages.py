"""Page objects for Datasette."""

from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support import expected_conditions as EC
from selenium.webdriver.support.ui import Select, WebDriverWait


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


class Home(Page):
    def open(self, base_url):
        self.driver.get(base_url)
        return self

    def follow(self, name):
        self.click((By.LINK_TEXT, name))
        self.wait_text((By.TAG_NAME, "h1"), name)


class Table(Page):
    SUMMARY = (By.CSS_SELECTOR, "section.content > h3")
    FILTERS = (By.CSS_SELECTOR, "form.filters")
    APPLY = (By.CSS_SELECTOR, "form.filters input[type='submit']")
    SEARCH = (By.ID, "_search")
    NEXT = (By.LINK_TEXT, "Next page")
    EDIT_SQL = (By.PARTIAL_LINK_TEXT, "View and edit SQL")

    def column(self, name):
        self.visible((By.CSS_SELECTOR, "table.rows-and-columns"))
        return self.texts((By.CSS_SELECTOR, f"table.rows-and-columns td.col-{name}"))

    def filter(self, column, operator, value):
        form = self.visible(self.FILTERS)
        Select(form.find_element(By.NAME, "_filter_column")).select_by_visible_text(column)
        Select(form.find_element(By.NAME, "_filter_op")).select_by_visible_text(operator)
        form.find_element(By.NAME, "_filter_value").send_keys(value)
        self.click(self.APPLY)

    def column_action(self, column, action):
        self.click((By.CSS_SELECTOR, f"th.col-{column} svg"))
        self.click((By.XPATH, f"//div[contains(@class, 'dropdown-menu')]//a[text()='{action}']"))


class Query(Page):
    EDITOR = (By.CLASS_NAME, "CodeMirror")
    RUN = (By.XPATH, "//input[@value='Run SQL']")
    ERROR = (By.CLASS_NAME, "message-error")

    def run(self, sql):
        self.click(self.EDITOR)
        keys = ActionChains(self.driver).key_down(Keys.CONTROL).send_keys("a")
        keys.key_up(Keys.CONTROL).perform()
        self.driver.execute_cdp_cmd("Input.insertText", {"text": sql})
        self.wait_text(self.EDITOR, sql)
        self.click(self.RUN)
