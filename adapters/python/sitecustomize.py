"""`limpet run` has every Python load this. It waits for a client or a runner to be imported."""

from __future__ import annotations

import os
import sys
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder

TYPE_CHECKING = False  # importing typing would slow every start
if TYPE_CHECKING:
    from typing import Any

WATCHED = {
    "behave.model": ("runners", "watch_behave"),
    "robot.output.output": ("runners", "watch_robot"),
    "selenium.webdriver.remote.remote_connection": ("webdriver", "watch_selenium"),
    "unittest.result": ("runners", "watch_unittest"),
}


class WatchingLoader:
    def __init__(self, loader: Any) -> None:
        self.loader = loader

    def __getattr__(self, name: str) -> Any:
        return getattr(self.loader, name)

    def exec_module(self, module: Any) -> None:
        module.__loader__ = module.__spec__.loader = self.loader
        self.loader.exec_module(module)
        adapter, watch = WATCHED[module.__name__]
        try:  # noqa: SIM105
            getattr(import_module(f"limpet_adapter.{adapter}"), watch)(module)
        except Exception:
            pass  # The suite runs as it would alone.


class Watcher:
    def find_spec(self, name: str, path: Any, target: Any = None) -> ModuleSpec | None:
        others = sys.meta_path[sys.meta_path.index(self) + 1 :] if name in WATCHED else []
        for finder in others:
            spec = finder.find_spec(name, path, target) if hasattr(finder, "find_spec") else None
            if spec:
                spec.loader = WatchingLoader(spec.loader)  # type: ignore[assignment]
                return spec
        return None


def run_hidden_namesake() -> None:
    """This file stands in front of any sitecustomize that the system or the project has."""
    folder = os.path.dirname(__file__)
    later = sys.path[sys.path.index(folder) + 1 :]
    spec = PathFinder.find_spec(__name__, later)
    if spec and spec.loader:
        module = import_module("importlib.util").module_from_spec(spec)
        sys.modules[__name__] = module
        spec.loader.exec_module(module)


if os.environ.get("LIMPET_CONTROL") and not hasattr(sys, "_limpet_watcher"):
    sys.meta_path.insert(0, Watcher())
    vars(sys)["_limpet_watcher"] = True
run_hidden_namesake()
