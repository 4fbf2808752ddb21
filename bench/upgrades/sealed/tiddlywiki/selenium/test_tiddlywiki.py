import json
from urllib.request import urlopen

from pages import Editor, Tiddler, Wiki
from selenium.webdriver import Keys
from selenium.webdriver.common.by import By


def stored(base_url):
    with urlopen(f"{base_url}/recipes/default/tiddlers.json") as response:
        return {each["title"]: each for each in json.load(response)}


def test_write_a_tagged_tiddler(driver, base_url):
    wiki = Wiki(driver).open(base_url)
    wiki.click(wiki.NEW)
    editor = Editor(driver)
    editor.set_title("Oslo")
    editor.write("Go by train")
    editor.add_tag("Trip")
    editor.save()
    tiddler = Tiddler(driver, "Oslo")
    assert tiddler.body().text == "Go by train"
    assert tiddler.tags() == ["Trip"]
    wiki.wait.until(lambda _: "Oslo" in stored(base_url))


def test_add_a_field(driver, base_url):
    wiki = Wiki(driver).open(base_url, "Packing")
    Tiddler(driver, "Packing").press("edit")
    editor = Editor(driver)
    editor.add_field("bags", "2")
    editor.save()
    wiki.wait.until(lambda _: stored(base_url)["Packing"].get("bags") == "2")


def test_search_then_close_all(driver, base_url):
    wiki = Wiki(driver).open(base_url)
    results = wiki.search("cumin")
    wiki.wait_gone((By.CSS_SELECTOR, ".tc-search-results a[href='#Pancakes']"))
    results.find_element(By.LINK_TEXT, "Lentil Soup").click()
    soup = Tiddler(driver, "Lentil Soup")
    assert soup.body().text == "Simmer lentils with cumin."
    soup.body().click()
    wiki.sidebar_tab("Open")
    assert sorted(wiki.texts(wiki.OPEN_ITEMS)) == ["Home", "Lentil Soup"]
    wiki.click(wiki.CLOSE_ALL)
    wiki.wait_gone(soup.frame)


def test_clone_then_delete(driver, base_url):
    wiki = Wiki(driver).open(base_url, "Packing")
    Tiddler(driver, "Packing").choose("clone")
    editor = Editor(driver)
    editor.set_title("Spare")
    editor.save()
    copy = Tiddler(driver, "Spare")
    assert copy.body().text == "Passport and tickets."
    wiki.wait.until(lambda _: "Spare" in stored(base_url))
    copy.choose("delete")
    driver.switch_to.alert.accept()
    wiki.wait_gone(copy.frame)
    wiki.wait.until(lambda _: "Spare" not in stored(base_url))


def test_change_the_subtitle(driver, base_url):
    wiki = Wiki(driver).open(base_url)
    wiki.click(wiki.CONTROL_PANEL)
    wiki.setting("Subtitle").send_keys(Keys.CONTROL, "a", Keys.NULL, "Ours")
    wiki.wait_text(wiki.SUBTITLE, "Ours")
    panel = Tiddler(driver, "$:/ControlPanel")
    panel.press("close")
    wiki.wait_gone(panel.frame)
    assert "Ours" in driver.title
