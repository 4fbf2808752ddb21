"""Page objects for JupyterLab."""

from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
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

    def type(self, *keys):
        ActionChains(self.driver).send_keys(*keys).perform()


class Lab(Page):
    LAUNCHER = (By.CLASS_NAME, "jp-Launcher")
    SPLASH = (By.ID, "jupyterlab-splash")
    MENU_ITEM = "//div[contains(@class, 'lm-Menu-itemLabel')][.='{}']"

    def open(self, address):
        self.driver.get(address)
        starting = WebDriverWait(self.driver, 40, 0.1)
        starting.until(EC.visibility_of_element_located(self.LAUNCHER))
        starting.until(EC.invisibility_of_element_located(self.SPLASH))

    def launch(self, category, label):
        self.click((By.XPATH, f"//div[@data-category='{category}'][contains(., '{label}')]"))

    def menu(self, title, *items):
        self.click((By.XPATH, f"//div[@id='jp-MainMenu']//li[.='{title}']"))
        for item in items:
            self.choose(item)

    def choose(self, item):
        self.click((By.XPATH, self.MENU_ITEM.format(item)))

    def answer_dialog(self, label):
        dialog = self.visible((By.CLASS_NAME, "jp-Dialog-content"))
        dialog.find_element(By.XPATH, f".//button[.='{label}']").click()


class FileBrowser(Page):
    NEW_FOLDER = (By.CSS_SELECTOR, "#filebrowser button[title='New Folder']")
    NAME_EDITOR = (By.CSS_SELECTOR, "input.jp-DirListing-editor")
    FILTER = (By.CSS_SELECTOR, ".jp-FileBrowser-filterBox input")
    NAMES = (By.CLASS_NAME, "jp-DirListing-itemText")
    ITEM = "//li[contains(@class, 'jp-DirListing-item')]/span[.='{}']"

    def item(self, name):
        return self.visible((By.XPATH, self.ITEM.format(name)))

    def names(self):
        return [name.text for name in self.driver.find_elements(*self.NAMES)]

    def open(self, name):
        ActionChains(self.driver).double_click(self.item(name)).perform()

    def right_click(self, name):
        ActionChains(self.driver).context_click(self.item(name)).perform()

    def create_folder(self, name):
        self.click(self.NEW_FOLDER)
        self.visible(self.NAME_EDITOR)
        self.type(name, Keys.ENTER)


class Notebook(Page):
    STATUS_BAR = (By.ID, "jp-main-statusbar")
    EDITOR = (By.CSS_SELECTOR, ".jp-Notebook .jp-Cell.jp-mod-active .CodeMirror")
    RUN = (By.CSS_SELECTOR, ".jp-NotebookPanel-toolbar button[data-command='runmenu:run']")
    OUTPUT = (By.CSS_SELECTOR, ".jp-OutputArea-output pre")

    def wait_for_kernel(self):
        idle = EC.text_to_be_present_in_element(self.STATUS_BAR, "Idle")
        WebDriverWait(self.driver, 30, 0.1).until(idle)

    def run(self, code):
        self.click(self.EDITOR)
        self.type(code)
        self.click(self.RUN)


class TextEditor(Page):
    TEXT = (By.CSS_SELECTOR, ".jp-FileEditor .CodeMirror-code")
    UNSAVED_TAB = (By.CSS_SELECTOR, "#jp-main-dock-panel .lm-TabBar-tab.jp-mod-dirty")

    def append(self, text):
        self.click(self.TEXT)
        self.type(Keys.PAGE_DOWN, Keys.END, text)
