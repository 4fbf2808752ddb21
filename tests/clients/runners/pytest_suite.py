import os
from pathlib import Path

import pytest
from remote import click


def test_passes():
    click("passes")


def test_fails():
    click("fails")
    raise AssertionError


def test_skips():
    click("skips")
    pytest.skip()


def test_flaky():
    if not Path("tried").exists():
        Path("tried").touch()
        raise AssertionError
    os.remove("tried")
    click("passes")


def test_interrupted():
    click("skips")
    raise KeyboardInterrupt


def test_exits():
    click("skips")
    pytest.exit("enough", returncode=0)
