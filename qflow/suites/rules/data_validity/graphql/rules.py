"""The rules, and the fixes that keep a case's assertions in step with its operations."""

import re
from collections.abc import Iterator
from functools import partial

from qflow.suites.cases import Case, Column
from qflow.suites.edits import CellEdit
from qflow.suites.findings import Severity
from qflow.suites.rules.base import BLOCKER, CRITICAL, Problem, Rule, RuleContext, case_rule
from qflow.suites.rules.common.intent import DELIBERATE, expects_errors, is_negative
from qflow.suites.rules.data_validity.graphql import selections
from qflow.suites.rules.data_validity.graphql.documents import GraphqlDocument, documents
from qflow.suites.rules.data_validity.graphql.mismatches import SchemaMismatch, faults

_ABOUT_THE_SCHEMA = re.compile(
    r"schema|syntax|malformed|(?:unknown|invalid|non.?existent|wrong|bad|removed|missing)[ _-]"
    r"(?:\w+ )?(?:field|arg|quer|mutation|operation|command|wrapper|input|graphql)",
    re.IGNORECASE,
)


def _faults(case: Case, context: RuleContext) -> list[tuple[GraphqlDocument, SchemaMismatch]]:
    schema = context.references.schema
    found = [(item, fault) for item in documents(case) if schema for fault in faults(item.text, schema)]
    return [(item, fault) for item, fault in found if not _wrong_on_purpose(case, item)]


def _wrong_on_purpose(case: Case, document: GraphqlDocument) -> bool:
    if not expects_errors(case, document.label) and not (is_negative(case) and not document.label):
        return False
    said = f"{case.title} {case[Column.PRECONDITIONS]} {document.label} {document.step.prose[:80]}"
    return bool(_ABOUT_THE_SCHEMA.search(said) or DELIBERATE.search(f"{document.label} {document.text}"))


def schema_faults(code: str, case: Case, context: RuleContext) -> Iterator[Problem]:
    for document, fault in _faults(case, context) if documents(case) else ():
        if fault.rule == code:
            start = document.start
            yield Problem(fault.message, fault.fix, Column.STEPS, start + fault.start, start + fault.end)


@case_rule("DV-006", BLOCKER, "Query or mutation that is not in the schema", needs="schema")
def unknown_operations(case: Case, context: RuleContext) -> Iterator[Problem]:
    for document in documents(case):
        if not document.tree and not expects_errors(case, document.label):
            message = f'operation "{document.label}" is not valid GraphQL: {document.error}'
            fix = "write each doubled quote once" if '""' in document.text else "correct the operation's text"
            step = document.step
            yield Problem(message, fix, Column.STEPS, step.start, step.text_start)
    yield from schema_faults("DV-006", case, context)


def correct(code: str, case: Case, context: RuleContext) -> Iterator[CellEdit]:
    for document, fault in _faults(case, context):
        # Where a refusal is expected, the wrong name may be what brings it about.
        may_be_meant = expects_errors(case, document.label) or (is_negative(case) and not document.label)
        if fault.rule == code and fault.replacement and not may_be_meant:
            yield CellEdit(Column.STEPS, document.start + fault.start, document.start + fault.end, fault.replacement)
            new_path = fault.replacement.replace(" { ", ".").removesuffix(" }")
            yield from selections.rename_in_paths(case, document.label, fault.path, new_path)


def _schema_rule(code: str, severity: Severity, title: str) -> Rule:
    return case_rule(code, severity, title, "schema", partial(correct, code))(partial(schema_faults, code))


UNWRAPPED = _schema_rule("DV-007", BLOCKER, "Mutation arguments not wrapped in command")
UNKNOWN_ARGUMENT = _schema_rule("DV-008", BLOCKER, "Argument that the operation does not have")
UNKNOWN_INPUT = _schema_rule("DV-010", CRITICAL, "Field that the input type does not have")
FLAT_CURRENCY = _schema_rule("DV-011", CRITICAL, "currencyCode on a money value")


@case_rule(
    "DV-009",
    CRITICAL,
    "Selected or asserted field that the type does not have",
    needs="schema",
    fix=partial(correct, "DV-009"),
)
def unknown_fields(case: Case, context: RuleContext) -> Iterator[Problem]:
    yield from schema_faults("DV-009", case, context)
    yield from selections.asserted_but_not_selected(case)
