"""What pip calls to install limpet from its source (PEP 517)."""

from __future__ import annotations

from pathlib import Path

import formats
import program


def build_wheel(
    wheel_directory: str, config_settings: object = None, metadata_directory: object = None
) -> str:
    machine = program.this_machine()
    program.build(machine)
    return formats.wheel(machine, Path(wheel_directory)).name


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    return formats.own_source(Path(sdist_directory)).name
