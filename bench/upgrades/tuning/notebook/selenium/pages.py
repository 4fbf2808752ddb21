from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support import expected_conditions as ec
from selenium.webdriver.support.ui import Select, WebDriverWait


class Page:
    DIALOG = (By.CSS_SELECTOR, ".modal-dialog")

    def __init__(self, driver):
        self.driver = driver
        self.wait = WebDriverWait(driver, 10, 0.2, [StaleElementReferenceException])

    def visible(self, locator):
        return self.wait.until(ec.visibility_of_element_located(locator))

    def gone(self, locator):
        self.wait.until(ec.invisibility_of_element_located(locator))

    def click(self, locator):
        self.wait.until(ec.element_to_be_clickable(locator)).click()

    def wait_for_text(self, locator, text):
        self.wait.until(ec.text_to_be_present_in_element(locator, text))

    def confirm(self, caption):
        self.click((By.XPATH, f"//div[@class='modal-footer']/button[text()='{caption}']"))
        self.gone(self.DIALOG)


class FileList(Page):
    DELETE = (By.CLASS_NAME, "delete-button")
    REFRESH = (By.ID, "refresh_notebook_list")

    def item(self, name):
        return (By.LINK_TEXT, name)

    def select(self, name):
        row = f"//div[contains(@class, 'list_item')][.//span[text()='{name}']]"
        self.click((By.XPATH, f"{row}//input[@type='checkbox']"))

    def delete(self, name):
        self.select(name)
        self.click(self.DELETE)
        self.confirm("Delete")


class Notebook(Page):
    KERNEL_IDLE = (By.CSS_SELECTOR, "#kernel_indicator_icon.kernel_idle_icon")
    TITLE = (By.ID, "notebook_name")
    NEW_NAME = (By.CSS_SELECTOR, ".modal-body input[type='text']")
    SAVE = (By.CSS_SELECTOR, "#save-notbook button")
    RUN = (By.CSS_SELECTOR, "button[aria-label='Run']")
    CELL_TYPE = (By.ID, "cell_type")
    EDITOR = (By.CSS_SELECTOR, ".cell.selected .CodeMirror")
    OUTPUT = (By.CLASS_NAME, "output_subarea")
    HEADING = (By.CSS_SELECTOR, ".text_cell_render h1")
    EDIT_MENU = (By.LINK_TEXT, "Edit")
    DELETE_CELL = (By.ID, "delete_cell")

    def type(self, text):
        self.click(self.EDITOR)
        ActionChains(self.driver).send_keys(text).perform()

    def set_cell_type(self, name):
        Select(self.visible(self.CELL_TYPE)).select_by_visible_text(name)

    def rename(self, name):
        self.click(self.TITLE)
        field = self.visible(self.NEW_NAME)
        # The field gets the focus once the dialog has slid in.
        self.wait.until(lambda driver: driver.switch_to.active_element == field)
        field.send_keys(Keys.CONTROL, "a", Keys.NULL, name)
        self.confirm("Rename")

    def delete_cell(self):
        self.click(self.EDIT_MENU)
        self.click(self.DELETE_CELL)
