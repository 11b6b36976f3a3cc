"""DV-001: every `{{VAR}}` and `@td()` leads to a value."""

import re
from collections.abc import Iterator

from qflow.errors import suggest
from qflow.suites.cases import Case, Column
from qflow.suites.references.aliases import Unresolved
from qflow.suites.rules.base import HIGH, INFORMATIONAL, Problem, RuleContext, case_rule
from qflow.suites.rules.common.intent import is_placeholder
from qflow.suites.rules.common.problems import at_match
from qflow.suites.script import script_of
from qflow.suites.script.data import bindings, captured_names
from qflow.suites.script.effects import stored_writes
from qflow.suites.script.prose import FIXTURE_REFERENCE, VARIABLE
from qflow.text.words import vocabulary

_EXECUTED = (Column.STEPS, Column.TEST_DATA, Column.ASSERTIONS, Column.CROSS_LAYER_CHECKS, Column.CLEANUP)
_GENERATED = vocabulary("timestamp now now_ms unix_ms ts uuid guid run_id run_uuid today date")


def is_generated(name: str, case: Case) -> bool:
    """Whether whoever runs the case makes the value up. The operation runner cannot."""
    if name.lower() not in _GENERATED and not name.lower().startswith("random"):
        return False
    return not any(f"{{{{{name}}}}}" in operation.text for operation in script_of(case).operations if operation.label)


@case_rule("DV-001", HIGH, "Variable or fixture reference that nothing defines")
def undefined_placeholders(case: Case, context: RuleContext) -> Iterator[Problem]:
    if is_placeholder(case):
        return
    # The Preconditions of a runner-native case are commentary, which nothing expands.
    columns = _EXECUTED if script_of(case).runner_native else (*_EXECUTED, Column.PRECONDITIONS)
    known = context.references.variables.names
    seen: set[str] = set()
    for column in columns:
        text = case[column]
        if "{{" not in text and "@td(" not in text:
            continue
        for found in VARIABLE.finditer(text):
            if found[1] not in known and found[0] not in seen:
                seen.add(found[0])
                yield from _undefined_variable(case, column, found, context)
        for found in FIXTURE_REFERENCE.finditer(text):
            if found[1].strip(". …") and found[0] not in seen:
                seen.add(found[0])
                yield from _unresolved_reference(column, found, context)


def _undefined_variable(case: Case, column: Column, found: re.Match[str], context: RuleContext) -> Iterator[Problem]:
    name = found[1]
    # `X={{X}}` only passes a value on.
    declared = name in bindings(case) and found[0] not in bindings(case)[name]
    if declared or name in captured_names(case) or is_generated(name, case) or _is_own_id(name, case, column):
        return
    fix = f"define {name} in a .env layer, or give it a value in Test_Data"
    alike = [known for known in (*context.references.variables.names, *bindings(case)) if _is_slip(name, known)]
    if alike:
        fix = f"{suggest(name, sorted(alike))} Otherwise {fix}"
    yield at_match(column, found, f"nothing defines {found[0]}", fix)


def _is_own_id(name: str, case: Case, column: Column) -> bool:
    """Whoever carries out steps in prose knows the id of what they stored, when they come to check or remove it."""
    afterwards = column in (Column.CROSS_LAYER_CHECKS, Column.CLEANUP)
    is_new_id = name.upper().endswith("_ID") and name not in case[Column.STEPS] + case[Column.TEST_DATA]
    return afterwards and is_new_id and not script_of(case).runner_native and bool(stored_writes(case))


def _is_slip(name: str, known: str) -> bool:
    """Whether the two differ by letter case, a swap, or a letter or two."""
    ours, theirs = name.upper(), known.upper()
    return (
        name != known and abs(len(ours) - len(theirs)) < 3 and ours[:3] == theirs[:3] and len({*ours} ^ {*theirs}) < 2
    )


def _unresolved_reference(column: Column, found: re.Match[str], context: RuleContext) -> Iterator[Problem]:
    aliases = context.references.aliases
    if aliases is None:
        file = context.references.describe("aliases")
        fix = "add the file, or name its folder in review-suite.references.test-data"
        problem = at_match(column, found, f"{found[0]} was not checked: there is no {file}", fix)
        yield problem._replace(severity=INFORMATIONAL)
        return
    try:
        aliases.resolve(found[1])
    except Unresolved as error:
        yield at_match(column, found, f"{found[0]} does not resolve: {error.reason}", error.cure)
