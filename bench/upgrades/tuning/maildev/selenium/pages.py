"""Page objects for MailDev."""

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

    def wait_for_text(self, locator, text):
        self.wait.until(EC.text_to_be_present_in_element(locator, text))


class Inbox(Page):
    SEARCH = (By.CSS_SELECTOR, "input.search-input")
    REFRESH = (By.CSS_SELECTOR, "a[title='Refresh emails']")
    MARK_ALL_READ = (By.CSS_SELECTOR, "a[title='Mark all emails as read']")
    UNREAD = (By.CSS_SELECTOR, ".email-list li.unread")
    ITEM = "//ul[@class='email-list']/li[contains(., '{}')]"

    def item(self, subject):
        return self.visible((By.XPATH, self.ITEM.format(subject)))

    def wait_until_gone(self, subject):
        self.wait.until(EC.invisibility_of_element_located((By.XPATH, self.ITEM.format(subject))))

    def open(self, subject):
        self.item(subject).find_element(By.TAG_NAME, "a").click()
        message = Message(self.driver)
        message.wait_for_text(message.SUBJECT, subject)
        return message

    def search(self, text):
        self.visible(self.SEARCH).send_keys(text)

    def unread(self):
        return [item.text for item in self.driver.find_elements(*self.UNREAD)]


class Message(Page):
    SUBJECT = (By.CSS_SELECTOR, ".email-meta .subject")
    SENDER = (By.CSS_SELECTOR, ".email-meta .from .address")
    RECIPIENT = (By.CSS_SELECTOR, ".email-meta .to .address")
    PREVIEW = (By.CSS_SELECTOR, "iframe.panel-html")
    PLAIN_TEXT = (By.CLASS_NAME, "plain-text")
    DISPLAY_MENU = (By.CSS_SELECTOR, ".email-toolbar > li:first-child .dropdown-trigger")
    DELETE = (By.LINK_TEXT, "Delete")

    def show(self, view):
        self.click(self.DISPLAY_MENU)
        self.click((By.XPATH, f"//ul[@class='dropdown-menu']//a[normalize-space()='{view}']"))

    def heading(self):
        self.wait.until(EC.frame_to_be_available_and_switch_to_it(self.PREVIEW))
        try:
            return self.visible((By.TAG_NAME, "h1")).text
        finally:
            self.driver.switch_to.default_content()

    def header(self, name):
        return self.visible((By.XPATH, f"//td[strong='{name}']/following-sibling::td")).text

    def attachment_address(self, name):
        return self.visible((By.LINK_TEXT, name)).get_attribute("href")
