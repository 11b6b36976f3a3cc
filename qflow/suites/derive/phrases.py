"""The kinds of phrase that the forms in english.toml name. Where a live run may guess, a fix needs each word known."""

import re
import tomllib
from collections.abc import Callable
from functools import lru_cache
from itertools import pairwise, takewhile
from pathlib import Path

from qflow.suites.script.actions import ACTIONS, COMMITTING, CREATING, DELETING
from qflow.suites.script.forms import Grammar
from qflow.suites.script.prose import QUOTED
from qflow.suites.script.tokens import Token, TokenKind, TokenRun
from qflow.text.words import vocabulary, words

Words = tuple[str, ...]

ENGLISH = tomllib.loads(Path(__file__).with_name("english.toml").read_text(encoding="utf-8"))
LISTS = {name: vocabulary(text) for name, text in ENGLISH["lists"].items()}
_CLASSES = {word: name for name, text in ENGLISH["classes"].items() for word in text.split()}
_STATEMENT_VERBS = LISTS["showing"] | LISTS["changing"]
CHANGES = CREATING | DELETING | COMMITTING | vocabulary("update edit change cancel send confirm post put patch")
LONGEST = 60
_TOKEN = re.compile(
    rf"""(?:{QUOTED.pattern}|\{{[^{{}}]*\}}|[^\s,;(]|(?<=\S)\([^()]*\))+  # a word, which may hold a label or a call
    |\([^()]*\)|\S                                                   # an aside, or a mark""",
    re.VERBOSE,
)
_CONTRACTIONS = {"isn't": "is", "aren't": "are", "doesn't": "does", "don't": "do", "cannot": "can", "can't": "can"}
_NOUN = frozenset({"word", "label"})
_NAME = _NOUN | {"determiner"}
_THING = _NAME | {"preposition", "quantifier", "joint"}


def split(text: str) -> Words:
    """Words and marks. An aside in brackets is one word, and is left out if it gives an example or a contrast."""
    found: list[str] = []
    for token in _TOKEN.findall(text.rstrip(" .")):
        token = token if _is_a_label(token, not found or found[-1] in (".", ";", ":", ">", "—")) else token.lower()
        if token in _CONTRACTIONS:
            found += [_CONTRACTIONS[token], "not"]
        elif len(token) > 1 and token[-1] in ":." and token not in _CLASSES:
            found += [token[:-1], token[-1]]
        elif not token.lower().startswith(("(e.g.", "(not ")):
            found.append(">" if token in ("→", "->") else token)
    return tuple(found)


def _is_a_label(token: str, opens_sentence: bool) -> bool:
    """Whether its capitals are its own. Within a sentence they make a label of a function word: "Is Active"."""
    lower = token.lower()
    if opens_sentence:
        return lower not in _CLASSES and not base_of(lower)
    may_be_label = _CLASSES.get(lower) != "other" or lower in LISTS["label"]
    return lower not in _CLASSES or (may_be_label and token in (token.title(), "ON", "OFF"))


def is_gloss(word: str) -> bool:
    """Whether it is an aside of names and nouns alone, which sets no condition and orders nothing."""
    inside = split(word[1:-1]) if word[0] == "(" else ()
    return bool(inside) and _only(inside, _NOUN | {"joint"}) and _holds_no_order((",", *inside))


@lru_cache(maxsize=1 << 14)
def word_class(token: str) -> str:
    if token in _CLASSES or token[0] in "()":
        return _CLASSES.get(token) or ("label" if is_gloss(token) else "other")
    if not token.replace("-", "").isalpha():
        return "other" if any(map(base_of, token.split("/")[:1] * token[0].isalpha())) and "/" in token else "label"
    if token.islower() and token.endswith(("ing", "ly")) and token not in LISTS["plain"]:
        return "other"
    return "verb" if base_of(token) else "word"


def base_of(word: str) -> str:
    """The plain form of a statement's verb in the third person; empty for any other word."""
    forms = (word[:-1], word.removesuffix("es"), word.replace("ies", "y"), word.replace("has", "have"))
    return next((form for form in forms if form in _STATEMENT_VERBS), "") if word.endswith("s") else ""


