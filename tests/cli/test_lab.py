"""limpet hands research to limpet-lab, and says how to get that where it is missing."""

import shutil
import subprocess

import pytest

PAGE = "<button id=save>Save</button>"


@pytest.fixture
def alone(build, tmp_path):
    """Runs a copy of limpet that has no limpet-lab beside it."""
    program = shutil.copy(build / "limpet", tmp_path)
    (tmp_path / "page.html").write_text(PAGE)

    def run(*arguments, path="/nowhere"):
        return subprocess.run(
            [program, *arguments], cwd=tmp_path, env={"PATH": path}, capture_output=True, text=True
        )

    return run


MATCH = ["match", "page.html", "page.html", "#save"]


@pytest.mark.parametrize(
    "arguments", [["eval"], ["train"], ["mutate"], ["fragility"], [*MATCH, "--matcher=water"]]
)
def test_without_the_lab_it_says_how_to_get_it(alone, arguments):
    result = alone(*arguments)
    assert result.returncode == 2
    assert "limpet-lab" in result.stderr and "-DLIMPET_LAB=ON" in result.stderr


def test_everyday_matchers_need_no_lab(alone):
    assert alone(*MATCH, "--matcher=similo").returncode == 0


def test_the_lab_is_found_on_path_and_gets_every_argument(alone, build):
    result = alone(*MATCH, "--matcher", "water", "--format=jsonl", path=str(build))
    assert '"verdict":"found"' in result.stdout


def test_a_matcher_from_the_settings_is_handed_over_with_the_suite(alone, build, tmp_path):
    (tmp_path / "limpet.ini").write_text("matcher = healenium")
    assert alone("run", "--", "/bin/sh", "-c", "exit 7", path=f"{build}:/usr/bin").returncode == 7


def test_limpet_links_no_research_library(build):
    libraries = subprocess.check_output(["ldd", build / "limpet"], text=True)
    assert "libc.so" in libraries
    assert not [name for name in ("xgboost", "libvl", "libpng", "libgomp") if name in libraries]
