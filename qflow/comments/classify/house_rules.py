"""The repository's own review rules, read from its AGENTS.md, and the one that a comment rests on."""

import math
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from qflow.comments.classification import Category, Citation
from qflow.comments.classify.kinds import KINDS, CommentKind
from qflow.comments.sections import SECTION_KEYS, outline
from qflow.text.markdown import text_blocks
from qflow.text.words import content_words

# A rule's score is the rare wording that it shares with a comment, plus these for its topic and its section.
_SAME_TOPIC, _SAME_SECTION = 1.3, 0.3
_CITES = 1.7
_LONGEST_RULE = 600
_TOPICS = [kind.topic for kind in KINDS.values() if kind.topic]
_MAPPING = re.compile(r"(?P<phrases>.*[\"”`]) ?(?:→|->|=>|:) ?`?(?:needs-human: ?)?(?P<target>[a-z-]+)\b")
_TARGETS = {category.value: category for category in Category} | {
    "needs-human": Category.APPROVAL_NEEDED,
    "add-scenario": Category.MISSING_SCENARIO,
    "restructure": Category.STRUCTURAL,
    "reclassify": Category.TIER_MISMATCH,
    "update-metadata": Category.METADATA_ERROR,
    "rewrite-scenario": Category.RULE_VIOLATION,
}
_RESERVES = re.compile(
    r"\b(?:belongs to (?:the )?(?:PM|UX|product)|(?:decided|approved|signed off|changed only) by"
    r"|only .{1,30} may (?:change|decide)|(?:requires?|needs?) (?:[\w/'-]+ ){0,3}approval)",
    re.IGNORECASE,
)
_PERMITS = re.compile(r"^[^.;]*\b(?:(?:is|are) (?:allowed|fine|permitted|welcome)|may (?:be|have|list|name|use))\b")


@dataclass(frozen=True)
class HouseRule:
    citation: Citation
    section: str
    words: frozenset[str]
    topics: frozenset[str]


@dataclass(frozen=True)
class HouseRuleMatch:
    citation: Citation
    # The rule gives this matter to a person, or allows what the comment objects to.
    reserves: bool
    permits: bool


class HouseRules:
    def __init__(self, text: str) -> None:
        self._rules = list(_read(text))
        counts = Counter(word for rule in self._rules for word in rule.words)
        # From 1 for a word that only one rule has, towards 0. The padding keeps a short file's words rare.
        size = len(self._rules) + 50
        self._rarity = {word: math.log(size / count) / math.log(size) for word, count in counts.items()}

    def phrases(self) -> dict[str, tuple[Category, Citation]]:
        """From rules of the form `"phrase" → category`."""
        return {
            phrase: (_TARGETS[mapping["target"]], rule.citation)
            for rule in self._rules
            if (mapping := _MAPPING.match(rule.citation.text)) and mapping["target"] in _TARGETS
            for phrase in re.findall(r"[\"“`]([^\"“”`]+)[\"”`]", mapping["phrases"])
        }

    def match(self, prose: str, line: str, section: str, kind: CommentKind) -> HouseRuleMatch | None:
        """The words of the comment count most; those of its line help to tell rules apart."""
        weights = dict.fromkeys(content_words(line[:120]), 0.25) | dict.fromkeys(content_words(prose), 1.0)
        scores = {rule.citation: self._score(rule, weights, section, kind) for rule in self._rules}
        best = max(scores, key=scores.__getitem__, default=None)
        if best is None or scores[best] < _CITES:
            return None
        return HouseRuleMatch(best, bool(_RESERVES.search(best.text)), bool(_PERMITS.match(best.text)))

    def _score(self, rule: HouseRule, weights: dict[str, float], section: str, kind: CommentKind) -> float:
        if rule.section in SECTION_KEYS and section in SECTION_KEYS and rule.section != section:
            return 0
        shared = math.fsum(weights[word] * self._rarity[word] for word in rule.words if word in weights)
        # A long rule shares some words with anything.
        shared /= math.sqrt(max(len(rule.words), 8) / 8)
        return shared + (kind.topic in rule.topics) * _SAME_TOPIC + (rule.section == section) * _SAME_SECTION


def _read(text: str) -> Iterator[HouseRule]:
    """Each list item and paragraph is a rule."""
    places = outline("AGENTS.md", text)
    heading = label = ""
    for block in text_blocks(text):
        wording = " ".join(re.sub(r"^\[[ xX]\]|\*\*", "", block.text).split())[:_LONGEST_RULE]
        line = block.line
        if block.kind == "heading":
            heading = label = wording
        elif wording.endswith(":"):
            # A lead-in such as "Common rejection reasons:" turns the sense of the items below it.
            label = f"{heading}, {wording[:-1]}".lstrip(", ")
        else:
            topics = frozenset(topic for topic in _TOPICS if re.search(topic, wording, re.IGNORECASE))
            yield HouseRule(Citation(line, label, wording), places.section_at(line), content_words(wording), topics)