def is_state(word: str) -> bool:
    is_participle = word.endswith("ed") and word.islower() and len(word) > 4 and word_class(word) == "word"
    return is_participle or word in LISTS["seen"] or word in LISTS["done"]


def _only(phrase: Words, classes: frozenset[str]) -> bool:
    return bool(phrase) and classes.issuperset(map(word_class, phrase)) and word_class(phrase[-1]) not in _THING - _NOUN


def _head(phrase: Words) -> str:
    """The noun that the phrase is about: the last word before any preposition."""
    opening = [*takewhile(lambda word: word_class(word) != "preposition", phrase)]
    return opening[-1].lower() if opening else ""


def _cannot_be_an_order(word: str) -> bool:
    lower = word.lower()
    is_noun = any(lower in LISTS[name] for name in ("sight", "sign", "seen"))
    is_inflected = lower.endswith(("s", "ed", "ing")) and not lower.endswith("ss")
    is_name = word_class(word) != "word" or not word.islower() or "-" in word
    return lower not in ACTIONS and (is_noun or is_inflected or is_name)


def _holds_no_order(phrase: Words) -> bool:
    """Whether no word can be a further order. After "and" or a comma, any unknown word could be one."""
    for before, word, after in zip(("", *phrase), phrase, (*phrase[1:], ""), strict=False):
        if before and word_class(before) == "joint" and not _cannot_be_an_order(word):
            return False
        if after and word_class(after) == "determiner" and word_class(word) == "word" and word not in _STATEMENT_VERBS:
            return False
        if not word.istitle() and word.lower() in CHANGES and after not in LISTS["control"] | LISTS["view"]:
            return False
    return all(map(_is_harmless_address, phrase))


def _is_harmless_address(word: str) -> bool:
    """An address such as /unsubscribe does more than show a page."""
    return "/" not in word or CHANGES.isdisjoint(words(word))


def _is_thing(phrase: Words) -> bool:
    return _only(phrase[phrase[0] == "any" and len(phrase) > 1 :], _THING) and _holds_no_order(phrase)


def _is_address(phrase: Words) -> bool:
    return len(phrase) == 1 and phrase[0].startswith(("/", "{{", "${", "http")) and _is_harmless_address(phrase[0])


def _is_path(phrase: Words, is_last: Callable[[Words], bool]) -> bool:
    """Such as "Settings > Orders". A last entry that is no place may be a command: "Orders > Refund"."""
    *menus, last = (tuple(part.split("\n")) for part in "\n".join(phrase).split("\n>\n"))
    are_entries = all(entry[0].lower() not in ACTIONS and _is_thing(entry) for entry in (*menus, last))
    return are_entries and _is_place(last) if menus else is_last(last)


def _is_no_verb(word: str) -> bool:
    lower = word.lower()
    is_noun = any(lower in LISTS[name] for name in ("view", "record", "sight"))
    return lower not in ACTIONS and (is_noun or lower.endswith(("s", "ing", "ed", "ic", "al", "ion", "ent", "ty")))


def _is_place(phrase: Words) -> bool:
    is_menu_entry = phrase[0].istitle() and phrase[-1].endswith(("s", "ing")) and all(map(_is_no_verb, phrase))
    return (is_menu_entry and _only(phrase, _NOUN)) or _is_headed(phrase, "view")


def _is_destination(phrase: Words) -> bool:
    is_named = word_class(phrase[0]) == "label" or all(map(str.istitle, phrase))
    return _is_place(phrase) or _is_record(phrase) or (is_named and _is_thing(phrase))


def _is_headed(phrase: Words, name: str) -> bool:
    return not LISTS[name].isdisjoint((_head(phrase), _head(phrase).removesuffix("s"))) and _is_thing(phrase)


