"""Reads a clause by the page's own words: its names, and what stands around them."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from qflow.suites.live.claim_checks import Aspect, Claim, ClaimResult
from qflow.suites.live.labels import key_words, normal
from qflow.suites.live.qualifiers import all_words, unaccounted
from qflow.suites.live.reading.places import place_of
from qflow.suites.live.reading.presence import check_presence
from qflow.suites.live.reading.scene import Place, Scene
from qflow.suites.live.reading.things import things_in
from qflow.suites.live.regions import ANYWHERE, ITEM_NOUNS, REGION_NOUNS, contents, furniture, item_of
from qflow.suites.script.english import WORDS
from qflow.suites.script.tokens import Token, TokenRun

_LINKS = WORDS["neutral"] - {"the", "a", "an", ",", "and"}
_INSIDE = {"in", "on", "under", "inside", "within"}
# What is harmless before a label is a claim after `is`.
_UNPROVABLE = WORDS["claims"] | WORDS["hedges"] | WORDS["messages"] | WORDS["harmless"] - ITEM_NOUNS - {"result"}


def check_free_form(words: TokenRun, scene: Scene) -> list[ClaimResult]:
    """For a clause that fits no form. Its names must stand together, and each other word be neutral or stand there."""
    phrases = list(_phrases(words))
    named = [each for each in phrases if any(_is_name(token, scene) for token in each.tokens)]
    said = [key for each in phrases if each not in named for key in each.keys if key not in WORDS["neutral"]]
    # A participle tells of an event, which the page's having the word does not prove.
    if not named or any(word in _UNPROVABLE or word.endswith("ed") or not word.isalpha() for word in said):
        return []
    results = _together(named, words, scene)
    said = [word for word in said if word not in ANYWHERE]
    if any(each.failed for each in results):
        foreign = key_words(" ".join(word for word in said if word not in {*REGION_NOUNS, *ITEM_NOUNS}))
        return results if foreign <= all_words(scene.screen) else []
    # What the page is about says nothing of its menus.
    is_apart = any(each.node and each.node.index in furniture(scene.screen) for each in results)
    if said and is_apart and REGION_NOUNS.keys().isdisjoint(said):
        return []
    unknown = [unaccounted(scene.screen, said, each.node) for each in results]
    # Of a row, any one thing may bear a word out. Of a list, each must.
    is_borne_out = not any(unknown) or (len(named) > 1 and not frozenset.intersection(*unknown))
    return results if all(each.is_proof for each in results) and is_borne_out else []


def _phrases(words: TokenRun) -> Iterator[TokenRun]:
    for is_link, run in groupby(words.tokens, lambda token: token.key in _LINKS):
        tokens = list(run)
        while tokens and tokens[0].key in (",", "and"):
            tokens.pop(0)
        while tokens and tokens[-1].key in (",", "and"):
            tokens.pop()
        if tokens and not is_link:
            yield TokenRun(words.written, tuple(tokens))


def _is_name(token: Token, scene: Scene) -> bool:
    is_capital = token.text[:1].isupper() and token.key not in WORDS["neutral"]
    return token.is_literal or (is_capital and (token.start > 0 or normal(token.text) in scene.screen.labels))


def _together(named: Sequence[TokenRun], words: TokenRun, scene: Scene) -> list[ClaimResult]:
    """The other phrases must be in the row of the first; or, for `A in B`, the first in the part that B names."""
    results = _found(named[0], scene, scene.everywhere)
    if len(named) == 1 or not all(each.is_proof for each in results):
        return results
    link = words.keys[words.tokens.index(named[1].tokens[0]) - 1]
    if len(named) == 2 and link in _INSIDE and (place := place_of(scene, named[1])):
        return _found(named[0], scene, place)
    row = row_of(results, scene)
    return results + [result for phrase in named[1:] for result in _found(phrase, scene, row)] if row else []


def row_of(results: Sequence[ClaimResult], scene: Scene) -> Place | None:
    """That of the one thing that was found."""
    row = item_of(scene.screen, results[0].node) if len(results) == 1 and results[0].node else None
    return scene.place(contents(scene.screen, [row]), is_sure=True) if row else None


def _found(phrase: TokenRun, scene: Scene, place: Place) -> list[ClaimResult]:
    return [check_presence(each, Claim(Aspect.PRESENT), scene, place) for each in things_in(phrase, scene)]
