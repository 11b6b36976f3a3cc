"""What the documentation says about an element, an address or a field of an API."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from pathlib import PurePosixPath

from qflow.report.console import clip
from qflow.suites.live.labels import contains, key_words, normal, tidy
from qflow.suites.script.prose import QUOTED
from qflow.suites.triangulate.docs.mentions import (
    LabelMention,
    is_about_use,
    is_code,
    is_title_of,
    meaning_of,
    mentions_in,
    paraphrases_in,
)
from qflow.suites.triangulate.evidence import AxisEvidence, Stance, silent
from qflow.text.passages import Passage
from qflow.text.words import split_camel_case, vocabulary, words

_GENERIC = key_words(
    "page show view open button link field form list display visible test check verify case with on in at from can it "
    "has have are be when all md html rst txt doc guide index click load heading label http www com"
)
_LONGEST_QUOTATION = 200
# A label of this many words does not stand in a sentence by chance, whatever the section is about.
_LONG_LABEL = 3
_LABELS_OF_ONE_PAGE = 2
_OTHERS_FOR_EACH = 4
# The share of a text's sentences that speak of pages and controls, from which it is a guide to using them.
_GUIDE_SHARE = 0.2
_RELEASE_NOTES = vocabulary("changelog changes releases releasenotes whatsnew news")
_VERSION = re.compile(r"(?:[Vv]ersion |v)?\d+\.\d+\.\d+(?: \(.*\))?")


@dataclass(frozen=True)
class CaseTopic:
    """What a case is about: its own words, the labels on its page, and the words of that page's address."""

    words: frozenset[str]
    labels: Collection[str] = ()
    page: frozenset[str] = frozenset()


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
        found = self._mentions(label, family, topic, explicit)
        mentions = [each for each in found if None in (family, each.family) or family == each.family]
        topical = [each for each in mentions if self._is_on_topic(each.passage, topic, label)]
        for mention in (each for each in topical if each.is_explicit and not each.is_conditional):
            if mention.successor:
                return cite(mention.passage, Stance.DIFFERS, normal(mention.successor))
            if mention.says_gone:
                return cite(mention.passage, Stance.GONE)
        # A label of several words that is set off is seldom another element's. A rewrite does not rely on that.
        quoted = (each for each in mentions if not explicit and each.is_explicit and len(meaning_of(label)) > 1)
        current = [each for each in (*topical, *quoted) if each.affirms(state) and self._is_about_the_site(each, label)]
        if current:
            return cite(max(current, key=lambda each: self._rank(each, topic, label)).passage)
        says = f"calls {label!r} {state}" if state else f"names {label!r}"
        return self._silence(f"no passage on this subject {says}")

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
        postings = min((self._by_word.get(word, []) for word in words(normal(text))), key=len, default=[])
        return [each for each in postings if normal(text) in " ".join(each.text.casefold().replace("’", "'").split())]

    def _silence(self, why: str) -> AxisEvidence:
        return silent(why, arguable=True) if self.passages else silent(self._absence)

    def _mentions(self, label: str, family: str | None, topic: CaseTopic, explicit: bool) -> Iterator[LabelMention]:
        wanted = meaning_of(label)
        found = [
            each for passage in self.holding(label) if not is_code(passage) for each in mentions_in(passage, label)
        ]
        yield from (each for each in found if each.is_explicit)
        if explicit:
            return
        firsts = (first for first, *_ in self._sections.values() if is_title_of(_title_of(first), label))
        yield from (LabelMention(first, "", first.text, is_explicit=False) for first in firsts)
        sentences = (each for each, said in self._guide.items() if wanted <= said and is_about_use(each.text))
        said = [each for passage in sentences for each in paraphrases_in(passage, label)]
        # In running text, one word is a label only in a list of the page's labels, or as in `the order list`.
        listed = (*found, *(said if family == "field" else ()))
        yield from (*found, *said) if len(wanted) > 1 else (each for each in listed if each.is_listed(topic.labels))
        yield from (each for each in (*found, *said) if each.is_called(family))

    def _is_about_the_site(self, mention: LabelMention, label: str) -> bool:
        """Whether the sentence speaks of what users see today, rather than of an API, a setting or an old release."""
        passage = mention.passage
        if mention.says_gone or _is_release_note(passage):
            return False
        is_plainly_a_label = mention.family == "control" or (" " in label and tidy(label) in passage.text)
        return passage in self._guide or (mention.is_explicit and is_plainly_a_label)

    def _rank(self, mention: LabelMention, topic: CaseTopic, label: str) -> tuple[bool, int, int]:
        passage = mention.passage
        shared = (topic.words | topic.page) - _GENERIC & _titles_of(passage)
        return mention.is_explicit, len(shared) + is_about_use(passage.text), self._labels_in(passage, topic, label)

    def _is_on_topic(self, passage: Passage, topic: CaseTopic, label: str) -> bool:
        """Whether the section is about the case's subject, or names other things on its page."""
        if len(meaning_of(label)) >= _LONG_LABEL or any(each in topic.labels for each in _named(passage, label)):
            return True
        own, section = key_words(label), self._sections[passage.document, passage.headings]
        named = {name for each in section for name in _named(each, label)}
        shared = sum(name in topic.labels for name in named)
        # One word can label things on any page, and a section that names many, few of them ours, is about another.
        if len(own) < 2 and len(named) > max(_LABELS_OF_ONE_PAGE, _OTHERS_FOR_EACH * shared) and not own <= topic.page:
            return False
        if max(shared, self._labels_in(passage, topic, label)) >= _LABELS_OF_ONE_PAGE or 0 < len(named) <= 2 * shared:
            return True
        wanted = (topic.words - (own if len(own) < 2 else set()) | topic.page) - _GENERIC
        return bool(wanted & _titles_of(passage) or (wanted - own) & key_words(passage.text))

    def _labels_in(self, passage: Passage, topic: CaseTopic, label: str) -> int:
        others = (each for each in topic.labels if key_words(each) - key_words(label) - _GENERIC)
        return sum(contains(passage.text, each) for each in others if not each.isdigit())

    @cached_property
    def _guide(self) -> dict[Passage, frozenset[str]]:
        """The sentences, with their key words, of the documents and sections that tell how to use the site."""
        documents = defaultdict(list)
        for passage in self.passages:
            documents[passage.document].append(passage)
        is_use = {each: is_about_use(each.text) and not is_code(each) for each in self.passages}
        parts = (*documents.values(), *self._sections.values())
        guides = (part for part in parts if sum(map(is_use.__getitem__, part)) >= _GUIDE_SHARE * len(part))
        return {each: meaning_of(each.text) for part in guides for each in part if not is_code(each)}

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
    quotation = f"{passage.reference}: {clip(passage.text, _LONGEST_QUOTATION)}"
    return AxisEvidence(stance, quotation, passage.reference, instead)


