import os

from selenium import webdriver
from support.browser import chrome_options


def click(name):
    with webdriver.Remote(os.environ["GRID"], options=chrome_options()) as driver:
        driver.get(os.environ["SITE"])
        driver.find_element("id", name).click()
