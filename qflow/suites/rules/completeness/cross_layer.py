"""C-004 and C-005: a change of data is confirmed below the user interface."""

import re
from collections.abc import Iterator

from qflow.suites.cases import Case, Column
from qflow.suites.edits import CellEdit
from qflow.suites.rules.base import CRITICAL, Problem, RuleContext, case_rule
from qflow.suites.rules.common.intent import (
    expects_errors,
    is_negative,
    is_scaffolding,
    provokes_outage,
    tries_bad_input,
)
from qflow.suites.rules.common.problems import at_step, shortened
from qflow.suites.rules.completeness.expectations import expectations
from qflow.suites.script import script_of
from qflow.suites.script.effects import Write, mutations, stored_writes, writes
from qflow.text.words import vocabulary

_ERRORS_CHECK = re.compile(
    r"errors ?\[|\b(?:GraphQL|GQL) errors|\berrors (?:array|field|list|key|is |empty|= )"
    r"|\[(?:API|GQL)\b[^\n\[]{0,200}\b(?:no|without) errors",
    re.IGNORECASE,
)
# With no step that stores them, these take effect at once.
_IMMEDIATE = ("set", "change", "enable", "disable", "toggle")
_MOST_CHECKS = 3
_ATTEMPT = vocabulary(
    "attempt try without invalid empty nonexistent non-existent duplicate error reject rejected rejects"
)


def add_cross_layer_checks(case: Case, _: RuleContext) -> Iterator[CellEdit]:
    changes = _changes(case)[-_MOST_CHECKS:] if expectations(case) else []
    if checks := dict.fromkeys(filter(None, (_check_for(case, write) for write in changes))):
        is_sure = all(write.via == "graphql" for write in changes)
        doubt = "" if is_sure else "a status code alone does not show that the change was stored"
        yield CellEdit.whole(case, Column.CROSS_LAYER_CHECKS, "\n".join(checks)).offered(doubt)


@case_rule("C-004", CRITICAL, "Data changes with no cross-layer check", fix=add_cross_layer_checks)
def unconfirmed_change(case: Case, _: RuleContext) -> Iterator[Problem]:
    if case.is_blank(Column.CROSS_LAYER_CHECKS) and (found := _changes(case)):
        write = found[-1]
        message = f'"{shortened(write.step.text or write.verb)}" changes data, and Cross_Layer_Checks is empty'
        check = _check_for(case, write) or "the request, or the page of another layer, that shows the stored change"
        yield at_step(write.step, message, f"add to Cross_Layer_Checks: {check}")


def add_errors_checks(case: Case, _: RuleContext) -> Iterator[CellEdit]:
    checks = dict.fromkeys(_errors_check(case, write) for write in _unchecked(case) if not _may_be_refused(case, write))
    if checks and expectations(case):
        yield CellEdit.append(case, Column.CROSS_LAYER_CHECKS, "\n".join(checks))


@case_rule("C-005", CRITICAL, "GraphQL mutation with no errors[] check", fix=add_errors_checks)
def unchecked_mutations(case: Case, _: RuleContext) -> Iterator[Problem]:
    for write in _unchecked(case):
        fix = f"add to Cross_Layer_Checks: {_errors_check(case, write)}"
        if _may_be_refused(case, write):
            fix = f"assert whether errors[] of {write.verb} is empty or non-empty"
        message = f"nothing checks errors[] of the {write.verb} mutation"
        yield at_step(write.step, message, fix, write.verb)


def _changes(case: Case) -> list[Write]:
    """The writes that send a request. In a form that is the one that stores it."""
    stored = _main(stored_writes(case))
    storing = [write for write in stored if write.verb == "save" or (write.verb == "create" and not write.subject)]
    return storing or stored or [write for write in writes(case) if write.verb in _IMMEDIATE]


def _unchecked(case: Case) -> list[Write]:
    sent = mutations(case)
    if not sent:
        return []
    script = script_of(case)
    lines = (*script.assertions, *script.checks, *(step for step in script.steps if step.tag != "GQL-OP"))
    checks = [
        line
        for line in lines
        if line.tag == "ERRORS" or _ERRORS_CHECK.search(f"[{line.tag}] {case.in_standard_terms(line.text)}")
    ]
    if not checks:
        return _main(sent)
    if not all(line.label for line in checks):
        return []
    # Among labelled operations, those whose result the case asserts on each need a check of their own.
    checked = (*checks, *(line for line in script.assertions if "Errors" in line.text))
    asserted = {line.label for line in script.assertions} - {line.label for line in checked}
    return [write for write in sent if write.label and write.label in asserted]


def _main(found: list[Write]) -> list[Write]:
    return [write for write in found if not is_scaffolding(write.label)] or found


def _may_be_refused(case: Case, write: Write) -> bool:
    return is_negative(case) or not _ATTEMPT.isdisjoint(write.step.words) or expects_errors(case, write.label)


def _errors_check(case: Case, write: Write) -> str:
    name = f"{write.verb} ({write.label})" if write.label else write.verb
    mixed = not write.label and tries_bad_input(case)
    return f"[API] {name} response{' to valid input' if mixed else ''}: errors[] is empty"


def _check_for(case: Case, write: Write) -> str:
    """Only for a request that the case names, and that it does not mean to fail."""
    if write.via == "ui" or _may_be_refused(case, write) or provokes_outage(case):
        return ""
    if write.via == "graphql":
        return _errors_check(case, write)
    path = write.subject.partition(" ")[0].partition("?")[0].rstrip(";,:")
    is_named = "/" in path and "://" not in path and not tries_bad_input(case)
    return f"[API] {write.verb} {path} returns 2xx" if is_named else ""
