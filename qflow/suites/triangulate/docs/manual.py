"""What the documentation says about an element, an address or a field of an API."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from qflow.report.console import clip
from qflow.suites.live.labels import contains, key_words, normal, tidy
from qflow.suites.live.locate import CLICKABLE_KINDS
from qflow.suites.live.terms import ElementKind
from qflow.suites.live.wording.phrases import NOUN, kind_of
from qflow.suites.script.prose import QUOTED
from qflow.suites.triangulate.evidence import AxisEvidence, Stance, silent
from qflow.text.passages import Passage

_GENERIC = key_words(
    "page show view open button link field form list display visible test check verify case with on in at from can it "
    "has have are be when all md html rst txt doc guide index click load heading label http www com"
)
_REMOVED = r"(?:removed|retired|discontinued|dropped|withdrawn|gone)"
_GONE_AFTER = re.compile(
    rf"(?: [\w-]+){{0,2}} (?:(?:has|have) been {_REMOVED}|(?:was|were|is|are) (?:{_REMOVED}|no longer)|no longer)\b"
)
_GONE_BEFORE = re.compile(rf"\b(?:{_REMOVED}:?|no longer(?: \w+){{0,2}}|there is no)(?: the| an?)? $", re.IGNORECASE)
_OLD_THEN_NEW = re.compile(r"\b(?:renamed|now (?:called|named|labell?ed|reads)|replaced (?:by|with)|became|is now)\b")
_NEW_THEN_OLD = re.compile(r"\b(?:formerly|previously|replaces|used to be)\b")
_UNSURE = re.compile(
    r"\b(?:not|never|no|without|hidden|planned|upcoming|future|deprecated|legacy|older?|used to|TODO)\b|n't\b"
)
_POINTING = re.compile(r"\b(?:click|select|choose|press|tap)(?: on)?(?: the)? $", re.IGNORECASE)
_LONGEST_QUOTATION = 200


@dataclass(frozen=True)
class CaseTopic:
    """What a case is about: its own words, and the other labels on its page."""

    words: frozenset[str]
    labels: Collection[str] = ()


@dataclass(frozen=True)
class _LabelMention:
    passage: Passage
    before: str
    after: str


class Manual:
    def __init__(self, passages: Sequence[Passage], absence: str) -> None:
        self.passages = passages
        self._absence = absence

    def about_element(self, label: str, kind: ElementKind, topic: CaseTopic, state: str = "") -> AxisEvidence:
        """With `state`, only a sentence that says so of the element counts."""
        mentions = [
            each
            for each in self._mentions(label)
            if _fits(each, kind) and self._is_on_topic(each.passage, topic, label)
        ]
        for mention in mentions:
            if successor := _successor(mention):
                return cite(mention.passage, Stance.DIFFERS, normal(successor))
            if _GONE_AFTER.match(mention.after) or _GONE_BEFORE.search(mention.before):
                return cite(mention.passage, Stance.GONE)
        for mention in mentions:
            own_words = QUOTED.sub("", f"{mention.before} {mention.after}")
            if not _UNSURE.search(own_words) and (not state or contains(own_words, state)):
                return cite(mention.passage)
        return self._silence(
            f"no passage on this subject {f'calls {label!r} {state}' if state else f'names {label!r}'}"
        )

    def about_address(self, path: str) -> AxisEvidence:
        pattern = re.compile(
            rf"(?<![\w/]){re.escape(path.rstrip('/'))}/?(?![\w/-])|(?<=\w){re.escape(path.rstrip('/'))}/?(?![\w/-])"
        )
        for passage in self.holding(path) if path.strip("/") else ():
            if found := pattern.search(passage.text):
                is_gone = _GONE_AFTER.match(passage.text[found.end() :].removeprefix("”"))
                return cite(passage, Stance.GONE if is_gone else Stance.AGREES)
        return self._silence(f"no passage names {path}")

    def about_field(self, operation: str, name: str, value: str = "") -> AxisEvidence:
        """A field of an API, in a section about its operation. With no `name`, the operation itself."""
        for passage in self.holding(name or operation):
            texts = [*passage.headings, *(each.text for each in self._sections[passage.document, passage.headings])]
            is_named = _as_code(name or operation, passage.text) and value in passage.text
            if is_named and any(_as_code(operation, text) or text == operation for text in texts):
                is_gone = _GONE_AFTER.search(passage.text.partition(name or operation)[2].removeprefix("”"))
                return cite(passage, Stance.GONE if is_gone else Stance.AGREES)
        return self._silence(f"no section on {operation} names {name}" if name else f"no passage names {operation}")

    def holding(self, text: str) -> list[Passage]:
        """The passages that have every word of `text`."""
        postings = [self._by_word.get(word, []) for word in re.findall(r"\w+", normal(text))]
        return [
            each
            for each in min(postings, key=len, default=[])
            if normal(text) in " ".join(each.text.casefold().replace("’", "'").split())
        ]

    def _silence(self, why: str) -> AxisEvidence:
        return silent(why, arguable=True) if self.passages else silent(self._absence)

    def _mentions(self, label: str) -> Iterator[_LabelMention]:
        """Where the label stands whole: set off, or written as the page writes it and used as a name."""
        for passage in self.holding(label):
            text = passage.text
            for found in QUOTED.finditer(text):
                if normal(label) in map(normal, re.split(r" [>→›] ", found[0][1:-1])):
                    yield _LabelMention(passage, text[: found.start()], text[found.end() :])
            for found in re.finditer(
                rf"(?<![\w-]){re.escape(tidy(label))}(?![\w-])", QUOTED.sub(lambda each: "\0" * len(each[0]), text)
            ):
                mention = _LabelMention(passage, text[: found.start()], text[found.end() :])
                if _is_used_as_name(mention):
                    yield mention

    def _is_on_topic(self, passage: Passage, topic: CaseTopic, label: str) -> bool:
        section = self._sections[passage.document, passage.headings]
        wanted = topic.words - _GENERIC
        titles = key_words(" ".join([passage.document.replace("_", " "), *passage.headings]))
        if wanted & titles or (wanted - key_words(label)) & key_words(passage.text):
            return True
        named = {normal(found[1:-1]) for each in section for found in QUOTED.findall(each.text)} - {normal(label)}
        return sum(name in topic.labels for name in named) >= max(1, len(named) / 2)

    @cached_property
    def _by_word(self) -> dict[str, list[Passage]]:
        index = defaultdict(list)
        for passage in self.passages:
            for word in set(re.findall(r"\w+", passage.text.casefold())):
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


def _is_used_as_name(mention: _LabelMention) -> bool:
    """`the Save button` or `click Save.`, but not the start or the end of a longer label."""
    has_noun = re.match(rf" {NOUN}\b", mention.after) and re.search(
        r"(?:^|\b(?:[Tt]he|[Aa]n?|its|[Cc]lick) )$", mention.before
    )
    is_pointed_at = _POINTING.search(mention.before) and re.match(r"[.,;]|$| to \w", mention.after)
    is_cell = mention.before.endswith("| ") or not mention.before
    return bool(has_noun or is_pointed_at or (is_cell and mention.after.startswith(" |")))


def _fits(mention: _LabelMention, kind: ElementKind) -> bool:
    noun = re.match(rf" ({NOUN})\b", mention.after)
    said = kind_of(noun[1]) if noun else ElementKind.ANY
    families = (CLICKABLE_KINDS, {ElementKind.FIELD, ElementKind.CHECKBOX, ElementKind.OPTION})
    return ElementKind.ANY in (kind, said) or kind is said or any({kind, said} <= family for family in families)


def _successor(mention: _LabelMention) -> str:
    """The new name, if the sentence says that the one mentioned was changed."""
    following, preceding = QUOTED.search(mention.after), list(QUOTED.finditer(mention.before))
    if following and _OLD_THEN_NEW.search(f"{mention.before[-20:]} {mention.after[: following.start()]}"):
        return following[0][1:-1]
    if preceding and _NEW_THEN_OLD.search(mention.before[preceding[-1].end() :]):
        return preceding[-1][0][1:-1]
    return ""


def _as_code(name: str, text: str) -> bool:
    """An ordinary word counts only where it is set off, is a table's cell, or stands in code."""
    escaped = re.escape(name)
    if not name.isalpha() or not name.islower():
        return bool(re.search(rf"(?<!\w){escaped}(?![\w/])", text))
    is_set_off = any(re.search(rf"\b{escaped}\b", found) for found in QUOTED.findall(text))
    return is_set_off or bool(re.search(rf"(?:^|\| ){escaped} \||\b{escaped} (?:query|field)\b|\b{escaped}\(", text))
