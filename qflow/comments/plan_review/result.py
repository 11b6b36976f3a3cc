"""The result of review-plan, in each format."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from qflow.comments.classification import CommentSeverity
from qflow.comments.plan_review.review import PlanFinding
from qflow.report.console import clip, count
from qflow.report.diagnostic import diagnostic
from qflow.report.markdown import Block, Bullets, Document, Fold, Table, code, escape, fenced, link
from qflow.report.result import Annotation

_URGENCY = list(CommentSeverity)
_SHOWN, _MOST_REPEATS, _MOST_DIFF_LINES = 160, 3, 12


@dataclass(frozen=True)
class PlanReviewResult:
    findings: Sequence[PlanFinding]
    # Each plan's path, and that of its template.
    plans: Mapping[str, str | None] = field(default_factory=dict)
    fixed: Sequence[PlanFinding] = ()
    fail_on: str = "never"
    notes: Sequence[str] = ()

    @property
    def failed(self) -> bool:
        failing = (
            _URGENCY[: _URGENCY.index(CommentSeverity(self.fail_on.upper())) + 1] if self.fail_on != "never" else []
        )
        return any(finding.severity in failing for finding in self.findings)

    @property
    def headline(self) -> str:
        totals = Counter(finding.severity for finding in self.findings)
        shares = ", ".join(f"{totals[severity]} {severity.lower()}" for severity in _URGENCY if totals[severity])
        found = count(len(self.findings), "finding") if self.findings else "No findings"
        return f"{found} in {count(len(self.plans), 'plan')}" + (f" ({shares})" if shares else "")

    def data(self) -> Mapping[str, Any]:
        return {
            "findings": list(map(finding_data, self.findings)),
            "fixed": list(map(finding_data, self.fixed)),
            "plans": [{"file": path, "template": template} for path, template in self.plans.items()],
            "notes": list(self.notes),
        }

    def text(self) -> str:
        fixes = Counter(finding.fix.keeps_meaning for finding in self.findings if finding.fix)
        closing = [
            *(f"fixed[{each.rule.code}]: {each.plan.path}:{each.line}: {each.message}" for each in self.fixed),
            *(f"note: {note}" for note in self.notes),
            f"{self.headline}.",
            *([f"`--fix` corrects {fixes[True]}."] if fixes[True] else []),
            *([f"`--fix --approve` also makes the {count(fixes[False], 'offered edit')}."] if fixes[False] else []),
        ]
        return "\n\n".join([*self.diagnostics(), "\n".join(closing)])

    def diagnostics(self) -> list[str]:
        return ["\n".join(_diagnostic(finding)) for finding in self.findings]

    def document(self) -> Document:
        fixed = [f"{_place(each)}: {escape(each.message)}" for each in self.fixed]
        return Document(
            [
                f"**qflow review-plan:** {self.headline}",
                *findings_blocks(self.findings),
                Fold("Fixed", [Bullets(fixed)] if fixed else []),
                Bullets([escape(note) for note in self.notes]),
            ]
        )

    def annotations(self) -> Sequence[Annotation]:
        """None is an error, since a plan's findings fail no job."""
        return [
            Annotation(
                "notice" if finding.severity is CommentSeverity.MINOR else "warning",
                f"{finding.sentence}{_others(finding)}. {_sentence(finding.help)}.",
                f"{finding.rule.code}: {finding.rule.title}",
                finding.plan.path,
                finding.line,
            )
            for finding in _by_urgency(self.findings)
        ]

    def outputs(self) -> Mapping[str, object]:
        return {"findings": len(self.findings)}


def finding_data(finding: PlanFinding) -> dict[str, Any]:
    fix, guideline = finding.fix, finding.guideline
    return {
        "rule": finding.rule.family,
        "code": finding.rule.code,
        "severity": finding.severity.lower(),
        "file": finding.plan.path,
        "line": finding.line,
        "lines": finding.lines,
        "message": finding.message,
        "fix": finding.help,
        "edit": fix and {"summary": fix.summary, "safe": fix.keeps_meaning, "diff": finding.diff},
        "proposal": finding.proposal_id,
        "stated_in": guideline and {"file": guideline.path, "line": guideline.line},
    }


