"""Reads a reference file, which must lie inside the repository."""

from pathlib import Path
from typing import Any

from qflow.errors import QflowError
from qflow.suites.reading.text import decode
from qflow.workspace import json_files
from qflow.workspace.files import MEGABYTE, inside, read_bytes

_LIMIT = 50 * MEGABYTE


def read_text(root: Path, file: str | Path) -> str:
    name = Path(file).name
    decoded = decode(read_bytes(inside(root, file), _LIMIT, name))
    if decoded is None:
        raise QflowError(f"{name} is not a text file", "save it as UTF-8")
    return decoded.text


def read_json(root: Path, file: str | Path) -> dict[str, Any]:
    name = Path(file).name
    data = json_files.load(read_text(root, file), name)
    if not isinstance(data, dict):
        raise QflowError(f"{name} does not hold a JSON object", f"make the top level of {name} an object")
    return data
