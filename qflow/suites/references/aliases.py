"""Resolves `@td(ALIAS.field)` and `@td(file, key=value&key=value, column)`."""

import json
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from typing import Any

from qflow.errors import suggest
from qflow.suites.references.fixtures import Fixtures, Row

_ROOT_ALIAS = {"CATALOG", "CATALOGUE", "ROOT", "STORE"}


class Unresolved(LookupError):
    """A reference that leads to no value: why, and what would cure it."""

    def __init__(self, reason: str, cure: str) -> None:
        super().__init__(reason)
        self.reason = reason
        self.cure = cure


class Aliases:
    def __init__(self, file: str, entries: Mapping[str, Any], fixtures: Fixtures) -> None:
        self.file = file
        self.entries = {name: entry for name, entry in entries.items() if name != "_meta" and isinstance(entry, dict)}
        self.fixtures = fixtures
        self._rows: dict[str, Row] = {}

    def resolve(self, reference: str) -> str:
        """The value of what stands between the parentheses of `@td()`. Raises Unresolved."""
        parts = [part.strip() for part in reference.split(",")]
        if len(parts) == 3:
            conditions = dict(condition.partition("=")[::2] for condition in parts[1].split("&"))
            table = parts[0].removesuffix(".csv")
            return self._cell(table, self._row(table, conditions), parts[2])
        name, _, field = reference.strip().partition(".")
        entry = self.entries.get(name)
        if entry is None:
            raise Unresolved(f"{self.file} has no alias {name}", _hint(name, self.entries) or f"add {name} to it")
        if not field:
            raise Unresolved("it names no field", f"write @td({name}.field)")
        if entry.get("_inline"):
            return _inline_value(name, entry, field)
        if not isinstance(entry.get("file"), str) or not isinstance(entry.get("filter"), dict):
            raise Unresolved(f"{name} has no file and filter", f'add them, or "_inline": true, in {self.file}')
        if name not in self._rows:
            self._rows[name] = self._row(entry["file"], entry["filter"])
        return self._cell(entry["file"], self._rows[name], str(_fields(entry).get(field, field)))

    def references_to(self, value: str) -> list[str]:
        """Each `ALIAS.field` whose value is `value`."""
        return self._references_by_value.get(value, [])

    def inline_values(self) -> Iterator[tuple[str, str]]:
        """`ALIAS.field` and value, for every text that the alias file itself holds."""
        for name, entry in self.entries.items():
            if "file" not in entry:
                yield from _leaves(name, entry)

    def root_ids(self) -> set[str]:
        """The ids of catalogue roots and stores, which outlive a reseeding."""
        roots = (
            entry
            for name, entry in self.entries.items()
            if entry.get("_inline") and _ROOT_ALIAS & set(name.upper().split("_"))
        )
        return {str(entry["id"]).lower() for entry in roots if "id" in entry}

    @cached_property
    def _references_by_value(self) -> dict[str, list[str]]:
        references = [f"{name}.{field}" for name, entry in self.entries.items() for field in _fields(entry)]
        index: dict[str, list[str]] = {}
        for reference in dict.fromkeys([*references, *(reference for reference, _ in self.inline_values())]):
            with suppress(Unresolved):
                index.setdefault(self.resolve(reference), []).append(reference)
        return index

    def _cell(self, table: str, row: Row, column: str) -> str:
        if column not in row:
            cure = _hint(column, row) or "add the column, or map the field to one that exists"
            raise Unresolved(f"{self.fixtures.file(table)} has no column {column}", cure)
        return row[column]

    def _row(self, table: str, filter: Mapping[str, Any]) -> Row:
        conditions = {key.strip(): _as_text(value).strip() for key, value in filter.items()}
        rows = self.fixtures.table(table)
        if rows is None:
            raise Unresolved(f"{self.fixtures.file(table)} does not exist", "add the file, or correct its name")
        for row in rows:
            if conditions.items() <= row.items():
                return row
        wanted = " and ".join(f"{key}={value}" for key, value in conditions.items())
        raise Unresolved(f"{self.fixtures.file(table)} has no row with {wanted}", "add the row, or correct the filter")


def _fields(entry: Mapping[str, Any]) -> Mapping[str, Any]:
    fields = entry.get("fields")
    return fields if isinstance(fields, dict) else {}


def _inline_value(name: str, entry: Mapping[str, Any], field: str) -> str:
    value: Any = entry
    for key in str(field if field in entry else _fields(entry).get(field, field)).split("."):
        children = dict(zip(map(str, range(len(value))), value, strict=True)) if isinstance(value, list) else value
        if not isinstance(children, dict) or key not in children:
            cure = _hint(key, children) if isinstance(children, dict) else ""
            raise Unresolved(f"{name} has no field {field}", cure or f"add the field to {name}")
        value = children[key]
    return _as_text(value)


def _leaves(path: str, node: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    for key, value in node.items():
        if key.startswith("_") or key in ("fields", "notes"):
            continue
        if isinstance(value, dict):
            yield from _leaves(f"{path}.{key}", value)
        elif isinstance(value, str):
            yield f"{path}.{key}", value


def _as_text(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value)


def _hint(wrong: str, names: Mapping[str, Any]) -> str:
    hint = suggest(wrong, names)
    return hint if hint.endswith("?") else ""
