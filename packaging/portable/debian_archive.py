"""Reads Debian's archive over HTTPS, so it needs no apt, no root and no Debian."""

from __future__ import annotations

import hashlib
import lzma
import os
import subprocess
import tarfile
import time
import urllib.request
from collections.abc import Collection
from dataclasses import dataclass, replace
from pathlib import Path

from debian.deb822 import Deb822
from debian.debfile import DebFile
from debian.debian_support import Version

MIRROR = os.environ.get("DEBIAN_MIRROR", "https://deb.debian.org").rstrip("/")
# The release that the tests run on, so a package has the very libraries that were tested.
RELEASE = "bookworm"
SUITES = {"debian": RELEASE, "debian-security": f"{RELEASE}-security"}
INDEX_LIFE_SECONDS = 24 * 3600
TIMEOUT_SECONDS = 120


@dataclass(frozen=True)
class Package:
    name: str
    version: str
    source: str
    files: dict[str, str]  # address: SHA-256

    def as_released_upstream(self) -> Package:
        files = {address: digest for address, digest in self.files.items() if ".orig." in address}
        return replace(self, files=files)


def read_address(address: str) -> bytes:
    try:
        with urllib.request.urlopen(address, timeout=TIMEOUT_SECONDS) as response:
            return bytes(response.read())
    except OSError as error:
        advice = "DEBIAN_MIRROR names another mirror"
        raise SystemExit(f"cannot download {address}: {error}; {advice}") from None


def save(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f"{path.name}.partial")
    partial.write_bytes(content)
    partial.replace(path)


def describe(area: str, entry: Deb822) -> Package:
    if "Filename" in entry:
        files = {entry["Filename"]: entry["SHA256"]}
    else:
        rows = map(str.split, entry["Checksums-Sha256"].strip().splitlines())
        files = {f"{entry['Directory']}/{name}": digest for digest, _, name in rows}
    source = entry.get("Source", entry["Package"]).split()[0]
    addresses = {f"{MIRROR}/{area}/{path}": digest for path, digest in files.items()}
    return Package(entry["Package"], entry["Version"], source, addresses)


def extract(archive: tarfile.TarFile, folder: Path, dropped_levels: int = 0) -> None:
    """Takes only plain files, since links in a Debian package lead into the running system."""
    for member in archive:
        parts = Path(member.name.lstrip("/")).parts[dropped_levels:]
        content = archive.extractfile(member) if member.isfile() and ".." not in parts else None
        if content:
            save(folder.joinpath(*parts), content.read())
            folder.joinpath(*parts).chmod(member.mode & 0o755)


class Archive:
    def __init__(self, cache: Path) -> None:
        self.cache = cache

    def read_index(self, area: str, name: str) -> str:
        kept = self.cache / area / name
        if not kept.exists() or time.time() - kept.stat().st_mtime > INDEX_LIFE_SECONDS:
            save(kept, read_address(f"{MIRROR}/{area}/dists/{SUITES[area]}/main/{name}"))
        return lzma.decompress(kept.read_bytes()).decode()

    def find(self, index: str, names: Collection[str]) -> list[Package]:
        """The newest of each name, security updates included."""
        first_lines = tuple(f"Package: {name}\n" for name in names)
        found = [
            describe(area, Deb822(entry))
            for area in SUITES
            for entry in self.read_index(area, index).split("\n\n")
            if entry.startswith(first_lines)
        ]
        newest = {each.name: each for each in sorted(found, key=lambda each: Version(each.version))}
        return [newest[name] for name in names]

    def binaries(self, architecture: str, names: Collection[str]) -> list[Package]:
        return self.find(f"binary-{architecture}/Packages.xz", names)

    def sources(self, names: Collection[str]) -> list[Package]:
        return self.find("source/Sources.xz", names)

    def download(self, package: Package) -> list[Path]:
        paths = []
        for address, digest in package.files.items():
            paths.append(self.cache / "pool" / address.rpartition("/")[2])
            if not paths[-1].exists():
                content = read_address(address)
                if hashlib.sha256(content).hexdigest() != digest:
                    raise SystemExit(f"{address} does not have the checksum that its index gives")
                save(paths[-1], content)
        return paths

    def unpack_binary(self, package: Package, folder: Path) -> None:
        with DebFile(self.download(package)[0]) as deb:
            extract(deb.data.tgz(), folder)

    def unpack_source(self, package: Package, folder: Path) -> None:
        """Applies Debian's patches to the C code: they hold the security fixes."""
        for path in self.download(package):
            if ".tar." in path.name and path.suffix != ".asc":
                with tarfile.open(path) as archive:
                    extract(archive, folder, dropped_levels=int(".orig." in path.name))
        series = folder / "debian/patches/series"
        lines = series.read_text().splitlines() if series.exists() else []
        for name in (line.split()[0] for line in lines if line.strip() and line[0] != "#"):
            code = ["--exclude=tests/*", "--exclude=docs/*", "--include=*.[ch]"]
            subprocess.run(
                ["git", "apply", "--whitespace=nowarn", *code, series.parent / name],
                cwd=folder,
                env=os.environ | {"GIT_DIR": os.devnull},  # or it would take the checkout's paths
                check=True,
            )
