"""The rules, and the fixes that keep a case's assertions in step with its operations."""

import re
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, Any

from qflow.suites.cases import Case, Column
from qflow.suites.edits import CellEdit
from qflow.suites.findings import Severity
from qflow.suites.rules.base import Dimension, Problem, Rule, RuleContext
from qflow.suites.rules.common.intent import DELIBERATE, expects_errors, is_negative
from qflow.suites.rules.data_validity.graphql import selections
from qflow.suites.rules.data_validity.graphql.documents import GraphqlDocument, documents

if TYPE_CHECKING:
    from qflow.suites.rules.data_validity.graphql.mismatches import SchemaMismatch

_ABOUT_THE_SCHEMA = re.compile(
    r"schema|syntax|malformed|(?:unknown|invalid|non.?existent|wrong|bad|removed|missing)[ _-]"
    r"(?:\w+ )?(?:field|arg|quer|mutation|operation|command|wrapper|input|graphql)",
    re.IGNORECASE,
)


def _faults(case: Case, context: RuleContext) -> "list[tuple[GraphqlDocument, SchemaMismatch]]":
    schema = context.references.schema
    if schema is None:
        return []
    from qflow.suites.rules.data_validity.graphql.mismatches import faults

    found = [(item, fault) for item in documents(case) for fault in faults(item.text, schema)]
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


def unknown_operations(case: Case, context: RuleContext) -> Iterator[Problem]:
    for document in documents(case):
        if not document.tree and not expects_errors(case, document.label):
            message = f'operation "{document.label}" is not valid GraphQL: {document.error}'
            fix = "write each doubled quote once" if '""' in document.text else "correct the operation's text"
            step = document.step
            yield Problem(message, fix, Column.STEPS, step.start, step.text_start)
    yield from schema_faults("DV-006", case, context)


def unknown_fields(case: Case, context: RuleContext) -> Iterator[Problem]:
    yield from schema_faults("DV-009", case, context)
    yield from selections.asserted_but_not_selected(case)


def correct(code: str, case: Case, context: RuleContext) -> Iterator[CellEdit]:
    for document, fault in _faults(case, context):
        # Where a refusal is expected, the wrong name may be what brings it about.
        may_be_meant = expects_errors(case, document.label) or (is_negative(case) and not document.label)
        if fault.rule == code and fault.replacement and not may_be_meant:
            yield CellEdit(Column.STEPS, document.start + fault.start, document.start + fault.end, fault.replacement)
            new_path = fault.replacement.replace(" { ", ".").removesuffix(" }")
            yield from selections.rename_in_paths(case, document.label, fault.path, new_path)


_SCHEMA = """\
type Query { cart(storeId: String!): Cart }
type Mutation { addItem(command: AddItem!): Cart }
input AddItem { productId: String!, quantity: Int! }
type Cart { id: ID!, itemsCount: Int!, total: Money! }
type Money { amount: Float!, currency: Currency! }
type Currency { code: String! }
"""
_QUERY = 'query { cart(storeId: "{{STORE_ID}}") { id itemsCount total { amount currency { code } } } }'
_MUTATION = 'mutation { addItem(command: { productId: "{{ID}}" quantity: 1 }) { id } }'


def _rule(
    code: str, severity: Severity, title: str, reason: str, good: str, slip: tuple[str, str], **rest: Any
) -> Rule:
    """The bad example is the good one with one slip made in it."""
    steps = f"[GQL-OP main]\n  {good}\n[GQL-EXEC main]"
    options = {"check_case": partial(schema_faults, code), "fix": partial(correct, code), **rest}
    return Rule(
        code,
        severity,
        Dimension.DATA_VALIDITY,
        title,
        reason,
        "An operation that is wrong on purpose. Types that a Markdown reference does not list.",
        bad={"Steps": steps.replace(*slip)},
        good={"Steps": steps},
        files={"schema.graphql": _SCHEMA},
        needs=("schema",),
        **options,
    )


RULES = (
    _rule(
        "DV-006",
        Severity.BLOCKER,
        "Query or mutation that is not in the schema",
        "The server refuses the whole request, as it does one that does not parse.",
        _QUERY,
        ("cart(", "basket("),
        check_case=unknown_operations,
        fix=None,
    ),
    _rule(
        "DV-007",
        Severity.BLOCKER,
        "Mutation arguments not wrapped in command",
        "The mutation takes one argument, `command`, and refuses any other.",
        _MUTATION,
        ('command: { productId: "{{ID}}" quantity: 1 }', 'productId: "{{ID}}" quantity: 1'),
    ),
    _rule(
        "DV-008",
        Severity.BLOCKER,
        "Argument that the operation does not have",
        "The server refuses the request before it runs anything.",
        _QUERY,
        ("storeId", "storeID"),
    ),
    _rule(
        "DV-009",
        Severity.CRITICAL,
        "Selected or asserted field that the type does not have",
        "The server refuses such a selection, and an assertion on a field that was not selected reads nothing.",
        _QUERY,
        ("itemsCount", "itemCount"),
        check_case=unknown_fields,
    ),
    _rule(
        "DV-010",
        Severity.CRITICAL,
        "Field that the input type does not have",
        "The server refuses the input, so the case never reaches what it is meant to test.",
        _MUTATION,
        ("quantity", "quantitiy"),
    ),
    _rule(
        "DV-011",
        Severity.CRITICAL,
        "currencyCode on a money value",
        "A money value holds its currency as an object: `currency { code }`.",
        _QUERY,
        ("currency { code }", "currencyCode"),
    ),
    selections.RULE,
)
