"""The second half of scripts/package."""

from __future__ import annotations

import argparse
import hashlib
import os
import shutil
import tempfile
from pathlib import Path

import formats
import program
from program import MACHINES, Machine

DIST = program.ROOT / "build/dist"


def shared_files(machine: Machine) -> formats.Files:
    """The man page and completions come from running the program, so from this machine's."""
    program.build(machine, "all")
    with tempfile.TemporaryDirectory() as prefix:
        program.run_cmake("--install", machine.program.parent, "--prefix", prefix, quiet=True)
        files = [path for path in Path(prefix, "share").rglob("*") if path.is_file()]
        return {str(path.relative_to(prefix)): path.read_bytes() for path in files}


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/package", description="Builds into build/dist.")
    parser.add_argument("machines", nargs="*", help=f"some of {', '.join(MACHINES)}; default: all")
    names = parser.parse_args().machines or list(MACHINES)
    if unknown := set(names) - set(MACHINES):
        parser.error(f"there is no machine {unknown.pop()}")
    machines = [MACHINES[name] for name in names]

    os.umask(0o022)
    shared = shared_files(program.this_machine())
    shutil.rmtree(DIST, ignore_errors=True)
    DIST.mkdir()
    written = [formats.npm_launcher(DIST)]
    for machine in machines:
        program.build(machine)
        written += [formats.wheel(machine, DIST), formats.npm_program(machine, DIST)]
        written += [formats.archive(machine, shared, DIST), formats.deb(machine, shared, DIST)]
    written.append(formats.lgpl_sources(machines, DIST))
    sums = [f"{hashlib.sha256(path.read_bytes()).hexdigest()}  {path.name}\n" for path in written]
    (DIST / "SHA256SUMS").write_text("".join(sums))
    for path in written:
        print(f"{path.stat().st_size / 1e6:5.1f} MB  {path.relative_to(program.ROOT)}")


if __name__ == "__main__":
    main()
