"""Adds severity, advice and the AGENTS.md citation to a classification."""

import re
from dataclasses import replace

from qflow.comments.classification import DECISIONS, Category, Classification, CommentRoute, CommentSeverity
from qflow.comments.classify.body import read_body
from qflow.comments.classify.choose_kind import KindChoice
from qflow.comments.classify.house_rules import HouseRules
from qflow.comments.classify.kinds import KINDS, CommentKind

_BEYOND_RULES = (None, Category.AMBIGUOUS, Category.REQUIREMENT_DISPUTE)
# When a comment on the rule says this, the breach is more or less grave than usual.
_EXCEPTIONS = {
    "A": (r"user story", CommentSeverity.MAJOR),
    "A.2": (r"\b(?:properly|correctly|as expected|qualifier)\b", CommentSeverity.MINOR),
    "B": (r"\b(?:empty|blank)\b", CommentSeverity.CRITICAL),
    "K": (r"out.of.scope|exclu|limitation", CommentSeverity.CRITICAL),
    "M": (r"wordy|verbose|too long", CommentSeverity.MINOR),
    "N": (r"\bfork\b", CommentSeverity.MINOR),
    "O": (r"\bp0\b", CommentSeverity.CRITICAL),
}


def with_guidance(draft: Classification, verdict: KindChoice, rules: HouseRules) -> Classification:
    kind, reason, citation = verdict.kind, verdict.reason, verdict.citation
    if not citation and kind.category not in _BEYOND_RULES:
        request = read_body(verdict.repeats.body).prose if verdict.repeats else draft.request
        if match := rules.match(request, draft.section, kind):
            citation = match.citation
            if match.reserves and kind.category not in DECISIONS:
                kind, reason = KINDS["approval"], f"{reason} AGENTS.md leaves that to a person."
            elif match.permits and kind.rule:
                kind, reason = KINDS["unclear"], f"{reason} AGENTS.md allows it, so a person decides."
    # What AGENTS.md settles is not open to a second opinion.
    alternatives = verdict.alternatives if kind is verdict.kind and not verdict.citation else ()
    draft = replace(draft, citation=citation, repeats=verdict.repeats, alternatives=alternatives)
    return classified_as(replace(draft, doubt=verdict.doubt, belief=verdict.belief), kind, reason)


def classified_as(judgement: Classification, kind: CommentKind, reason: str) -> Classification:
    guidance = kind.guidance
    if kind.route is CommentRoute.AUTO_FIX and judgement.citation:
        guidance = f"{guidance} AGENTS.md has the rule, at line {judgement.citation.line}."
    elif kind.rule:
        guidance = f"Rule {kind.rule}: {guidance}"
    elif kind.category in DECISIONS:
        reason = f"{reason} {guidance}"
    return replace(
        judgement,
        route=kind.route,
        reason=reason,
        category=kind.category,
        rule=kind.rule,
        severity=_severity(kind, judgement),
        fix_skill=kind.fix_skill,
        fix_action=kind.fix_action,
        guidance=guidance,
    )


def _severity(kind: CommentKind, judgement: Classification) -> CommentSeverity | None:
    """A rule has its own severity. For anything else, the reviewer's word counts."""
    if kind.rule is None:
        return kind.severity and (read_body(judgement.comment.body).severity or kind.severity)
    if kind.rule not in _EXCEPTIONS:
        return kind.severity
    pattern, severity = _EXCEPTIONS[kind.rule]
    return severity if re.search(pattern, judgement.request, re.IGNORECASE) else kind.severity
