"""Where a sentence of the documentation names a label, and what it says has become of it."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from qflow.suites.live.labels import contains, key_words, normal, tidy
from qflow.suites.script.prose import QUOTED
from qflow.text.passages import Passage
from qflow.text.words import STOP_WORDS, content_words, vocabulary, words

# What manuals call elements, by the family that a tester may confuse them within. None says nothing of the kind.
NOUNS: dict[str, str | None] = {
    noun: family
    for family, nouns in {
        "control": "button link tab icon action",
        "field": "field box input dropdown checkbox toggle option setting",
        "heading": "heading",
        "column": "column",
        None: "page view screen window dialog modal form menu section panel list table filter label message card item",
    }.items()
    for noun in nouns.split()
}
# Words that show a sentence to be about what a user sees and does.
_USER_WORDS = content_words(
    """button link tab icon checkbox dropdown page screen dialog modal menu panel sidebar toolbar navigation dashboard
    ui click press tap choose enter fill tick toggle hover"""
)
_FILLERS = key_words(" ".join(STOP_WORDS - {"no", "not", "all", "up"}))
_SPELT_MANY_WAYS = key_words("login logout register")
_BREAKS = frozenset("\0.,;:()/_|")
_CODE_MARKS = frozenset("={}<")
_REMOVED = vocabulary("removed retired discontinued dropped withdrawn gone")
_AUXILIARIES = vocabulary("has have been was were is are")
_ARTICLES = vocabulary("the a an your")
_OLD_THEN_NEW = ("renamed", "now called", "now named", "now labelled", "now labeled", "now reads", "replaced by",
                 "replaced with", "became", "is now")  # fmt: skip
_NEW_THEN_OLD = ("formerly", "previously", "replaces", "used to be")
_NEGATIONS = ("not", "never", "no", "without", "hidden", "t")
_NOT_TODAY = ("planned", "upcoming", "future", "deprecated", "legacy", "old", "older", "formerly", "todo")
_CONDITIONS = ("if", "when", "unless", "will", "would", "can", "may")
_NEGATION_REACH = 4
_LIST_JOINT = re.compile(r"(?:,? and|,? or|,) (?:the |an? |your )?")
_ITEM_ENDS = ("", "|", ":", "(", "-", "–", "—")
_MENU_PATH = re.compile(r" ?(?:-*>|[→›»‣]) ?")
# How many small words may stand between those of a paraphrase: `tags can be merged`.
_MOST_FILLERS = 3


@dataclass(frozen=True)
class LabelMention:
    passage: Passage
    before: str
    after: str
    # Whether it is set off or called an element, rather than only capitalised or listed.
    is_explicit: bool = True

    @property
    def family(self) -> str | None:
        return NOUNS.get(_noun(self.after))

    @property
    def is_conditional(self) -> bool:
        return _has(words(QUOTED.sub("", self.passage.text)), *_CONDITIONS)

    @property
    def says_gone(self) -> bool:
        before = [word for word in words(self.before) if word not in _ARTICLES]
        is_announced = bool(before) and before[-1] in _REMOVED and self.before.rstrip()[-1:] not in ".,"
        return is_announced or before[-3:] == ["there", "is", "no"] or _has(before[-4:], "no longer") or self._went

    @property
    def successor(self) -> str:
        """The new name, if the sentence says that the one mentioned was changed."""
        following, preceding = QUOTED.search(self.after), list(QUOTED.finditer(self.before))
        if following and _has(words(f"{self.before[-20:]} {self.after[: following.start()]}"), *_OLD_THEN_NEW):
            return following[0][1:-1]
        if preceding and _has(words(self.before[preceding[-1].end() :]), *_NEW_THEN_OLD):
            return preceding[-1][0][1:-1]
        return ""

    def is_called(self, family: str | None) -> bool:
        """As in `the street field`, or `the order list` for a heading. Any word can describe a button."""
        is_fitting = self.family == family != "control" or (self.family, family) == (None, "heading")
        return is_fitting and bool(_noun(self.after)) and not _ARTICLES.isdisjoint(words(self.before)[-1:])

    def is_listed(self, labels: Collection[str]) -> bool:
        """Whether it is an item of a list, or next to one of the labels in a series: `your street and postcode`."""
        before, after = _LIST_JOINT.split(self.before.lower()), _LIST_JOINT.split(self.after.lower())
        previous = f" {before[-2]}" if before[1:] and not before[-1] else ""
        following = after[1] if after[1:] and not after[0] else ""
        is_beside = any(previous.endswith(f" {each}") or contains(following[: len(each) + 1], each) for each in labels)
        return is_beside or (not words(self.before.rpartition("|")[2]) and self.after.lstrip(" .")[:1] in _ITEM_ENDS)

    def affirms(self, state: str = "") -> bool:
        """Whether the sentence speaks of the element as something that is there today, and in `state`."""
        before, after = (words(QUOTED.sub("", side)) for side in (self.before, self.after))
        near = [*before, *after] if state else [*before[-_NEGATION_REACH:], *after[:_NEGATION_REACH]]
        return not _has(near, *_NEGATIONS) and not _has([*before, *after], *_NOT_TODAY) and (not state or state in near)

    @property
    def _went(self) -> bool:
        """`… button has been removed`, or `… is no longer`."""
        after = words(self.after.partition(",")[0].partition(". ")[0])[:5]
        is_removed = any(word in _REMOVED and after[at - 1] in _AUXILIARIES for at, word in enumerate(after) if at)
        return is_removed or _has(after, "no longer")


def mentions_in(passage: Passage, label: str) -> Iterator[LabelMention]:
    """Where the label stands whole: set off, or used as a name and not as a part of a longer one."""
    text = passage.text
    for found in QUOTED.finditer(text):
        before, after = text[: found.start()], text[found.end() :]
        for part in _MENU_PATH.split(found[0][1:-1]):
            # In another letter case, a single word that is set off is as likely to be a name in code.
            is_label = (
                tidy(label) in part
                or " " in part.strip()
                or _noun(after)
                or is_about_use(" ".join(before.split()[-2:]))
            )
            if is_label and normal(label) in (normal(part), normal(_without_noun(part))):
                yield LabelMention(passage, before, after)
    for found in re.finditer(rf"(?<![\w/.-]){re.escape(tidy(label))}(?![\w/-]|\.\w)", _running(text), re.IGNORECASE):
        before, after = text[: found.start()], text[found.end() :]
        if _is_in_longer_name(before, after) or found[0].lower() in STOP_WORDS:
            continue
        is_as_written, opens_sentence = found[0] == tidy(label), not words(before.rpartition("|")[2])
        if _noun(after) and is_as_written:
            yield LabelMention(passage, before, after)
        elif opens_sentence and after.lstrip(" .")[:1] in _ITEM_ENDS:
            yield LabelMention(passage, before, after, is_as_written and after.startswith(" |"))
        elif is_as_written and not found[0][opens_sentence:].islower():
            yield LabelMention(passage, before, after, False)


def paraphrases_in(passage: Passage, label: str) -> Iterator[LabelMention]:
    """Where running text has a label's words together, in any form or order: `add a bill`, `bills can be added`."""
    text, running = passage.text, _running(passage.text)
    tokens = list(re.finditer(r"\S*[^\s.,;:!?)]", running))
    for at, first in enumerate(tokens):
        for last in tokens[at : at + len(words(label)) + _MOST_FILLERS]:
            before, run, after = text[: first.start()], running[first.start() : last.end()], text[last.end() :]
            if _BREAKS.isdisjoint(run) and _means(run, label) and not _is_in_longer_name(before, after):
                yield LabelMention(passage, before, after, False)
                break


