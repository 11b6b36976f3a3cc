"""Gives each comment a route and a category."""

import os
import re
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, field, replace

from qflow.comments.classification import DECISIONS, Category, Classification, CommentId, CommentRoute, PlanComment
from qflow.comments.classify import threads
from qflow.comments.classify.body import read_body
from qflow.comments.classify.choose_kind import KindChoice, KindSignals, Odds, OwnPhrases, choose_kind
from qflow.comments.classify.features import EncoderInput
from qflow.comments.classify.guidance import with_guidance
from qflow.comments.classify.house_rules import HouseRules
from qflow.comments.classify.kinds import KINDS, NAMES
from qflow.comments.classify.location import locate
from qflow.comments.edits.plan_file import PlanFile
from qflow.comments.grammar.english import prose_of
from qflow.comments.plan_review.word_lists import word_lists
from qflow.text.splices import Splice, spliced

# Longer prose is not read, since part of it could hide a decision.
MAX_PROSE = 6000
_SUMMARY = re.compile(
    r"auto-generated comment: (?:summarize|release notes)|^#+ (?:pull request overview|walkthrough)$",
    re.IGNORECASE | re.MULTILINE,
)
_SHORTEST_SENTENCE = 20
_NO_PLAN = PlanFile("", "")


@dataclass(frozen=True)
class ClassifierContext:
    """What is known besides the comments themselves."""

    # Each file that a comment points at, by path.
    files: Mapping[str, PlanFile] = field(default_factory=dict)
    agents_md: str | None = None
    # Extra trigger phrases from the config.
    phrases: Mapping[Category, Sequence[str]] = field(default_factory=dict)
    # The kind of edit that a comment spells out in full, for those that do.
    determined: Mapping[CommentId, Category] = field(default_factory=dict)
    # The comments whose edit is only one to offer.
    offered: Set[CommentId] = frozenset()
    # The word lists that the config replaces.
    words: Mapping[str, Sequence[str]] = field(default_factory=dict)

    def plan_of(self, comment: PlanComment) -> PlanFile:
        return self.files.get(comment.path or "", _NO_PLAN)


def classify(comments: Sequence[PlanComment], context: ClassifierContext) -> list[Classification]:
    """One judgement for each comment, in the same order."""
    replies = threads.replies_by_thread(comments)
    drafts = [locate(comment, context.plan_of(comment), replies.get(comment.id, ())) for comment in comments]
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
    if not (body.prose or body.quotes or body.code or body.has_block):
        return "The comment is empty."
    if body.has_block or not 0 < len(body.prose) <= MAX_PROSE:
        return None
    prose = prose_of(body.own_words)
    if comment.line is None and len(prose.tokens) > 1 and prose.is_only("POINTER") and prose.says("POINTER"):
        return "The comment only points at other comments."
    if (prose.says("RESOLVED") and prose.is_only("RESOLVED")) or body.prose.lower().startswith(
        ("[resolved]", "[outdated]")
    ):
        return "The comment is marked as resolved or outdated."
    return (
        "The comment approves and asks for nothing." if prose.has("APPROVAL", 0) and prose.is_only("APPROVAL") else None
    )


def _why_skipped(comment: PlanComment) -> str | None:
    if comment.in_reply_to is None and (comment.resolved or read_body(comment.body).addressed):
        return "The comment is resolved."
    return _why_unread(comment) or ("The comment is outdated." if comment.outdated else None)


def _verdicts(drafts: Sequence[Classification], context: ClassifierContext, rules: HouseRules) -> list[KindChoice]:
    if not drafts:
        return []
    # OpenBLAS reads this on import. Its own threads spin while they wait, which is ruinous on a busy machine.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from qflow.comments.classify.encoder import shipped

    remarks = [
        EncoderInput(_own_words(each, context), each.target_text, each.section, read_body(each.comment.body).has_block)
        for each in drafts
    ]
    phrases = {phrase: (category, None) for category, listed in context.phrases.items() for phrase in listed}
    own = {**phrases, **rules.phrases()}
    return [_verdict(draft, odds, context, own) for draft, odds in zip(drafts, shipped().read(remarks), strict=True)]


def _own_words(draft: Classification, context: ClassifierContext) -> str:
    """Sentences that a comment supplies for the plan say nothing of whether it needs a person."""
    text = read_body(draft.comment.body).own_words if len(draft.request) <= MAX_PROSE else ""
    supplied = [
        token for token in prose_of(text).tokens if "QUOTE" in token.keys and len(token.text) > _SHORTEST_SENTENCE
    ]
    sentences = (
        Splice(token.start, token.end, '"text"')
        for token in supplied
        if text[token.start] == '"' and token.text[0].isupper()
    )
    return spliced(text, sentences) if draft.comment.id in context.determined else text


def _in_general_words(text: str, context: ClassifierContext) -> str:
    lists = word_lists(context.words)
    for name, general in (("standard-tools", "standard tool"), ("internals", "internal")):
        text = spliced(text, (Splice(*found.span(), general) for found in lists[name].find_all(text)))
    return " ".join(text.split())


def _verdict(draft: Classification, odds: Sequence[Odds], context: ClassifierContext, own: OwnPhrases) -> KindChoice:
    body, spelt_out = read_body(draft.comment.body), context.determined.get(draft.comment.id)
    if len(body.prose) > MAX_PROSE:
        return KindChoice(
            KINDS["unclear"], f"The comment is longer than {MAX_PROSE:,} characters, so a person reads it."
        )
    if spelt_out is Category.SCOPE_DECISION:
        return KindChoice(KINDS["scope"], "The comment removes or reverses a goal, a scenario or a criterion.")
    prose = prose_of(body.own_words)
    is_a_ping = len(prose.tokens) > 1 and prose.has("PING", 0) and prose.is_only("PING")
    if (is_a_ping or prose.has("KEEP_AS_IS", 0)) and not (spelt_out or body.has_block):
        return KindChoice(KINDS["unclear"], f"The comment {KINDS['unclear'].meaning}.")
    if body.prose:
        is_firm = spelt_out is not None and draft.comment.id not in context.offered
        general = _in_general_words(body.own_words, context)
        return choose_kind(
            KindSignals(body.own_words, odds, body.has_block, spelt_out, is_firm, own, draft.section, general)
        )
    if not body.has_block:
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
