"""Taking and rejecting what a real run left in doubt."""

import os
import pty
import shlex
import shutil
import subprocess
import sys

import pytest
from support.clients import PLAYWRIGHT, ROOT, VARIABLES
from support.running import listed, python_suite, query, run_suite
from support.site import Site

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("review")]

TOKEN = "k7Yq2LmP9sXw4TzB8nRc"
ORDER = """<h1>Order 1042</h1><label>Password <input type=password id=word></label>
<p><button id={} onclick="done.textContent='sent'">{}</button><button id=print>Print</button>
<p><a id={} href=#help>Help</a><p><button id={}>Remove Tr0ub4dor</button><p id=done>
<p><label for=f7>Voucher code</label><input id=f7>"""
BEFORE = ORDER.format("pay", "Pay now", "help", "remove")
AFTER = ORDER.format("order", "Ask for a quote", "support", "drop")
SUITE = """\
import os, pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from support.browser import chrome_options

@pytest.fixture(scope="module")
def browser():
    with webdriver.Chrome(chrome_options()) as started:
        yield started

@pytest.fixture
def driver(browser):
    browser.get(os.environ["URL"])
    return browser

def test_pay(driver):
    driver.find_element(By.CSS_SELECTOR, "#pay").click()
    assert driver.find_element(By.CSS_SELECTOR, "#done").text == "sent"

def test_help(driver):
    driver.find_element(By.CSS_SELECTOR, "#help")

def test_remove(driver):
    driver.find_element(By.CSS_SELECTOR, "#word").send_keys("Tr0ub4dor")
    driver.find_element(By.CSS_SELECTOR, "#remove")

@pytest.mark.skipif("NEW" not in os.environ, reason="written after the recording")
def test_voucher(driver):
    driver.find_element(By.CSS_SELECTOR, "#voucher-code").send_keys("FREE")
"""


class Project:
    def __init__(self, build, folder, site):
        self.build, self.folder, self.site = build, folder, site
        self.file = folder / "limpet-decisions.txt"

    def run(self, html, *choice, path=f"/orders/{TOKEN}"):
        self.site.pages[path] = html
        env = {"URL": self.site.url + path} | ({} if html == BEFORE else {"NEW": "1"})
        command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", *choice]
        return run_suite(self.build, self.folder, command, env=env)


@pytest.fixture(scope="module")
def broken(build, tmp_path_factory):
    folder = tmp_path_factory.mktemp("review")
    (folder / "test_order.py").write_text(SUITE)
    with Site() as site:
        project = Project(build, folder, site)
        assert project.run(BEFORE).returncode == 0
        result = project.run(AFTER)
    result.folder = folder
    assert "2 failed, 2 passed" in result.stdout, result.stdout + result.stderr
    return result


@pytest.fixture
def project(broken, build, tmp_path, site):
    """A copy of the broken run, with its heals unconfirmed."""
    shutil.copytree(broken.folder, tmp_path, dirs_exist_ok=True)
    query(tmp_path, "UPDATE findings SET finding = json_set(finding, '$.outcome', 0)")
    return Project(build, tmp_path, site)


def decisions(project):
    return [line for line in project.file.read_text().splitlines() if line[:1] not in "#"]


def test_a_refusal_offers_candidates_with_their_commands(broken, project, limpet):
    refusal = listed(broken, "refused")["#pay"]
    command = "limpet review --take '#pay' --as '#order'"
    assert refusal["candidates"][0]["element"] == '<button> "Ask for a quote"'
    assert refusal["take"] == refusal["candidates"][0]["take"] == command
    assert command in broken.stderr
    assert command in limpet("report", "--format=markdown").stdout
    assert command.replace("'", "&apos;") in limpet("report", "--output=-").stdout


def test_a_locator_that_was_never_recorded_gets_candidates_from_its_words(broken):
    refusal = listed(broken, "refused")["#voucher-code"]
    assert "the last commit on which it passed" in refusal["reason"]
    assert [candidate["element"] for candidate in refusal["candidates"]] == ["<input>"]


