"""What a kill, a locked store and ever-changing pages do to the recordings."""

import os
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import pytest
from support.running import ENVIRONMENT, listed, query, run_suite, stand_in_driver
from support.stand_in import word

# Each line of input is a test, which finds ten buttons on a page of that name.
SUITE = """
import os, sys
from limpet_adapter import reports
from support.stand_in import Session
with Session(os.environ["SELENIUM_REMOTE_URL"]) as session:
    for line in sys.stdin:
        name, prefix, asked, ending = line.split()
        reports.start(name)
        found = session.visit(name, prefix, 10, asked)
        session.send("POST", "/url", {"url": "blank/b/0"})
        if ending == "ends":
            reports.end(passed=found == 10, failed=found < 10)
        print(found, flush=True)
"""


@pytest.fixture
def start(build, tmp_path):
    with stand_in_driver() as driver:

        def run():
            suite = subprocess.Popen(
                [build / "limpet", "run", "--upstream", driver, "--", sys.executable, "-c", SUITE],
                cwd=tmp_path,
                env=ENVIRONMENT,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                text=True,
            )

            def play(name, prefix="old", asked="old", ending="ends"):
                print(name, prefix + name, asked + name, ending, file=suite.stdin, flush=True)
                return int(suite.stdout.readline())

            suite.play = play
            return suite

        yield run


def count_hits(folder):
    return query(folder, "SELECT count(*) FROM recordings WHERE nodes != ''")[0][0]


def await_hits(folder, count):
    deadline = time.monotonic() + 20
    while count_hits(folder) < count and time.monotonic() < deadline:
        time.sleep(0.02)
    return count_hits(folder)


def test_a_kill_loses_only_the_test_under_way(start, tmp_path):
    with start() as suite:
        for number in range(50):
            suite.play(word(number))
        suite.play("unfinished", ending="hangs")
        assert await_hits(tmp_path, 500) == 500
        suite.kill()
    assert count_hits(tmp_path) == 500
    with start() as suite:
        assert suite.play(word(49), prefix="do-old") == 10


def test_a_run_that_ends_records_each_find_once(start, tmp_path):
    for _ in range(2):
        with start() as suite:
            suite.play("cart")
            await_hits(tmp_path, 10)
            suite.communicate()
        assert count_hits(tmp_path) == 10


@pytest.mark.slow
def test_a_locked_store_only_delays(start, tmp_path):
    with start() as suite:
        suite.play("cart")
        with closing(sqlite3.connect(tmp_path / ".limpet/recordings.db", timeout=20)) as holder:
            holder.execute("BEGIN IMMEDIATE")
            suite.play("bill")
            suite.stdin.close()
            time.sleep(8)
        assert "waiting" in suite.stderr.read()
    assert (suite.returncode, count_hits(tmp_path)) == (0, 20)


VISIT = """
import os, sys
from support.stand_in import Session
with Session(os.environ["SELENIUM_REMOTE_URL"]) as session:
    session.visit(sys.argv[1], sys.argv[2], 3, "go")
"""


def test_pages_that_change_at_every_load_do_not_grow_the_store(build, tmp_path):
    def visit(name, prefix="go"):
        command = [sys.executable, "-c", VISIT, name, prefix]
        return run_suite(build, tmp_path, command, "--upstream", driver)

    with stand_in_driver() as driver:
        visit("steady"), visit("steady")
        sizes = []
        for number in range(45):
            visit(word(number))
            sizes.append(query(tmp_path, "SELECT count(*) FROM pages")[0][0])
        assert sizes[-1] == sizes[-10] < 40
        assert len(listed(visit("steady", prefix="do-go"), "healed")) == 3


def test_an_unreadable_store_is_not_called_missing(build, tmp_path):
    (tmp_path / ".limpet").mkdir()
    (tmp_path / ".limpet/recordings.db").touch(0)
    # Root reads any file unless it gives that up.
    humble = (
        ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] if os.geteuid() == 0 else []
    )
    command = [*humble, build / "limpet", "store", "list"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, "Permission denied" in done.stderr) == (2, True)
