"""The repository's own review rules, read from its AGENTS.md, and the one that a comment rests on."""

import math
import re
from collections import Counter
from collections.abc import Set

from qflow.comments.classification import Category, Citation
from qflow.comments.classify.kinds import KINDS, CommentKind
from qflow.comments.edits.plan_file import PlanFile
from qflow.comments.plan_review.guidelines import Guideline, house_rules
from qflow.comments.sections import SECTION_KEYS
from qflow.text.words import content_words, overlap, words

# A rule's score is the rare wording that it shares with a comment, plus these for its topic and its section.
_SAME_TOPIC, _SAME_SECTION = 1.0, 0.3
_CITES = 2.35
# A comment of a kind that has no topic has to have this share of the rule's words.
_MOST_OF_RULE = 0.45
_RESTATES = 0.7
# So many words in a row, found in both, are a quotation.
_QUOTED = 6
# That a value is wrong is no breach of the rule that asks for one.
_ON_VALUES = ("F", "P")
_CORRECTIONS = (Category.TIER_MISMATCH, Category.METADATA_ERROR, Category.TEXT_REPLACEMENT)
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


class HouseRule:
    def __init__(self, guideline: Guideline) -> None:
        text = guideline.text
        self.citation, self.section = Citation(guideline.line, guideline.lead, text), guideline.section
        self.words, self.runs = content_words(text), _runs(text)
        self.topics = {topic for topic in _TOPICS if re.search(topic, text, re.IGNORECASE)}
        # It gives its matter to a person, or allows something.
        self.reserves, self.permits = bool(_RESERVES.search(text)), bool(_PERMITS.match(text))


class HouseRules:
    def __init__(self, text: str) -> None:
        self._rules = [HouseRule(each) for each in house_rules(PlanFile("AGENTS.md", text)) if each.text[-1:] != ":"]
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

    def match(self, prose: str, section: str, kind: CommentKind) -> HouseRule | None:
        """The rule that the comment quotes, or clearly speaks of. One that is only nearby is not cited."""
        said, runs = {word for word in content_words(prose) if not word.isdigit()}, _runs(prose)
        quoted = max(self._rules, key=lambda rule: len(rule.runs & runs), default=None)
        best = quoted if quoted and quoted.runs & runs else None
        if best is None:
            scores = {rule: self._score(rule, said, section, kind) for rule in self._rules}
            best = max((rule for rule in scores if scores[rule] >= _CITES), key=scores.__getitem__, default=None)
        return best

    def _score(self, rule: HouseRule, said: Set[str], section: str, kind: CommentKind) -> float:
        if rule.section in SECTION_KEYS and section in SECTION_KEYS and rule.section != section:
            return 0
        shared, is_on_topic = rule.words & said, kind.topic in rule.topics
        # A comment that says little but the rule restates it, whatever it was taken for.
        if len(shared) >= max(3, _RESTATES * len(said)):
            return 2 * _CITES + overlap(rule.words, said) + (rule.section == section) * _SAME_SECTION
        # No rule on how plans are written settles what is to be tested.
        if kind.category is Category.SCOPE_DECISION and not rule.reserves:
            return 0
        # A rule that changes who decides holds for its whole topic. Any other has to share more than one word.
        if is_on_topic and (rule.reserves or rule.permits) and shared:
            return 3 * _CITES + len(shared)
        if len(shared) < 2 or kind.rule in _ON_VALUES or kind.category in _CORRECTIONS:
            return 0
        if not is_on_topic and (kind.topic or len(shared) < _MOST_OF_RULE * len(rule.words)):
            return 0
        score = math.fsum(self._rarity[word] for word in shared)
        # A long rule shares some words with anything, and so does a long comment.
        score /= math.sqrt(max(len(rule.words), 8) / 8) * math.pow(max(len(said), 15) / 15, 0.25)
        return score + is_on_topic * _SAME_TOPIC + (rule.section == section) * _SAME_SECTION


def _runs(text: str) -> frozenset[tuple[str, ...]]:
    said = words(text)
    return frozenset(tuple(said[start : start + _QUOTED]) for start in range(len(said) - _QUOTED + 1))
