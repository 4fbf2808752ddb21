"""Builds a limpet that needs only the C runtime, with Zig's compiler for an old glibc."""

from __future__ import annotations

import os
import platform
import re
import shlex
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

import libraries
import ninja
import ziglang
from debian_archive import Archive

import cmake

ROOT = Path(__file__).resolve().parents[2]
WORK = ROOT / "build/portable"
VERSION = re.findall(r"project\(limpet VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[0]
SUMMARY = "Keeps web tests and links pointing at what they meant"
GLIBC = "2.17"
ARCHIVE = Archive(WORK / "downloads")


@dataclass(frozen=True)
class Machine:
    """A processor, as each package manager spells it."""

    name: str
    debian: str
    npm: str

    @property
    def folder(self) -> Path:
        return WORK / self.name

    @property
    def program(self) -> Path:
        return self.folder / "build/limpet"

    @property
    def notices(self) -> bytes:
        return (
            (self.folder / "libraries/NOTICES")
            .read_bytes()
            .replace(b"limpet-VERSION", f"limpet-{VERSION}".encode())
        )


MACHINES = {
    "x86_64": Machine("x86_64", "amd64", "x64"),
    "aarch64": Machine("aarch64", "arm64", "arm64"),
}


def this_machine() -> Machine:
    if platform.system() != "Linux" or platform.machine() not in MACHINES:
        raise SystemExit("limpet runs on Linux, on x86-64 and arm64; see docs/install.md")
    if platform.libc_ver()[0] != "glibc":
        raise SystemExit(f"limpet needs glibc {GLIBC} or later, which Alpine does not have")
    return MACHINES[platform.machine()]


def write_tool(path: Path, *arguments: str) -> Path:
    zig = Path(ziglang.__file__).with_name("zig")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f'#!/bin/sh\nexec {shlex.join([str(zig), *arguments])} "$@"\n')
    path.chmod(0o755)
    return path


def run_cmake(*arguments: str | Path, quiet: bool = False) -> None:
    # Flags meant for this machine's compiler and libraries would tie the program to it.
    environment = {name: value for name, value in os.environ.items() if not name.endswith("FLAGS")}
    environment |= dict.fromkeys(["ZIG_GLOBAL_CACHE_DIR", "ZIG_LOCAL_CACHE_DIR"], str(WORK / "zig"))
    # mypy takes the checkout's folder of that name for the package.
    program = Path(cmake.CMAKE_BIN_DIR, "cmake")  # type: ignore[attr-defined]
    output = subprocess.DEVNULL if quiet else None
    if subprocess.run([program, *arguments], env=environment, stdout=output).returncode:
        raise SystemExit("the build failed; the cause is above")


def build(machine: Machine, goal: str = "limpet") -> None:
    gathered, tools = machine.folder / "libraries", machine.folder / "tools"
    if not shutil.which("git"):
        raise SystemExit("building limpet needs git, which applies its libraries' patches")
    libraries.gather(ARCHIVE, machine.debian, gathered)
    target = f"{machine.name}-linux-gnu.{GLIBC}"
    settings = {
        "CMAKE_SYSTEM_NAME": "Linux",
        "CMAKE_SYSTEM_PROCESSOR": machine.name,
        "CMAKE_C_COMPILER": write_tool(tools / "cc", "cc", "-target", target, "-O2", "-g0"),
        "CMAKE_AR": write_tool(tools / "ar", "ar"),
        "CMAKE_RANLIB": write_tool(tools / "ranlib", "ranlib"),
        "CMAKE_MAKE_PROGRAM": Path(ninja.BIN_DIR, "ninja"),
        "CMAKE_LINK_DEPENDS_USE_LINKER": "OFF",  # Zig's linker lacks the option
        "LIMPET_PORTABLE": gathered,
        "LIMPET_LAB": "OFF",
        "CMAKE_SKIP_RPATH": "ON",
    }
    folder = machine.program.parent
    definitions = [f"-D{name}={value}" for name, value in settings.items()]
    run_cmake("-S", ROOT, "-B", folder, "-GNinja", "--log-level=WARNING", *definitions, quiet=True)
    run_cmake("--build", folder, "--target", goal)
