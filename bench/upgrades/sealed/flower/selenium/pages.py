from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.support import expected_conditions as ec
from selenium.webdriver.support.ui import WebDriverWait


class Page:
    ALERT = (By.ID, "alert-message")
    TASKS_LINK = (By.CSS_SELECTOR, ".navbar .nav a[href='/tasks']")

    def __init__(self, driver):
        self.driver = driver
        self.wait = WebDriverWait(driver, 8, 0.2, [StaleElementReferenceException])

    def visible(self, locator):
        return self.wait.until(ec.visibility_of_element_located(locator))

    def gone(self, locator):
        self.wait.until(ec.invisibility_of_element_located(locator))

    def click(self, locator):
        def clicked(driver):
            element = ec.element_to_be_clickable(locator)(driver)
            if element:
                element.click()
            return element

        self.wait.until(clicked)

    def wait_for_text(self, locator, text):
        self.wait.until(ec.text_to_be_present_in_element(locator, text))

    def wait_for_texts(self, locator, texts):
        self.wait.until(
            lambda page: sorted(each.text for each in page.find_elements(*locator)) == texts
        )

    def reload_until(self, condition):
        """Flower asks its workers in the background, so a page can be one load behind."""

        def reloaded(driver):
            driver.refresh()
            return condition()

        WebDriverWait(self.driver, 15, 0.5).until(reloaded)


class Dashboard(Page):
    FAILED = (By.ID, "btn-failed")

    def open_worker(self, name):
        self.click((By.LINK_TEXT, name))
        worker = Worker(self.driver)
        worker.wait_for_text(worker.NAME, name)
        return worker


class Tasks(Page):
    SEARCH = (By.CSS_SELECTOR, "#tasks-table_filter input")
    IDS = (By.CSS_SELECTOR, "#tasks-table tbody td:nth-child(2)")

    def link(self, task_id):
        return (By.LINK_TEXT, task_id)

    def search(self, text):
        self.visible(self.SEARCH).send_keys(text)

    def open_task(self, task_id):
        self.click(self.link(task_id))
        task = Task(self.driver)
        task.wait_for_text(task.HEADING, task_id)
        return task


class Task(Page):
    HEADING = (By.CSS_SELECTOR, ".page-header h2")
    STATE = (By.CSS_SELECTOR, "#task-page span.label")
    TRACEBACK = (By.TAG_NAME, "pre")
    TERMINATE = (By.XPATH, "//button[text()='Terminate']")

    def field(self, name):
        return (By.XPATH, f"//td[text()='{name}']/following-sibling::td")


class Worker(Page):
    NAME = (By.ID, "workername")
    GROW = (By.XPATH, "//button[text()='Grow']")
    SHRINK = (By.CSS_SELECTOR, "button[onclick*='on_pool_shrink']")
    PREFETCH = (By.XPATH, "//td[text()='Prefetch Count']/following-sibling::td")
    QUEUES_TAB = (By.LINK_TEXT, "Queues")
    NEW_QUEUE = (By.ID, "add-consumer-name")
    ADD_CONSUMER = (By.CSS_SELECTOR, "#tab-queues .input-append button")
    QUEUES = (By.CSS_SELECTOR, "#tab-queues tbody td:first-child")

    def prefetch_count(self):
        return int(self.visible(self.PREFETCH).text)

    def queues(self):
        self.click(self.QUEUES_TAB)
        self.visible(self.QUEUES)
        return sorted(each.text for each in self.driver.find_elements(*self.QUEUES))

    def add_consumer(self, queue):
        self.visible(self.NEW_QUEUE).send_keys(queue)
        self.click(self.ADD_CONSUMER)

    def cancel_consumer(self, queue):
        self.click((By.XPATH, f"//tr[td[1]='{queue}']//button[text()='Cancel Consumer']"))
