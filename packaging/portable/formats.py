"""Packs a built program for each package manager. Every function returns the file that it wrote."""

from __future__ import annotations

import gzip
import io
import json
import subprocess
import tarfile
import tempfile
import time
from pathlib import Path

from debian_archive import Package
from libraries import UNDER_LGPL
from program import ARCHIVE, GLIBC, MACHINES, ROOT, SUMMARY, VERSION, Machine
from wheel.wheelfile import WheelFile

Files = dict[str, bytes]  # what is in a folder named bin or scripts can be run
METADATA = f"""\
Metadata-Version: 2.4
Name: limpet
Version: {VERSION}
Summary: {SUMMARY}
License-File: LICENSE
License-File: NOTICES
""".encode()


def mode_of(name: str) -> int:
    return 0o755 if Path(name).parent.name in ("bin", "scripts") else 0o644


def licences(machine: Machine, folder: str = "") -> Files:
    own = (ROOT / "LICENSE").read_bytes()
    return {f"{folder}LICENSE": own, f"{folder}NOTICES": machine.notices}


def write_tar(path: Path, top: str, files: Files) -> Path:
    with tarfile.open(path, "w" if path.suffix == ".tar" else "w:gz") as archive:
        for name, content in sorted(files.items()):
            member = tarfile.TarInfo(f"{top}/{name}")
            member.size, member.mode, member.mtime = len(content), mode_of(name), int(time.time())
            archive.addfile(member, io.BytesIO(content))
    return path


def write_folder(folder: Path, files: Files) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
        (folder / name).chmod(mode_of(name))


def wheel(machine: Machine, out: Path) -> Path:
    tag = f"py3-none-manylinux_{GLIBC.replace('.', '_')}_{machine.name}"
    info = f"limpet-{VERSION}.dist-info"
    about = f"Wheel-Version: 1.0\nGenerator: limpet\nRoot-Is-Purelib: false\nTag: {tag}\n"
    files = {
        f"limpet-{VERSION}.data/scripts/limpet": machine.program.read_bytes(),
        f"{info}/METADATA": METADATA,
        f"{info}/WHEEL": about.encode(),
        **licences(machine, f"{info}/licenses/"),
    }
    path = out / f"limpet-{VERSION}-{tag}.whl"
    with tempfile.TemporaryDirectory() as staged, WheelFile(path, "w") as archive:
        write_folder(Path(staged), files)
        archive.write_files(staged)
    return path


def npm_package(name: str, files: Files, out: Path, **fields: object) -> Path:
    manifest = {"name": name, "version": VERSION, "description": SUMMARY, **fields}
    files["package.json"] = json.dumps(manifest, indent=2).encode()
    return write_tar(out / f"{name}-{VERSION}.tgz", "package", files)


def npm_program(machine: Machine, out: Path) -> Path:
    return npm_package(
        f"limpet-linux-{machine.npm}",
        {"bin/limpet": machine.program.read_bytes(), **licences(machine)},
        out,
        license="SEE LICENSE IN NOTICES",
        bin={"limpet": "bin/limpet"},
        os=["linux"],
        cpu=[machine.npm],
        libc=["glibc"],
        preferUnplugged=True,  # Yarn cannot run a program that is in a zip file
    )


def npm_launcher(out: Path) -> Path:
    launcher = Path(__file__).with_name("launcher.cjs").read_bytes()
    return npm_package(
        "limpet",
        {"bin/limpet.cjs": launcher, "LICENSE": (ROOT / "LICENSE").read_bytes()},
        out,
        license="MIT",
        bin={"limpet": "bin/limpet.cjs"},
        optionalDependencies={f"limpet-linux-{each.npm}": VERSION for each in MACHINES.values()},
    )


def installed(machine: Machine, shared: Files) -> Files:
    notices = {"share/doc/limpet/NOTICES": machine.notices}
    return {"bin/limpet": machine.program.read_bytes(), **shared, **notices}


def archive(machine: Machine, shared: Files, out: Path) -> Path:
    name = f"limpet-{VERSION}-linux-{machine.name}"
    return write_tar(out / f"{name}.tar.gz", name, installed(machine, shared))


def deb(machine: Machine, shared: Files, out: Path) -> Path:
    files = {f"usr/{name}": content for name, content in installed(machine, shared).items()}
    manual, zsh = "usr/share/man/man1/limpet.1", "usr/share/zsh/{}/_limpet"
    files[f"{manual}.gz"] = gzip.compress(files.pop(manual), mtime=0)
    files[zsh.format("vendor-completions")] = files.pop(zsh.format("site-functions"))
    control = {
        "Package": "limpet",
        "Version": VERSION,
        "Architecture": machine.debian,
        "Maintainer": "The limpet project",
        "Installed-Size": sum(map(len, files.values())) // 1024,
        "Depends": f"libc6 (>= {GLIBC})",
        "Recommends": "ca-certificates",
        "Suggests": "chromium-driver, tesseract-ocr",
        "Section": "devel",
        "Priority": "optional",
        "Description": SUMMARY,
    }
    files["DEBIAN/control"] = "".join(f"{key}: {text}\n" for key, text in control.items()).encode()
    path = out / f"limpet_{VERSION}_{machine.debian}.deb"
    with tempfile.TemporaryDirectory() as scratch:
        staged = Path(scratch, "limpet")
        write_folder(staged, files)
        command = ["dpkg-deb", "--root-owner-group", "-Zxz", "--build", str(staged), str(path)]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return path


def own_source(out: Path) -> Path:
    listed = subprocess.check_output(["git", "ls-files", "-z"], cwd=ROOT, text=True)
    path, top = out / f"limpet-{VERSION}.tar.gz", f"limpet-{VERSION}"
    with tarfile.open(path, "w:gz") as archive:
        for name in listed.split("\0")[:-1]:
            archive.add(ROOT / name, f"{top}/{name}")
        member = tarfile.TarInfo(f"{top}/PKG-INFO")
        member.size = len(METADATA)
        archive.addfile(member, io.BytesIO(METADATA))
    return path


def is_built_in(source: Package, machines: list[Machine]) -> bool:
    line = f"    {source.name} {source.version}".encode()
    return all(line in machine.notices for machine in machines)


def lgpl_sources(machines: list[Machine], out: Path) -> Path:
    """What the LGPL wants offered beside the packages."""
    with tempfile.TemporaryDirectory() as scratch:
        own = own_source(Path(scratch))
        files = {own.name: own.read_bytes()}
    for source in ARCHIVE.sources(UNDER_LGPL):
        if not is_built_in(source, machines):
            raise SystemExit(f"Debian's source of {source.name} is not the built version's")
        files |= {
            f"{source.name}/{path.name}": path.read_bytes() for path in ARCHIVE.download(source)
        }
    name = f"limpet-{VERSION}-sources"
    return write_tar(out / f"{name}.tar", name, files)
