"""Gives each comment a route and a category."""

import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from qflow.comments.classification import DECISIONS, Category, Classification, CommentId, CommentRoute, PlanComment
from qflow.comments.classify import threads
from qflow.comments.classify.body import CommentBody, read_body
from qflow.comments.classify.choose_kind import KindChoice, KindSignals, Odds, OwnPhrases, choose_kind
from qflow.comments.classify.features import EncoderInput
from qflow.comments.classify.guidance import with_guidance
from qflow.comments.classify.house_rules import HouseRules
from qflow.comments.classify.kinds import KINDS, NAMES
from qflow.comments.classify.location import locate

# Longer prose is not read, since part of it could hide a decision.
MAX_PROSE = 6000
_MARKER = re.compile(
    r"\W{0,4}(?:marked as )?(?:resolved|outdated)(?:\W{0,4}$|\]| in (?:commit )?[0-9a-f]{7})", re.IGNORECASE
)
_SUMMARY = re.compile(
    r"auto-generated comment: (?:summarize|release notes)|^#+ (?:pull request overview|walkthrough)$",
    re.IGNORECASE | re.MULTILINE,
)
_POINTER = re.compile(
    r"(?:(?:i|just|left|added|have|a|few|some|couple|of|minor|small|please|see|my|the|comments?|things|nits|notes"
    r"|questions|inline|below|thanks)\b\W{0,3}){2,12}",
    re.IGNORECASE,
)
_PING = re.compile(r"(?:(?:/?cc|fyi|ptal|ping|thoughts|wdyt|@[\w/-]{1,80})(?![\w/-])\W{0,3}?){2,12}", re.IGNORECASE)
_KEEPS = re.compile(r"(?:please )?(?:keep|leave) (?:(?:it|this) (?:at |as )?)?(?:P|tier ?)\d", re.IGNORECASE)
_SENTENCE = re.compile(r'(?<!\S)"[A-Z][^"\n]{20,300}"')
_APPROVAL = re.compile(r"(?:/(?:lgtm|approve)\s*)+", re.IGNORECASE)


@dataclass(frozen=True)
class ClassifierContext:
    """What is known besides the comments themselves."""

    # The text of each file that a comment points at, by path.
    files: Mapping[str, str] = field(default_factory=dict)
    agents_md: str | None = None
    # Extra trigger phrases from the config.
    phrases: Mapping[Category, Sequence[str]] = field(default_factory=dict)
    # The kind of edit that a comment spells out in full, for those that do.
    determined: Mapping[CommentId, Category] = field(default_factory=dict)


def classify(comments: Sequence[PlanComment], context: ClassifierContext) -> list[Classification]:
    """One judgement for each comment, in the same order."""
    replies = threads.replies_by_thread(comments)
    drafts = [locate(comment, context.files, replies.get(comment.id, ())) for comment in comments]
    rules = HouseRules(context.agents_md or "")
    # Resolved comments are read too, because a later "ditto" may point at one.
    wanted = {position: draft for position, draft in enumerate(drafts) if not _why_unread(draft.comment)}
    earlier = threads.EarlierRequests()
    verdicts: dict[int, KindChoice] = {}
    for (position, draft), verdict in zip(
        wanted.items(), _verdicts(list(wanted.values()), context, rules), strict=True
    ):
        if threads.is_ditto(draft.request):
            meant = earlier.meant_by(draft.comment, draft.request)
            original = None if meant is None else (drafts[meant].comment, verdicts[meant])
            verdict = _repeated(draft, verdict, original, draft.comment.id in context.determined)
        if verdict.kind.route is not CommentRoute.SKIPPED:
            earlier.add(position, draft.comment)
        verdicts[position] = verdict
    return [
        replace(draft, reason=reason)
        if (reason := _why_skipped(draft.comment))
        else with_guidance(draft, verdicts[position], rules)
        for position, draft in enumerate(drafts)
    ]


