import json
from pathlib import Path
from urllib.request import Request, urlopen

import pytest
from pages import Editor
from selenium.webdriver.common.by import By

FLOWS = Path(__file__).parents[1] / "flows.json"


def deployed(base_url):
    with urlopen(f"{base_url}/flows") as response:
        return {node["id"]: node for node in json.load(response)}


@pytest.fixture
def editor(driver, base_url):
    headers = {"Content-Type": "application/json"}
    urlopen(Request(f"{base_url}/flows", FLOWS.read_bytes(), headers)).close()
    return Editor(driver, base_url)


def test_a_flow_is_renamed(editor, base_url):
    editor.edit(editor.visible(editor.flow_tab("Greenhouse")))
    editor.rename("Orchard")
    editor.done()
    editor.visible(editor.flow_tab("Orchard"))
    editor.deploy()
    assert deployed(base_url)["f1"]["label"] == "Orchard"


def test_a_node_is_edited(editor, base_url):
    editor.edit(editor.node("n2"))
    editor.rename("Archive")
    editor.click(editor.TO_CONSOLE)
    editor.done()
    label = editor.node("n2").find_element(By.CLASS_NAME, "red-ui-flow-node-label")
    assert label.text.startswith("Archive")
    editor.deploy()
    assert deployed(base_url)["n2"]["console"] is True


def test_an_injected_message_is_logged(editor):
    editor.click(editor.DEBUG_TAB)
    editor.node("n1").find_element(By.CLASS_NAME, "red-ui-flow-node-button-button").click()
    assert "21 degrees" in editor.visible(editor.DEBUG_PAYLOAD).text
    editor.click(editor.DEBUG_CLEAR)
    editor.gone(editor.DEBUG_PAYLOAD)


def test_nodes_are_imported(editor, base_url):
    note = {"id": "n3", "type": "comment", "name": "Water daily", "x": 200, "y": 200}
    editor.click(editor.MENU)
    editor.click(editor.IMPORT)
    editor.visible(editor.IMPORT_TEXT).send_keys(json.dumps([note]))
    editor.click(editor.IMPORT_TO_NEW_FLOW)
    editor.click(editor.IMPORT_OK)
    editor.node("n3").click()
    editor.deploy()
    assert deployed(base_url)["n3"]["z"] != "f1"


def test_the_palette_is_filtered(editor):
    editor.visible(editor.palette_node("inject"))
    editor.visible(editor.PALETTE_FILTER).send_keys("mqtt")
    editor.gone(editor.palette_node("inject"))
    assert editor.visible(editor.palette_node("mqtt in")).text == "mqtt in"
    editor.click((By.CSS_SELECTOR, "#red-ui-palette-search .red-ui-searchBox-clear"))
    editor.visible(editor.palette_node("inject"))
