"""Has a model suggest concrete wording for a vague assertion. The rules check each suggestion before it is shown."""

from collections.abc import Mapping, Sequence

from qflow.llm.gateway import Gateway, ModelTask
from qflow.suites.advice.resolve import shown
from qflow.suites.cases import Case, Column
from qflow.suites.edits import CellEdit
from qflow.suites.findings import Finding
from qflow.suites.fixing.cases import HARD_CODING, harm, occurrences
from qflow.suites.fixing.matrix import objection_to
from qflow.suites.fixing.writer import edited
from qflow.suites.review.runner import RuleRunner
from qflow.suites.script import Line, assertions
from qflow.suites.script.prose import quotations

_VAGUE = ("T-001", "T-002", "T-003")
_LONGEST = 300
_TASK = ModelTask(
    "You improve test cases. Each item has an `assertion` that nobody can objectively pass or fail, and its `case`. "
    "Reword the assertion as one line that names what is checked and the expected value or state. Use only what the "
    "case says: invent no label, message or number, and keep each {{VARIABLE}} and @td(). Leave out the [TAG].",
    {"wording": {"type": "string", "description": "Empty if the case does not say enough."}},
    tokens=120,
)


def with_wording(
    findings: Sequence[Finding], cases: Mapping[tuple[str, int], Case], gateway: Gateway, engine: RuleRunner
) -> list[Finding]:
    vague: dict[Finding, tuple[Case, Line]] = {}
    for finding in findings:
        case = cases.get((finding.file, finding.case_line))
        if (
            case
            and finding.rule in _VAGUE
            and finding.column == Column.ASSERTIONS
            and (line := _line_of(finding, case))
        ):
            vague[finding] = case, line
    answers = gateway.ask_each(_TASK, [{"assertion": line.text, "case": shown(case)} for case, line in vague.values()])
    fixes = {
        finding: f"{finding.fix}; {gateway.name} suggests: {answer['wording']}"
        for (finding, (case, line)), answer in zip(vague.items(), answers, strict=True)
        if answer and _is_sound(answer["wording"], finding.rule, case, line, engine)
    }
    return [finding._replace(fix=fixes.get(finding, finding.fix)) for finding in findings]


def _line_of(finding: Finding, case: Case) -> Line | None:
    offending = finding.text[slice(*finding.span)]
    on_that_line = (line for line in assertions(case) if case.line_of(Column.ASSERTIONS, line.start) == finding.line)
    return next((line for line in on_that_line if offending in case[Column.ASSERTIONS][line.start : line.end]), None)


def _is_sound(wording: str, rule: str, case: Case, line: Line, engine: RuleRunner) -> bool:
    """Whether the wording cures the finding, brings no other and quotes only what the case already does."""
    known = "\n".join(cell.text for cell in case.cells.values()).lower()
    if not 0 < len(wording) <= _LONGEST or "\n" in wording or "://" in wording:
        return False
    if any(quotation.lower() not in known for quotation in quotations(wording)):
        return False
    edit = CellEdit(Column.ASSERTIONS, line.text_start, line.text_end, wording)
    if objection_to(case, edit) or not (reworded := edited(case, [edit])):
        return False
    before, after = engine.lint_case(case), engine.lint_case(reworded)
    is_cured = occurrences(after)[rule] < occurrences(before)[rule]
    return is_cured and not harm(before, after, HARD_CODING | frozenset(_VAGUE))
