from base64 import b64encode
from urllib.request import Request, urlopen

import pytest
from pages import CreateForm, EditForm, Login

CALENDAR = """<mkcalendar xmlns="urn:ietf:params:xml:ns:caldav" xmlns:D="DAV:">
<D:set><D:prop><D:displayname>{}</D:displayname></D:prop></D:set></mkcalendar>"""


class Account:
    def __init__(self, base_url, name):
        self.name = name
        self.url = f"{base_url}/{name}/"

    def dav(self, method, path="", body=""):
        login = b64encode(f"{self.name}:secret".encode()).decode()
        headers = {"Authorization": f"Basic {login}", "Depth": "1", "Content-Type": "text/xml"}
        with urlopen(Request(self.url + path, body.encode(), headers, method=method)) as response:
            return response.read().decode()

    def add_calendar(self, title):
        self.dav("MKCALENDAR", f"{title.lower()}/", CALENDAR.format(title))

    def listing(self):
        return self.dav("PROPFIND")


@pytest.fixture
def login(driver, base_url):
    driver.get(f"{base_url}/.web/")
    return Login(driver)


def test_a_wrong_password_is_refused(login):
    collections = login.log_in("anders", "guess")
    login.wait_for_text(login.ERROR, "401")
    login.gone(collections.LIST)
    login.log_in("anders", "secret")
    collections.visible(collections.NEW)


def test_logging_out_hides_the_calendars(login, base_url):
    Account(base_url, "astrid").add_calendar("Birthdays")
    collections = login.log_in("astrid", "secret")
    collections.visible(collections.card("Birthdays"))
    collections.click(collections.LOGOUT)
    login.visible(login.USERNAME)
    collections.gone(collections.card("Birthdays"))


def test_a_calendar_is_created(driver, login, base_url):
    collections = login.log_in("ingrid", "secret")
    collections.click(collections.NEW)
    CreateForm(driver).create("Choir", "Rehearsals and concerts", "CALENDAR")
    collections.wait_for_text(collections.card("Choir"), "Rehearsals and concerts")
    assert "Choir" in Account(base_url, "ingrid").listing()


def test_a_calendar_is_renamed(driver, login, base_url):
    account = Account(base_url, "kofi")
    account.add_calendar("Work")
    collections = login.log_in("kofi", "secret")
    collections.click(collections.action("Work", "Edit"))
    form = EditForm(driver)
    form.type(form.TITLE, "Shifts")
    form.click(form.SAVE)
    collections.visible(collections.card("Shifts"))
    collections.gone(collections.card("Work"))
    assert "Shifts" in account.listing()


def test_a_calendar_is_deleted(login, base_url):
    account = Account(base_url, "lena")
    account.add_calendar("Holidays")
    account.add_calendar("Drafts")
    collections = login.log_in("lena", "secret")
    collections.delete("Drafts")
    collections.visible(collections.card("Holidays"))
    collections.gone(collections.card("Drafts"))
    assert "Drafts" not in account.listing()
