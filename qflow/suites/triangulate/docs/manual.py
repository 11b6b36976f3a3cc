"""What the documentation says about an element, an address or a field of an API."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePosixPath

from qflow.report.console import clip
from qflow.suites.live.labels import contains, key_words, normal, tidy
from qflow.suites.script.prose import QUOTED
from qflow.suites.triangulate.docs.mentions import (
    LONG_LABEL,
    LabelMention,
    is_about_use,
    is_code,
    is_title_of,
    mentions_in,
)
from qflow.suites.triangulate.evidence import AxisEvidence, Stance, silent
from qflow.text.passages import Passage
from qflow.text.words import vocabulary, words

_GENERIC = key_words(
    "page show view open button link field form list display visible test check verify case with on in at from can it "
    "has have are be when all md html rst txt doc guide index click load heading label http www com"
)
_LONGEST_QUOTATION = 200
_LABELS_OF_ONE_PAGE = 2
_ENOUGH = 2
_RELEASE_NOTES = vocabulary("changelog changes releases releasenotes news")


@dataclass(frozen=True)
class CaseTopic:
    """What a case is about: its own words, and the other labels on its page."""

    words: frozenset[str]
    labels: Collection[str] = ()


class Manual:
    def __init__(self, passages: Sequence[Passage], absence: str) -> None:
        self.passages = passages
        self._absence = absence

    def about_element(
        self, label: str, family: str | None, topic: CaseTopic, state: str = "", *, explicit: bool = False
    ) -> AxisEvidence:
        """With `state`, only a sentence that says so of the element counts.

        `explicit` is for evidence that leads to a rewrite or a new case: the label must be set off or have a noun.
        """
        mentions = [
            mention
            for passage in self.holding(label)
            if not is_code(passage)
            for mention in mentions_in(passage, label)
            if (None in (family, mention.family) or family == mention.family)
            and (mention.is_explicit or not explicit)
            and self._is_on_topic(passage, topic, label)
        ]
        for mention in (each for each in mentions if each.is_explicit and not each.is_conditional):
            if mention.successor:
                return cite(mention.passage, Stance.DIFFERS, normal(mention.successor))
            if mention.says_gone:
                return cite(mention.passage, Stance.GONE)
        weights = {each: self._weight(each, topic, label) for each in mentions if each.affirms(state)}
        if (best := max(weights, key=weights.__getitem__, default=None)) and weights[best] >= _ENOUGH:
            return cite(best.passage)
        if not (state or explicit) and (described := next(self._describing(label, family, topic), None)):
            return cite(described)
        return self._silence(
            f"no passage on this subject {f'calls {label!r} {state}' if state else f'names {label!r}'}"
        )

    def about_address(self, path: str) -> AxisEvidence:
        pattern = re.compile(rf"(?:://[^/\s]+|(?<![\w/])){re.escape(path.rstrip('/'))}/?(?![\w/-])")
        for passage in self.holding(path) if path.strip("/") else ():
            if found := pattern.search(passage.text):
                return _cite_unless_gone(passage, passage.text[found.end() :])
        return self._silence(f"no passage names {path}")

    def about_field(self, operation: str, name: str, value: str = "") -> AxisEvidence:
        """A field of an API, in a section about its operation. With no `name`, the operation itself."""
        for passage in self.holding(name or operation):
            texts = [*passage.headings, *(each.text for each in self._sections[passage.document, passage.headings])]
            is_named = _as_code(name or operation, passage.text) and value in passage.text
            if is_named and any(_as_code(operation, text) or text == operation for text in texts):
                return _cite_unless_gone(passage, passage.text.partition(name or operation)[2])
        return self._silence(f"no section on {operation} names {name}" if name else f"no passage names {operation}")

    def holding(self, text: str) -> list[Passage]:
        """The passages that have every word of `text`."""
        postings = [self._by_word.get(word, []) for word in words(normal(text))]
        return [
            each
            for each in min(postings, key=len, default=[])
            if normal(text) in " ".join(each.text.casefold().replace("’", "'").split())
        ]

    def _silence(self, why: str) -> AxisEvidence:
        return silent(why, arguable=True) if self.passages else silent(self._absence)

    def _weight(self, mention: LabelMention, topic: CaseTopic, label: str) -> int:
        """How many signs there are that the sentence is about this element as it is today."""
        passage = mention.passage
        if mention.says_gone or _is_release_note(passage):
            return 0
        signs = (
            mention.is_explicit,
            is_about_use(passage.text),
            is_about_use(" ".join(passage.headings[-2:])),
            len(words(label)) > 1 and tidy(label) in passage.text,
            len(words(label)) >= LONG_LABEL,
            self._labels_in(passage, topic, label) >= _LABELS_OF_ONE_PAGE,
            self._is_titled_for(passage, topic),
            normal(passage.text.partition(" | ")[0]) == normal(label),
        )
        return sum(signs)

    def _is_titled_for(self, passage: Passage, topic: CaseTopic) -> bool:
        return bool((topic.words - _GENERIC) & key_words(_title_of(passage)))

    def _describing(self, label: str, family: str | None, topic: CaseTopic) -> Iterator[Passage]:
        """The section that a link or a heading is named after, or a sentence that goes through a form's fields."""
        if family in ("field", "column"):
            sentences = (each for each in self.holding(label) if contains(QUOTED.sub("", each.text), label))
            found = (each for each in sentences if is_about_use(each.text) and self._labels_in(each, topic, label))
        else:
            found = (first for first, *_ in self._sections.values() if is_title_of(_title_of(first), label))
        for passage in found:
            mention = LabelMention(passage, "", passage.text)
            is_current = mention.affirms() and not mention.says_gone and not _is_release_note(passage)
            is_own_section = len(words(label)) > 1 and is_title_of(_title_of(passage), label)
            if is_current and not is_code(passage) and (is_own_section or self._is_on_topic(passage, topic, label)):
                yield passage

    def _is_on_topic(self, passage: Passage, topic: CaseTopic, label: str) -> bool:
        """Whether the section is about the case's subject, or names other things on its page."""
        wanted = topic.words - _GENERIC
        titles = key_words(" ".join([passage.document, *passage.headings]))
        if wanted & titles or (wanted - key_words(label)) & key_words(passage.text) or len(words(label)) >= LONG_LABEL:
            return True
        section = self._sections[passage.document, passage.headings]
        named = {normal(found[1:-1]) for each in section for found in QUOTED.findall(each.text)} - {normal(label)}
        shared = sum(name in topic.labels for name in named)
        return shared >= max(1, min(len(named) / 2, _LABELS_OF_ONE_PAGE)) or (
            self._labels_in(passage, topic, label) >= _LABELS_OF_ONE_PAGE
        )

    def _labels_in(self, passage: Passage, topic: CaseTopic, label: str) -> int:
        others = (each for each in topic.labels if key_words(each) - key_words(label) - _GENERIC)
        return sum(contains(passage.text, each) for each in others if not each.isdigit())

    @cached_property
    def _by_word(self) -> dict[str, list[Passage]]:
        index = defaultdict(list)
        for passage in self.passages:
            for word in set(words(passage.text.casefold())):
                index[word].append(passage)
        return index

    @cached_property
    def _sections(self) -> dict[tuple[str, tuple[str, ...]], list[Passage]]:
        sections = defaultdict(list)
        for passage in self.passages:
            sections[passage.document, passage.headings].append(passage)
        return sections