def test_fix_can_keep_to_confirmed_heals(project, limpet):
    assert "#support" in limpet("fix").stdout
    held_back = limpet("fix", "--confirmed")
    assert held_back.stdout == "" and "left #help: the heal is not confirmed" in held_back.stderr
    limpet("review", "--take", "#help")
    patch = limpet("fix", "--confirmed").stdout
    assert "#support" in patch and "#drop" not in patch


def test_without_a_terminal_it_lists_and_changes_nothing(project, limpet):
    store = (project.folder / ".limpet/recordings.db").read_bytes()
    result = limpet("review", input="y\ny\ny\n")
    assert result.returncode == 0
    assert 'was      <button id="pay"' in result.stdout
    assert "limpet review --reject '#help' --as '#support'" in result.stdout
    assert not project.file.exists()
    assert (project.folder / ".limpet/recordings.db").read_bytes() == store


def test_a_taken_refusal_is_fixed_at_once(broken, project, limpet):
    assert "#order" not in limpet("fix").stdout
    limpet(*shlex.split(listed(broken, "refused")["#pay"]["take"])[1:])
    assert '+    driver.find_element(By.CSS_SELECTOR, "#order").click()' in limpet("fix").stdout
    assert "**taken** ` #pay `" in limpet("report", "--format=markdown").stdout
    assert "#pay" not in limpet("review").stdout


@pytest.mark.parametrize("store", ["the same", "a fresh one"])
def test_what_was_taken_heals_on_that_screen(project, limpet, store):
    assert limpet("review", "--take=#pay", "--as=#order").returncode == 0
    assert limpet("review", "--take=voucher-code").returncode == 0
    limpet("review", "--take=#help")
    if store == "a fresh one":
        shutil.rmtree(project.folder / ".limpet")
    result = project.run(AFTER.replace("1042", "77"), "-k", "not remove", path="/orders/77")
    assert result.returncode == 0, result.stdout + result.stderr
    outcomes = {old: heal["outcome"] for old, heal in listed(result, "healed").items()}
    assert outcomes == dict.fromkeys(["#pay", "#voucher-code", "#help"], "confirmed")
    elsewhere = project.run(AFTER.replace("Order 1042", "Refund"), "-k", "pay", path="/refund")
    assert "1 failed" in elsewhere.stdout


def test_a_rejected_heal_is_never_made_or_written_again(project, limpet):
    assert "#support" in limpet("fix").stdout
    assert limpet("review", "--reject=#help").returncode == 0
    assert "#support" not in limpet("fix").stdout
    refusal = listed(project.run(AFTER, "-k", "help"), "refused")["#help"]
    assert "rejected" in refusal["reason"]
    assert "#support" not in [candidate["locator"] for candidate in refusal["candidates"]]


def test_a_taken_heal_is_written_though_its_test_failed(project, limpet):
    query(project.folder, "UPDATE findings SET finding = json_set(finding, '$.failed', 1)")
    assert "#support" not in limpet("fix").stdout
    limpet("review", "--take=#help")
    assert "#support" in limpet("fix").stdout


def test_a_later_answer_replaces_an_earlier_one(project, limpet):
    limpet("review", "--reject=#help")
    limpet("review", "--take=#help")
    assert [line.split()[0] for line in decisions(project)] == ["take"]
    assert "#support" in limpet("fix").stdout


def test_the_file_holds_no_secret_host_or_id(project, limpet):
    limpet("review", "--take=#remove")
    assert decisions(project) == [
        """take '#remove'  on '/orders/*'  titled 'Order *'  as '#drop'  element '<button> "Remove *"'"""  # noqa: E501
    ]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--take=#nothing"], "no heal or refusal for '#nothing'"),
        (["--take=#pay", "--as=button"], "finds 3 elements"),
        (["--take=#pay", "--as=#absent"], "finds 0 elements"),
        (["--take=#pay", "--as=a[=]"], "is not a candidate"),
        (["--take=#pay", "--reject=#help"], "one --take or --reject"),
        (["--as=#order"], "goes with"),
    ],
)
def test_a_wrong_answer_changes_nothing(project, limpet, arguments, words):
    result = limpet("review", *arguments)
    assert (result.returncode, project.file.exists()) == (2, False)
    assert words in result.stderr


