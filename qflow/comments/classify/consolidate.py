"""The `classification` block of the result, with related fixes merged into one entry."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from qflow.comments.classification import Category, Classification, CommentRoute, CommentSeverity
from qflow.text.words import content_words, overlap

_SIMILAR_SCENARIOS = 0.6
_RECENT_GROUPS = 200
_FIX_ORDER = (
    Category.STRUCTURAL,
    Category.RULE_VIOLATION,
    Category.MISSING_SCENARIO,
    Category.TIER_MISMATCH,
    Category.METADATA_ERROR,
)


def classification(judgements: Sequence[Classification]) -> dict[str, Any]:
    """The totals count comments, so they can exceed the number of `auto_fix` entries."""
    totals = Counter(judgement.route for judgement in judgements)
    return {
        "total_comments": len(judgements),
        "auto_fixable": totals[CommentRoute.AUTO_FIX],
        "propose_fix_count": totals[CommentRoute.PROPOSE_FIX],
        "needs_human_count": totals[CommentRoute.NEEDS_HUMAN],
        "skipped": totals[CommentRoute.SKIPPED],
        "auto_fix": [_fix_entry(group) for group in consolidate(judgements)],
        "propose_fix": [_proposal_entry(each) for each in judgements if each.route is CommentRoute.PROPOSE_FIX],
        "needs_human": [_person_entry(each) for each in judgements if each.route is CommentRoute.NEEDS_HUMAN],
    }


def consolidate(judgements: Sequence[Classification]) -> list[list[Classification]]:
    """Auto-fix judgements in groups that share a fix, in the order in which to fix them."""
    groups: dict[object, list[Classification]] = {}
    scenarios: list[tuple[int, str | None, frozenset[str]]] = []
    for position, judgement in enumerate(judgements):
        if judgement.route is not CommentRoute.AUTO_FIX:
            continue
        key: object = position
        if judgement.category is Category.RULE_VIOLATION and judgement.rule:
            key = (judgement.comment.path, judgement.rule)
        elif judgement.category is Category.MISSING_SCENARIO:
            path, words = judgement.comment.path, _scenario_words(judgement)
            alike = (
                first
                for first, other_path, other in scenarios[-_RECENT_GROUPS:]
                if other_path == path and overlap(words, other) >= _SIMILAR_SCENARIOS
            )
            key = next(alike, position)
            if key == position:
                scenarios.append((position, path, words))
        groups.setdefault(key, []).append(judgement)
    return sorted(groups.values(), key=_fix_rank)


def _scenario_words(judgement: Classification) -> frozenset[str]:
    return content_words(judgement.request) - content_words("add missing need no scenario test case coverage verify")


def _severity(group: list[Classification]) -> CommentSeverity:
    return min((each.severity or CommentSeverity.MINOR for each in group), key=list(CommentSeverity).index)


def _fix_rank(group: list[Classification]) -> tuple[int, int]:
    category = group[0].category
    return list(CommentSeverity).index(_severity(group)), _FIX_ORDER.index(category) if category in _FIX_ORDER else 9


def _entry(group: list[Classification]) -> dict[str, Any]:
    first = group[0]
    return {
        "comment_id": first.comment.id,
        "category": first.category,
        "reason": first.reason,
        "citation": first.citation and asdict(first.citation),
        "replies": [
            {"comment_id": reply.id, "author": reply.author, "body": reply.body}
            for judgement in group
            for reply in judgement.replies
        ],
    }


def _place(judgement: Classification) -> dict[str, Any]:
    return {"path": judgement.comment.path, "target_line": judgement.comment.line, "section": judgement.section}


def _fix_entry(group: list[Classification]) -> dict[str, Any]:
    first = group[0]
    lines = {line for each in group for line in (each.comment.line, *each.also_lines) if line}
    return _entry(group) | {
        "comment_ids": [each.comment.id for each in group],
        "rule": first.rule,
        "severity": _severity(group),
        "fix_skill": first.fix_skill,
        "fix_action": first.fix_action,
        "context": _place(first)
        | {
            "target_lines": sorted(lines),
            "original_text": first.target_text,
            "requirement_id": first.requirement_id,
            "guidance": first.guidance,
        },
    }


def _proposal_entry(judgement: Classification) -> dict[str, Any]:
    """Research fills in the sources, the text, the confidence and the reasoning."""
    return _entry([judgement]) | {
        "severity": judgement.severity,
        "research_sources": [],
        "proposed_text": None,
        "confidence": None,
        "context": _place(judgement) | {"original_comment": judgement.request, "reasoning": None},
    }


def _person_entry(judgement: Classification) -> dict[str, Any]:
    return _entry([judgement]) | {"original_text": judgement.request, "context": _place(judgement)}
