"""Where a sentence of the documentation names a label, and what it says has become of it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from qflow.suites.live.labels import normal, tidy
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
    column click press tap select choose enter fill type tick toggle hover open go show display offer"""
)
_CODE_MARKS = frozenset("={}<")
_REMOVED = vocabulary("removed retired discontinued dropped withdrawn gone")
_AUXILIARIES = vocabulary("has have been was were is are")
_ARTICLES = vocabulary("the a an")
_OLD_THEN_NEW = ("renamed", "now called", "now named", "now labelled", "now labeled", "now reads", "replaced by",
                 "replaced with", "became", "is now")  # fmt: skip
_NEW_THEN_OLD = ("formerly", "previously", "replaces", "used to be")
_NEGATIONS = ("not", "never", "no", "without", "hidden", "t")
_NOT_TODAY = ("planned", "upcoming", "future", "deprecated", "legacy", "old", "older", "formerly", "todo")
_CONDITIONS = ("if", "when", "unless", "will", "would", "can", "may")
_NEGATION_REACH = 4
_MENU_PATH = re.compile(r" ?(?:-*>|[→›»‣]) ?")
# A label of this many words does not stand in a sentence by chance, in whatever letter case.
LONG_LABEL = 3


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
            if is_label and is_title_of(part, label):
                yield LabelMention(passage, before, after)
    running = QUOTED.sub(lambda each: "\0" * len(each[0]), text)
    for found in re.finditer(rf"(?<![\w/.-]){re.escape(tidy(label))}(?![\w/-]|\.\w)", running, re.IGNORECASE):
        before, after = text[: found.start()], text[found.end() :]
        if _is_in_longer_name(before, after) or found[0].lower() in STOP_WORDS:
            continue
        is_as_written, opens_sentence = found[0] == tidy(label), not words(before.rpartition("|")[2])
        if _noun(after) and (is_as_written or not _ARTICLES.isdisjoint(words(before)[-1:])):
            yield LabelMention(passage, before, after, is_as_written)
        elif opens_sentence and after.lstrip(" .")[:1] in ("", "|", ":", "(", "-", "–", "—"):
            yield LabelMention(passage, before, after, is_as_written and after.startswith(" |"))
        elif (not found[0][opens_sentence:].islower() and is_as_written) or len(words(label)) >= LONG_LABEL:
            yield LabelMention(passage, before, after, False)


def is_about_use(text: str) -> bool:
    """Whether the text speaks of what a user sees or does."""
    return not _USER_WORDS.isdisjoint(content_words(QUOTED.sub("", text)))


def is_code(passage: Passage) -> bool:
    return not _CODE_MARKS.isdisjoint(QUOTED.sub("", passage.text))


def is_title_of(title: str, label: str) -> bool:
    """`Orders` and `The Orders tab` are both titles of 'Orders'."""
    name, _, last = title.strip().removeprefix("The ").rpartition(" ")
    return normal(title) == normal(label) or (bool(_noun(f" {last}")) and normal(name) == normal(label))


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
