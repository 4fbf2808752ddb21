"""Reaching an element, and judging a heal by what follows. See support/reach_cases.py."""

import json
import shutil
import sys

import pytest
from support.clients import PLAYWRIGHT, VARIABLES
from support.reach_cases import CASES, page
from support.running import TESTS, listed, python_suite, run_suite, stored_text
from support.site import Site

pytestmark = pytest.mark.slow

SUITES = {
    "selenium": [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider"],
    "playwright": [*PLAYWRIGHT, "-c", "playwright.config.js", "reach.spec"],
}


def configure_playwright(folder, **more):
    usual = f"require('{TESTS}/clients/playwright.config.js')"
    config = f"{{...{usual}, testDir: '{TESTS}/heal', ...{json.dumps(more)}}}"
    (folder / "playwright.config.js").write_text(f"module.exports = {config};")


def write_plan(folder, site, steps):
    (folder / "plan.json").write_text(json.dumps({"url": site.url, "steps": steps}))


@pytest.fixture(
    scope="module",
    params=[pytest.param(name, marks=pytest.mark.xdist_group(f"reach-{name}")) for name in SUITES],
)
def after(request, build, tmp_path_factory):
    folder = tmp_path_factory.mktemp("reach")
    shutil.copy(TESTS / "support/reach_suite.py", folder / "test_cases.py")
    configure_playwright(folder)
    for release in "before", "after":
        with Site() as site:
            site.pages = {f"/{name}": page(name, release) for name in CASES}
            write_plan(folder, site, {name: case.steps for name, case in CASES.items()})
            command = SUITES[request.param]
            result = run_suite(build, folder, command, "--dismiss=.agree", env=VARIABLES)
        result.played = {name: json.loads((folder / f"{name}.json").read_text()) for name in CASES}
        if release == "before":
            assert all(case["passes"] for case in result.played.values()), result.stdout
            assert not result.summary["refused"] + result.summary["drifted"], result.stderr
    result.folder = folder
    return result


def findings_of(result, name, kinds=("healed", "refused")):
    return [
        entry
        for kind in kinds
        for entry in result.summary[kind]
        if any(test["name"].endswith((f"[{name}]", f" {name}")) for test in entry["tests"])
    ]


@pytest.mark.parametrize("name", CASES)
def test_case(after, name):
    case = CASES[name]
    assert after.played[name] == {"passes": case.passes, "log": case.log}, findings_of(after, name)
    if case.reason:
        assert any(case.reason in entry["reason"] for entry in findings_of(after, name)), (
            findings_of(after, name)
        )
    if name.startswith("absence"):
        assert not any(entry["warning"] for entry in findings_of(after, name))
    if case.outcome:
        assert [entry["outcome"] for entry in findings_of(after, name, ["healed"])] == [
            case.outcome
        ]


def test_the_store_holds_only_the_shape_of_a_request(after):
    assert "a request to /api/save/*" in str(after.summary)
    trails = stored_text(after.folder)
    assert "a request to /api/save/17" not in trails


def test_each_project_keeps_its_own_recording(build, tmp_path, site):
    page = (
        "<!doctype html><h1>Shop</h1><style>.narrow{{display:none}}"
        "@media (max-width:500px){{.narrow{{display:block}}.wide{{display:none}}}}</style>"
        "<header><button class='wide {}' onclick='log=[`wide`]'>Your basket</button></header>"
        "<footer><button class='narrow cart' onclick='log=[`narrow`]'>Pay</button></footer>"
    )
    sizes = {"phone": 400, "desk": 1200}
    projects = [
        {"name": name, "use": {"viewport": {"width": width, "height": 700}}}
        for name, width in sizes.items()
    ]
    configure_playwright(tmp_path, projects=projects, workers=1)
    write_plan(tmp_path, site, {"shop": [("click", ".cart:visible")]})
    for name in "cart", "cart-button":
        site.pages["/shop"] = page.format(name)
        result = run_suite(build, tmp_path, SUITES["playwright"], env=VARIABLES)
    assert json.loads((tmp_path / "shop.json").read_text()) == {"passes": True, "log": ["wide"]}
    assert len(result.summary["healed"]) == 1, result.stderr
    assert not result.summary["refused"] + result.summary["drifted"], result.stderr


def test_a_locator_that_holds_the_sites_address_heals_on_another_port(build, tmp_path):
    for name in "terms", "terms-link":
        with Site() as site:
            site.pages["/"] = f"<!doctype html><h1>Shop</h1><a id={name} href=#t>Terms of sale</a>"
            locator = f"//a[@id='terms' or @href='terms' or @href='{site.url}/terms']"
            click = f'driver.find_element("xpath", "{locator}").click()'
            result = run_suite(build, tmp_path, python_suite(site.url, click))
            assert site.url.removeprefix("http://") not in stored_text(tmp_path)
        assert result.returncode == 0, result.stderr
    assert len(listed(result, "healed")) == 1
