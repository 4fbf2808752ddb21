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


class Sidebar(Page):
    SEARCH = (By.ID, "storybook-explorer-searchfield")
    FIRST_RESULT = (By.CSS_SELECTOR, "li.search-result-item")
    TREE = (By.ID, "storybook-explorer-tree")

    def story(self, name):
        return (By.LINK_TEXT, name)


class Toolbar(Page):
    CURRENCY = (By.CSS_SELECTOR, "button[title='Currency of the prices']")
    FULL_SCREEN = (By.XPATH, "//button[starts-with(@title, 'Go full screen')]")
    EXIT_FULL_SCREEN = (By.XPATH, "//button[starts-with(@title, 'Exit full screen')]")

    def choose_currency(self, code):
        self.click(self.CURRENCY)
        self.click((By.ID, f"list-item-{code}"))


class Addons(Page):
    LABEL = (By.ID, "control-label")
    SIZE = (By.ID, "control-size")
    RESET = (By.CSS_SELECTOR, "button[title='Reset controls']")
    ACTIONS_TAB = (By.ID, "tabbutton-storybook-actions-panel")
    CONTENT = (By.ID, "panel-tab-content")
    CLEAR = (By.XPATH, "//button[text()='Clear']")
    ORDERED = (By.XPATH, "//div[@id='panel-tab-content']//span[text()='ordered']")

    def choose_size(self, size):
        Select(self.visible(self.SIZE)).select_by_visible_text(size)


class Canvas(Page):
    FRAME = (By.ID, "storybook-preview-iframe")
    BUTTON = (By.CLASS_NAME, "shop-button")
    SMALL_BUTTON = (By.CSS_SELECTOR, ".shop-button.small")
    PRICE = (By.CLASS_NAME, "shop-price")

    def __enter__(self):
        self.wait.until(ec.frame_to_be_available_and_switch_to_it(self.FRAME))
        return self

    def __exit__(self, *_):
        self.driver.switch_to.default_content()

    def shows(self, locator, text):
        with self:
            self.wait_for_text(locator, text)