def _hides_a_verb(phrase: Words) -> bool:
    """Whether an article after a noun, or a word in -s before one, shows an unknown verb."""
    for word, after in pairwise(phrase):
        is_plural = word.islower() and word.isalpha() and word.endswith("s") and word not in LISTS["modifying"]
        follows = word_class(after) if after[0] != "(" and not is_state(after) else ""
        if word_class(word) in _NOUN and follows in (_NAME if is_plural else {"determiner"}):
            return True
    return False


def _is_subject(phrase: Words) -> bool:
    said = tuple("thing" if word in LISTS["subject"] else word for word in phrase if word != "and")
    # A state right after a noun ends a statement: "message shown".
    if any(word_class(word) == "word" and is_state(after) and not is_state(word) for word, after in pairwise(phrase)):
        return False
    is_adverb = phrase[-1].endswith("ly") and phrase[-1] in LISTS["plain"]
    if "and" in (phrase[0], phrase[-1]) or phrase[0][0].isdigit() or is_state(phrase[-1]) or is_adverb:
        return False
    return _only(said, _NAME | {"preposition"}) and word_class(said[0]) in _NAME and not _hides_a_verb(said)


def _is_object(phrase: Words) -> bool:
    """Whether it is a run of nouns, lists and prepositions, all of which denying the verb denies."""
    plain = tuple(word for word in phrase if word not in LISTS["subject"] | LISTS["object"])
    is_listed = all(word_class(after) in _NAME or after == "and" for word, after in pairwise(phrase) if word == ",")
    is_whole = plain[-1:] == phrase[-1:] and ":" not in phrase and "verify" not in phrase
    return is_whole and _only(plain, _THING) and is_listed and not _hides_a_verb(phrase[is_state(phrase[0]) :])


def _is_state_phrase(phrase: Words) -> bool:
    is_placed = len(phrase) > 2 and word_class(phrase[1]) == "preposition" and _is_object(phrase[1:])
    is_alone = len(phrase) == 1 or (len(phrase) == 2 and phrase[1].endswith("ly") and phrase[1] in LISTS["plain"])
    return is_state(phrase[0]) and (is_alone or (is_placed and not any(map(is_state, phrase[-1:]))))


def _is_predicate(phrase: Words) -> bool:
    is_verb = word_class(phrase[0]) in ("be", "verb") or phrase[0] in _STATEMENT_VERBS
    return _is_state_phrase(phrase) or (is_verb and (len(phrase) == 1 or _is_object(phrase[1:])))


def _is_either(phrase: Words) -> bool:
    at = phrase.index("or") if "or" in phrase[1:-1] and "," not in phrase else 0
    is_second_statement = any(map(is_state, phrase[at + 2 :]))
    return at > 0 and _is_object(phrase[:at]) and _is_object(phrase[at + 1 :]) and not is_second_statement


def _is_claim(phrase: Words, by_sight: bool) -> bool:
    """What follows "verify", if it asks the tester for nothing but a look."""
    said = tuple(word for word in phrase if word not in LISTS["claim"])
    if not said or not _only(said, _THING | {"be", "verb", "negation"}) or not _holds_no_order(said):
        return False
    if any(word_class(word) == "be" or word == "=" or base_of(word) in LISTS["showing"] for word in phrase[1:]):
        return True
    is_sight = said[0] == "no" or any(_is_headed(said, name) for name in ("view", "sight", "sign", "control"))
    has_verb = any(word in _STATEMENT_VERBS or is_state(word) for word in said[1:]) or any(map(base_of, said))
    return by_sight and (
        is_sight or has_verb or said[0] == "HTTP" or said[0][0].isdigit() or is_state(said[-1].lower())
    )


def _is_record(phrase: Words) -> bool:
    """Something that is there already. To open an account is to make one."""
    is_id = word_class(phrase[0]) == "label" and phrase[0][0].isalpha() and _is_thing(phrase)
    is_new = phrase[0] in ("a", "an") and _head(phrase) in ("account", "store") and "existing" not in phrase
    return is_id or (not is_new and (_is_headed(phrase, "record") or _is_headed(phrase, "view")))