def cite(passage: Passage, stance: Stance = Stance.AGREES, instead: str = "") -> AxisEvidence:
    return AxisEvidence(
        stance, f"{passage.reference}: {clip(passage.text, _LONGEST_QUOTATION)}", passage.reference, instead
    )


def _title_of(passage: Passage) -> str:
    """Its section's title, or else its file's name. Markdown reads front matter as a heading."""
    title = passage.headings[-1] if passage.headings else ""
    return title if title and not title.startswith("title:") else " ".join(words(PurePosixPath(passage.document).stem))


def _is_release_note(passage: Passage) -> bool:
    """It can say that a label was renamed or removed, but not that it is still there."""
    return not _RELEASE_NOTES.isdisjoint(words(passage.document))


def _cite_unless_gone(passage: Passage, after: str) -> AxisEvidence:
    return cite(passage, Stance.GONE if LabelMention(passage, "", after).says_gone else Stance.AGREES)


def _as_code(name: str, text: str) -> bool:
    """An ordinary word counts only where it is set off, is a table's cell, or stands in code."""
    escaped = re.escape(name)
    if not name.isalpha() or not name.islower():
        return bool(re.search(rf"(?<!\w){escaped}(?![\w/])", text))
    is_set_off = any(re.search(rf"\b{escaped}\b", found) for found in QUOTED.findall(text))
    return is_set_off or bool(re.search(rf"(?:^|\| ){escaped} \||\b{escaped} (?:query|field)\b|\b{escaped}\(", text))
