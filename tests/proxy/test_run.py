"""`limpet run` and `limpet proxy` when things go wrong, and what they leave behind."""

import http.client
import json
import os
import shutil
import signal
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from selenium import webdriver
from support.browser import chrome_options
from support.running import (
    ENVIRONMENT,
    PRELUDE,
    TESTS,
    assert_none_left,
    listed,
    processes_marked,
    python_suite,
    query,
    run_suite,
    stand_in_driver,
    standing_proxy,
)
from support.stand_in import Session

PAGE = "<h1>Cart</h1><button id={}>Pay now</button>"
DRIVER = shutil.which("chromedriver")


def said(result):
    return [line for line in result.stderr.splitlines() if line.startswith("limpet:")]


def script(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)
    return path


def test_the_exit_code_is_the_suites_and_no_traffic_is_said(limpet):
    result = limpet("run", "--", "sh", "-c", "echo out; exit 7")
    assert (result.returncode, result.stdout) == (7, "out\n")
    assert "no WebDriver traffic" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ([], "name the suite's command"),
        (["--", "no-such-program"], "cannot run no-such-program"),
        (["--driver", "/no/driver", "--", "true"], "/no/driver, named by --driver"),
        (["--upstream", "user:hunter2@grid", "--", "true"], "must be a URL"),
        (["--mask", "a[", "--", "true"], "the mask 'a['"),
    ],
)
def test_bad_arguments(limpet, arguments, words):
    result = limpet("run", *arguments)
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert words in result.stderr
    assert "hunter2" not in result.stderr


@pytest.mark.parametrize("command", [["proxy", "--port=0"], ["run"]])
def test_an_upstream_that_is_not_webdriver(limpet, site, command):
    tail = ["--", "true"] if command == ["run"] else []
    result = limpet(*command, "--upstream", site.url.replace("//", "//me:hunter2@"), *tail)
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert f"{site.url} is not a WebDriver endpoint" in result.stderr


def test_a_shim_stands_only_for_what_its_name_led_to(limpet, tmp_path):
    def driver(name):
        return script(tmp_path / name / "chromedriver", f"echo {name}")

    env = {"SE_CHROMEDRIVER": str(driver("variable")), "PATH": str(driver("path").parent)}
    ask = 'for name in "$SE_CHROMEDRIVER" chromedriver; do "$name" --version || echo none; done'

    def found(*options):
        return limpet("run", *options, "--", "/bin/sh", "-c", ask, env=env).stdout.split()

    assert found() == ["variable", "path"]
    env |= {"SE_CHROMEDRIVER": "", "PATH": str(tmp_path)}
    assert found() == ["none", "none"]
    assert found("--driver", driver("flag")) == ["flag", "flag"]


def test_where_limpet_looks_for_a_driver_of_its_own(limpet, tmp_path):
    def driver(name):
        return script(tmp_path / name / "chromedriver", "echo ChromeDriver 120")

    cached = "cache/chromedriver/linux64"
    answer = json.dumps({"result": {"driver_path": str(driver("managed"))}})
    script(tmp_path / "browser/google-chrome", "echo Google Chrome 120.0.5")
    env = {
        "SE_CHROMEDRIVER": "",
        "PATH": f"{driver('path').parent}:{tmp_path}/browser",
        "SE_CACHE_PATH": str(tmp_path / "cache"),
        "SE_MANAGER_PATH": str(script(tmp_path / "manager", f"echo '{answer}'")),
    }
    matching, newest = driver(f"{cached}/120.0.1"), driver(f"{cached}/131.0.1")
    for gone, then in [
        (tmp_path / "path/chromedriver", "120.0.1"),
        (matching, "managed"),
        (tmp_path / "manager", "131.0.1"),
        (newest, "no chromedriver on PATH"),
    ]:
        gone.unlink()
        assert then in limpet("doctor", env=env).stdout


