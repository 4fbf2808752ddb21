import smtplib
from email.message import EmailMessage
from urllib.parse import urlsplit
from urllib.request import urlopen

import pytest
from pages import Inbox


@pytest.fixture
def send(base_url):
    def send(subject, to="ann@example.test", attachment=None):
        message = EmailMessage()
        message["From"], message["To"], message["Subject"] = "shop@example.test", to, subject
        message["X-Campaign"] = "spring-sale"
        message.set_content(f"{subject}, in plain words.")
        message.add_alternative(f"<html><body><h1>{subject}!</h1></body></html>", subtype="html")
        if attachment:
            message.add_attachment(attachment, "text", "csv", filename="items.csv")
        with smtplib.SMTP("127.0.0.2", urlsplit(base_url).port, "localhost") as server:
            server.send_message(message)

    return send


@pytest.fixture
def open_inbox(driver, base_url):
    def open_inbox():
        driver.get(base_url)
        return Inbox(driver)

    return open_inbox


def test_read_a_message(send, open_inbox):
    send("Welcome aboard", to="bob@example.test")
    message = open_inbox().open("Welcome aboard")
    assert "shop@example.test" in message.visible(message.SENDER).text
    assert "bob@example.test" in message.visible(message.RECIPIENT).text
    assert message.heading() == "Welcome aboard!"


def test_plain_text_and_headers(send, open_inbox):
    send("Spring offers")
    message = open_inbox().open("Spring offers")
    message.show("Text")
    assert message.visible(message.PLAIN_TEXT).text == "Spring offers, in plain words."
    message.show("Headers")
    assert message.header("x-campaign") == "spring-sale"


def test_download_an_attachment(send, open_inbox):
    send("Your invoice", attachment=b"lamp,2\n")
    message = open_inbox().open("Your invoice")
    message.show("Attachments")
    with urlopen(message.attachment_address("items.csv")) as response:
        assert response.read() == b"lamp,2\n"


def test_search_and_delete(send, open_inbox):
    send("Parcel delayed")
    send("Password changed")
    inbox = open_inbox()
    inbox.item("Password changed")
    inbox.search("Parcel")
    inbox.wait_until_gone("Password changed")
    message = inbox.open("Parcel delayed")
    message.click(message.DELETE)
    inbox.wait_until_gone("Parcel delayed")
    inbox = open_inbox()
    inbox.item("Password changed")
    inbox.wait_until_gone("Parcel delayed")


def test_mark_everything_as_read(send, open_inbox):
    send("Weekly digest")
    send("Monthly digest")
    inbox = open_inbox()
    inbox.item("Weekly digest")
    assert any("Weekly digest" in text for text in inbox.unread())
    inbox.click(inbox.MARK_ALL_READ)
    inbox.wait.until(lambda _: not inbox.unread())
    inbox.click(inbox.REFRESH)
    inbox.item("Monthly digest")
    assert inbox.unread() == []
