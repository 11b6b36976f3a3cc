"""Chooses a comment's kind from the network's odds, trigger phrases and the edit that it spells out."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from qflow.comments.classification import DECISIONS, UNKNOWN_SECTION, Category, Citation, CommentRoute, PlanComment
from qflow.comments.classify.kinds import KINDS, NAMES, CommentKind
from qflow.comments.classify.phrases import SUGGESTIVE, TELLING, kinds_said, said
from qflow.comments.grammar.english import Prose, prose_of

# How many times likelier each piece of evidence makes its kind.
_TELLING, _SUGGESTIVE, _SPELT_OUT = 100.0, 4.0, 4.0
# From this chance that a person is needed, a comment goes to one. The model is overconfident, so it is below a half.
_TOO_RISKY = 0.15
# Praise is only skipped when it is this certain, since nobody sees a skipped comment again.
_SURELY_PRAISE = 0.7
# Below this, the edit that a comment spells out names its category better than its words do.
_SURELY_NAMED = 0.6
_CLEAR_DECISION, _SURE_DECISION = 0.35, 0.6
# From this chance that a comment raises a decision, its edit is offered and not written.
_MAY_BE_A_DECISION = 0.05
# Terse orders look unclear too, so that reading counts for less against one than an aside does.
_ASKS_NOTHING = 0.3
_PLAUSIBLE = 0.08
# Where a line may be a requirement or a test.
_COMMITMENTS = ("Overview", "I.1", "I.2", "II.1", "III", "scenarios")

Odds = Mapping[str, float]
# The repository's own trigger phrases: the category of each, and where AGENTS.md says so if it does.
OwnPhrases = Mapping[str, tuple[Category, Citation | None]]
Group = TypeVar("Group")


@dataclass(frozen=True)
class KindSignals:
    prose: str
    # For each stretch of the prose, how likely each kind is.
    odds: Sequence[Odds]
    has_block: bool = False
    spelt_out: Category | None = None
    # The edit that it spells out is ordered, and not merely one to offer.
    is_firm: bool = False
    own_phrases: OwnPhrases = field(default_factory=dict)
    section: str = UNKNOWN_SECTION
    # The prose with a team's own terms put into general words.
    general: str = ""


@dataclass(frozen=True)
class KindChoice:
    kind: CommentKind
    reason: str
    alternatives: tuple[Category, ...] = ()
    citation: Citation | None = None
    repeats: PlanComment | None = None
    doubt: str = ""
    belief: float = 1


def choose_kind(evidence: KindSignals) -> KindChoice:
    text = prose_of(evidence.general or evidence.prose)
    telling, suggestive = kinds_said(TELLING, text), kinds_said(SUGGESTIVE, text)
    odds = _odds(evidence, dict.fromkeys(suggestive, _SUGGESTIVE) | dict.fromkeys(telling, _TELLING))
    name = _choose(odds, evidence)
    raised = [each for each in telling if KINDS[each].category in DECISIONS]
    if raised and name not in raised:
        name = max(raised, key=odds.__getitem__)
    # An unfilled field breaks the template too, but its fix is a value.
    if name == "B" and "metadata" in suggestive:
        name = "metadata"
    kind = KINDS[name]
    configured = _configured(evidence.own_phrases, prose_of(evidence.prose), odds)
    if configured and (kind.category not in DECISIONS or configured.kind.category in DECISIONS):
        return configured
    phrase = telling.get(name)
    reason = f"comment {kind.meaning}" + (f" (it says “{phrase}”)" if phrase else "")
    is_cautious = kind.category in DECISIONS and not phrase and _decision_chance(odds) < 0.5
    reason = f"It may be that the {reason}." if is_cautious else f"The {reason}."
    chances = _totals(odds, lambda each: each.category)
    others = (other for other in chances if other and other is not kind.category and chances[other] >= _PLAUSIBLE)
    return KindChoice(kind, reason, tuple(others), doubt=_doubt(evidence), belief=_belief(evidence))


def _belief(evidence: KindSignals) -> float:
    return 1 - max(odds["aside"] + (odds["unclear"] + odds["praise"]) * _ASKS_NOTHING for odds in evidence.odds)


def _doubt(evidence: KindSignals) -> str:
    """The network reads all of the words, so it is a check on those that the grammar took for mere reasons."""
    is_at_stake = evidence.section.startswith(_COMMITMENTS)
    limit = _MAY_BE_A_DECISION * (1 + 2 * evidence.has_block) if is_at_stake else _CLEAR_DECISION
    return "it may be a matter of scope or requirement" if max(map(_decision_chance, evidence.odds)) >= limit else ""


def _odds(evidence: KindSignals, phrases: Mapping[str, float]) -> Odds:
    # In a long comment, the stretch that most needs a person speaks for the whole.
    riskiest = max(evidence.odds, key=_decision_chance)
    stretches = [riskiest] if _decision_chance(riskiest) >= _TOO_RISKY else evidence.odds
    weights = {name: sum(each[name] for each in stretches) * _support(name, phrases, evidence) for name in riskiest}
    total = sum(weights.values())
    odds = {name: weight / total for name, weight in weights.items()}
    # Evidence for a fix says nothing against a decision that the same comment also raises.
    return riskiest if _decision_chance(riskiest) >= _CLEAR_DECISION > _decision_chance(odds) else odds


def _support(name: str, phrases: Mapping[str, float], evidence: KindSignals) -> float:
    is_spelt_out = evidence.spelt_out and KINDS[name].category is evidence.spelt_out
    return phrases.get(name, 1.0) * (_SPELT_OUT if is_spelt_out else 1.0)


def _choose(odds: Odds, evidence: KindSignals) -> str:
    if evidence.is_firm:
        # A firm request that gives its whole edit is not unclear, however terse, and needs no research.
        odds = {**odds, "unclear": 0.0, "aside": 0.0, "praise": 0.0, "value": 0.0}
    if evidence.has_block and not evidence.spelt_out and odds["aside"] > 0.5:
        return "aside"
    routes = _totals(odds, lambda kind: kind.route)
    route = CommentRoute.AUTO_FIX if evidence.has_block else max(routes, key=routes.__getitem__)
    decision, bearable = _decision_chance(odds), _bearable_risk(route, evidence)
    if decision >= bearable:
        is_unclear = odds["unclear"] + odds["aside"] > decision and not evidence.has_block
        return "unclear" if is_unclear else _likeliest(odds, lambda kind: kind.category in DECISIONS)
    if route is CommentRoute.SKIPPED and routes[route] < _SURELY_PRAISE:
        return "unclear"
    if route is CommentRoute.AUTO_FIX and routes[CommentRoute.NEEDS_HUMAN] >= 2 * bearable and not evidence.spelt_out:
        return "unclear"
    chances = _totals({name: odds[name] for name in odds if KINDS[name].route is route}, lambda kind: kind.category)
    category = max(chances, key=chances.__getitem__)
    if route is CommentRoute.AUTO_FIX and chances[category] < _SURELY_NAMED:
        category = evidence.spelt_out or (Category.SUGGESTION if evidence.has_block else category)
    return NAMES.get(category) or _likeliest(odds, lambda kind: kind.category is category)


def _bearable_risk(route: CommentRoute, evidence: KindSignals) -> float:
    """A proposal waits for a person anyway, and a reviewer who spells out a change has made up their mind."""
    if evidence.has_block or evidence.is_firm:
        return _SURE_DECISION
    return _CLEAR_DECISION if route is CommentRoute.PROPOSE_FIX else _TOO_RISKY


def _configured(phrases: OwnPhrases, text: Prose, odds: Odds) -> KindChoice | None:
    """Of several phrases, one that calls for a person wins."""
    phrase = min(said(phrases, text), key=lambda each: phrases[each][0] not in DECISIONS, default=None)
    if phrase is None:
        return None
    category, citation = phrases[phrase]
    kind = KINDS[NAMES.get(category) or _likeliest(odds, lambda kind: kind.rule is not None)]
    source = "AGENTS.md" if citation else "the config"
    return KindChoice(kind, f"The comment says “{phrase}”, which {source} files under {category}.", citation=citation)


def _decision_chance(odds: Odds) -> float:
    return sum(odds[NAMES[category]] for category in DECISIONS)


def _likeliest(odds: Odds, fits: Callable[[CommentKind], bool]) -> str:
    return max((name for name in odds if fits(KINDS[name])), key=odds.__getitem__)


def _totals(odds: Odds, group: Callable[[CommentKind], Group]) -> dict[Group, float]:
    totals: dict[Group, float] = defaultdict(float)
    for name, chance in odds.items():
        totals[group(KINDS[name])] += chance
    return totals
