"""Gathers what the documentation and the source say about an assertion on an API's response."""

import re
from collections.abc import Iterator
from urllib.parse import urlsplit

from graphql import FieldNode, GraphQLError, OperationDefinitionNode, parse

from qflow.suites.live.api.prose import predicate_in, request_in
from qflow.suites.live.environment import REFERENCE
from qflow.suites.script import Line, Operation, script_of
from qflow.suites.script.expressions import Literal
from qflow.suites.script.predicates import Comparison, Errors, HttpStatus, Is, Junction, Predicate, paths_in
from qflow.suites.triangulate.collector import EvidenceCollector
from qflow.suites.triangulate.evidence import Axes, AxisEvidence, Stance, silent, waived
from qflow.suites.triangulate.source.api_fields import field_evidence


def weigh_response(collector: EvidenceCollector, live: AxisEvidence) -> Iterator[Axes]:
    """One set of readings for each field that the assertion reads."""
    line, path = collector.line, urlsplit(collector.observation.spot.url).path
    predicate, operation = predicate_in(line), _operation_of(collector, line)
    subjects = list(_subjects(predicate, operation, path)) if predicate and operation else []
    if not subjects:
        docs = (
            waived("QA method: timing")
            if line.tag == "PERF"
            else silent("the assertion names no field of an operation")
        )
        yield Axes(docs, silent("no line of source can be tied to the assertion"), live)
    for name, fields, value in subjects:
        last = next((each for each in reversed(fields) if each != "length"), "")
        docs = collector.manual.about_field(name, last, value)
        source = field_evidence(collector.source, name, fields, value)
        if live.stance is Stance.DIFFERS and docs.stance is Stance.GONE and source.stance is Stance.SILENT:
            yield Axes(docs, AxisEvidence(Stance.GONE, source.evidence), AxisEvidence(Stance.GONE, live.evidence))
        else:
            yield Axes(docs, source, live)


def _operation_of(collector: EvidenceCollector, line: Line) -> Operation | None:
    script = script_of(collector.observation.spot.case)
    operations = script.operations or tuple(filter(None, map(request_in, script.steps)))
    return script.operation(line.label) if line.label else operations[0] if len(operations) == 1 else None


def _subjects(predicate: Predicate, operation: Operation, path: str) -> Iterator[tuple[str, list[str], str]]:
    """The operation, the fields below it, and the fixed value that is asserted of the last, if any."""
    roots = _root_fields(operation.text) if operation.protocol == "graphql" else {path: path}
    parts = predicate.parts if isinstance(predicate, Junction) else (predicate,)
    # That a request fails, or that a field has no value, cannot be read off a definition.
    if any(map(_is_denial, parts)):
        return
    for part in parts:
        if isinstance(part, Errors | HttpStatus):
            yield from ((name, [], "") for name in roots.values())
        for found in paths_in(part):
            names = [segment for segment in found.segments if isinstance(segment, str)]
            if operation.protocol != "graphql":
                yield path, names, _fixed_value(part)
            elif names and names[0] in roots:
                yield roots[names[0]], names[1:], _fixed_value(part)


def _is_denial(part: Predicate) -> bool:
    match part:
        case Errors(empty):
            return not empty
        case HttpStatus(status):
            return status >= 300
    return isinstance(part, Is) and part.state in ("null", "empty")


def _fixed_value(part: Predicate) -> str:
    is_equation = isinstance(part, Comparison) and part.operator in ("=", "≈")
    value = part.right.text if isinstance(part, Comparison) and is_equation and isinstance(part.right, Literal) else ""
    return "" if REFERENCE.search(value) else value


def _root_fields(document: str) -> dict[str, str]:
    """By the key under which each appears in the response."""
    try:
        definitions = parse(re.sub(REFERENCE, "x", document)).definitions
    except (GraphQLError, RecursionError):
        return {}
    selections = [
        each
        for node in definitions
        if isinstance(node, OperationDefinitionNode)
        for each in node.selection_set.selections
    ]
    return {(each.alias or each.name).value: each.name.value for each in selections if isinstance(each, FieldNode)}
