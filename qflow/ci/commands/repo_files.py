"""Reads the files of the repository under repair. Nothing outside it is ever read."""

import configparser
import json
import posixpath
import tomllib
from collections.abc import Callable
from contextlib import suppress
from fnmatch import fnmatchcase
from functools import cached_property
from pathlib import Path
from typing import Any

from qflow.errors import QflowError
from qflow.workspace import files, yaml_files

LARGEST_FILE = 50 * files.MEGABYTE


def join(directory: str, *paths: str) -> str:
    """A path from the repository root, which is itself the empty string."""
    path = posixpath.normpath(posixpath.join(directory, *paths))
    return "" if path == "." else path


def upwards(directory: str) -> list[str]:
    """The directory and each one above it, ending with the root."""
    parts = directory.split("/") if directory else []
    return ["/".join(parts[:length]) for length in range(len(parts), -1, -1)]


def table(data: Any, *keys: str) -> dict[str, Any]:
    """The mapping under these keys. Manifests are foreign input, so anything else there counts as empty."""
    for key in keys:
        data = data.get(key) if isinstance(data, dict) else None
    return data if isinstance(data, dict) else {}


def items(data: Any) -> list[Any]:
    return data if isinstance(data, list) else [] if data is None else [data]


class RepoFiles:
    def __init__(self, root: Path, paths: frozenset[str]) -> None:
        self.root = root
        self.paths = paths

    def read(self, path: str) -> bytes:
        if path not in self.paths:
            return b""
        try:
            return files.read_bytes(files.inside(self.root, path), LARGEST_FILE)
        except (QflowError, OSError):
            return b""

    def text(self, path: str) -> str:
        return self.read(path).decode("utf-8-sig", "replace")

    def json(self, path: str) -> dict[str, Any]:
        return self._parse(path, json.loads)

    def toml(self, path: str) -> dict[str, Any]:
        return self._parse(path, tomllib.loads)

    def yaml(self, path: str) -> dict[str, Any]:
        return self._parse(path, lambda text: yaml_files.load(text, path))

    def ini(self, path: str) -> dict[str, Any]:
        parser = configparser.ConfigParser(interpolation=None, strict=False)
        with suppress(configparser.Error):
            parser.read_string(self.text(path))
        return {name: dict(parser[name]) for name in parser.sections()}

    def _parse(self, path: str, load: Callable[[str], Any]) -> dict[str, Any]:
        try:
            return table(load(self.text(path)))
        except (ValueError, QflowError, RecursionError):
            return {}

    def nearest(self, directory: str, *names: str) -> str | None:
        """The first file with one of these names in the directory or above it."""
        candidates = (join(parent, name) for parent in upwards(directory) for name in names)
        return next((path for path in candidates if path in self.paths), None)

    @cached_property
    def packages(self) -> dict[str, str]:
        """The name of the Node package in each directory that has one."""
        manifests = sorted(path for path in self.paths if posixpath.basename(path) == "package.json")
        return {posixpath.dirname(path): str(self.json(path).get("name", "")) for path in manifests}

    def workspaces(self, directory: str) -> list[str]:
        declared = self.json(join(directory, "package.json")).get("workspaces")
        globs = [
            *items(declared.get("packages") if isinstance(declared, dict) else declared),
            *items(self.yaml(join(directory, "pnpm-workspace.yaml")).get("packages")),
            *items(self.json(join(directory, "lerna.json")).get("packages")),
        ]
        patterns = [join(directory, str(glob).replace("**/", "")) for glob in globs]
        return [path for path in self.packages if path != directory and any(fnmatchcase(path, p) for p in patterns)]
