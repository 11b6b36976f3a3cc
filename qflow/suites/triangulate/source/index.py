"""The source of a suite's repositories, indexed by the texts that it can show and by what includes what."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from os.path import commonpath

from qflow.suites.live.labels import contains, key_words, normal, tidy
from qflow.suites.triangulate.source.files import Occurrence, SourceFile, SourceRepository
from qflow.suites.triangulate.source.phrases import COMPONENT, HOLE
from qflow.text.words import words

# A text with this many fixed words is not on a page by chance, whatever fills its holes.
_SENTENCE_WORDS = 3


class SourceIndex:
    def __init__(self, repositories: Sequence[SourceRepository]) -> None:
        self.repositories = repositories
        self.files = [file for repository in repositories for file in repository.files]
        # The places at which each template or component is included in another.
        self.includers: dict[SourceFile, list[Occurrence]] = defaultdict(list)
        self._fixed: dict[str, list[Occurrence]] = defaultdict(list)
        # Texts with holes, by their longest word.
        self._patterned: dict[str, list[Occurrence]] = defaultdict(list)
        for file in self.files:
            for position, phrase in enumerate(file.phrases):
                here = Occurrence(file, position)
                if phrase.cue == COMPONENT:
                    if included := self._included(phrase.text, file):
                        self.includers[included].append(here)
                elif HOLE not in phrase.text:
                    self._fixed[normal(phrase.text)].append(here)
                elif phrase.is_shown:
                    self._patterned[max(words(phrase.text), key=len, default="")].append(here)

    def showing(self, text: str, data: str = "") -> list[Occurrence]:
        """Where exactly this text comes from. A hole may hold a number, a part of `data`, or another of its texts."""
        label = normal(text)
        # A count beside a label is seldom in the same string.
        same = (each for form in dict.fromkeys([label, _uncounted(label)]) for each in self._fixed.get(form, ()))
        fixed = [each for each in same if each.phrase.is_shown or tidy(each.phrase.text) == tidy(text)]
        patterned = (each for word in dict.fromkeys(words(label)) for each in self._patterned.get(word, ()))
        return [*fixed, *(each for each in patterned if self._spells(each.phrase.text, label, data))]

    def sharing_words(self, text: str) -> list[Occurrence]:
        return [each for word in sorted(key_words(text)) for each in self._by_word.get(word, ())]

    @cached_property
    def _by_word(self) -> dict[str, list[Occurrence]]:
        index: dict[str, list[Occurrence]] = defaultdict(list)
        for text, occurrences in self._fixed.items():
            shown = [each for each in occurrences if each.phrase.is_shown]
            for word in key_words(text) if shown else ():
                index[word] += shown
        return index

    @cached_property
    def _by_name(self) -> dict[str, list[SourceFile]]:
        index = defaultdict(list)
        for file in self.files:
            index["".join(words(file.name))].append(file)
        return index

    def _included(self, reference: str, parent: SourceFile) -> SourceFile | None:
        """The file that `admin/base.html`, `CartLine` or `cart-line` names: of several, the nearest."""
        folder, _, name = reference.rpartition("/")
        named = self._by_name.get("".join(words(name.partition(".")[0])), ())
        found = [file for file in named if file is not parent and f"{folder.lstrip('./')}/" in f"/{file.path}"]
        return max(found, key=lambda file: len(commonpath([file.path, parent.path])), default=None)

    def _spells(self, template: str, label: str, data: str) -> bool:
        fillers = list(_fillers(template, label))
        if len(fillers) != template.count(HOLE):
            return False
        return len(words(template)) >= _SENTENCE_WORDS or all(
            each.isdigit() or contains(data, each) or self._is_shown(each) for each in fillers
        )

    def _is_shown(self, label: str) -> bool:
        return any(each.phrase.is_shown for each in self._fixed.get(normal(label), ()))


def _uncounted(label: str) -> str:
    parts = label.split()
    return " ".join(parts[parts[0].isdigit() : len(parts) - parts[-1].isdigit()]) if parts else ""


def _fillers(template: str, label: str) -> Iterator[str]:
    """What stands in each hole, for as long as `label` reads as the template filled in."""
    first, *rest = normal(template.replace(HOLE, "ʘ")).split("ʘ")
    position = len(first)
    for index, fixed in enumerate(rest if label.startswith(first) else ()):
        is_last = index == len(rest) - 1
        end = (len(label) - len(fixed) if label.endswith(fixed) else -1) if is_last else label.find(fixed, position + 1)
        if end <= position:
            return
        yield label[position:end]
        position = end + len(fixed)
