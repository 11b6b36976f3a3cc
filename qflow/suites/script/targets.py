"""The elements that a noun phrase may name. Only the page can tell which words are the label."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import lru_cache

from qflow.suites.script.addresses import has_placeholder
from qflow.suites.script.english import ENGLISH, WORDS
from qflow.suites.script.forms import fit, fits
from qflow.suites.script.tokens import Token, TokenKind, TokenRun


class ElementKind(StrEnum):
    """What the tester calls an element."""

    ANY = "element"
    CONTROL = "control"
    BUTTON = "button"
    LINK = "link"
    TAB = "tab"
    FIELD = "field"
    CHECKBOX = "checkbox"
    OPTION = "option"
    HEADING = "heading"
    COLUMN = "column"
    IMAGE = "image"
    TEXT = "text"
    # Its label is a CSS selector.
    SELECTED = "element by selector"


@dataclass(frozen=True)
class Target:
    # Empty where only its kind is given: `the dialog`.
    label: str
    kind: ElementKind = ElementKind.ANY
    # Where the label stands in the line's text.
    span: tuple[int, int] = (0, 0)
    # The part of the page, or the row, that the line puts it in.
    place: str = ""
    # False where the words may describe the element rather than quote it: then its absence proves nothing.
    firm: bool = True
    # From 1, or -1 for the last.
    ordinal: int = 0
    # The word for its kind, in the singular, and the other words around the label.
    noun: str = ""
    about: tuple[str, ...] = ()
    # Whether the label is quoted, a variable or an identifier, so that it is known where it starts and ends.
    is_literal: bool = True

    def __str__(self) -> str:
        if not self.label:
            return " ".join(("the", *self.about, self.noun))
        is_unsaid = self.kind in (ElementKind.ANY, ElementKind.CONTROL, ElementKind.SELECTED)
        return f"'{self.label}'" + ("" if is_unsaid else f" {self.kind}")


_KINDS = {noun: ElementKind(kind) for kind, nouns in ENGLISH["nouns"].items() for noun in nouns.split(", ")}
_SINGULARS = {form: noun for noun in _KINDS for form in (f"{noun}s", f"{noun}es", noun.removesuffix("y") + "ies")}
_SINGULARS |= {noun: noun for noun in _KINDS}
_DIALOGS = {noun for noun in _KINDS if " " in noun and noun.startswith(("modal", "dialog", "pop"))}
_DETERMINERS = frozenset([*ENGLISH["phrases"]["THE"].split(", "), "following"])
_NAMING = "[<before>] labelled|labeled|named|called|titled|reading|saying|for|with|: [the] [text|label|name|title] [:]"
# Testers give these their label, and seldom a description.
_NAMED_NOUNS = frozenset({"button", "link", "tab", "checkbox", "column", "field", "dropdown"})
# Unquoted, these are not texts of the page: a ticket, a measure, a plain number, a piece of code.
_NO_LABEL = re.compile(r"[A-Z][A-Z-]+-\d+|[\d.-]+(?:px|m?s|[KM]B)?|.*[=\[].*|(?:data|window|document)\..*")
_LONGEST_LABEL, _MOST_AROUND = 14, 3
# Only whole values are compared: a selector that matched a part of one could spell out a password.
_SIMPLE = r"""(?:[a-z][\w-]*+)?(?:[#.][A-Za-z_][\w-]*+|\[[\w-]++(?:=(?:[\w-]++|"[^"\\]*+"|'[^'\\]*+'))?\])++"""
_CSS = re.compile(rf"{_SIMPLE}(?:(?: ?> ?| )(?:{_SIMPLE}|a|button|input|select|textarea|h[1-6]|li|t[rdh]|span|img))*+")
# `report.pdf` and `.csv` are more often texts, so a class counts only with a hyphen.
_LIKE_SELECTOR = re.compile(r"#[a-z]|\.\w+-|\w*\[[\w-]+[~|^$*]?=|//")


@lru_cache(maxsize=16_384)
def targets_in(phrase: TokenRun, kind: ElementKind = ElementKind.ANY) -> tuple[Target, ...]:
    """Every reading, the longest label first. `kind` is the one that the verb implies."""
    found = list(_readings(phrase, kind))
    for parts in fits("<thing> IN <place>", phrase):
        place = parts["place"]
        is_place = place.keys[0] in _DETERMINERS or place.tokens[0].text[:1].isupper() or place.tokens[0].is_literal
        is_place = is_place or bool(parts["thing"].quotes) or len(place) > 1 or noun_of(place)[1] is ElementKind.ANY
        if is_place and WORDS["hedges"].isdisjoint(place.keys):
            found += [replace(each, place=place.as_written) for each in _readings(parts["thing"], kind)]
    return tuple(found)


def likeliest(targets: tuple[Target, ...]) -> Target:
    """The reading to speak of when the page has none of them."""
    return min(targets, key=lambda one: (not one.firm, not one.noun, not one.place, bool(one.about), len(one.label)))


def noun_of(phrase: TokenRun) -> tuple[str, ElementKind, int]:
    """The noun for an element that ends the phrase: its singular, its kind, and how many words it has."""
    for length in (2, 1):
        if len(phrase) >= length and (noun := _SINGULARS.get(" ".join(phrase.keys[-length:]))):
            return "dialog" if noun in _DIALOGS else noun, _KINDS[noun], length
    return "", ElementKind.ANY, 0


def unlabelled(phrase: TokenRun) -> Target | None:
    """`an error message`, `the dialog`."""
    noun, kind, length = noun_of(phrase)
    about = _without_determiners(phrase[: len(phrase) - length])
    if not noun or not _describes(about) or any(map(_is_name, about.tokens)):
        return None
    return Target("", kind, phrase.span, firm=False, noun=noun, about=about.keys, is_literal=False)


def selectors_in(text: str) -> set[str]:
    return {token.text for token in TokenRun.of(text).tokens if _is_selector(token, text)}


def _is_selector(token: Token, written: str) -> bool:
    is_marked = written[token.start - 1 : token.start + 1] == "`."
    is_drawn = not token.text.startswith(("meta[", "link[", "script["))
    return bool(is_drawn and _CSS.fullmatch(token.text) and (is_marked or _LIKE_SELECTOR.match(token.text)))


def _readings(phrase: TokenRun, kind: ElementKind) -> Iterator[Target]:
    quotes = [index for index, token in enumerate(phrase.tokens) if token.kind is TokenKind.QUOTE]
    if quotes:
        spans = [(quotes[0], quotes[0] + 1)] if len(quotes) == 1 else []
    else:
        lengths = range(min(len(phrase), _LONGEST_LABEL), 0, -1)
        spans = [(start, start + length) for length in lengths for start in range(len(phrase) - length + 1)]
    for start, end in spans:
        if target := _reading(phrase[:start], phrase[start:end], phrase[end:], kind):
            yield target


def _reading(before: TokenRun, label: TokenRun, after: TokenRun, implied: ElementKind) -> Target | None:
    has_article, before = before.keys[:1] == ("the",), _without_determiners(before)
    ordinal = ENGLISH["ordinals"].get(before.tokens[0].text, 0) if before else 0
    before = before[bool(ordinal) :]
    introduction = before
    if naming := fit(_NAMING, before):
        before = naming.get("before", before[:0])
    noun, kind, length = noun_of(after)
    if noun and not (kind is ElementKind.ANY and noun_of(before)[1] is not ElementKind.ANY):
        around = before + after[:-length]
    else:
        noun, kind, length = noun_of(before)
        around = before[: len(before) - length] + after
    is_literal = len(label) == 1 and label.tokens[0].is_literal
    if not _describes(around) or (not is_literal and any(map(_is_name, around.tokens))):
        return None
    # `Open issues` are not the control 'Open'.
    if not is_literal and not label.span[0] and len(label) == 1 and around:
        return None
    if is_literal and _is_selector(label.tokens[0], label.written):
        return Target(label.text, ElementKind.SELECTED, label.span, ordinal=ordinal)
    # `Text, Price` is a list, and no text that reads “, Price”.
    if not {",", ";", "/", "&", "|"}.isdisjoint((label.keys[0], label.keys[-1])):
        return None
    is_ordinal = label.text in ENGLISH["ordinals"] and not label.is_quote
    if len(label) == 1 and label.text in WORDS["joining"] - {"new", "all"} and not is_literal:
        return None
    if not label.text.strip() or is_ordinal or label.keys[-1] in ("the", "an") or _LIKE_SELECTOR.match(label.text):
        return None
    # In `the 'Label' menu`, the kind is that of the verb.
    kind = implied if kind is ElementKind.ANY else kind
    is_named = noun in ("row", "entry", "card", "item") or not {"named", "called"}.isdisjoint(introduction.keys)
    is_introduced = bool(naming) and is_named and len(label) == 1 and not after
    if is_literal:
        firm = _is_given(label, around)
    elif has_article and kind is ElementKind.CONTROL and not noun and (around or label.tokens[-1].text.islower()):
        # In `Open the Printer jam ticket`, one word says what sort of thing it is.
        firm, is_introduced = False, len(around) == 1 and label.text[:1].isupper()
    else:
        firm = is_introduced or (len(after) <= length and _looks_like_label(label, kind, " ".join(after.keys)))
    firm = firm and not has_placeholder(label.text.replace("*", "").rstrip(".…"))
    return Target(label.text, kind, label.span, "", firm, ordinal, noun, around.keys, is_literal or is_introduced)


def _is_given(label: TokenRun, around: TokenRun) -> bool:
    """Whether a quotation or an identifier is a text that the page should have."""
    is_icon = (not any(map(str.isalnum, label.text)) and len(label.text) < 2) or label.text in ("...", "X", "x")
    return not is_icon and (label.is_quote or (len(around) < 3 and not _NO_LABEL.fullmatch(label.text)))


def _without_determiners(phrase: TokenRun) -> TokenRun:
    return _without_determiners(phrase[1:]) if phrase and phrase.keys[0] in _DETERMINERS else phrase


def _describes(words: TokenRun) -> bool:
    """Whether the words only help to tell which element is meant."""
    is_plain = all(
        token.kind is TokenKind.WORD and not token.is_literal and token.key[:1].isalpha() for token in words.tokens
    )
    return is_plain and len(words) <= _MOST_AROUND and WORDS["claims"].isdisjoint(words.keys)


def _is_name(token: Token) -> bool:
    """A capital letter tells nothing at the start of a line."""
    return token.start > 0 and token.text[:1].isupper()


def _looks_like_label(label: TokenRun, kind: ElementKind, noun: str) -> bool:
    """By its capitals. Prose has them too, so the less that says it is a control, the more it needs."""
    first, last = label.tokens[0], label.tokens[-1]
    lower = [token.key for token in label.tokens if not token.text[:1].isupper() and token.key not in WORDS["joining"]]
    # Between a capital and `button`, these are the label's own: `the Load more button`.
    claims = WORDS["claims"] - ({"another", "more"} if noun in ("button", "link") and _is_name(first) else set())
    is_prose = any(word in claims or not word.isalpha() for word in lower) or "the" in label.keys
    is_cut = last.text.islower() and (
        (noun_of(label)[0] and noun not in ("item", "entry", "tab", "link")) or last.key in claims - {"in"}
    )
    is_opening = first.key in ("a", "an") or (not first.start and fit("IN|NEAR|after|before <rest>", label))
    if is_prose or is_cut or last.key.endswith("'s") or len(lower) > 3 or is_opening or not first.text[:1].isupper():
        return False
    if kind in (ElementKind.ANY, ElementKind.IMAGE):
        return not lower and "with" not in label.keys and not label.text.isupper() and any(map(_is_name, label.tokens))
    if _is_name(first) or (not lower and any(map(_is_name, label.tokens))):
        return True
    is_described = first.key in WORDS["purposes"] | WORDS["claims"] | {"all", "both"} or first.key.endswith("ed")
    return noun in _NAMED_NOUNS and not is_described and len(label) < 4
