"""Everything that a case does and expects."""

from typing import NamedTuple

from qflow.suites.cases import Case, Column, per_case
from qflow.suites.script.imperative import as_order
from qflow.suites.script.lines import Line, parse_lines
from qflow.suites.script.operations import Capture, Operation, parse_capture, parse_operations
from qflow.suites.script.prose import words_of
from qflow.suites.script.tags import RUNNER_TAGS


class Script(NamedTuple):
    steps: tuple[Line, ...]
    assertions: tuple[Line, ...]
    checks_cell: str
    operations: tuple[Operation, ...]
    captures: tuple[Capture, ...]

    @property
    def checks(self) -> tuple[Line, ...]:
        """The items of Cross_Layer_Checks, which few readers need."""
        return parse_lines(self.checks_cell)

    @property
    def runner_native(self) -> bool:
        """Whether the steps are labelled operations for a runner, rather than prose for an agent."""
        return bool(self.operations) and any(operation.label for operation in self.operations)

    def operation(self, label: str) -> Operation | None:
        return next((operation for operation in self.operations if operation.label == label), None)


def parse_script(steps: str, assertions: str, checks: str = "") -> Script:
    """Parses the text of the three cells. Never fails: what has no structure becomes untagged lines."""
    step_lines = tuple(map(as_order, parse_lines(steps)))
    if RUNNER_TAGS.isdisjoint([step.tag for step in step_lines]):
        return Script(step_lines, parse_lines(assertions), checks, (), ())
    operations = tuple(parse_operations(step_lines, steps))
    captures = tuple(parse_capture(step) for step in step_lines if step.tag in ("GQL-CAPTURE", "REST-CAPTURE"))
    return Script(step_lines, parse_lines(assertions), checks, operations, captures)


@per_case
def script_of(case: Case) -> Script:
    script = parse_script(case[Column.STEPS], case[Column.ASSERTIONS], case[Column.CROSS_LAYER_CHECKS])
    text = f"{case[Column.STEPS]} {case[Column.ASSERTIONS]}".lower()
    if not any(term.lower() in text for term in case.terms):
        return script
    steps, expected = (tuple(_in_standard_terms(case, line) for line in lines) for lines in script[:2])
    return script._replace(steps=steps, assertions=expected)


def _in_standard_terms(case: Case, line: Line) -> Line:
    prose = case.in_standard_terms(line.prose)
    return line if prose == line.prose else line._replace(prose=prose, words=words_of(prose))


def assertions(case: Case) -> tuple[Line, ...]:
    return script_of(case).assertions
