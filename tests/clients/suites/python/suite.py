import os

from selenium.webdriver.common.by import By
from support.browser import open_browser


class AddressPage:
    CITY = (By.NAME, "city")
    HELP = (By.LINK_TEXT, "Ask for help")


with open_browser() as driver:
    driver.get(os.environ["SITE"])
    driver.find_element(*AddressPage.CITY).send_keys("Oslo")
    driver.find_element(By.ID, "1st:zip").send_keys("1")
    driver.find_element(by=By.CLASS_NAME, value="primary").click()
    driver.find_element(By.XPATH, '//button[@id="go"]').click()
    driver.find_element(*AddressPage.HELP).click()
