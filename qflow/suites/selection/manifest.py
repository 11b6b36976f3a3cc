"""The suite manifest: its entries, and the regression selections made from them."""

import posixpath
from collections.abc import Mapping
from typing import Any, NamedTuple

from qflow.errors import QflowError
from qflow.suites.cases import ManifestEntry
from qflow.workspace import json_files

_LONGEST_COUNT = 9


class Manifest(NamedTuple):
    path: str
    entries: tuple[ManifestEntry, ...] = ()
    selections: Mapping[str, Mapping[str, Any]] = {}

    def selections_running(self, entry: ManifestEntry) -> list[str]:
        return [
            name for name, selection in self.selections.items() if entry in self.entries and _runs(selection, entry)
        ]


def parse_manifest(data: bytes, path: str) -> Manifest:
    document = json_files.load(data, path)
    suites = document.get("suites") if isinstance(document, dict) else None
    if not isinstance(suites, list):
        raise QflowError(f"{path} has no `suites` list", 'give it the form {"suites": [{"id": ..., "file": ...}]}')
    selections = document.get("selections")
    rules = {
        name: {"include": rule} if isinstance(rule, list) else rule
        for name, rule in (selections.items() if isinstance(selections, dict) else ())
        if isinstance(rule, dict | list)
    }
    return Manifest(path, tuple(_entry(item, number, path) for number, item in enumerate(suites, 1)), rules)


def _entry(item: Any, number: int, path: str) -> ManifestEntry:
    if not isinstance(item, dict) or not isinstance(item.get("file"), str) or not item["file"].strip():
        raise QflowError(f"suite {number} in {path} has no `file`", "give each suite the path of its CSV file")
    count = str(item.get("testCount", ""))
    if count.isdecimal() and len(count) > _LONGEST_COUNT:
        raise QflowError(f"suite {number} in {path} has an impossible `testCount`", "give its number of cases")
    return ManifestEntry(
        file=posixpath.normpath(item["file"].strip().replace("\\", "/")),
        tags=_words(item.get("tags")),
        test_count=int(count) if count.isdecimal() else 0,
        requires_modules=_words(item.get("requiresModules")),
        **{key: str(item.get(key) or "") for key in ("id", "name", "domain", "layer", "concern", "priority")},
    )


def _words(value: Any) -> tuple[str, ...]:
    return tuple(map(str, value if isinstance(value, list) else [value] if value else []))


def _runs(selection: Mapping[str, Any], entry: ManifestEntry) -> bool:
    if entry.id in _words(selection.get("exclude")):
        return False
    if selection.get("all") or entry.id in _words(selection.get("include")):
        return True
    where = selection.get("where")
    return isinstance(where, dict) and all(_meets(entry, key, _words(wanted)) for key, wanted in where.items())


def _meets(entry: ManifestEntry, key: str, wanted: tuple[str, ...]) -> bool:
    if key in ("tag", "tagAny"):
        return any(tag in entry.tags for tag in wanted)
    return getattr(entry, key, None) in wanted
