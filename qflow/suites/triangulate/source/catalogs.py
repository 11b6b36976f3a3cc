"""Translation catalogues: the text that each key has in the site's language."""

import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from html import unescape
from itertools import pairwise
from pathlib import PurePosixPath
from typing import NamedTuple

import yaml
from tree_sitter import Node

from qflow.suites.triangulate.source.extractors.javascript import parse, text_of
from qflow.suites.triangulate.source.phrases import HOLE, TRANSLATORS, SourcePhrase, with_holes
from qflow.text.words import split_camel_case, vocabulary, words

_FOLDERS = vocabulary(
    """i18n l10n intl nls locale locales localization localizations localisation lang langs language languages
    translation translations messages resources strings"""
)
# The last part of a key that picks a form of one message.
_FORMS = vocabulary("zero one two few many other plural message defaultMessage string")
_LANGUAGE_CODE = re.compile(r"[._][a-z]{2}(?:[-_]\w+)?$")
_SETTING = re.compile(
    r"""\s*(?: \[(?P<section>[\w.-]+)\]
             | (?:\$\w+\[)? ["']?(?P<key>[\w.-]+)["']? \]? \s*(?:=>|=|:)\s* (?P<text>.*) )""",
    re.VERBOSE,
)
_XML_ENTRY = re.compile(
    r"""<(?:data|string|trans-unit|unit)\s[^<>]*?\b(?:name|id)="(?P<key>[^"]+)"[^<>]*>
        (?:\s*<(?:value|segment|source)>)* (?P<text>[^<]*) (?:</source>\s*<target[^<>]*>(?P<target>[^<]*))?""",
    re.VERBOSE,
)


class CatalogEntry(NamedTuple):
    key: str
    text: str
    line: int


def _settings(text: str) -> Iterator[CatalogEntry]:
    """A key and a text on each line, under sections or in indented arrays: INI, properties, TOML, Fluent and PHP."""
    section, parents = "", dict[int, str]()
    for number, line in enumerate(text.split("\n"), 1):
        if not (found := _SETTING.fullmatch(line.rstrip())):
            continue
        if found["section"]:
            section = found["section"]
            continue
        indent, value = len(line) - len(line.lstrip()), found["text"]
        parents = {depth: key for depth, key in parents.items() if depth < indent}
        if value in ("[", "array("):
            parents[indent] = found["key"]
        else:
            is_quoted = value[:1] in tuple("\"'`") and value.rstrip(",;").endswith(value[0])
            value = value.rstrip(",;").strip(value[0]).replace("\\" + value[0], value[0]) if is_quoted else value
            yield CatalogEntry(".".join(filter(None, (section, *parents.values(), found["key"]))), value, number)


def _gettext(text: str) -> Iterator[CatalogEntry]:
    fields: list[tuple[str, int, list[str]]] = []
    for number, line in enumerate(text.split("\n"), 1):
        if line.startswith("msg"):
            fields.append((line.partition(" ")[0], number, []))
        if fields and line.startswith(("msg", '"')):
            with suppress(ValueError):
                fields[-1][2].append(json.loads(line[line.index('"') :], strict=False))
    for (name, line_number, key), (following, _, value) in pairwise(fields):
        if name.startswith("msgid"):
            translated = "".join(value) if following == "msgstr" else ""
            yield CatalogEntry("".join(key), translated or "".join(key), line_number)


def _xml(text: str) -> Iterator[CatalogEntry]:
    line, position = 1, 0
    for found in _XML_ENTRY.finditer(text):
        line, position = line + text.count("\n", position, found.start()), found.start()
        yield CatalogEntry(unescape(found["key"]), unescape(found["target"] or found["text"]), line)


def _objects(node: Node, path: tuple[str, ...] = ()) -> Iterator[CatalogEntry]:
    """JSON, and a script that exports an object."""
    value = node.child_by_field_name("value") if node.type == "pair" else None
    path = (*path, text_of(node.child_by_field_name("key"))) if value else path
    if value and value.type in ("string", "template_string"):
        text = text_of(value)
        with suppress(ValueError):
            text = json.loads(value.text or b"")
        yield CatalogEntry(".".join(path), text, node.start_point.row + 1)
    else:
        yield from (entry for child in node.named_children for entry in _objects(child, path))


def _mappings(node: yaml.Node | None, path: tuple[str, ...], seen: set[int]) -> Iterator[CatalogEntry]:
    """An alias is followed once, since a few of them can stand for billions of entries."""
    if isinstance(node, yaml.ScalarNode):
        yield CatalogEntry(".".join(path), node.value, node.start_mark.line + 1)
    elif isinstance(node, yaml.MappingNode) and id(node) not in seen:
        seen.add(id(node))
        for key, value in node.value:
            yield from _mappings(value, (*path, key.value), seen) if isinstance(key, yaml.ScalarNode) else ()