def meaning_of(text: str) -> frozenset[str]:
    return key_words(text) - _FILLERS


def is_about_use(text: str) -> bool:
    """Whether the text speaks of what a user sees or does."""
    has_menu_path = any(" > " in each or "->" in each or "→" in each for each in QUOTED.findall(text))
    return has_menu_path or not _USER_WORDS.isdisjoint(content_words(QUOTED.sub("", text)))


def is_code(passage: Passage) -> bool:
    return not _CODE_MARKS.isdisjoint(QUOTED.sub("", passage.text))


def is_title_of(title: str, label: str) -> bool:
    """`Adding a bill` and `The Add bill dialog` are both titles of 'Add bill'."""
    return _means(title, label) or _means(_without_noun(title), label)


def _means(text: str, label: str) -> bool:
    """Stems and synonyms alone are too loose: `activated` is not 'Active'. One word must be the label's own."""
    ours, theirs = ({word.removesuffix("s") for word in words(each)} - STOP_WORDS for each in (label, text))
    meaning = meaning_of(label)
    return (meaning <= _SPELT_MANY_WAYS or bool(ours & theirs)) and meaning == meaning_of(text) != frozenset()


def _without_noun(title: str) -> str:
    name, _, last = title.strip().removeprefix("The ").rpartition(" ")
    return name if _noun(f" {last}") else title


def _running(text: str) -> str:
    """With what is set off blanked out."""
    return QUOTED.sub(lambda each: "\0" * len(each[0]), text)


def _noun(after: str) -> str:
    word = "".join(words(after)[:1]) if after[:1] == " " and after[1:2].isalpha() else ""
    return next((each for each in (word, word.removesuffix("s")) if each in NOUNS), "")


def _is_in_longer_name(before: str, after: str) -> bool:
    """`Quick Save` and `Save Draft` do not name 'Save'. The word that opens a sentence has a capital anyway."""
    *earlier, previous = ["", *before.split()]
    follows_name = before.endswith(" ") and previous.isalpha() and previous[0].isupper() and len(earlier) > 1
    return follows_name or (after[:1] == " " and after[1:2].isupper() and not _noun(after))


def _has(sentence: list[str], *phrases: str) -> bool:
    text = f" {' '.join(sentence)} "
    return any(f" {phrase} " in text for phrase in phrases)
