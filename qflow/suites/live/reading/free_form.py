"""Reads a clause that fits no form by the page's own words: its names, and what stands around them."""

from collections.abc import Iterator

from qflow.suites.live.claim_checks import Aspect, Claim, ClaimResult
from qflow.suites.live.labels import normal
from qflow.suites.live.qualifiers import unaccounted
from qflow.suites.live.reading.presence import check_presence
from qflow.suites.live.reading.scene import Scene
from qflow.suites.live.reading.things import Thing
from qflow.suites.live.regions import ITEM_NOUNS, contents, item_of
from qflow.suites.script.english import WORDS
from qflow.suites.script.targets import Target
from qflow.suites.script.tokens import TokenKind, TokenRun

_LONGEST_NAME = 8
# What is harmless before a label is a claim after `is`.
_UNPROVABLE = WORDS["claims"] | WORDS["hedges"] | WORDS["messages"] | WORDS["harmless"] - ITEM_NOUNS - {"result"}


def check_free_form(words: TokenRun, scene: Scene) -> list[ClaimResult]:
    """Holds if its names stand in one row, and each other word is neutral or stands there too."""
    names = list(_names_in(words, scene))
    rest = [token for token in words.tokens if not any(token in name.tokens for name in names)]
    said = [token.key for token in rest if token.key not in WORDS["neutral"]]
    # A participle tells of an event, which the page's having the word does not prove.
    is_event = any(word in _UNPROVABLE or word.endswith("ed") for word in said)
    if not names or is_event or any(token.is_literal or token.number is not None for token in rest):
        return []
    results, place = [], scene.everywhere
    for name in names:
        target = Target(scene.expand(name.text), span=name.span)
        results.append(result := check_presence(Thing(name, (target,)), Claim(Aspect.PRESENT), scene, place))
        if len(results) == 1 and len(names) > 1 and result.node and not result.failed:
            if not (row := item_of(scene.screen, result.node)):
                return []
            place = scene.place(contents(scene.screen, [row]), is_sure=True)
    unknown = frozenset.intersection(*(unaccounted(scene.screen, said, each.node) for each in results))
    return [] if unknown else results


def _names_in(words: TokenRun, scene: Scene) -> Iterator[TokenRun]:
    """Quotations, and from left to right the longest runs that start like a name and that the page has."""
    labels, at = {label for node in scene.screen.nodes for label in node.labels | node.short_labels}, 0
    while at < len(words):
        first = words.tokens[at]
        is_start = (
            first.is_literal or first.is_address or (first.text[:1].isupper() and first.key not in WORDS["neutral"])
        )
        runs = (words[at:end] for end in range(min(len(words), at + _LONGEST_NAME), at, -1) if is_start)
        name = next((run for run in runs if run.is_quote or (not run.quotes and normal(run.text) in labels)), None)
        if name and name.tokens[-1].kind is not TokenKind.MARK:
            yield name
        at += len(name) if name else 1