def _why_unread(comment: PlanComment) -> str | None:
    if comment.in_reply_to is not None:
        return "The comment is a reply in a thread."
    body = read_body(comment.body)
    if _SUMMARY.search(comment.body) and comment.line is None:
        return "The comment is a bot's summary of the pull request."
    if not (body.prose or body.quotes or body.code or _has_block(body)):
        return "The comment is empty."
    if comment.line is None and _POINTER.fullmatch(body.prose) and not _has_block(body):
        return "The comment only points at other comments."
    if _MARKER.match(body.prose):
        return "The comment is marked as resolved or outdated."
    return (
        "The comment approves and asks for nothing."
        if _APPROVAL.fullmatch(body.prose) and not _has_block(body)
        else None
    )


def _why_skipped(comment: PlanComment) -> str | None:
    if comment.in_reply_to is None and (comment.resolved or read_body(comment.body).addressed):
        return "The comment is resolved."
    return _why_unread(comment) or ("The comment is outdated." if comment.outdated else None)


def _has_block(body: CommentBody) -> bool:
    return bool(body.suggestions or body.diffs)


def _verdicts(drafts: Sequence[Classification], context: ClassifierContext, rules: HouseRules) -> list[KindChoice]:
    if not drafts:
        return []
    # OpenBLAS reads this on import. Its own threads spin while they wait, which is ruinous on a busy machine.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from qflow.comments.classify.encoder import shipped

    remarks = [EncoderInput(_own_words(draft, context), draft.target_text, draft.section) for draft in drafts]
    phrases = {phrase: (category, None) for category, listed in context.phrases.items() for phrase in listed}
    own = {**phrases, **rules.phrases()}
    return [
        _verdict(draft, odds, context.determined.get(draft.comment.id), own)
        for draft, odds in zip(drafts, shipped().read(remarks), strict=True)
    ]


def _own_words(draft: Classification, context: ClassifierContext) -> str:
    """Sentences that a comment supplies for the plan say nothing of whether it needs a person."""
    if len(draft.request) > MAX_PROSE:
        return ""
    return _SENTENCE.sub('"text"', draft.request) if draft.comment.id in context.determined else draft.request


def _verdict(draft: Classification, odds: Sequence[Odds], spelt_out: Category | None, own: OwnPhrases) -> KindChoice:
    body = read_body(draft.comment.body)
    if len(body.prose) > MAX_PROSE:
        return KindChoice(
            KINDS["unclear"], f"The comment is longer than {MAX_PROSE:,} characters, so a person reads it."
        )
    if spelt_out is Category.SCOPE_DECISION:
        return KindChoice(KINDS["scope"], "The comment removes or reverses a goal, a scenario or a criterion.")
    if (_PING.fullmatch(body.prose) or _KEEPS.match(body.prose)) and not (spelt_out or _has_block(body)):
        return KindChoice(KINDS["unclear"], f"The comment {KINDS['unclear'].meaning}.")
    if body.prose:
        return choose_kind(KindSignals(body.prose, odds, _has_block(body), spelt_out, own, draft.section))
    if not _has_block(body):
        return KindChoice(KINDS["unclear"], "The comment quotes text and says nothing about it.")
    is_deletion = bool(body.suggestions) and not "".join(body.suggestions).strip()
    kind = KINDS[NAMES[Category.TEXT_REMOVAL if is_deletion else Category.SUGGESTION]]
    return KindChoice(kind, f"The comment {kind.meaning}.")


def _repeated(
    draft: Classification, own: KindChoice, original: tuple[PlanComment, KindChoice] | None, spells_out: bool
) -> KindChoice:
    """A "ditto" means what the earlier comment meant, unless it goes on to raise a decision or give its own edit."""
    says_more = threads.adds_to_ditto(draft.request) or spells_out
    if says_more and own.kind.category in DECISIONS:
        return own
    if original is None:
        stands_alone = says_more or (own.kind.category is Category.CHECKBOX_FIX and "[ ]" in draft.target_text)
        return own if stands_alone else KindChoice(KINDS["unclear"], "The comment repeats one that cannot be found.")
    comment, verdict = original
    if spells_out and own.kind.route is CommentRoute.AUTO_FIX and verdict.kind.category not in DECISIONS:
        return own
    first = verdict.repeats or comment
    return replace(verdict, reason=f"The comment repeats an earlier one, which {verdict.kind.meaning}.", repeats=first)
