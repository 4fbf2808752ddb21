"""Page objects for TiddlyWiki."""

from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver import Keys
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


class Wiki(Page):
    NEW = (By.CSS_SELECTOR, ".tc-page-controls button[aria-label='new tiddler']")
    CONTROL_PANEL = (By.CSS_SELECTOR, "button[title='Open control panel']")
    SEARCH = (By.CSS_SELECTOR, ".tc-search input")
    RESULTS = (By.CLASS_NAME, "tc-search-results")
    SUBTITLE = (By.CLASS_NAME, "tc-site-subtitle")
    TABS = (By.CSS_SELECTOR, ".tc-sidebar-tabs .tc-tab-buttons")
    OPEN_ITEMS = (By.CSS_SELECTOR, ".tc-sidebar-tab-open-item a")
    CLOSE_ALL = (By.XPATH, "//button[text()='close all']")

    def open(self, base_url, title="Home"):
        self.driver.get(f"{base_url}/#{title}")
        self.visible(self.NEW)
        return self

    def sidebar_tab(self, name):
        tabs = self.visible(self.TABS)
        tabs.find_element(By.XPATH, f".//button[normalize-space()='{name}']").click()

    def search(self, text):
        self.visible(self.SEARCH).send_keys(text)
        return self.visible(self.RESULTS)

    def setting(self, label):
        return self.visible((By.XPATH, f"//tr[td/a[text()='{label}']]//input"))


class Tiddler(Page):
    def __init__(self, driver, title):
        super().__init__(driver)
        self.frame = (By.CSS_SELECTOR, f".tc-tiddler-view-frame[data-tiddler-title='{title}']")

    def body(self):
        return self.visible(self.frame).find_element(By.CLASS_NAME, "tc-tiddler-body")

    def tags(self):
        labels = self.visible(self.frame).find_elements(By.CLASS_NAME, "tc-tag-label")
        return [label.text for label in labels]

    def press(self, name):
        frame = self.visible(self.frame)
        frame.find_element(By.CSS_SELECTOR, f"button[aria-label='{name}']").click()

    def choose(self, name):
        self.press("more")
        self.click((By.XPATH, f"//div[@class='tc-drop-down']//button[span[text()='{name}']]"))


class Editor(Page):
    TITLE = (By.CSS_SELECTOR, "input.tc-titlebar")
    TEXT = (By.CSS_SELECTOR, "iframe.tc-edit-texteditor-body")
    TAG = (By.CSS_SELECTOR, "input[placeholder='tag name']")
    ADD_TAG = (By.CSS_SELECTOR, ".tc-add-tag-button button")
    FIELD_NAME = (By.CSS_SELECTOR, ".tc-edit-field-add-name-wrapper input")
    FIELD_VALUE = (By.CSS_SELECTOR, ".tc-edit-field-add-value input")
    ADD_FIELD = (By.XPATH, "//span[@class='tc-edit-field-add-button']//button[text()='add']")
    DONE = (By.CSS_SELECTOR, "button[aria-label='ok']")

    def set_title(self, title):
        self.visible(self.TITLE).send_keys(Keys.CONTROL, "a", Keys.NULL, title)

    def write(self, text):
        self.driver.switch_to.frame(self.visible(self.TEXT))
        self.visible((By.TAG_NAME, "textarea")).send_keys(text)
        self.driver.switch_to.default_content()

    def add_tag(self, tag):
        self.visible(self.TAG).send_keys(tag)
        self.click(self.ADD_TAG)

    def add_field(self, name, value):
        self.visible(self.FIELD_VALUE).send_keys(value)
        self.visible(self.FIELD_NAME).send_keys(name)
        self.click(self.ADD_FIELD)

    def save(self):
        self.click(self.DONE)
        self.wait_gone(self.TITLE)
