"""A disk that really fills: a small tmpfs, in a mount namespace of the test's own."""

import json
import subprocess
import sys

import pytest
from support.running import ENVIRONMENT

UNSHARE = ["unshare", "--map-root-user", "--mount"]
MOUNT = 'mount -t tmpfs -o size=512k none "$PWD" && cd "$PWD" && exec "$@"'
PLAY = """
import json, sys
from pathlib import Path
from support.running import query, stand_in_driver, standing_proxy
from support.stand_in import Session, word
def run(pages, renamed=""):
    with standing_proxy(Path(sys.argv[1]), Path(), driver) as proxy, Session(proxy.url) as session:
        found = sum(session.visit(name, name + renamed, 10, name) for name in map(word, pages))
    whole = query(Path(), "PRAGMA integrity_check") == [("ok",)]
    rows = query(Path(), "SELECT count(*) FROM recordings")[0][0]
    print(json.dumps([found, whole, rows, proxy.said]))
with stand_in_driver() as driver:
    run([0])
    with open("filler", "wb", buffering=0) as filler:
        size = filler.write(bytes(1 << 20))
        for free in (0, 8192, 32768):
            filler.truncate(size - free)
            run(range(1, 40))
        filler.truncate(0)
    run([0], "-new")
"""


def test_nothing_recorded_earlier_is_lost(build, tmp_path):
    def inside(*command):
        return subprocess.run(
            [*UNSHARE, "sh", "-c", MOUNT, "sh", *command],
            cwd=tmp_path,
            env=ENVIRONMENT,
            capture_output=True,
            text=True,
        )

    if inside("true").returncode:
        pytest.skip("this machine does not let a test mount a tmpfs")
    result = inside(sys.executable, "-c", PLAY, build)
    assert result.returncode == 0, result.stderr
    _, *full, freed = map(json.loads, result.stdout.splitlines())
    for found, whole, rows, said in full:
        assert (found, whole, rows) == (390, True, 10)
        assert said.count("is full; this run was not recorded") == 1
    assert freed[:2] == [10, True]
    assert "10 healed" in freed[3]
