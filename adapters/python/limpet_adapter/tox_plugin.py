"""tox runs its commands in a clean environment. This puts back what leads to limpet."""

from __future__ import annotations

import os
from typing import Any

from tox.plugin import impl

FOLDER = os.path.dirname(os.environ.get("LIMPET_TESTS", ""))


def pass_variables(tox_env: Any) -> None:
    variables = tox_env.environment_variables
    for name, value in os.environ.items():
        if name == "PYTHONPATH":
            paths = [os.path.join(FOLDER, "python"), variables.get(name)]
            variables[name] = os.pathsep.join(filter(None, paths))
        elif name in ("LIMPET_CONTROL", "LIMPET_TESTS"):
            variables[name] = value
        elif name in ("NODE_OPTIONS", "JAVA_TOOL_OPTIONS") and FOLDER not in variables.get(
            name, ""
        ):
            # The adapter's option comes first, and ends with a quote after the folder.
            own = value[: value.find('"', value.find(FOLDER)) + 1] if FOLDER in value else ""
            variables[name] = f"{own} {variables.get(name, '')}".strip()


@impl  # type: ignore[untyped-decorator]
def tox_before_run_commands(tox_env: Any) -> None:
    if FOLDER:
        pass_variables(tox_env)
