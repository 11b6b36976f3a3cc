"""DV-019: the labels of runner-native operations pair up."""

from collections import Counter
from collections.abc import Iterator

from qflow.suites.cases import Case, Column
from qflow.suites.rules.base import CRITICAL, Problem, RuleContext, case_rule
from qflow.suites.rules.common.problems import at_line
from qflow.suites.script import Line, Script, script_of

_DECLARED_BY = {
    "GQL-EXEC": "GQL-OP",
    "GQL-VARS": "GQL-OP",
    "GQL-CAPTURE": "GQL-OP",
    "REST-EXEC": "REST-OP",
    "REST-CAPTURE": "REST-OP",
}


@case_rule("DV-019", CRITICAL, "Operation labels that do not pair up")
def unpaired_labels(case: Case, _: RuleContext) -> Iterator[Problem]:
    script = script_of(case)
    if not script.operations or not any(
        operation.label or operation.protocol == "graphql" for operation in script.operations
    ):
        return
    counts = Counter((step.tag, step.label) for step in script.steps)
    for step in script.steps:
        if fault := _fault(step, counts):
            yield Problem(*fault, Column.STEPS, step.start, step.text_start)
    yield from _unknown_in_assertions(script)


def _fault(step: Line, counts: Counter[tuple[str, str]]) -> tuple[str, str] | None:
    label = step.label
    if step.tag == "GQL-OP" and not label:
        return "the operation has no label", "write [GQL-OP name], and run it with [GQL-EXEC name]"
    if step.tag in ("GQL-OP", "REST-OP") and label:
        runner = step.tag.replace("OP", "EXEC")
        if counts[step.tag, label] > 1:
            return f'operation "{label}" is declared more than once', "give each operation a label of its own"
        if not counts[runner, label]:
            return f'operation "{label}" is declared but never run', f"add a [{runner} {label}] step after it"
        if counts[runner, label] > 1:
            message = f'operation "{label}" is run {counts[runner, label]} times'
            return message, f"keep one [{runner} {label}], and declare a new operation for each other run"
    declarer = _DECLARED_BY.get(step.tag)
    if declarer and not counts[declarer, label]:
        return f'[{step.tag}] names "{label}", which is not declared', f"correct the label, or add [{declarer} {label}]"
    return None


def _unknown_in_assertions(script: Script) -> Iterator[Problem]:
    declared = dict.fromkeys(operation.label for operation in script.operations if operation.label)
    for line in script.assertions:
        if line.argument.lower().startswith("label") and line.label not in declared:
            message = f'the assertion names "{line.label}", which is not declared'
            yield at_line(Column.ASSERTIONS, line, message, f"use one of: {', '.join(declared)}")
