"""Turns an expectation into the failures that would show that it is not met."""

from collections import defaultdict
from itertools import groupby

from qflow.suites.derive.phrases import ENGLISH, LISTS, LONGEST, Words, base_of, is_state, match, split, word_class

_LONGEST_SIGNAL = 110
_LONGEST_BARE_SUBJECT = 5
_PADDING = ("now", "still", "also", "always", "clearly")
_JOINTS = ("and", ",", "but", "—", "–")


def opposites(expectation: str) -> list[str]:
    """One for each statement. None if a part that is not understood could be a condition or an alternative."""
    said = tuple(word for word in split(expectation) if word not in _PADDING)
    found: list[str] = []
    for is_break, group in groupby(said if len(said) <= LONGEST else (), lambda word: word == ";"):
        sentence = () if is_break else tuple(group)
        signals = _of_sentence(sentence)
        if not signals and sentence and word_class(sentence[0]) == "other":
            return []
        found += signals
    return [*filter(_is_one_item, found)]


def _is_one_item(signal: str) -> bool:
    """A comma or a semicolon would split it in two, and an open bracket or quote shows that it was cut."""
    is_closed = all(signal.count(left) == signal.count(right) for left, right in ("[]", "{}"))
    return len(signal) <= _LONGEST_SIGNAL and is_closed and signal.count('"') % 2 == 0 and not {",", ";"} & {*signal}


def _is_ambiguous(found: dict[str, str]) -> bool:
    """In "profile updates work" the verb may be a noun, and a long subject with no verb after it may hide one."""
    following = found.get("object", "").partition(" ")[0]
    is_noun = following.islower() and word_class(following) == "word" and following not in LISTS["plain"]
    is_long = "state" in found and found.get("subject", "").count(" ") >= _LONGEST_BARE_SUBJECT
    return is_long or (found.get("VERB") in LISTS["subject"] and is_noun)


def _of_sentence(sentence: Words) -> list[str]:
    """Statements joined by "and" must each hold, so each has an opposite of its own."""
    for at, word in enumerate(sentence):
        rest = sentence[at + 1 :]
        if word in _JOINTS and len(rest) > 1 and at > 1 and (first := _opposite(sentence[:at])):
            if not is_state(rest[0]) and (others := _of_sentence(rest)):
                return [first, *others]
            # The same subject goes on: "is sent and has a link".
            goes_on = word_class(rest[0]) in ("be", "verb") or is_state(sentence[at - 1])
            if word == "and" and goes_on and "other" not in map(word_class, rest):
                return [first]
        # A colon leads to the details of a statement.
        elif word == ":" and at > 1 and "other" not in map(word_class, rest) and (first := _opposite(sentence[:at])):
            return [first]
    return [whole] if sentence and (whole := _opposite(sentence)) else []


def _opposite(statement: Words) -> str:
    statement = (statement[0].lower(),) if len(statement) == 1 else statement
    for form, opposite, *_ in ENGLISH["statements"]["opposites"]:
        if (found := match(form, statement)) is not None:
            if _is_ambiguous(found):
                return ""
            parts = defaultdict(str, found, base=base_of(found.get("VERB", "")))
            parts["either"] = parts["either"].replace(" or ", " nor ")
            text = opposite.format_map(parts).replace(" , and", " and").replace(" , ", " and ").replace(", ", " / ")
            return " ".join(text.split()).replace("not non-", "").replace("not absent from", "present in")
    return ""
