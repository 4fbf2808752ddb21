"""Page objects for the expense tracker."""

from selenium.common.exceptions import StaleElementReferenceException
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

    def open(self, address):
        self.driver.get(address)
        # The first run of the script imports pandas, which takes longer than any later step.
        loaded = EC.presence_of_element_located((By.CSS_SELECTOR, "[data-testid='stTable']"))
        WebDriverWait(self.driver, 40, 0.1).until(loaded)

    def go_to(self, name):
        navigation = self.visible((By.CSS_SELECTOR, "[data-testid='stSidebarNav']"))
        navigation.find_element(By.LINK_TEXT, name).click()
        self.wait_for_text((By.CSS_SELECTOR, "section.main h1"), name)

    def wait_for_text(self, locator, text):
        self.wait.until(EC.text_to_be_present_in_element(locator, text))

    def wait_for_metric(self, label, value):
        metric = f"//div[@data-testid='metric-container'][label[.='{label}']]"
        locator = (By.XPATH, f"{metric}/div[@data-testid='stMetricValue']")
        self.wait.until(lambda driver: driver.find_element(*locator).text == value)

    def wait_for_alert(self, text):
        self.wait_for_text((By.CLASS_NAME, "stAlert"), text)

    def tick(self, label):
        self.click((By.XPATH, f"//label[@data-baseweb='checkbox'][.='{label}']"))


class Expenses(Page):
    SEARCH = (By.CSS_SELECTOR, "[data-testid='stSidebar'] .stTextInput input")
    DESCRIPTIONS = (By.CSS_SELECTOR, "[data-testid='stTable'] tbody td:first-of-type")
    BULK_ACTIONS = (By.CLASS_NAME, "streamlit-expanderHeader")
    REMOVE_UNAPPROVED = (By.XPATH, "//button[.='Remove unapproved']")

    def open_tab(self, name):
        self.click((By.XPATH, f"//button[@role='tab'][.='{name}']"))

    def search(self, text):
        self.visible(self.SEARCH).send_keys(text, Keys.ENTER)

    def descriptions(self):
        return [cell.text for cell in self.driver.find_elements(*self.DESCRIPTIONS)]

    def wait_for_descriptions(self, *expected):
        self.wait.until(lambda _: self.descriptions() == list(expected))


class ExpenseForm(Page):
    DESCRIPTION = (By.CSS_SELECTOR, "input[aria-label='Description']")
    CATEGORY = (By.CSS_SELECTOR, ".stSelectbox [data-baseweb='select']")
    MORE = (By.CSS_SELECTOR, ".stNumberInput button.step-up")
    SUBMIT = (By.CSS_SELECTOR, "[data-testid='stFormSubmitButton'] button")

    def choose_category(self, name):
        self.click(self.CATEGORY)
        self.click((By.XPATH, f"//li[@role='option'][.='{name}']"))


class Mileage(Page):
    MILES = (By.CSS_SELECTOR, ".stSlider [role='slider']")

    def choose_vehicle(self, name):
        group = self.visible((By.CSS_SELECTOR, ".stRadio [role='radiogroup']"))
        group.find_element(By.XPATH, f".//label[.='{name}']").click()


class Import(Page):
    FILE = (By.CSS_SELECTOR, "[data-testid='stFileUploadDropzone'] input")
    FILE_NAME = (By.CLASS_NAME, "uploadedFileName")
    REMOVE = (By.CSS_SELECTOR, "[data-testid='fileDeleteBtn'] button")

    def upload(self, path):
        self.wait.until(EC.presence_of_element_located(self.FILE)).send_keys(str(path))
