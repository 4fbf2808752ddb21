"""Each folder here was written by a released limpet and never changes: every later one opens it.

For a new format: PYTHONPATH=tests .venv/bin/python tests/store/test_formats.py tests/store/format-N
"""

import json
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import pytest
from support.articles import BICYCLE, TEA
from support.running import TESTS, listed, python_suite, query, run_suite, stored_text
from support.site import Site

BEFORE = """<h1>Cart</h1><label>Voucher <input id=voucher name=voucher></label>
<button id=pay>Pay now</button><button id=keep>Save for later</button><a id=help href=/help>Help</a>
"""
AFTER = BEFORE.replace(" id=", " id=new-").replace("<a id=new-help href=/help>Help</a>", "")
STEPS = [f"print(len(every('#{name}')))" for name in ("voucher", "pay", "keep", "help", "error")]


def run(build, folder, site, html):
    site.pages["/cart"] = html
    return run_suite(build, folder, python_suite(f"{site.url}/cart", *STEPS))


def check_link(build, folder, site, html):
    site.pages["/1"] = html
    (folder / "a.md").write_text("[here](https://tea.example/1)")
    flags = ["--store=.limpet", "--format=jsonl", f"--remap=https://tea.example/(.*) {site.url}/$1"]
    done = subprocess.run(
        [build / "limpet", "links", *flags, "a.md"], cwd=folder, capture_output=True
    )
    return json.loads(done.stdout)["status"]


FORMATS = sorted(Path(__file__).parent.glob("format-*"))
TABLES = ("pages", "recordings", "findings", "last_run", "rejections")


def contents(folder, store, tables=TABLES):
    return {table: sorted(query(folder, f"SELECT * FROM {table}", store)) for table in tables}


@pytest.fixture(params=FORMATS, ids=lambda path: path.name)
def released(request, tmp_path):
    shutil.copytree(request.param, tmp_path / ".limpet")


def test_its_findings_are_listed_and_pictured(released, limpet, tmp_path):
    shown = limpet("store", "list").stdout
    assert all(name in shown for name in ("#voucher", "#pay", "#keep", "#help", "#error"))
    assert limpet("report").returncode == 0
    report = (tmp_path / "limpet-report.html").read_text()
    assert "2 healed, 1 refused" in report
    assert report.count("Save for later") >= 4


def test_its_hits_misses_and_rejections_still_count(released, build, tmp_path, site):
    result = run(build, tmp_path, site, AFTER)
    assert result.stdout.split() == ["1", "1", "0", "0", "0"]
    assert set(listed(result, "healed")) == {"#voucher", "#pay"}
    assert set(listed(result, "refused")) == {"#keep", "#help"}


def test_its_link_targets_still_count(released, build, tmp_path, site):
    assert check_link(build, tmp_path, site, BICYCLE) == "drift"


def test_reading_it_changes_nothing(released, limpet, tmp_path):
    file = tmp_path / ".limpet/recordings.db"
    before = file.read_bytes()
    for command in (
        ["store", "list"],
        ["report"],
        ["fix"],
        ["store", "merge", "--store=b", ".limpet"],
    ):
        assert limpet(*command).returncode in (0, 1)
    assert file.read_bytes() == before


def test_the_first_write_upgrades_it_and_keeps_everything(released, limpet, tmp_path):
    before = contents(tmp_path, ".limpet")
    assert limpet("store", "prune", "--days=99999").stdout == "dropped 0\n"
    assert query(tmp_path, "PRAGMA user_version") == [(len(FORMATS),)]
    assert contents(tmp_path, ".limpet") == before
    limpet("store", "merge", "--store=new", ".limpet")
    schema = "SELECT sql FROM sqlite_schema ORDER BY name"
    assert query(tmp_path, schema) == query(tmp_path, schema, "new")


def zstd(data, *options):
    size = f"--stream-size={len(data)}"
    return subprocess.run(["zstd", size, *options], input=data, capture_output=True).stdout


@pytest.mark.parametrize("command", ["store prune --days=99999", "store merge old"])
def test_the_keys_in_format_1_are_scrubbed(limpet, build, tmp_path, site, command):
    key, store = "sk_live_h8Kd02mXw7Lp4Rt9vB3n", "old" if "merge" in command else ".limpet"
    shutil.copytree(FORMATS[0], tmp_path / store)
    with closing(sqlite3.connect(tmp_path / store / "recordings.db")) as database, database:
        database.create_function(
            "plant", 1, lambda page: zstd(zstd(page, "-d").replace(b"/help", f"/{key}".encode()))
        )
        database.executescript(f"""
            UPDATE pages SET snapshot = plant(snapshot);
            UPDATE recordings SET test = 'opens {key}';
            UPDATE recordings SET locator = '[href="/{key}"]' WHERE locator = '#help';
            UPDATE findings SET finding = json_set(finding, '$.suggestion', '[title={key}]');
            INSERT INTO rejections VALUES ('#a', '[title={key}]', '<a> "{key}"');""")
    assert key not in limpet("report", "--format=markdown", f"--store={store}").stdout
    assert limpet(*command.split()).returncode == 0
    assert key[-12:] not in stored_text(tmp_path)
    assert set(listed(run(build, tmp_path, site, AFTER), "healed")) == {"#voucher", "#pay"}


def test_an_empty_file_is_not_merged_as_a_store(limpet, tmp_path):
    (tmp_path / "copy").mkdir()
    (tmp_path / "copy/recordings.db").touch()
    result = limpet("store", "merge", "copy")
    assert result.returncode == 2 and "is an empty file" in result.stderr


def test_formats_merge_in_any_order(limpet, tmp_path):
    names = [shutil.copytree(path, tmp_path / path.name).name for path in FORMATS]
    assert limpet("store", "merge", "--store=forward", *names).returncode == 0
    assert limpet("store", "merge", "--store=backward", *names[::-1]).returncode == 0
    assert limpet("store", "merge", f"--store={names[0]}", *names[1:]).returncode == 0
    merged = [
        contents(tmp_path, store, (*TABLES, "checked", "state_runs", "runs"))
        for store in ("forward", "backward", names[0])
    ]
    assert merged[0] == merged[1] == merged[2]
    assert merged[0]["state_runs"]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, Site() as served:
        built, work = TESTS.parent / "build", Path(scratch)
        run(built, work, served, BEFORE)
        run(built, work, served, AFTER)
        subprocess.run([built / "limpet", "store", "reject", "#keep"], cwd=work, check=True)
        check_link(built, work, served, TEA)
        shutil.copytree(work / ".limpet", sys.argv[1], ignore=shutil.ignore_patterns(".gitignore"))
