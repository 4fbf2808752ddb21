"""Killing limpet, the driver or the browser at seeded moments; `--kills` says how often."""

import os
import random
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http.client import HTTPException
from itertools import count

import pytest
from support.running import (
    ENVIRONMENT,
    PRELUDE,
    assert_none_left,
    listed,
    processes_marked,
    python_suite,
    query,
    run_suite,
    stand_in_driver,
    standing_proxy,
    stored_text,
)
from support.stand_in import Session, word

WORKERS = """
import multiprocessing
def work(number):
    global driver
    with webdriver.Chrome(chrome_options()) as driver:
        driver.get(f"{sys.argv[1]}/round")
        for _ in range(3):
            css(f"#round-{sys.argv[2]}").click()
workers = [multiprocessing.Process(target=work, args=[n]) for n in range(2)]
print(flush=True)
[worker.start() for worker in workers]
[worker.join() for worker in workers]
"""


def assert_whole(folder):
    assert query(folder, "PRAGMA integrity_check") == [("ok",)]
    assert query(folder, "SELECT * FROM recordings WHERE page NOT IN (SELECT id FROM pages)") == []


@pytest.mark.slow
def test_a_run_of_parallel_workers(build, tmp_path, site, request):
    mark, chance = f"MARK={tmp_path}", random.Random(1)
    site.pages["/"] = "<h1>Cart</h1><button id=pay>Pay now</button>"
    started = time.monotonic()
    run_suite(build, tmp_path, python_suite(site.url, "css('#pay')"))
    length = 1.5 * (time.monotonic() - started)
    kills = 0
    for number in count():
        site.pages["/round"] = f"<h1>Round</h1><button id=round-{number}>Go</button>"
        suite = [sys.executable, "-c", PRELUDE + WORKERS, site.url, str(number)]
        with subprocess.Popen(
            [build / "limpet", "run", "--", *suite],
            cwd=tmp_path,
            env=ENVIRONMENT | {"MARK": str(tmp_path)},
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        ) as run:
            run.stdout.readline()
            time.sleep(chance.uniform(0, length))
            victim = ("limpet", "chromedriver", "chromium")[kills % 3]
            named = [pid for pid, name in processes_marked(mark).items() if name == victim]
            with suppress(IndexError, ProcessLookupError):
                os.kill(chance.choice(named), signal.SIGKILL)
                kills += 1
            run.communicate(timeout=200)  # until the last worker has ended
        assert_none_left(mark)
        assert_whole(tmp_path)
        if kills == request.config.getoption("--kills"):
            break
    site.pages["/"] = site.pages["/"].replace("id=pay", "id=buy")
    result = run_suite(build, tmp_path, python_suite(site.url, "css('#pay')"))
    assert list(listed(result, "healed")) == ["#pay"]


def test_a_proxy_while_its_sessions_write(build, tmp_path, request):
    chance, names, confirmed = random.Random(2), count(), []

    def work(url):
        with suppress(OSError, HTTPException):
            for name in map(word, names):
                with Session(url) as session:
                    session.visit(name, name, 10)
                confirmed.append(name)

    with stand_in_driver() as driver:
        for _ in range(request.config.getoption("--kills")):
            with standing_proxy(build, tmp_path, driver) as proxy, ThreadPoolExecutor() as pool:
                before = len(confirmed)
                workers = [pool.submit(work, proxy.url) for _ in range(4)]
                while len(confirmed) == before and not workers[0].done():
                    time.sleep(0.01)
                time.sleep(chance.uniform(0, 0.1))
                proxy.kill()
                assert [worker.result() for worker in workers] == [None] * 4
            assert_whole(tmp_path)
    # A session is recorded whole or not at all, and always once its end has been answered.
    kept = dict(
        query(tmp_path, "SELECT substr(locator, 2, 8), count(*) FROM recordings GROUP BY 1")
    )
    assert set(kept.values()) == {10}
    assert set(confirmed) <= set(kept)
    assert confirmed[0] in stored_text(tmp_path)
