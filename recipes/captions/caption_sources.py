"""Downloads the packages of sources.toml, and lists the files in them. Nothing is installed."""

import io
import subprocess
import sys
import tarfile
import tomllib
import zipfile
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

DOWNLOAD = {
    "pypi": [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps"]
    + ["--only-binary=:all:", "--ignore-requires-python"],
    "npm": ["npm", "pack", "--silent", "--ignore-scripts"],
    "debian": ["apt-get", "download", "-qq"],
}


@dataclass(frozen=True)
class Source:
    name: str
    split: str
    registry: str
    packages: list[str]
    desktop: bool


def sources(*splits: str) -> list[Source]:
    table = tomllib.loads(Path(__file__).with_name("sources.toml").read_text())
    return [
        Source(name, split, registry, packages, "desktop" in entry)
        for split in splits or table
        for name, entry in table[split].items()
        for registry, packages in entry.items()
        if registry in DOWNLOAD
    ]


def fetch(work: Path) -> None:
    """Fetches what is not there yet, and exits with the names of any that failed."""

    def fetch_one(source: Source) -> bool:
        folder = work / "packages" / source.name
        folder.mkdir(parents=True, exist_ok=True)
        if len(list(folder.iterdir())) >= len(source.packages):
            return True
        command = DOWNLOAD[source.registry] + source.packages
        return subprocess.run(command, cwd=folder, stdout=subprocess.DEVNULL).returncode == 0

    with ThreadPoolExecutor(4) as pool:
        done = pool.map(fetch_one, sources())
        failed = [source.name for source, ok in zip(sources(), done, strict=True) if not ok]
    if failed:
        sys.exit(f"could not download: {', '.join(failed)}")


def zipped(archive: zipfile.ZipFile, wanted: Callable[[str], bool]) -> Iterator[tuple[str, bytes]]:
    return ((name, archive.read(name)) for name in archive.namelist() if wanted(name))


def files(work: Path, source: Source, wanted: Callable[[str], bool]) -> Iterator[tuple[str, bytes]]:
    for package in sorted((work / "packages" / source.name).iterdir()):
        if package.suffix == ".whl":
            yield from zipped(zipfile.ZipFile(package), wanted)
            continue
        if package.suffix == ".deb":
            data = subprocess.check_output(["dpkg-deb", "--fsys-tarfile", package])
        else:
            data = package.read_bytes()
        with tarfile.open(fileobj=io.BytesIO(data)) as archive:
            for member in archive:
                if not member.isfile() or not (content := archive.extractfile(member)):
                    continue
                if member.name.endswith(".xpi"):
                    yield from zipped(zipfile.ZipFile(io.BytesIO(content.read())), wanted)
                elif wanted(member.name):
                    yield member.name, content.read()