def walk(project, *keys):
    """Answers each question on a terminal, and returns what it showed."""
    ours, theirs = pty.openpty()
    command = [project.build / "limpet", "review"]
    shown = b""
    with subprocess.Popen(command, cwd=project.folder, stdin=theirs, stdout=theirs) as process:
        os.close(theirs)  # so that reading fails once limpet has ended
        try:
            for number, key in enumerate(keys, 1):
                while shown.count(b"quit: ") < number:
                    shown += os.read(ours, 4096)
                os.write(ours, key.encode())
            assert process.wait(30) == 0
        finally:
            os.close(ours)
    return shown.decode()


def test_one_key_answers_each(project):
    shown = walk(project, "n", "s", "1", "\x03")
    assert "3 of 4" in shown
    assert "Pay now" in shown
    assert [line.split()[:2] for line in decisions(project)] == [
        ["reject", "'#help'"],
        ["take", "'#pay'"],
    ]
    assert "2 of 2" in walk(project, "y", "n")
    assert walk(project) == ""


def set_outcome(project, outcome, reason):
    fields = f"'$.outcome', {outcome}, '$.outcome_reason', '{reason}', '$.steps', json('{STEPS}')"
    where = "finding ->> 'value' = '#help'"
    query(
        project.folder, f"UPDATE findings SET finding = json_set(finding, {fields}) WHERE {where}"
    )


STEPS = '[{"kind": 1, "element": "More", "strategy": "css selector", "locator": "#more"}]'


@pytest.mark.parametrize(("outcome", "word"), [(2, "failed"), (3, "contradicted")])
def test_a_heal_that_went_wrong_is_not_shown_as_a_success(project, limpet, outcome, word):
    set_outcome(project, outcome, "it went astray")
    html, markdown = (
        limpet("report", "--output=-", f"--format={name}").stdout for name in ("html", "markdown")
    )
    terminal = limpet("store", "list").stdout
    assert f"data-tone=bad><h2><mark>{word}</mark> <code>#help" in html
    assert f"- **{word}** ` #help `" in markdown
    assert f"2 healed (1 {word})" in html
    assert "healed   #help" not in terminal
    for text in (html, markdown, terminal):
        assert f"{word}: it went astray" in text
        assert "open More at #more" in text


def test_a_take_overrules_only_the_outcome_that_was_seen(project, limpet):
    limpet("review", "--take=#help")
    set_outcome(project, 3, "it went astray")
    assert "contradicted #help" in limpet("review").stdout
    limpet("review", "--take=#help")
    assert "#help" not in limpet("review").stdout


SENDS = "<h1>Draft</h1>" + "".join(
    f"<p><button id={{{name}}} onclick=\"fetch('/{{{name}_to}}')\">{name}</button>"
    for name in ("keep", "drop")
)


def test_a_contradicted_heal_fails_a_passing_run_until_it_is_taken(build, limpet, tmp_path, site):
    def run(keep, keep_to):
        site.pages["/"] = SENDS.format(keep=keep, keep_to=keep_to, drop="drop", drop_to="drop")
        steps = [f"css('#{name}').click(), time.sleep(0.5), css('h1')" for name in ("drop", "keep")]
        return run_suite(build, tmp_path, python_suite(site.url, *steps))

    site.pages |= {"/keep": "", "/drop": ""}
    assert run("keep", "keep").returncode == 0
    result = run("keep-button", "drop")
    assert (result.returncode, listed(result, "healed")["#keep"]["outcome"]) == (1, "contradicted")
    assert "contradicted #keep" in result.stderr
    limpet("review", "--take=#keep")
    assert run("keep-button", "drop").returncode == 0


