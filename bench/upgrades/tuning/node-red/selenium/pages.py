from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support import expected_conditions as ec
from selenium.webdriver.support.ui import WebDriverWait


class Editor:
    LOADING = (By.ID, "red-ui-loading-progress")
    DEPLOY = (By.ID, "red-ui-header-button-deploy")
    DEPLOYED = (By.XPATH, "//div[@id='red-ui-notifications']//p[text()='Successfully deployed']")
    MENU = (By.ID, "red-ui-header-button-sidemenu")
    IMPORT = (By.PARTIAL_LINK_TEXT, "Import")
    IMPORT_TEXT = (By.ID, "red-ui-clipboard-dialog-import-text")
    IMPORT_TO_NEW_FLOW = (By.ID, "red-ui-clipboard-dialog-import-opt-new")
    IMPORT_OK = (By.ID, "red-ui-clipboard-dialog-ok")
    PALETTE_FILTER = (By.CSS_SELECTOR, "#red-ui-palette-search input")
    NAME = (By.ID, "node-input-name")
    DONE = (By.XPATH, "//div[@class='red-ui-tray-toolbar']/button[text()='Done']")
    TO_CONSOLE = (By.ID, "node-input-console")
    SHADE = (By.ID, "red-ui-editor-shade")
    DEBUG_TAB = (By.ID, "red-ui-tab-debug-link-button")
    DEBUG_PAYLOAD = (By.CLASS_NAME, "red-ui-debug-msg-payload")
    DEBUG_CLEAR = (By.ID, "red-ui-sidebar-debug-clear")

    def __init__(self, driver, base_url):
        self.driver = driver
        self.wait = WebDriverWait(driver, 8, 0.2)
        driver.get(base_url)
        WebDriverWait(driver, 40).until(ec.presence_of_element_located((By.ID, "n1")))
        self.gone(self.LOADING)

    def visible(self, locator):
        return self.wait.until(ec.visibility_of_element_located(locator))

    def gone(self, locator):
        self.wait.until(ec.invisibility_of_element_located(locator))

    def click(self, locator):
        self.wait.until(ec.element_to_be_clickable(locator)).click()

    def flow_tab(self, name):
        return (By.XPATH, f"//ul[@id='red-ui-workspace-tabs']//a[normalize-space()='{name}']")

    def palette_node(self, kind):
        return (By.CSS_SELECTOR, f".red-ui-palette-node[data-palette-type='{kind}']")

    def node(self, node_id):
        return self.visible((By.ID, node_id))

    def edit(self, element):
        ActionChains(self.driver).double_click(element).perform()
        # The tray slides in, and then takes the focus.
        tray = self.visible((By.CLASS_NAME, "red-ui-tray"))
        self.wait.until(lambda _: tray.value_of_css_property("right") == "0px")
        has_focus = "return arguments[0].contains(document.activeElement)"
        self.wait.until(lambda _: self.driver.execute_script(has_focus, tray))

    def rename(self, name):
        self.visible(self.NAME).send_keys(Keys.CONTROL, "a", Keys.NULL, name)

    def done(self):
        self.click(self.DONE)
        self.gone(self.SHADE)

    def deploy(self):
        self.click(self.DEPLOY)
        self.visible(self.DEPLOYED)
