"""The applications of the benchmark: finding them, installing a release, and serving it."""

import fcntl
import hashlib
import http.client
import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
CACHE = Path(os.environ.get("LIMPET_BENCH_CACHE", ROOT / "build/upgrades")).resolve()
SETS = ("tuning", "sealed")
CLIENTS = ("selenium", "playwright")
START_LIMIT_S = 180
STOP_LIMIT_S = 5


class CannotRun(Exception):
    """The benchmark itself failed, which is not the same as a failed test."""


@dataclass(frozen=True)
class Application:
    folder: Path
    title: str
    releases: str
    # Runs a suite that starts its own server, in place of `serve` and pytest.
    command: str | None

    @property
    def name(self) -> str:
        return self.folder.name

    @property
    def is_sealed(self) -> bool:
        return self.folder.parent.name == "sealed"

    @property
    def clients(self) -> list[str]:
        return [client for client in CLIENTS if (self.folder / client).is_dir()]


def read_application(folder: Path) -> Application:
    about = tomllib.loads((folder / "app.toml").read_text())
    releases = f"{about['old']} to {about['new']}"
    return Application(folder.resolve(), about["title"], releases, about.get("command"))


def find_applications(name: str) -> list[Application]:
    """`name` is an application or a set of them: one of ours, or the path of a folder."""
    for folder in HERE / name, *(HERE / group / name for group in SETS), Path(name):
        if (folder / "app.toml").exists():
            return [read_application(folder)]
        if found := sorted(folder.glob("*/app.toml")):
            return [read_application(path.parent) for path in found]
    if name in SETS:
        return []
    raise CannotRun(f"there is no application or set named '{name}'")


def hash_files(paths: Sequence[Path]) -> str:
    digest = hashlib.sha256()
    for path in paths:
        digest.update(path.name.encode() + b"\0" + path.read_bytes())
    return digest.hexdigest()[:16]


def install(application: Application, release: str) -> Path:
    """Returns the folder of a release. It is installed again only when `install` changes."""
    folder = CACHE / application.name / release
    folder.parent.mkdir(parents=True, exist_ok=True)
    script, stamp = application.folder / "install", folder.with_suffix(".installed")
    wanted = hash_files([script])
    with folder.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if stamp.exists():
            if stamp.read_text() == wanted and folder.exists():
                return folder
            stamp.unlink()
            shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(exist_ok=True)
        log = folder.with_suffix(".log")
        with started([script, release, folder], application.folder, log) as installer:
            if installer.wait() != 0:
                raise CannotRun(f"the {release} release did not install; see {log}")
        stamp.write_text(wanted)
    return folder


@contextmanager
def started(
    command: Sequence[str | Path], cwd: Path, log: Path, variables: Mapping[str, str] | None = None
) -> Iterator["subprocess.Popen[bytes]"]:
    """Runs a command in a process group of its own, and ends the group afterwards."""
    with log.open("w") as output:
        process = subprocess.Popen(
            command,
            cwd=cwd,
            env={**os.environ, **(variables or {})},
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=subprocess.STDOUT,
            start_new_session=True,
        )
    try:
        yield process
    finally:
        for ending in signal.SIGTERM, signal.SIGKILL:
            with suppress(ProcessLookupError, subprocess.TimeoutExpired):
                os.killpg(process.pid, ending)
                process.wait(STOP_LIMIT_S)


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


def answers(port: int) -> bool:
    with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=10)) as connection:
        try:
            connection.request("GET", "/")
            connection.getresponse()
        except (OSError, http.client.HTTPException):
            return False
    return True


@contextmanager
def serving(application: Application, release: str, copy: Path) -> Iterator[str]:
    """Runs the `serve` in `copy` with fresh data on a new port, and yields the address."""
    folder, port, log = install(application, release), free_port(), copy / "server.txt"
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as data:
        command: list[str | Path] = [copy / "serve", release, folder, str(port), data]
        with started(command, copy, log) as server:
            deadline = time.monotonic() + START_LIMIT_S
            while not answers(port):
                if server.poll() is not None or time.monotonic() > deadline:
                    raise CannotRun(f"the {release} release did not start:\n{log.read_text()}")
                time.sleep(0.2)
            yield f"http://127.0.0.1:{port}"