def findings_blocks(findings: Sequence[PlanFinding], files_url: str = "") -> list[Block]:
    """`files_url` is the address under which the repository's files are shown."""
    rows, edits = [], []
    for finding in _by_urgency(findings):
        place, guideline, id = _place(finding, files_url), finding.guideline, finding.proposal_id
        stated = f" ({_linked(guideline.path, guideline.line, files_url)})" if guideline else ""
        approval = f". To apply the edit: {code(f'/qflow approve {id}')}" if id else ""
        rule = f"{code(finding.rule.code)} {finding.severity.lower()}"
        problem, cure = finding.sentence + _others(finding), _sentence(finding.help)
        rows.append((place, rule, escape(problem), escape(cure) + stated + approval))
        if finding.fix:
            diff = fenced("\n".join(_diff(finding)), "diff")
            edits.append(f"{f'**{id}** ' if id else ''}{place}: {escape(finding.fix.summary)}\n{diff}")
    return [Table(("Where", "Rule", "Problem", "Fix"), rows), Fold(f"The edits ({len(edits)})", [Bullets(edits)])]


def _diff(finding: PlanFinding) -> list[str]:
    lines = [clip(line, _SHOWN) for line in finding.diff]
    more = len(lines) - _MOST_DIFF_LINES
    return lines[:_MOST_DIFF_LINES] + [f"and {count(more, 'more line')}"] * (more > 0)


def _diagnostic(finding: PlanFinding) -> Iterator[str]:
    plan, line, place = finding.plan, finding.line, finding.problems[0].span
    start, end = place.start - plan.start_of(line), place.end - plan.start_of(line)
    skipped = max(start - _SHOWN // 4, 0) if end > _SHOWN and start > _SHOWN // 2 else 0
    first = clip("…" * bool(skipped) + plan.line(line)[skipped + bool(skipped) :].rstrip(), _SHOWN)
    others = finding.lines[1:]
    lines = [
        (line, first),
        *((other, clip(" ".join(plan.line(other).split()), _SHOWN)) for other in others[:_MOST_REPEATS]),
    ]
    notes = [f"and at {_lines(others[_MOST_REPEATS:])}"] if others[_MOST_REPEATS:] else []
    if guideline := finding.guideline:
        notes.append(f"{guideline.path}:{guideline.line}: {clip(guideline.text, 100)}")
    underlined = (start - skipped, end - skipped) if end - skipped < len(first) else (0, 0)
    headline = f"{finding.severity.lower()}[{finding.rule.code}]: {finding.message}"
    yield from diagnostic(headline, f"{plan.path}:{line}", lines, underlined, notes, finding.help)
    if finding.fix:
        yield f"{'fix' if finding.fix.keeps_meaning else 'offer'}: {finding.fix.summary}"
        yield from (f"  {line}" for line in _diff(finding))


def _by_urgency(findings: Sequence[PlanFinding]) -> list[PlanFinding]:
    return sorted(findings, key=lambda finding: _URGENCY.index(finding.severity))


def _place(finding: PlanFinding, files_url: str = "") -> str:
    return _linked(finding.plan.path, finding.line, files_url)


def _linked(path: str, line: int, files_url: str) -> str:
    name = path.rpartition("/")[2] if files_url else path
    return link(code(f"{name}:{line}"), files_url and f"{files_url}/{path}?plain=1#L{line}")


def _others(finding: PlanFinding) -> str:
    return f" (also {_lines(finding.lines[1:])})" if finding.lines[1:] else ""


def _lines(numbers: Sequence[int]) -> str:
    return f"line{'s' * (len(numbers) > 1)} {clip(', '.join(map(str, numbers)), _SHOWN)}"


def _sentence(text: str) -> str:
    return text[:1].upper() + text[1:]
