"""Each runner tells limpet its tests and their results, from a suite that dials its own address."""

import shutil
from pathlib import Path

import pytest
from selenium import webdriver
from support.clients import NODE_BIN, PYTHON_BIN, VARIABLES
from support.running import TESTS, run_suite

pytestmark = [pytest.mark.slow, pytest.mark.clients]

PYTEST = [PYTHON_BIN / "pytest", "-p", "no:playwright", "pytest_suite.py", "-k"]
THREE = "passes or fails or skips"
MAVEN = ["mvn", "--offline", "--quiet", "test", "-P"]
PARALLEL = "-Djunit.jupiter.execution.parallel"
RESULTS = {"passes": "passed", "fails": "failed", "skips": "unknown"}


def named(pattern, *names):
    return {name: pattern.format(name) for name in names or RESULTS}


IN_PYTEST = named("pytest_suite.py::test_{}")
IN_UNITTEST = named("unittest_suite.Other.test_{}") | named(
    "unittest_suite.Passing.test_{}", "passes"
)
RUNNERS = {
    "xdist": ([*PYTEST, THREE, "-n2"], IN_PYTEST),
    "forked": ([*PYTEST, THREE, "--forked"], IN_PYTEST),
    "reruns": ([*PYTEST, "flaky", "--reruns=1"], {"passes": "pytest_suite.py::test_flaky"}),
    "interrupt": ([*PYTEST, "interrupted"], {"skips": "pytest_suite.py::test_interrupted"}),
    "exit": ([*PYTEST, "exits"], {"skips": "pytest_suite.py::test_exits"}),
    "unittest": ([PYTHON_BIN / "python", "-m", "unittest", "unittest_suite"], IN_UNITTEST),
    "django": (
        [
            PYTHON_BIN / "django-admin",
            "test",
            "--settings=settings",
            "--parallel=2",
            "unittest_suite",
        ],
        IN_UNITTEST,
    ),
    "behave": ([PYTHON_BIN / "behave"], named("features/shop.feature: {}")),
    "robot": (
        [PYTHON_BIN / "robot", "suite.robot"],
        {name: f"Suite.{name.title()}" for name in RESULTS},
    ),
    "tox": ([PYTHON_BIN / "tox", "-e", "py"], {"passes": IN_UNITTEST["passes"]}),
    "nox": ([PYTHON_BIN / "nox"], {"passes": IN_UNITTEST["passes"]}),
    "mocha": (
        # As in a package's script that has options of its own
        ["env", "NODE_OPTIONS=--no-warnings", NODE_BIN / "mocha", "--timeout=60000", "mocha.cjs"],
        named("shop > {}"),
    ),
    "jest": (
        [NODE_BIN / "jest", "--config", '{"testTimeout": 60000, "transform": {}}'],
        named("shop > {}", "passes", "fails"),
    ),
    "webdriverio": ([NODE_BIN / "wdio", "wdio.conf.cjs"], named("shop > {}", "passes", "fails")),
    "junit": (
        [*MAVEN, "junit", f"{PARALLEL}.enabled=true", f"{PARALLEL}.mode.default=concurrent"],
        named("JUnitTest.{}"),
    ),
    "testng": ([*MAVEN, "testng", "-Dparallel=methods", "-DthreadCount=2"], named("TestNgTest.{}")),
}
BUTTONS = {"passes": "Save the order", "fails": "Print a label", "skips": "Ask for help"}


@pytest.fixture(scope="module")
def address():
    driver = webdriver.ChromeService(shutil.which("chromedriver"))
    driver.start()
    yield driver.service_url
    driver.stop()


@pytest.mark.parametrize("runner", RUNNERS)
def test_names_and_results(build, tmp_path, site, address, runner):
    command, names = RUNNERS[runner]
    shutil.copytree(Path(__file__).parent / "runners", tmp_path, dirs_exist_ok=True)
    env = VARIABLES | {"GRID": address, "SITE": site.url, "PYTHON": str(PYTHON_BIN / "python")}
    env |= {"PYTHONPATH": f"{TESTS}:{tmp_path}", "SUPPORT": str(TESTS)}
    for suffix in "", "-button":
        buttons = (
            f"<p><button id={name}{suffix}>{text}</button>" for name, text in BUTTONS.items()
        )
        site.pages["/"] = f"<h1>Order</h1>{''.join(buttons)}"
        result = run_suite(build, tmp_path, command, env=env)
    reported = {
        (next(name for name in RESULTS if name in heal["locator"]), test["name"], test["result"])
        for heal in result.summary["healed"]
        for test in heal["tests"]
    }
    wanted = {(name, test, RESULTS[name]) for name, test in names.items()}
    assert reported == wanted, result.stdout + result.stderr
