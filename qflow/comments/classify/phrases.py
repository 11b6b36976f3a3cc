"""Trigger phrases, found only where the reviewer says them and does not deny them."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from pathlib import Path

from qflow.comments.grammar.english import Prose, yaml_data
from qflow.comments.grammar.tokens import tokenise

_LISTED = yaml_data(Path(__file__).with_suffix(".yaml"))
TELLING: dict[str, list[str]] = _LISTED["telling"]
SUGGESTIVE: dict[str, list[str]] = _LISTED["suggestive"]
_DENIAL_REACH = 5
_ENDINGS = ("", "s", "d", "ed")


@cache
def _words(phrase: str) -> list[str]:
    return [token.word for token in tokenise(phrase)]


def said(phrases: Iterable[str], prose: Prose) -> Iterator[str]:
    for phrase in phrases:
        wanted = _words(phrase)
        if wanted and (wanted[0] in prose.positions or not wanted[1:]):
            firsts = [wanted[0] + ending for ending in _ENDINGS[: 1 if wanted[1:] else None]]
            places = (range(at, at + len(wanted)) for first in firsts for at in prose.positions.get(first, ()))
            if any(_spells(prose, place, wanted) and _is_meant(prose, place, phrase) for place in places):
                yield phrase


def kinds_said(table: Mapping[str, list[str]], prose: Prose) -> dict[str, str]:
    """The kinds that have a phrase in the prose, each with the first."""
    text = prose.text.lower().replace("’", "'")
    likely = {kind: [each for each in phrases if _words(each)[-1] in text] for kind, phrases in table.items()}
    return {kind: phrase for kind, phrases in likely.items() if phrases and (phrase := next(said(phrases, prose), ""))}


def _spells(prose: Prose, place: range, wanted: list[str]) -> bool:
    found = [token.word for token in prose.tokens[place.start : place.stop]]
    return found[:-1] == wanted[:-1] and found[-1] in [wanted[-1] + ending for ending in _ENDINGS]


def _is_meant(prose: Prose, place: range, phrase: str) -> bool:
    # The plan itself uses these words as a name, as in "the Out of Scope list".
    if phrase == "out of scope" and (
        prose.has("BEFORE_A_NAME", place.start - 1) or prose.has("AFTER_A_NAME", place.stop)
    ):
        return False
    for at in reversed(range(max(place.start - _DENIAL_REACH, 0), place.start)):
        if prose.has("DISMISSAL", at):
            return False
        if not prose.has("WORD", at):
            break
    return not prose.has("IS_NOT_NEEDED", place.stop)
