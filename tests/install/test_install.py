"""What `cmake --install` delivers. scripts/check-install tries the packages."""

import os
import pty
import re
import select
import shlex
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
pytestmark = pytest.mark.slow


def output(*command, **options):
    return subprocess.check_output(command, text=True, timeout=120, **options)


@pytest.fixture(scope="module")
def prefix(build, tmp_path_factory):
    folder = tmp_path_factory.mktemp("install")
    output("cmake", "--install", build, "--prefix", folder / "first")
    return (folder / "first").rename(folder / "moved é")


@pytest.fixture(scope="module")
def options(prefix):
    """By command, as --help has them."""
    limpet = prefix / "bin/limpet"
    commands = re.findall(r"(?m)^  ([a-z]+) ", output(limpet, "--help"))
    assert {"run", "version"} <= set(commands)
    helps = {name: output(limpet, name, "--help") for name in commands}
    return {name: set(re.findall(r"(?m)^  (?:-., )?(--[\w-]+)", helps[name])) for name in helps}


def test_the_man_page_is_clean_and_has_every_option(prefix, options):
    page = prefix / "share/man/man1/limpet.1"
    text = output("groff", "-man", "-ww", "-Tascii", "-P-cbou", page, stderr=subprocess.STDOUT)
    assert "warning:" not in text
    sections = re.split(r"(?m)^   limpet (\w+)", text)[1:]
    for command, wanted in options.items():
        section = sections[sections.index(command) + 1]
        assert set(re.findall(r"(?m)^       (--[\w-]+)", section)) >= wanted - {"--help"}


def bash(prefix, line, folder):
    script = """
        . /usr/share/bash-completion/bash_completion; . "$1"
        COMP_LINE=$2 COMP_POINT=${#2}; shift 2; COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
        _limpet limpet 2>/dev/null; echo "${COMPREPLY[@]}"
    """
    file = prefix / "share/bash-completion/completions/limpet"
    words = [word for word in re.split(" |(=)", line) if word is not None]
    return output("bash", "-c", script, "-", file, line, *words, cwd=folder).split()


def fish(prefix, line, folder):
    file = prefix / "share/fish/vendor_completions.d/limpet.fish"
    script = "source $argv[1]; complete --do-complete $argv[2]"
    found = output("fish", "--no-config", "-c", script, file, line, cwd=folder)
    return [row.split("\t")[0].rpartition("=")[2] for row in found.splitlines()]


def zsh(prefix, line, folder):
    """It completes only at a terminal. Ctrl-A puts every match on the line, to be echoed."""
    (folder / ".zshrc").write_text(
        f"fpath=('{prefix}/share/zsh/site-functions' $fpath); autoload compinit; compinit -u\n"
        "zle -C all complete-word _generic; bindkey -e; bindkey '^A' all\n"
        "zstyle ':completion:all:*' completer _all_matches _complete\n"
        "zstyle ':completion:all:*' insert true; zstyle ':completion:all:*' hidden all\n"
        "zle-line-init() { print ready }; zle -N zle-line-init\n"
        'limpet() { print -r -- "$@" >found; exit }\n'
    )
    ours, theirs = pty.openpty()
    env = os.environ | {"ZDOTDIR": str(folder), "TERM": "vt100"}
    streams = dict.fromkeys(["stdin", "stdout", "stderr"], theirs)
    with subprocess.Popen(
        ["zsh", "-d"], cwd=folder, env=env, start_new_session=True, **streams
    ) as shell:
        try:
            seen = b""
            while b"ready" not in seen:
                assert select.select([ours], [], [], 120)[0], seen
                seen += os.read(ours, 4096)
            os.write(ours, line.encode() + b"\x01\r")
            shell.wait(120)
        finally:
            shell.kill()
            os.close(ours)
            os.close(theirs)
    words = (folder / "found").read_text().split()[line.count(" ") - 1 :]
    return [word.rstrip("=").rpartition("=")[2] for word in words]


@pytest.mark.parametrize("shell", [bash, fish, zsh])
def test_completions(prefix, options, shell, tmp_path):
    def complete(line):
        return {word.rstrip("/") for word in shell(prefix, line, tmp_path)}

    (tmp_path / "some-folder").mkdir()
    (tmp_path / "some-file").touch()
    assert complete("limpet ") == set(options)
    assert complete("limpet run --") == options["run"]
    assert complete("limpet match --") == options["match"]
    assert complete("limpet models fe") == {"fetch"}
    assert complete("limpet run --store some") == {"some-folder"}
    assert complete("limpet run --summary=some") == {"some-folder", "some-file"}
    assert complete("limpet hooks check some") == {"some-folder", "some-file"}


def test_cpack_makes_a_deb_with_the_library_and_the_lab(build, tmp_path):
    output("cpack", "--config", build / "CPackConfig.cmake", "-B", tmp_path)
    listed = output("dpkg-deb", "--contents", next(tmp_path.glob("limpet_*.deb")))
    for name in "bin/limpet-lab", "liblimpet.so", "limpet.1.gz", "vendor-completions/_limpet":
        assert name in listed


def test_the_library_exports_its_header_and_no_more(prefix):
    declared = re.findall(r"(lp_\w+)\(", (prefix / "include/limpet.h").read_text())
    listed = output("nm", "-D", "--defined-only", "-j", next(prefix.rglob("liblimpet.so")))
    assert set(listed.split()) == set(declared)


def test_the_example_links_against_the_library(prefix, tmp_path):
    libraries = next(prefix.rglob("liblimpet.so")).parent
    env = os.environ | {
        "PKG_CONFIG_PATH": str(libraries / "pkgconfig"),
        "LD_LIBRARY_PATH": str(libraries),
    }
    quoted = subprocess.check_output(["pkg-config", "--cflags", "--libs", "limpet"], env=env)
    flags = [word.encode("latin1") for word in shlex.split(quoted.decode("latin1"))]
    source = ROOT / "examples/library/find.c"
    output("cc", "-std=c11", "-Wall", "-Werror", source, "-o", "find", *flags, cwd=tmp_path)
    (tmp_path / "old.html").write_text("<h1>Cart</h1><button id=pay>Pay now</button>")
    (tmp_path / "new.html").write_text("<h1>Cart</h1><p><button id=b1>Pay now</button>")
    found = output("./find", "old.html", "new.html", "#pay", cwd=tmp_path, env=env)
    assert found.startswith("/html[1]/body[1]/p[1]/button[1] (")
