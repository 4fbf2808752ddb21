import os
import subprocess
from pathlib import Path

import pytest
from support.browser import open_browser
from support.site import Site

ROOT = Path(__file__).parent.parent


def pytest_addoption(parser):
    parser.addoption("--build", default="build", help="the build folder to test")
    parser.addoption("--clients", action="store_true", help="also run the tests marked clients")
    parser.addoption("--kills", type=int, default=6, help="how often each fault test kills")


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--clients"):
        items[:] = [item for item in items if not item.get_closest_marker("clients")]


@pytest.fixture(scope="session")
def build(request):
    return ROOT / request.config.getoption("--build")


@pytest.fixture
def limpet(build, tmp_path):
    """Runs the program in the test's own folder."""

    def run(*arguments, env=None, **options):
        result = subprocess.run(
            [build / "limpet", *map(str, arguments)],
            **{"cwd": tmp_path, "timeout": 300, "capture_output": True, "text": True} | options,
            env=os.environ | (env or {}),
        )
        assert "Sanitizer" not in str(result.stderr), result.stderr
        assert "runtime error" not in str(result.stderr), result.stderr
        return result

    return run


@pytest.fixture
def site():
    with Site() as running:
        yield running


@pytest.fixture(scope="session")
def browser():
    with open_browser() as driver:
        yield driver
