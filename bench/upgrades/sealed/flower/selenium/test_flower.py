import pytest
from pages import Dashboard, Tasks


@pytest.fixture(autouse=True)
def start_page(driver, base_url):
    driver.get(base_url)


def test_the_count_of_failures_leads_to_a_traceback(driver):
    dashboard = Dashboard(driver)
    dashboard.wait_for_text(dashboard.FAILED, "2")
    dashboard.click(dashboard.FAILED)
    tasks = Tasks(driver)
    tasks.wait_for_texts(tasks.IDS, ["charge-1", "charge-2"])
    task = tasks.open_task("charge-1")
    assert task.visible(task.STATE).text == "FAILURE"
    assert "the card of Harbour has expired" in task.visible(task.TRACEBACK).text


def test_a_search_finds_the_tasks_of_a_customer(driver):
    tasks = Tasks(driver)
    tasks.click(tasks.TASKS_LINK)
    tasks.search("Birch")
    tasks.wait_for_texts(tasks.IDS, ["invoice-4", "remind-4"])
    tasks.gone(tasks.link("invoice-1"))
    task = tasks.open_task("invoice-4")
    assert task.visible(task.field("Result")).text == "'Birch owes 160'"
    assert task.visible(task.field("Worker")).text == "billing@shop"


def test_a_worker_starts_and_stops_consuming_a_queue(driver):
    worker = Dashboard(driver).open_worker("mail@shop")
    assert worker.queues() == ["mail"]
    worker.add_consumer("newsletter")
    worker.wait_for_text(worker.ALERT, "add consumer newsletter")
    worker.reload_until(lambda: worker.queues() == ["mail", "newsletter"])
    worker.cancel_consumer("newsletter")
    worker.wait_for_text(worker.ALERT, "no longer consuming from newsletter")
    worker.reload_until(lambda: worker.queues() == ["mail"])


def test_a_pool_grows_and_shrinks(driver):
    worker = Dashboard(driver).open_worker("spare@shop")
    assert worker.prefetch_count() == 8
    worker.click(worker.GROW)
    worker.wait_for_text(worker.ALERT, "Growing")
    worker.reload_until(lambda: worker.prefetch_count() == 12)
    worker.click(worker.SHRINK)
    worker.wait_for_text(worker.ALERT, "Shrinking")
    worker.reload_until(lambda: worker.prefetch_count() == 8)


def test_a_running_task_is_terminated(driver):
    tasks = Tasks(driver)
    tasks.click(tasks.TASKS_LINK)
    tasks.search("shop.export")
    tasks.wait_for_texts(tasks.IDS, ["export-1"])
    task = tasks.open_task("export-1")
    assert task.visible(task.STATE).text == "STARTED"
    task.click(task.TERMINATE)
    task.wait_for_text(task.ALERT, "Revoked 'export-1'")
    task.reload_until(lambda: task.visible(task.STATE).text == "REVOKED")
    task.gone(task.TERMINATE)
