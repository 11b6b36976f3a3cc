"""The report: what needs a person, then proposals, then what was fixed."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from qflow.comments.classification import UNKNOWN_SECTION, CommentId, CommentSeverity
from qflow.comments.edits.determine import NEEDS_PROSE
from qflow.comments.outcome import BY_MODEL, CommentOutcome, CommentStatus
from qflow.comments.research.evidence import Answer
from qflow.report.console import clip, count
from qflow.report.markdown import Block, Bullets, Document, Fold, Table, commit_link, escape, fenced, link, prose

_LONGEST_QUOTE = 160
_LONGEST_DIFF = 3000
_RULE_MENTION = re.compile(r"^Rule [\w.]+: | AGENTS\.md has the rule, at line \d+\.$")
_TITLES = {
    CommentStatus.NEEDS_PERSON: "Needs a person",
    CommentStatus.NEEDS_AUTHOR: "For the author to write",
    CommentStatus.PROPOSED: "Proposals",
    CommentStatus.READY: "Ready to apply",
    CommentStatus.FIXED: "Fixed",
}
_TOTALS = {
    CommentStatus.NEEDS_PERSON: "for a person",
    CommentStatus.NEEDS_AUTHOR: "for the author",
    CommentStatus.PROPOSED: "proposed",
    CommentStatus.READY: "ready to apply",
    CommentStatus.FIXED: "fixed",
    CommentStatus.SKIPPED: "skipped",
}


@dataclass(frozen=True)
class CommentLinks:
    """Empty on the command line."""

    comments: Mapping[CommentId, str] = field(default_factory=dict)
    repository: str | None = None
    head: str | None = None

    def commit(self, sha: str) -> str:
        return commit_link(self.repository, sha)


def why(outcome: CommentOutcome) -> str:
    """What the reader should know about a comment that is still open, as plain text."""
    judgement = outcome.judgement
    if outcome.status is CommentStatus.NEEDS_AUTHOR:
        # That the comment gives no text is what the heading already says.
        held = f"Not applied: {outcome.note}." if outcome.note != NEEDS_PROSE else ""
        # The rule and its citation are shown apart from the advice.
        parts = [_RULE_MENTION.sub("", judgement.guidance or judgement.reason), held]
    elif outcome.answer:
        parts = [outcome.answer.reasoning]
    else:
        parts = [f"Not applied unasked: {outcome.note}." if outcome.note else judgement.reason]
    return " ".join(filter(None, parts))


def text(outcomes: Sequence[CommentOutcome], held: str, notes: Sequence[str]) -> str:
    lines = []
    for status, group in _groups(outcomes).items():
        offered = next((each.comment.id for each in group if each.change and not each.proposal_id), None)
        hints = {
            CommentStatus.READY: held,
            CommentStatus.PROPOSED: "" if offered is None else f"`--fix --approve {offered}` applies one.",
        }
        lines += [". ".join(filter(None, [f"{_TITLES[status]} ({len(group)})", hints.get(status)])), ""]
        for outcome in group:
            lines += [*_text_entry(outcome), ""]
    return "\n".join([*lines, *(f"note: {note}" for note in notes), _totals(outcomes)])


def document(outcomes: Sequence[CommentOutcome], held: str, notes: Sequence[str], links: CommentLinks) -> Document:
    blocks: list[Block] = [f"**qflow review triage:** {_totals(outcomes)}"]
    page = _Page(links, has_one_plan=len({outcome.comment.path for outcome in outcomes} - {None}) == 1)
    for status, group in _groups(outcomes).items():
        blocks += [f"### {_TITLES[status]} ({len(group)})", *page.section(status, group, held)]
    skipped = [outcome for outcome in outcomes if outcome.status is CommentStatus.SKIPPED]
    rows = [(page.place(outcome), escape(outcome.judgement.reason)) for outcome in skipped]
    blocks.append(Fold(f"Skipped ({len(skipped)})", [Table(("Comment", "Why"), rows)]))
    blocks.append(Fold(f"Sources that were not read ({len(notes)})", [Bullets([escape(note) for note in notes])]))
    return Document(blocks)


def _groups(outcomes: Sequence[CommentOutcome]) -> dict[CommentStatus, list[CommentOutcome]]:
    def urgency(outcome: CommentOutcome) -> tuple[bool, int]:
        if outcome.proposal_id:
            return False, int(outcome.proposal_id[1:])
        return outcome.answer is not None, list(CommentSeverity).index(
            outcome.judgement.severity or CommentSeverity.MINOR
        )

    groups = {status: [outcome for outcome in outcomes if outcome.status is status] for status in _TITLES}
    in_order = (CommentStatus.READY, CommentStatus.FIXED)
    return {
        status: group if status in in_order else sorted(group, key=urgency) for status, group in groups.items() if group
    }


def _totals(outcomes: Sequence[CommentOutcome]) -> str:
    numbers = {label: sum(outcome.status is status for outcome in outcomes) for status, label in _TOTALS.items()}
    parts = ", ".join(f"{number:,} {label}" for label, number in numbers.items() if number)
    return count(len(outcomes), "comment") + (f" ({parts})" if parts else "")


def _kind(outcome: CommentOutcome) -> str:
    judgement = outcome.judgement
    if outcome.answer:
        return "question"
    return f"rule {judgement.rule}" if judgement.rule else (judgement.category or "").replace("-", " ")


def _request(outcome: CommentOutcome) -> str:
    return clip(" ".join(outcome.judgement.request.replace("**", "").split()), _LONGEST_QUOTE)


def _text_entry(outcome: CommentOutcome) -> Iterator[str]:
    comment, judgement = outcome.comment, outcome.judgement
    place = ":".join(str(part) for part in (comment.path, comment.line) if part) or "(no file)"
    section = "" if judgement.section == UNKNOWN_SECTION else f" ({judgement.section})"
    label = ", ".join(filter(None, [_kind(outcome), (judgement.severity or "").lower(), f"comment {comment.id}"]))
    yield f"  {place}{section}: {label}"
    if request := _request(outcome):
        yield f"    {comment.author or 'reviewer'}: {request}"
    if outcome.fix:
        yield f"    {outcome.fix.summary}"
        return
    if outcome.status is CommentStatus.PROPOSED and (answer := outcome.answer) and answer.evidence:
        yield f"    “{answer.text}” ({answer.confidence} confidence, from {answer.evidence.label})"
    else:
        yield from (f"    {clip(line, 400)}" for line in outcome.preview[:12])
    if outcome.status is not CommentStatus.READY:
        yield f"    {why(outcome)}"
    if judgement.citation:
        yield f"    AGENTS.md:{judgement.citation.line}: {clip(judgement.citation.text, _LONGEST_QUOTE)}"


@dataclass(frozen=True)
class _Page:
    links: CommentLinks
    has_one_plan: bool

    def section(self, status: CommentStatus, group: list[CommentOutcome], held: str) -> Iterator[Block]:
        if status is CommentStatus.PROPOSED:
            if ids := [outcome.proposal_id for outcome in group if outcome.proposal_id]:
                yield f"Anyone with write access can apply these, as in `/qflow approve {' '.join(ids[:2])}`."
            yield Bullets([self._proposal(outcome) for outcome in group])
        elif status is CommentStatus.READY:
            yield held
            yield Fold("The edits", [Bullets([f"{self.place(one)}\n{self._diff(one)}" for one in group])])
        elif status is CommentStatus.FIXED:
            yield Table(("Comment", "Change"), [(self._origin(one), self._fixed(one)) for one in group])
        else:
            if status is CommentStatus.NEEDS_AUTHOR:
                yield "qflow cannot make these edits from the comments alone."
            rows = [(self.place(one), self._quote(one), self._advice(one)) for one in group]
            yield Table(("Where", "Comment", "Why" if status is CommentStatus.NEEDS_PERSON else "What to do"), rows)

    def place(self, outcome: CommentOutcome) -> str:
        comment = outcome.comment
        name = PurePosixPath(comment.path or "").name
        if comment.line:
            name = f"Line {comment.line}" if self.has_one_plan else f"{name}:{comment.line}"
        section = outcome.judgement.section
        # A key path has no spaces, so it needs places to wrap at.
        path = re.sub(r"\.(?=[^\W\d])", ".&#8203;", escape(section))
        suffix = "" if section == UNKNOWN_SECTION else f" ({path})"
        return link(escape(name or "General"), self.links.comments.get(comment.id)) + suffix

    def _origin(self, outcome: CommentOutcome) -> str:
        """No line, since the edit may have moved or removed it."""
        comment = outcome.comment
        origin = link(escape(comment.author or f"Comment {comment.id}"), self.links.comments.get(comment.id))
        return origin if self.has_one_plan else f"{origin} on {escape(PurePosixPath(comment.path or '').name)}"

    def _quote(self, outcome: CommentOutcome) -> str:
        author = f"**{escape(outcome.comment.author)}:** " if outcome.comment.author else ""
        return author + prose(_request(outcome) or "(a suggested change)")

    def _advice(self, outcome: CommentOutcome) -> str:
        judgement = outcome.judgement
        is_critical = outcome.status is CommentStatus.NEEDS_AUTHOR and judgement.severity is CommentSeverity.CRITICAL
        label = _kind(outcome)[:1].upper() + _kind(outcome)[1:] + ", critical" * is_critical
        advice = f"**{label}.** {prose(why(outcome))}"
        if judgement.citation:
            advice += (
                f" See {self._file(f'AGENTS.md:{judgement.citation.line}', 'AGENTS.md', judgement.citation.line)}."
            )
        return advice

    def _proposal(self, outcome: CommentOutcome) -> str:
        title = f"**{outcome.proposal_id}** · " if outcome.proposal_id else ""
        answer = outcome.answer
        # At the end of a long line, a diff would leave the new text out of sight.
        body = f"> {prose(answer.text or '')}" if answer else self._diff(outcome)
        basis = " ".join(
            filter(None, [self._source(answer) if answer else "", prose(why(outcome)), BY_MODEL * outcome.by_model])
        )
        edit = Document([Fold("The edit", [self._diff(outcome)])]).render() if answer and outcome.preview else ""
        return (
            "\n\n".join(filter(None, [f"{title}{self.place(outcome)} · {self._quote(outcome)}", body, basis, edit]))
            + "\n"
        )

    def _source(self, answer: Answer) -> str:
        assert answer.evidence and answer.confidence
        source, label = answer.evidence.source, answer.evidence.label
        cited = self._file(label, source.path, answer.evidence.line) if source.path else link(escape(label), source.url)
        return f"**{answer.confidence.capitalize()} confidence**, from {cited}."

    def _file(self, label: str, path: str, line: int) -> str:
        url = self.links.repository and f"{self.links.repository}/blob/{self.links.head}/{path}?plain=1#L{line}"
        return link(escape(label), url)

    def _diff(self, outcome: CommentOutcome) -> str:
        return fenced("\n".join(outcome.preview), "diff", _LONGEST_DIFF)

    def _fixed(self, outcome: CommentOutcome) -> str:
        assert outcome.fix
        commit = f" {self.links.commit(outcome.fix.commit)}" if outcome.fix.commit else ""
        return prose(outcome.fix.summary) + commit
