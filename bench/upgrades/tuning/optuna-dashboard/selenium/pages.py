"""Page objects for Optuna Dashboard."""

from selenium.common.exceptions import StaleElementReferenceException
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


class StudyList(Page):
    SEARCH = (By.ID, "search-study")
    NEW = (By.CSS_SELECTOR, "button[title='Create new study']")
    SINGLE_OBJECTIVE = (By.XPATH, "//li[text()='Single-objective']")
    RELOAD = (By.CSS_SELECTOR, "button[title='Reload studies']")
    DARK = (By.CSS_SELECTOR, "button[title='Switch to dark mode']")
    LIGHT = (By.CSS_SELECTOR, "button[title='Switch to light mode']")
    DIALOG = (By.CSS_SELECTOR, "[role='dialog']")
    LINKS = (By.CSS_SELECTOR, "table a[href*='/studies/']")

    def open(self, base_url):
        self.driver.get(f"{base_url}/dashboard")
        self.visible(self.link("quadratic"))
        return self

    def link(self, name):
        return (By.LINK_TEXT, name)

    def search(self, text):
        self.visible(self.SEARCH).send_keys(text)

    def create(self, name):
        self.click(self.NEW)
        self.click(self.SINGLE_OBJECTIVE)
        dialog = self.visible(self.DIALOG)
        dialog.find_element(By.CSS_SELECTOR, "input[type='text']").send_keys(name)
        self.click((By.XPATH, "//div[@role='dialog']//button[text()='Create']"))
        self.wait_gone(self.DIALOG)

    def delete(self, name, answer):
        self.click((By.XPATH, f"//tr[.//a[text()='{name}']]//button[@aria-label='delete study']"))
        dialog = self.visible(self.DIALOG)
        dialog.find_element(By.XPATH, f".//button[text()='{answer}']").click()
        self.wait_gone(self.DIALOG)

    def background(self):
        return self.driver.find_element(By.TAG_NAME, "body").value_of_css_property(
            "background-color"
        )


class Study(Page):
    TITLE = (By.TAG_NAME, "h4")
    NOTE = (By.CSS_SELECTOR, "textarea[placeholder^='Description about the study']")
    SAVE = (By.XPATH, "//button[text()='Save']")
    HISTORY = (By.ID, "graph-history")

    def __init__(self, driver):
        super().__init__(driver)
        # The page stands still while it draws its six plots.
        self.wait = WebDriverWait(driver, 25, 0.1, [StaleElementReferenceException])

    def write_note(self, text):
        self.visible(self.NOTE).send_keys(text)
        self.click(self.SAVE)