@pytest.mark.parametrize(
    ("text", "words"),
    [("exit 9", "ended as it started, with code 9"), (f'echo $$ >pid; exec {DRIVER} "$@"', "died")],
)
def test_a_dying_driver_is_one_line(build, tmp_path, site, text, words):
    driver = script(tmp_path / "driver", text)
    suite = python_suite(site.url, "os.kill(int(open('pid').read()), 9)", "driver.title")
    result = run_suite(build, tmp_path, suite, "--driver", driver, env={"MARK": str(tmp_path)})
    assert result.returncode == 1
    assert len(said(result)) == 1
    assert words in said(result)[0]
    assert_none_left(f"MARK={tmp_path}")


@pytest.mark.parametrize("sent", [signal.SIGTERM, signal.SIGKILL])
def test_signals_reach_the_suite_and_nothing_is_left(build, tmp_path, site, sent):
    suite = python_suite(site.url, "css('body')", "print(flush=True)", "time.sleep(100)")
    with subprocess.Popen(
        [build / "limpet", "run", "--", *suite],
        cwd=tmp_path,
        env=ENVIRONMENT | {"MARK": str(tmp_path)},
        stdout=subprocess.PIPE,
        start_new_session=True,
    ) as run:
        run.stdout.readline()
        assert "chromedriver" in processes_marked(f"MARK={tmp_path}").values()
        (os.killpg if sent == signal.SIGKILL else os.kill)(run.pid, sent)
        assert run.wait(30) in (128 + sent, -signal.SIGKILL)
    assert_none_left(f"MARK={tmp_path}")


@pytest.mark.slow
def test_a_store_in_trouble_costs_one_line_and_loses_nothing(build, tmp_path, site):
    site.pages["/"] = PAGE.format("pay")
    path = tmp_path / ".limpet/recordings.db"
    run_suite(build, tmp_path, python_suite(site.url, "css('#pay')"))
    good = path.read_bytes()
    site.pages["/"] += "".join(f"<p>{os.urandom(30).hex()}" for _ in range(3000))
    suite = python_suite(site.url, "css('#pay')", "css('h1')")

    def check(words, content=good, launcher=build):
        path.write_bytes(content)
        result = run_suite(launcher, tmp_path, suite)
        assert result.returncode == 0
        assert len([line for line in said(result) if "store" in line]) == 1
        assert words in result.stderr
        return path.read_bytes() == content

    assert check("is corrupt", b"not a database" * 100)
    assert check("newer limpet", good[:63] + b"\x63" + good[64:])
    tables = [f"SELECT * FROM {table}" for table in ("pages", "recordings")]
    path.write_bytes(good)
    recorded = [query(tmp_path, sql) for sql in tables]
    # Only limpet may not grow a file, as on a full disk.
    capped = f'exec prlimit --fsize={len(good)}:unlimited {build}/limpet "$@"'
    suite = ["prlimit", "--fsize=unlimited", *suite]
    check("was not recorded", launcher=script(tmp_path / "capped/limpet", capped).parent)
    assert [query(tmp_path, sql) for sql in tables] == recorded
    path.write_bytes(good)
    with closing(sqlite3.connect(path)) as holder:
        holder.execute("BEGIN EXCLUSIVE")
        result = run_suite(build, tmp_path, suite)
    assert (result.returncode, path.read_bytes()) == (0, good)
    assert "is locked" in said(result)[0]


WORKERS = """
import multiprocessing
def work(number):
    global driver
    driver = webdriver.Chrome(chrome_options())
    driver.get(sys.argv[1])
    if number == 15:
        css("h1")
        os.kill(os.getpid(), 9)
    css("#pay").click()
    driver.quit()
workers = [multiprocessing.Process(target=work, args=[n]) for n in range(int(sys.argv[2]))]
[worker.start() for worker in workers]
[worker.join() for worker in workers]
"""


