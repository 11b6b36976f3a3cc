"""The source of a suite's repositories, indexed by the texts that it can show."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import PurePosixPath
from typing import NamedTuple

from qflow.suites.live.labels import key_words, normal, tidy
from qflow.suites.triangulate.locations import Folder
from qflow.suites.triangulate.source import catalogs
from qflow.suites.triangulate.source.phrases import HOLE, SUFFIXES, Code, Phrase, with_holes
from qflow.text.words import vocabulary

# A text in a test, a migration or a manual shows what once was, or should be; not what the product does.
_NOT_PRODUCT = vocabulary(
    "test tests __tests__ spec specs e2e cypress fixtures mocks __mocks__ migrations doc docs examples coverage"
)
_NOT_PRODUCT_FILE = re.compile(
    r"\.(?:test|spec|stories|cy|min|d)\.|(?:^|/)(?:test_[^/]*|conftest\.py|tests\.py)$|(?:_test|Tests?)\.\w+$"
)
_NAME_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_SURFACES = {
    "settings": re.compile(r"settings|config|constants", re.IGNORECASE),
    "admin": re.compile(r"admin|blades|backoffice", re.IGNORECASE),
    "storefront": re.compile(r"\.(?:vue|svelte|[jt]sx|html?|liquid|twig|erb)$|front|client"),
}


@dataclass(frozen=True, eq=False)
class File:
    tree: Folder
    path: str
    code: Code
    phrases: Sequence[Phrase]

    @property
    def surface(self) -> tuple[str, str]:
        return self.tree.name, next(
            (name for name, pattern in _SURFACES.items() if pattern.search(self.path)), "backend"
        )

    def place(self, line: int) -> str:
        return f"{self.tree.name}/{self.path}:{line}"

    def line(self, number: int) -> str:
        return self._lines[number - 1].strip()

    def excerpt(self, number: int) -> str:
        return "\n".join(self._lines[max(number - 4, 0) : number + 2])

    def has(self, text: str) -> bool:
        """Whether the text or key is in the file, even in a form that is not read as a phrase."""
        return normal(text) in self._texts or any(each in self.code.text for each in _written(text))

    def subject(self, scope: str) -> frozenset[str]:
        """The words in the name of the file and of a definition in it."""
        return name_words(f"{PurePosixPath(self.path).stem} {scope}")

    @cached_property
    def names(self) -> frozenset[str]:
        """The words of every subject in the file."""
        return frozenset(word for scope in {phrase.scope for phrase in self.phrases} for word in self.subject(scope))

    @cached_property
    def _texts(self) -> frozenset[str]:
        return frozenset(normal(text) for phrase in self.phrases for text in (phrase.text, phrase.key))

    @cached_property
    def _lines(self) -> list[str]:
        return self.code.text.split("\n")


class Occurrence(NamedTuple):
    """A phrase, by its position among those of its file."""

    file: File
    position: int

    @property
    def phrase(self) -> Phrase:
        return self.file.phrases[self.position]

    @property
    def place(self) -> str:
        return self.file.place(self.phrase.line)


@lru_cache(maxsize=65_536)
def name_words(name: str) -> frozenset[str]:
    text = " ".join(_NAME_WORD.findall(name)).lower()
    return key_words(text.replace("authentication", "login"))


class SourceRepository:
    def __init__(self, tree: Folder, language: str) -> None:
        self.tree = tree
        self.messages: dict[str, tuple[str, str]] = {}
        self.extracted: list[tuple[str, catalogs.Message]] = []
        for path, text in tree.files(catalogs.SUFFIXES, _NOT_PRODUCT, lambda path: catalogs.is_catalog(path, language)):
            for message in catalogs.messages_of(path, text, language):
                entry = (message.text, f"{tree.name}/{path}:{message.line}")
                if message.users:
                    self.extracted.append((path, message))
                namespace = PurePosixPath(path).stem
                for key in (message.key, f"{namespace}:{message.key}", f"{namespace}.{message.key}"):
                    self.messages.setdefault(with_holes(key), entry)
        self.files = [
            self._read(path, text)
            for path, text in tree.files(SUFFIXES, _NOT_PRODUCT, lambda path: not _NOT_PRODUCT_FILE.search(path))
        ]

    def _read(self, path: str, text: str) -> File:
        code = Code(text, PurePosixPath(path).suffix.lower())
        phrases = [self._translated(phrase) for phrase in code.phrases()]
        return File(self.tree, path, code, [each for each in phrases if each.is_shown or each.text[:1].isupper()])

    def _translated(self, phrase: Phrase) -> Phrase:
        is_key = phrase.text in self.messages and (phrase.is_shown or ("." in phrase.text and " " not in phrase.text))
        text, definition = self.messages[phrase.text] if is_key else ("", "")
        if not is_key or with_holes(text) == phrase.text:
            return phrase
        return phrase._replace(text=with_holes(text), is_shown=True, key=phrase.text, definition=definition)


class SourceIndex:
    def __init__(self, repositories: Sequence[SourceRepository]) -> None:
        self.repositories = repositories
        self.files = [file for repository in repositories for file in repository.files]
        self._fixed: dict[str, list[Occurrence]] = defaultdict(list)
        self._patterned: dict[str, list[Occurrence]] = defaultdict(list)
        for file in self.files:
            for position, phrase in enumerate(file.phrases):
                if HOLE not in phrase.text:
                    self._fixed[normal(phrase.text)].append(Occurrence(file, position))
                elif phrase.is_shown:
                    self._patterned[max(re.findall(r"\w+", phrase.text.casefold()), key=len, default="")].append(
                        Occurrence(file, position)
                    )

    def showing(self, text: str, data: Sequence[str] = ()) -> list[Occurrence]:
        """Where exactly this text comes from. A hole may hold a number, one of `data`, or another of its texts."""
        fixed = [
            site
            for site in self._fixed.get(normal(text), ())
            if site.phrase.is_shown or tidy(site.phrase.text) == tidy(text)
        ]
        return [*fixed, *self._filling(normal(text), data)]

    def disused(self, text: str) -> str:
        """The place of a gettext entry for this text, which was extracted from code that no longer has it."""
        entries = (entry for each in self.repositories for key, entry in each.messages.items() if key == entry[0])
        found = {message: place for message, place in entries if normal(message) == normal(text)}
        written = [each for message in found for each in _written(message)]
        is_used = any(each in file.code.text for each in written for file in self.files)
        return "" if is_used else next(iter(found.values()), "")

    def spells(self, template: str, text: str, data: Sequence[str] = ()) -> bool:
        return self._fills(template, normal(text), data) if HOLE in template else normal(template) == normal(text)

    def sharing_words(self, text: str) -> list[Occurrence]:
        """The texts in markup that have a word in common with this one."""
        return [site for word in sorted(key_words(text)) for site in self._by_word.get(word, ())]

    @cached_property
    def _by_word(self) -> dict[str, list[Occurrence]]:
        index = defaultdict(list)
        for site in (site for sites in self._fixed.values() for site in sites if site.phrase.role):
            for word in key_words(site.phrase.text):
                index[word].append(site)
        return index

    def _filling(self, label: str, data: Sequence[str]) -> Iterator[Occurrence]:
        for word in dict.fromkeys(re.findall(r"\w{3,}", label)):
            for site in self._patterned.get(word, ()):
                if self._fills(site.phrase.text, label, data):
                    yield site

    def _fills(self, template: str, label: str, data: Sequence[str]) -> bool:
        found = fillers_of(template, label)
        return bool(found) and all(
            each.isdigit() or each in map(normal, data) or self._is_shown(each) for each in found
        )

    def _is_shown(self, label: str) -> bool:
        return any(site.phrase.is_shown for site in self._fixed.get(normal(label), ()))


def _written(text: str) -> list[str]:
    return [f"{before}{text}{after}" for before, after in ('""', "''", "}{", "><")]


def fillers_of(template: str, label: str) -> list[str]:
    """What stands in each hole if `label` is the template filled in; empty if it is not."""
    first, *rest = normal(template.replace(HOLE, "ʘʘ")).split("ʘʘ".casefold())
    if not label.startswith(first):
        return []
    fillers, position = [], len(first)
    for index, fixed in enumerate(rest):
        is_last = index == len(rest) - 1
        end = (len(label) - len(fixed) if label.endswith(fixed) else -1) if is_last else label.find(fixed, position + 1)
        if end <= position:
            return []
        fillers.append(label[position:end])
        position = end + len(fixed)
    return fillers
