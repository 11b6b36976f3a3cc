"""Finds each reference in the repository, and reads it when it is first asked for."""

import os
import re
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from qflow.errors import QflowError
from qflow.suites.config import Config
from qflow.suites.references.aliases import Aliases
from qflow.suites.references.fixtures import Fixtures
from qflow.suites.references.knowledge import KnowledgeEntry, parse_edge_cases, parse_invariants
from qflow.suites.references.reading import read_json, read_text
from qflow.suites.references.site_map import SiteMap
from qflow.suites.references.variables import Variables
from qflow.workspace.files import inside

if TYPE_CHECKING:
    from qflow.suites.references.schema import Schema

T = TypeVar("T")
# File names by config key, best first.
_NAMES = {
    "business-logic": ("business-logic.md",),
    "edge-cases": ("e-commerce-edge-cases-library.md", "edge-cases-library.md", "edge-cases.md"),
    "graphql-schema": (
        *("schema.graphql", "schema.graphqls", "schema.gql", "graphql-schema.graphql"),
        *("graphql-schema.json", "graphql.schema.json", "introspection.json", "graphql-schema.md"),
    ),
    "site-map": ("sitemap.md", "site-map.md"),
}
_KEYS = {"invariants": "business-logic", "edge_cases": "edge-cases", "schema": "graphql-schema", "site_map": "site-map"}
_CONSTANT_FILES = ("catalog.md", "store-settings.md")
_USUAL_NAMES = frozenset(_CONSTANT_FILES).union(*_NAMES.values())
_SKIPPED_FOLDERS = frozenset({".git", "node_modules", "venv", ".venv", "__pycache__", "dist", "build", "vendor"})
_SEARCH_DEPTH = 5
_SUFFIXES = (".md", ".json", ".graphql", ".graphqls", ".gql")
GUID = re.compile(r"\b([0-9a-f]{8}(?:-?[0-9a-f]{4}){3}-?[0-9a-f]{12})\b", re.IGNORECASE)


class References:
    """An attribute is None when the repository does not have its file, or the file defines nothing."""

    def __init__(self, root: Path, config: Config) -> None:
        self.root = root
        self.options = config.references

    def describe(self, name: str) -> str:
        """What is missing when the attribute `name` is None."""
        if name == "schema":
            return "a GraphQL schema (schema.graphql, introspection.json or graphql-schema.md)"
        if name in _KEYS:
            return _NAMES[_KEYS[name]][0]
        return f"{self._fixture_folder}/" + ("aliases.json" if name == "aliases" else "")

    def find(self, name: str) -> Path | None:
        """The Markdown, JSON or GraphQL file of this name that is nearest to the root."""
        return self._paths_by_name.get(name.lower())

    def may_read(self, file: str) -> bool:
        """Whether a file of this path could be one of the references that rules need."""
        path = Path(file)
        is_table = path.is_relative_to(self._fixture_folder) and path.suffix in (".csv", ".json")
        is_named = path in (Path(self.options[key]) for key in _NAMES if key in self.options)
        return is_table or is_named or path.name.lower() in _USUAL_NAMES

    @cached_property
    def variables(self) -> Variables:
        return Variables.read(self.root, self.options.get("variables", ()))

    @cached_property
    def fixtures(self) -> Fixtures | None:
        folder = inside(self.root, self._fixture_folder)
        if not folder.is_dir() and "test-data" in self.options:
            raise self._missing("test-data")
        return Fixtures(self.root, self._fixture_folder) if folder.is_dir() else None

    @cached_property
    def aliases(self) -> Aliases | None:
        file = f"{self._fixture_folder}/aliases.json"
        if not self.fixtures or not (self.root / file).is_file():
            return None
        entries = read_json(self.root, file)
        if environment := self.options.get("environment"):
            overrides = f"{self._fixture_folder}/aliases.{environment}.json"
            entries |= read_json(self.root, overrides) if (self.root / overrides).is_file() else {}
        return Aliases(file, entries, self.fixtures)

    @cached_property
    def invariants(self) -> dict[str, KnowledgeEntry] | None:
        return self._parsed("business-logic", parse_invariants)

    @cached_property
    def edge_cases(self) -> dict[str, KnowledgeEntry] | None:
        return self._parsed("edge-cases", parse_edge_cases)

    @cached_property
    def site_map(self) -> SiteMap | None:
        return self._parsed("site-map", SiteMap)

    @cached_property
    def schema(self) -> "Schema | None":
        from qflow.suites.references.schema import read_schema

        file = self._locate("graphql-schema")
        schema = read_schema(self.root, file) if file else None
        return schema if schema and schema.roots else None

    @cached_property
    def constants(self) -> frozenset[str]:
        """Ids that are the same in every environment, in lower case."""
        known = {str(value).lower() for value in self.options.get("constants", ())}
        for path in filter(None, map(self.find, _CONSTANT_FILES)):
            known.update(GUID.findall(read_text(self.root, path).lower()))
        return frozenset(known | (self.aliases.root_ids() if self.aliases else set()))

    @property
    def _fixture_folder(self) -> str:
        return str(self.options.get("test-data", "test-data")).rstrip("/")

    def _parsed(self, key: str, parse: Callable[[str], T]) -> T | None:
        file = self._locate(key)
        return (parse(read_text(self.root, file)) or None) if file else None

    def _locate(self, key: str) -> Path | None:
        if key not in self.options:
            return next(filter(None, map(self.find, _NAMES[key])), None)
        if not inside(self.root, self.options[key]).is_file():
            raise self._missing(key)
        return self.root / str(self.options[key])

    def _missing(self, key: str) -> QflowError:
        return QflowError(
            f"{self.options[key]} does not exist",
            f"correct review-suite.references.{key} in the config, or remove it to use the default",
        )

    @cached_property
    def _paths_by_name(self) -> dict[str, Path]:
        found: list[tuple[int, str, str]] = []
        for folder, folders, names in os.walk(self.root):
            depth = folder.count(os.sep) - str(self.root).count(os.sep)
            folders[:] = [name for name in folders if name not in _SKIPPED_FOLDERS and depth < _SEARCH_DEPTH]
            found += [(depth, folder, name) for name in names if name.lower().endswith(_SUFFIXES)]
        return {name.lower(): Path(folder, name) for _, folder, name in sorted(found, reverse=True)}
