"""Matches a phrase against a form, in every way that it fits. english.yaml explains how forms are written."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, lru_cache
from typing import NamedTuple, TypeAlias

from qflow.suites.script.english import ENGLISH
from qflow.suites.script.tokens import Token, TokenKind, TokenRun
from qflow.suites.script.verbs import VERB_CLASSES

# What each slot took, and what each class of phrases matched.
Captures: TypeAlias = Mapping[str, TokenRun]
_Form: TypeAlias = tuple["_Choice | str", ...]
_Spans: TypeAlias = tuple[tuple[str, int, int], ...]


class _Choice(NamedTuple):
    """Alternatives, by the word that they start with; under "" if that is open."""

    name: str
    options: Mapping[str, list[_Form]]


_ONE_TOKEN: dict[str, Callable[[Token], bool]] = {
    "address": lambda token: token.is_address,
    "number": lambda token: token.number is not None,
    "other": lambda token: token.number is not None,
    "word": lambda token: token.text.isalpha() and token.text.islower() and token.kind is TokenKind.WORD,
    "quote": lambda token: token.kind is TokenKind.QUOTE,
}


class Grammar:
    """Forms that may name english.yaml's phrases, the classes of verbs, and these further `phrases`."""

    def __init__(self, **phrases: Iterable[str]) -> None:
        shared = {name: forms.split(", ") for name, forms in ENGLISH["phrases"].items()}
        self._phrases = shared | {name: sorted(forms) for name, forms in (VERB_CLASSES | phrases).items()}
        self._compiled = cache(self._compile)

    def fits(self, form: str, phrase: TokenRun) -> Iterator[Captures]:
        """Each way in which the whole phrase has the form. Slots take as few words as they can, first."""
        for end, spans in _match(self._compiled(form), phrase, 0, ()):
            if end == len(phrase):
                yield {name: phrase[start:stop] for name, start, stop in spans}

    def _compile(self, form: str) -> _Form:
        if form.isupper() and form.isidentifier():
            return (_choice(form, map(self._compiled, self._phrases[form])),)
        open_groups: list[list[_Choice | str]] = [[]]
        for piece in form.replace("[", "[ ").replace("]", " ]").split():
            if piece == "[":
                open_groups.append([])
            elif piece == "]":
                optional = tuple(open_groups.pop())
                open_groups[-1].append(_choice("", [optional, ()]))
            elif "|" in piece:
                open_groups[-1].append(_choice("", map(self._compiled, piece.split("|"))))
            else:
                open_groups[-1] += self._compiled(piece) if piece.isupper() else [piece]
        return tuple(open_groups[0])


fits = Grammar().fits


def fit(form: str, phrase: TokenRun) -> Captures | None:
    return next(fits(form, phrase), None)


@lru_cache(maxsize=4096)
def parses(section: str, phrase: TokenRun) -> tuple[tuple[str, Captures], ...]:
    """Every reading of the phrase as one of `steps` or of `assertions`: the name of its group, and its parts."""
    groups = ENGLISH[section].items()
    return tuple((name, found) for name, group in groups for form in group["forms"] for found in fits(form, phrase))


def _match(form: _Form, phrase: TokenRun, at: int, spans: _Spans) -> Iterator[tuple[int, _Spans]]:
    if not form:
        yield at, spans
        return
    head, rest, keys = form[0], form[1:], phrase.keys
    if isinstance(head, _Choice):
        starting = head.options.get(keys[at], []) if at < len(keys) and keys[at] else []
        for option in (*starting, *head.options[""]):
            for end, inner in _match(option, phrase, at, spans):
                yield from _match(rest, phrase, end, (*inner, (head.name, at, end)) if head.name else inner)
    elif at == len(keys):
        return
    elif head.startswith("<"):
        name = head[1:-1]
        ends = range(at + 1, len(keys) + 1)
        for end in ends[: _ONE_TOKEN[name](phrase.tokens[at])] if name in _ONE_TOKEN else ends:
            yield from _match(rest, phrase, end, (*spans, (name, at, end)))
    elif head == keys[at]:
        yield from _match(rest, phrase, at + 1, spans)


def _choice(name: str, forms: Iterable[_Form]) -> _Choice:
    options: dict[str, list[_Form]] = {"": []}
    for form in forms:
        first = form[0] if form and isinstance(form[0], str) and not form[0].startswith("<") else ""
        options.setdefault(first, []).append(form)
    return _Choice(name, options)
