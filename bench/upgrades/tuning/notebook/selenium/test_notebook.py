import json
from urllib.request import Request, urlopen
from uuid import uuid4

import pytest
from pages import FileList, Notebook


class Folder:
    """A test's own folder on the server."""

    def __init__(self, base_url):
        self.base_url = base_url
        self.name = f"work-{uuid4().hex[:8]}"
        self.api("PUT", f"contents/{self.name}", {"type": "directory"})

    def api(self, method, path, body=None):
        data = body and json.dumps(body).encode()
        with urlopen(Request(f"{self.base_url}/api/{path}", data, method=method)) as response:
            return json.loads(response.read() or "null")

    def add_file(self, name):
        body = {"type": "file", "format": "text", "content": "Call the supplier.\n"}
        self.api("PUT", f"contents/{self.name}/{name}", body)

    def add_notebook(self, name, sources):
        empty = {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": None}
        content = {
            "nbformat": 4,
            "nbformat_minor": 4,
            "metadata": {"kernelspec": {"name": "python3", "display_name": "Python 3"}},
            "cells": [{**empty, "source": source} for source in sources],
        }
        self.api("PUT", f"contents/{self.name}/{name}", {"type": "notebook", "content": content})

    def names(self):
        return sorted(each["name"] for each in self.api("GET", f"contents/{self.name}")["content"])

    def sources(self, name):
        cells = self.api("GET", f"contents/{self.name}/{name}")["content"]["cells"]
        return [cell["source"] for cell in cells]


@pytest.fixture
def folder(base_url):
    folder = Folder(base_url)
    yield folder
    for session in folder.api("GET", "sessions"):
        folder.api("DELETE", f"sessions/{session['id']}")


@pytest.fixture
def open_notebook(driver, base_url, folder):
    def open_with(*sources):
        folder.add_notebook("sales.ipynb", sources)
        driver.get(f"{base_url}/notebooks/{folder.name}/sales.ipynb")
        notebook = Notebook(driver)
        notebook.visible(notebook.KERNEL_IDLE)
        return notebook

    return open_with


def test_a_cell_runs_and_shows_its_result(open_notebook):
    notebook = open_notebook("")
    notebook.type("6 * 7")
    notebook.click(notebook.RUN)
    notebook.wait_for_text(notebook.OUTPUT, "42")


def test_a_markdown_cell_is_rendered(open_notebook):
    notebook = open_notebook("# Quarterly report")
    notebook.set_cell_type("Markdown")
    notebook.click(notebook.RUN)
    notebook.wait_for_text(notebook.HEADING, "Quarterly report")
    notebook.gone(notebook.OUTPUT)


def test_a_notebook_is_renamed_from_its_title(open_notebook, folder):
    notebook = open_notebook("total = 1")
    notebook.rename("forecast")
    notebook.wait_for_text(notebook.TITLE, "forecast")
    assert folder.names() == ["forecast.ipynb"]


def test_a_deleted_cell_is_not_saved(open_notebook, folder):
    notebook = open_notebook("draft = 1", "final = 2")
    notebook.delete_cell()
    notebook.click(notebook.SAVE)
    notebook.wait.until(lambda _: folder.sources("sales.ipynb") == ["final = 2"])


def test_a_file_is_deleted(driver, base_url, folder):
    folder.add_file("keep.txt")
    driver.get(f"{base_url}/tree/{folder.name}")
    files = FileList(driver)
    files.visible(files.item("keep.txt"))
    folder.add_file("scratch.txt")
    files.click(files.REFRESH)
    files.delete("scratch.txt")
    files.gone(files.item("scratch.txt"))
    files.wait.until(lambda _: folder.names() == ["keep.txt"])
