import json
from urllib.request import Request, urlopen

from pages import Study, StudyList


def api(url, body=None):
    data = json.dumps(body).encode() if body else None
    with urlopen(Request(url, data, {"Content-Type": "application/json"})) as response:
        return json.load(response)


def studies(base_url):
    return {each["study_name"]: each for each in api(f"{base_url}/api/studies")["study_summaries"]}


def add_study(base_url, name):
    api(f"{base_url}/api/studies", {"study_name": name, "directions": ["minimize"]})


def test_create_a_study(driver, base_url):
    page = StudyList(driver).open(base_url)
    page.create("dropout")
    page.visible(page.link("dropout"))
    assert studies(base_url)["dropout"]["directions"] == ["minimize"]


def test_delete_a_study(driver, base_url):
    add_study(base_url, "obsolete")
    page = StudyList(driver).open(base_url)
    page.delete("obsolete", "Yes")
    page.wait_gone(page.link("obsolete"))
    assert "obsolete" not in studies(base_url)
    assert "quadratic" in studies(base_url)


def test_search_narrows_the_list(driver, base_url):
    page = StudyList(driver).open(base_url)
    page.search("resnet")
    page.wait_gone(page.link("quadratic"))
    page.visible(page.link("resnet-latency"))
    assert len(page.texts(page.LINKS)) == 2


def test_reload_keeps_dark_mode(driver, base_url):
    page = StudyList(driver).open(base_url)
    light = page.background()
    page.click(page.DARK)
    page.visible(page.LIGHT)
    add_study(base_url, "latecomer")
    page.click(page.RELOAD)
    page.visible(page.link("latecomer"))
    assert page.background() != light


def test_save_a_note(driver, base_url):
    page = StudyList(driver).open(base_url)
    page.click(page.link("resnet-latency"))
    study = Study(driver)
    study.wait_text(study.TITLE, "resnet-latency")
    study.visible(study.HISTORY)
    study.write_note("Slow")
    study.wait.until(lambda _: api(f"{base_url}/api/studies/3")["note"]["body"] == "Slow")