def _is_setting(phrase: Words) -> bool:
    """Something that was there before: "the limit" or "Is Active", but not "a reminder"."""
    is_name = phrase[0] not in ("a", "an") and phrase[-1] not in ("ON", "OFF")
    return is_name and _only(phrase, _NAME | {"joint"}) and _holds_no_order(phrase)


def _is_value(phrase: Words) -> bool:
    opens = word_class(phrase[0]) == "preposition" or phrase[0] in ("=", ":", "out")
    return phrase in (("ON",), ("OFF",)) or (
        opens and len(phrase) > 1 and _is_thing((*(word for word in phrase[1:] if word != "new"), "value"))
    )


_PHRASES: dict[str, Callable[[Words], bool]] = {
    # Of steps.
    "thing": _is_thing,
    "name": lambda phrase: _only(phrase, _NAME) and _holds_no_order(phrase),
    "nouns": lambda phrase: (
        all(word_class(word) != "word" or _is_no_verb(word) for word in phrase) and _is_thing(phrase)
    ),
    "known": lambda phrase: phrase[0] in ("the", "its", "current") and "as" not in phrase and _is_thing(phrase),
    "account": lambda phrase: _only(phrase, _NAME) and (len(phrase) == 1 or phrase[0] in ("a", "an", "the")),
    "address": _is_address,
    "lookup": lambda phrase: _is_address(phrase) and phrase[0].endswith(("/search", "/token")),
    "path": lambda phrase: _is_path(phrase, _is_destination),
    "place": lambda phrase: _is_path(phrase, _is_place),
    "view": lambda phrase: _is_headed(phrase, "view"),
    "record": _is_record,
    "stored": lambda phrase: _is_record(phrase) and _head(phrase) not in LISTS["view"] - {"page"},
    "claim": lambda phrase: _is_claim(phrase, by_sight=True),
    "statement": lambda phrase: _is_claim(phrase, by_sight=False),
    "setting": _is_setting,
    "value": _is_value,
    # Of statements.
    "subject": _is_subject,
    "plural": lambda phrase: (
        _is_subject(phrase) and _head(phrase).endswith("s") and _head(phrase)[-2:] not in ("ss", "us")
    ),
    "VERB": lambda phrase: word_class(phrase[0]) == "verb",
    "object": _is_object,
    "either": _is_either,
    "state": _is_state_phrase,
    "predicate": _is_predicate,
    "action": lambda phrase: phrase[0] in _STATEMENT_VERBS and _is_predicate(phrase),
    "clause": lambda phrase: _only(phrase, _NAME | {"preposition", "be"}),
    "sign": lambda phrase: _head(phrase) in LISTS["sign"] and _only(phrase, _NOUN | {"preposition"}),
    "caption": lambda phrase: len(phrase) < 5 and phrase[0].istitle() and all(map(str.isalpha, phrase)),
    "number": lambda phrase: phrase[0].isdecimal(),
    "code": lambda phrase: len(phrase) == 1 and len(phrase[0]) in (3, 7) and phrase[0].replace("/", "").isdecimal(),
}
_THIRD_PERSON = {"has", *(ended for verb in _STATEMENT_VERBS for ended in (f"{verb}s", f"{verb}es", f"{verb[:-1]}ies"))}
_GRAMMAR = Grammar(VERB=_THIRD_PERSON, **{name.upper(): listed for name, listed in LISTS.items()})


def match(form: str, phrase: Words) -> dict[str, str] | None:
    """What each part of the form stands for; None unless it covers the phrase, with every slot of its own kind."""
    for found in _GRAMMAR.fits(form, as_run(phrase)):
        parts = {name: tuple(token.text for token in run.tokens) for name, run in found.items()}
        if all(_PHRASES[name](part) for name, part in parts.items() if name.islower() or name in _PHRASES):
            return {name: " ".join(part) for name, part in parts.items()}
    return None


@lru_cache(maxsize=64)
def as_run(phrase: Words) -> TokenRun:
    return TokenRun("", tuple(Token(TokenKind.WORD, word.lower(), word, 0, 0) for word in phrase))