@pytest.mark.slow
def test_sixteen_workers_and_one_is_killed(build, tmp_path, site):
    for name, count in (("pay", 1), ("buy", 16)):
        site.pages["/"] = PAGE.format(name)
        suite = [sys.executable, "-c", PRELUDE + WORKERS, site.url, str(count)]
        result = run_suite(build, tmp_path, suite, env={"MARK": str(tmp_path)})
    assert [(heal["locator"], heal["count"]) for heal in result.summary["healed"]] == [("#pay", 15)]
    assert query(tmp_path, "PRAGMA integrity_check") == [("ok",)]
    assert_none_left(f"MARK={tmp_path}")


@pytest.mark.slow
def test_waits_in_selenium_for_javascript(build, tmp_path, site):
    def page(first, seconds, then):
        change = f"setTimeout(() => m.innerHTML = '{then}', {seconds}e3)"
        return f"<main id=m>{first}</main><script>{change}</script>"

    icon = "<i class=icon>*</i>"
    site.pages["/spinner"] = page(f"<i class=spinner>*</i>{icon}", 1, icon)
    command = ["node", TESTS / "proxy/waits.js", site.url, json.dumps(chrome_options().arguments)]
    for name, placeholder, seconds in (("done", "", 0.2), ("finished", "<b>0</b>", 3)):
        site.pages["/done"] = page("", 1, f"<p id={name}>All done</p>")
        site.pages["/total"] = page(placeholder, seconds, "<b id=total>42</b>")
        result = run_suite(build, tmp_path, command)
        assert result.stdout == f"{name} 42\n", result.stderr
    assert list(listed(result, "healed")) == ['*[id="done"]']
    assert result.summary["refused"] == []


@pytest.fixture
def upstream():
    service = webdriver.ChromeService(DRIVER)
    service.start()
    yield service.service_url
    service.stop()


def test_the_proxy_heals_from_earlier_sessions_and_carries_websockets(
    build, tmp_path, site, upstream
):
    options = chrome_options()
    options.enable_bidi = True
    with standing_proxy(build, tmp_path, upstream) as proxy:
        for name in ("pay", "buy"):
            site.pages["/"] = PAGE.format(name)
            with webdriver.Remote(proxy.url, options=options) as driver:
                assert driver.capabilities["webSocketUrl"].startswith(
                    proxy.url.replace("http", "ws")
                )
                driver.get(site.url)
                assert driver.find_element("css selector", "#pay").get_attribute("id") == name
                (node,) = driver.browsing_context.locate_nodes(
                    driver.current_window_handle, {"type": "css", "value": "button#pay"}
                )
                assert node["value"]["attributes"]["id"] == name
    assert "2 healed" in proxy.said


def test_a_heal_that_every_session_repeats_is_stored_once(build, tmp_path):
    with stand_in_driver() as driver, standing_proxy(build, tmp_path, driver) as proxy:
        for prefix in ("old", "new", "other", "new", "new"):
            with Session(proxy.url) as session:
                assert session.visit("cart", prefix, 3, "old") == 3
    rows = query(tmp_path, "SELECT finding ->> 'value', finding ->> 'count' FROM findings")
    assert sorted(rows) == [(f"#old{number}", count) for number in range(3) for count in (1, 3)]


def test_the_proxy_refuses_bad_requests_and_goes_on(build, tmp_path, upstream):
    with standing_proxy(build, tmp_path, upstream) as proxy:
        address = proxy.url.removeprefix("http://")

        def status(path="/status", method="GET", body=None, **headers):
            with closing(http.client.HTTPConnection(address)) as connection:
                connection.request(method, path, body, headers)
                return connection.getresponse().status

        with socket.create_connection(address.split(":")) as raw:
            raw.sendall(b"GET /status HTTP/1.1\r\nno colon\r\n\r\n")
            assert b" 400 " in raw.recv(100)
        assert status(Origin="http://evil.example") == 403
        assert status(Host="evil.example") == 403
        assert status("/session", "POST", "{not json") == 400
        assert status("/shutdown") == 200
        assert status() == 200
    assert proxy.said.count("\n") == 3
    assert "malformed request" in proxy.said