LINES = """\
# Ours
reject '#help'  as '#support'  # it is an advertisement

# The button was reworded on purpose
take "#pay" on '/orders/*' as '#order'
"""
SAVED = {
    "plain": LINES.encode(),
    "BOM and CRLF": LINES.replace("\n", "\r\n").encode("utf-8-sig"),
    "UTF-16": LINES.encode("utf-16"),
    "tabs, indents and no last newline": LINES.replace(" ", "\t").replace("\n", "\n ").encode(),
    "both sides of a merge": (LINES * 2).encode(),
}


@pytest.mark.parametrize("name", SAVED)
def test_the_file_is_read_as_people_save_it(project, limpet, name):
    project.file.write_bytes(SAVED[name])
    patch = limpet("fix").stdout
    assert ("#order" in patch, "#support" in patch) == (True, False)


def test_writing_keeps_comments_order_and_line_ends(project, limpet):
    project.file.write_bytes(LINES.replace("\n", "\r\n").encode())
    limpet("review", "--take=#remove")
    lines = project.file.read_bytes().decode().split("\r\n")
    assert lines[:5] == LINES.splitlines()
    assert lines[5].startswith("take '#remove'")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("<<<<<<< HEAD", "starts with take, reject or #"),
        ("take #pay as #order", "needs a locator in quotes"),
        ("take '#pay' as #order", "'as' needs a value"),
        ("take '#pay", "not closed"),
        ("take '#pay'", "say what to take"),
        ("take '#pay' to '#order'", "'to' is none of"),
        ("take '#pay' as 'a[=]'", "the locator 'a[=]'"),
        ("reject “#pay”", "straight quotes"),
    ],
)
def test_a_bad_line_stops_the_run_with_its_number(limpet, tmp_path, line, words):
    (tmp_path / "limpet-decisions.txt").write_text(f"# Ours\n\n{line}\n")
    result = limpet("run", "--", "true")
    assert result.returncode == 2
    assert result.stderr.startswith("limpet: limpet-decisions.txt:3: ")
    assert words in result.stderr


SPEC = """\
import { expect, test } from "@playwright/test";
test.beforeEach(({ page }) => page.goto(process.env.URL));
test("pay", async ({ page }) => {
  await page.getByRole("button", { name: "Pay now" }).click();
  await expect(page.locator("#done")).toHaveText("sent");
});
test("framed", async ({ page }) => {
  await page.locator("iframe").contentFrame().getByText("Keep my card").click();
});
"""
FRAME = """<iframe srcdoc="<h1>Card</h1><x-box><template shadowrootmode=open>
<button>{} my card</button></template></x-box>"></iframe>"""


@pytest.mark.clients
def test_playwright(build, limpet, tmp_path, site):
    (tmp_path / "order.spec.mjs").write_text(SPEC)
    (tmp_path / "node_modules").symlink_to(ROOT / "node_modules")
    shutil.copy(ROOT / "tests/clients/playwright.config.js", tmp_path)

    def run(html):
        site.pages["/"] = html
        return run_suite(build, tmp_path, PLAYWRIGHT, env=VARIABLES | {"URL": site.url})

    assert run(BEFORE + FRAME.format("Keep")).returncode == 0
    after = AFTER + FRAME.format("Forget")
    refusals = run(after).summary["refused"]
    assert len(refusals) == 2
    for refusal in refusals:
        assert limpet(*shlex.split(refusal["take"])[1:]).returncode == 0
    patch = limpet("fix").stdout
    assert 'name: "Pay now"' in next(line for line in patch.splitlines()[3:] if line[0] == "-")
    assert "Forget my card" in patch
    shutil.rmtree(tmp_path / ".limpet")
    result = run(after)
    assert result.returncode == 0, result.stdout + result.stderr
    assert "2 failed" in run(BEFORE.replace("Pay now", "Cancel") + FRAME.format("Sell")).stdout