def _is_release_note(passage: Passage) -> bool:
    """By its file's name, or by a heading that is a version."""
    name = words(split_camel_case(passage.document))
    is_version = any(_VERSION.fullmatch(heading) for heading in passage.headings)
    return is_version or not _RELEASE_NOTES.isdisjoint([*name, *map("".join, pairwise(name))])


def _named(passage: Passage, label: str) -> set[str]:
    """What else the sentence sets off."""
    return {normal(found[1:-1]) for found in QUOTED.findall(passage.text)} - {normal(label)}


def _title_of(passage: Passage) -> str:
    return passage.headings[-1] if passage.headings else " ".join(words(PurePosixPath(passage.document).stem))


def _titles_of(passage: Passage) -> frozenset[str]:
    return key_words(" ".join([passage.document, *passage.headings]))


def _cite_unless_gone(passage: Passage, after: str) -> AxisEvidence:
    return cite(passage, Stance.GONE if LabelMention(passage, "", after).says_gone else Stance.AGREES)


def _as_code(name: str, text: str) -> bool:
    """An ordinary word counts only where it is set off, is a table's cell, or stands in code."""
    escaped = re.escape(name)
    if not name.isalpha() or not name.islower():
        return bool(re.search(rf"(?<!\w){escaped}(?![\w/])", text))
    is_set_off = any(re.search(rf"\b{escaped}\b", found) for found in QUOTED.findall(text))
    return is_set_off or bool(re.search(rf"(?:^|\| ){escaped} \||\b{escaped} (?:query|field)\b|\b{escaped}\(", text))
