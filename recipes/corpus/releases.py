"""Installs one release of a site from its registry, and serves it on loopback."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import time
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

HERE = Path(__file__).parent
FILE_SERVER = f"{sys.executable} -m http.server --bind 127.0.0.1 $PORT"


@dataclass
class Site:
    name: str
    releases: list[str]
    pages: dict[str, list[str]]
    npm: str = ""
    pypi: list[str] = field(default_factory=list)
    prereleases: bool = False
    fixture: str = ""
    build: str = ""
    serve: str = FILE_SERVER
    roots: list[str] = field(default_factory=lambda: [""])


def read_sites(names: list[str]) -> list[Site]:
    table = tomllib.loads((HERE / "sites.toml").read_text())
    return [Site(name, **table[name]) for name in names or table]


def output(*command: str | Path, cwd: Path) -> str:
    return subprocess.check_output(command, cwd=cwd, text=True).strip()


def install(site: Site, release: str, folder: Path) -> str:
    """Returns the version."""
    if site.fixture:
        shutil.copytree(HERE / "fixtures" / site.fixture, folder, dirs_exist_ok=True)
    if site.npm:
        archive = output("npm", "pack", "--silent", f"{site.npm}@{release}", cwd=folder)
        (folder / "package").mkdir()
        unpack = ["tar", "xzf", archive, "--strip-components=1", "--warning=no-unknown-keyword"]
        output(*unpack, "-C", "package", cwd=folder)
        return release
    python = "3.8" if release < "2023-07" else "3.11"  # one that had wheels on that date
    output("uv", "venv", "--quiet", "--python", python, ".env", cwd=folder)
    options = ["--quiet", "--python", ".env", "--exclude-newer", release]
    options += ["--prerelease=allow"] * site.prereleases
    output("uv", "pip", "install", *options, *site.pypi, cwd=folder)
    ask = f"import importlib.metadata as m; print(m.version({site.pypi[0]!r}))"
    return output(folder / ".env/bin/python", "-c", ask, cwd=folder)


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def serving(site: Site, folder: Path) -> Iterator[str]:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    path = f"{folder}/.env/bin{os.pathsep}{os.environ['PATH']}"
    log = folder / ".log"
    with log.open("w") as out:
        server = subprocess.Popen(
            f"({site.build or 'true'}) && {site.serve}",
            shell=True,
            cwd=folder,
            env=os.environ | {"PATH": path, "PORT": str(port), "HOME": str(folder)},
            stdin=subprocess.DEVNULL,
            stdout=out,
            stderr=out,
            start_new_session=True,
        )
    deadline = time.monotonic() + 180
    try:
        while not is_listening(port):
            if server.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"it did not start:\n{log.read_text()[-1500:]}")
            time.sleep(0.2)
        yield f"http://127.0.0.1:{port}/"
    finally:
        if server.poll() is None:
            os.killpg(server.pid, signal.SIGKILL)
            server.wait()
