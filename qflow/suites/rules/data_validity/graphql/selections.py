"""What an operation selects, beside what the case reads from its response."""

import re
from collections.abc import Iterator
from typing import Any

from qflow.suites.cases import Case, Column
from qflow.suites.edits import CellEdit
from qflow.suites.rules.base import HIGH, Problem, RuleContext, case_rule
from qflow.suites.rules.common.fragments import Fragments
from qflow.suites.rules.common.intent import expects_errors, is_negative, is_scaffolding
from qflow.suites.rules.common.problems import at_assertion
from qflow.suites.rules.data_validity.graphql.documents import GraphqlDocument, documents
from qflow.suites.script import script_of

# Response keys, each with what is selected below it; None where a fragment hides that.
Shape = dict[str, "Shape | None"]

_THIN = 2
_THIN_ON_PURPOSE = Fragments("minimal, counter, probe")
_PROBE = Fragments("verif, read, probe, check, count, before, after, baseline, minimal, lookup, find")
_STATUS_ONLY = frozenset({"succeeded", "success", "errors", "totalCount", "itemsCount"})
_LIST_STEP = r"(?:\.\d+|\[[^\[\]]*\])*"


def asserted_but_not_selected(case: Case) -> Iterator[Problem]:
    if not documents(case):
        return
    asserted = {line.label for line in script_of(case).assertions if line.tag != "ERRORS"} - {""}
    shapes = {item.label: _root_shape(item) for item in documents(case) if item.label in asserted}
    from qflow.suites.script.expressions import GrammarError
    from qflow.suites.script.predicates import parse_predicate, paths_in

    for line in script_of(case).assertions:
        try:
            predicate = parse_predicate(line) if line.label in shapes else None
        except GrammarError:
            continue
        for path in paths_in(predicate) if predicate else ():
            if missing := _first_missing(shapes[line.label], path.segments):
                message = f'the assertion reads {missing}, which operation "{line.label}" does not select'
                yield at_assertion(line, message, f"select {missing}, or correct the path", path.text)


def _first_missing(shape: Shape | None, segments: tuple[object, ...]) -> str:
    for segment in segments:
        if not shape or segment in ("length", "errors"):
            break
        if isinstance(segment, str):
            if segment not in shape:
                return segment
            shape = shape[segment]
    return ""


def rename_in_paths(case: Case, label: str, path: tuple[str, ...], new: str) -> Iterator[CellEdit]:
    """Follows a renamed field into the assertions and captures that read it."""
    if not (label and path):
        return
    pattern = re.compile("".join(rf"\b{key}{_LIST_STEP}\." for key in path[:-1]) + rf"({path[-1]})\b")
    script = script_of(case)
    for column, lines in ((Column.ASSERTIONS, script.assertions), (Column.STEPS, script.steps)):
        for line in lines:
            if line.label == label and line.tag != "GQL-OP":
                for found in pattern.finditer(case[column], line.start, line.text_end):
                    yield CellEdit(column, *found.span(1), new)


@case_rule("DV-012", HIGH, "Happy path that selects only one or two fields")
def thin_selections(case: Case, _: RuleContext) -> Iterator[Problem]:
    under_test = [item for item in documents(case) if item.tree and _is_under_test(case, item)]
    if not under_test or is_negative(case) or _THIN_ON_PURPOSE.found_in(case.title):
        return
    leaves = [list(_leaves(_root_shape(item))) for item in under_test]
    if all(0 < len(names) <= _THIN and "" not in names for names in leaves):
        document, names = under_test[-1], leaves[-1]
        if not _STATUS_ONLY.issuperset(names) and "#" not in document.text and not _PROBE.found_in(document.label):
            message = f"the happy path selects only {' and '.join(names)}"
            fix = "select the fields that clients use, or add a # comment that says why so few are enough"
            yield Problem(message, fix, Column.STEPS, document.start, document.start + len(document.text))


def _is_under_test(case: Case, document: GraphqlDocument) -> bool:
    return not is_scaffolding(document.label) and not expects_errors(case, document.label)


def _root_shape(document: GraphqlDocument) -> Shape | None:
    operations = [node for node in getattr(document.tree, "definitions", ()) if node.kind == "operation_definition"]
    return _shape(operations[0].selection_set) if len(operations) == 1 else None


def _shape(selection_set: Any) -> Shape | None:
    nodes = selection_set.selections if selection_set else ()
    keys = [(node.alias or node.name).value for node in nodes if node.kind == "field"]
    if len(set(keys)) < len(nodes):
        return None
    return {key: _shape(node.selection_set) for key, node in zip(keys, nodes, strict=True)}


def _leaves(shape: Shape | None, depth: int = 0) -> Iterator[str]:
    """The selected scalars below the operation's own field; an empty name where they are not known."""
    if shape is None:
        yield ""
    for key, below in (shape or {}).items():
        if below != {}:
            yield from _leaves(below, depth + 1)
        elif depth:
            yield key
