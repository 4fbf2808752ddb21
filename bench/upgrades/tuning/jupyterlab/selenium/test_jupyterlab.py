import json
from urllib.request import urlopen

import pytest
from pages import FileBrowser, Lab, Notebook, TextEditor
from selenium.webdriver.common.by import By


@pytest.fixture
def lab(driver, base_url, request):
    page = Lab(driver)
    page.open(f"{base_url}/lab/workspaces/{request.node.name}")
    return page


@pytest.fixture
def files(lab, driver):
    return FileBrowser(driver)


@pytest.fixture
def stored(base_url):
    def stored(path=""):
        with urlopen(f"{base_url}/api/contents/{path}") as response:
            return json.load(response)["content"]

    return stored


def test_run_a_cell(lab, driver):
    lab.launch("Notebook", "Python 3")
    notebook = Notebook(driver)
    notebook.wait_for_kernel()
    notebook.run("6 * 7")
    assert notebook.visible(notebook.OUTPUT).text == "42"
    lab.menu("Edit", "Clear All Outputs")
    lab.wait.until(lambda _: not driver.find_elements(*notebook.OUTPUT))


def test_create_and_delete_a_folder(lab, files, stored):
    files.create_folder("drafts")
    files.item("drafts")
    assert "drafts" in [entry["name"] for entry in stored()]
    files.right_click("drafts")
    lab.choose("Delete")
    lab.answer_dialog("Delete")
    lab.wait.until(lambda _: "drafts" not in files.names())
    assert "drafts" not in [entry["name"] for entry in stored()]


def test_edit_and_save_a_text_file(lab, files, driver, stored):
    files.open("todo.txt")
    editor = TextEditor(driver)
    editor.append("Book the venue.")
    editor.visible(editor.UNSAVED_TAB)
    lab.menu("File", "Save Text")
    lab.wait.until(lambda _: not driver.find_elements(*editor.UNSAVED_TAB))
    assert stored("todo.txt") == "Call the supplier.\nBook the venue."


def test_filter_files_and_preview_markdown(lab, files):
    files.open("reports")
    files.item("cities.csv")
    files.click(files.FILTER)
    files.type("summ")
    lab.wait.until(lambda _: files.names() == ["summary.md"])
    files.right_click("summary.md")
    lab.choose("Open With")
    lab.choose("Markdown Preview")
    assert lab.visible((By.CSS_SELECTOR, ".jp-MarkdownViewer strong")).text == "every"


def test_duplicate_and_rename_a_file(lab, files, stored):
    files.right_click("todo.txt")
    lab.choose("Duplicate")
    files.right_click("todo-Copy1.txt")
    lab.choose("Rename")
    files.visible(files.NAME_EDITOR)
    files.type("done\n")
    files.item("done.txt")
    assert stored("done.txt").startswith("Call the supplier.")