_FORMATS: dict[str, Callable[[str], Iterator[CatalogEntry]]] = {
    ".ini .properties .toml .ftl .php": _settings,
    ".po": _gettext,
    ".resx .xml .xlf .xliff": _xml,
    ".json .arb": lambda text: _objects(parse(f"({text})")),
    ".js .ts": lambda text: _objects(parse(text)),
    ".yml .yaml": lambda text: _mappings(yaml.compose(text, yaml.SafeLoader), (), set()),
}
_READERS = {suffix: reader for suffixes, reader in _FORMATS.items() for suffix in suffixes.split()}
SUFFIXES = frozenset(_READERS)


def is_among_catalogs(path: str) -> bool:
    """Whether the file lies where translations do, in any language."""
    return not _FOLDERS.isdisjoint(words(path))


def is_catalog(path: str, language: str) -> bool:
    file = PurePosixPath(path)
    language = language.partition("-")[0].lower()
    # Resource bundles keep the default language in the file with no language in its name.
    is_default = file.suffix in (".resx", ".properties") and not _LANGUAGE_CODE.search(file.stem)
    is_placed = is_among_catalogs(path) or file.suffix in (".po", ".arb", ".resx") or words(file.stem)[:1] == [language]
    return is_placed and (language in words(path) or (is_default and language == "en"))


class Catalog:
    """The messages of one repository."""

    def __init__(self, language: str) -> None:
        self._language = language
        # Each key, with and without its file's name as a namespace, gives texts and their places.
        self._messages: dict[str, dict[str, str]] = defaultdict(dict)
        self._members: dict[str, list[str]] = defaultdict(list)
        self.keys_by_text: dict[str, list[str]] = defaultdict(list)

    def add(self, path: str, text: str, place: str) -> None:
        """A file that cannot be parsed adds nothing."""
        file = PurePosixPath(path)
        with suppress(yaml.YAMLError, RecursionError):
            for entry in _READERS[file.suffix.lower()](text):
                # Rails puts everything under the language's code.
                key, shown = with_holes(entry.key).removeprefix(f"{self._language}."), with_holes(entry.text)
                if key != shown:
                    self.keys_by_text[shown].append(key)
                stems = (stem for stem, _, form in map(key.rpartition, "._") if stem and form in _FORMS)
                for name in (each for stem in (key, *stems) for each in (stem, f"{file.stem}.{stem}")):
                    if name not in self._messages:
                        self._members[name.rpartition(".")[0]].append(name)
                    self._messages[name].setdefault(shown, f"{place}:{entry.line}")

    def translated(self, path: str, phrases: list[SourcePhrase]) -> Iterator[SourcePhrase]:
        """The phrases of a file, each key replaced by its texts."""
        # `useTranslation("cart")` gives keys a prefix, and Rails gives them the view's path.
        scopes = [each.text for each in phrases if each.text in self._members and _opens_scope(each.cue)]
        view = path.rpartition("views/")[2].partition(".")[0].replace("/_", "/").replace("/", ".")
        for phrase in phrases:
            keys = self._keys(phrase, [view] if phrase.text.startswith(".") else scopes)
            found = [(key, *message) for key in keys for message in self._messages[key].items()]
            if not found or [text for _, text, _ in found] == [phrase.text]:
                yield phrase
            else:
                yield from (phrase._replace(text=text, key=key, definition=place) for key, text, place in found)

    def _keys(self, phrase: SourcePhrase, scopes: list[str]) -> list[str]:
        key = phrase.text if " " in phrase.text else phrase.text.replace("::", ".").replace(":", ".").lstrip(".")
        is_translated = phrase.cue.lower() in TRANSLATORS
        if not is_translated and (" " in key or not {".", "_"} & set(key)):
            return []
        for name in (*(f"{scope}.{key}" for scope in scopes), key):
            if name in self._messages:
                return [name]
            # A key that is completed at run time, such as `state.${name}`, can be any of its group.
            group, _, last = name.rpartition(".")
            if is_translated and group and last == HOLE and group in self._members:
                return self._members[group]
            # So can a member that is picked from a group: `t("rules").required`.
            if is_translated and "." in name and name in self._members:
                return self._members[name]
        return []


def _opens_scope(cue: str) -> bool:
    return not {"translation", "translations", "prefix", "ns", "namespace"}.isdisjoint(words(split_camel_case(cue)))
