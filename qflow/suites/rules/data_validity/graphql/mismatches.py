"""Walks a parsed document beside the schema, and notes each name that the schema does not have."""

from collections.abc import Collection, Iterator, Mapping
from difflib import get_close_matches
from functools import lru_cache
from typing import Any, NamedTuple

from qflow.suites.references.schema import Schema, SchemaField
from qflow.suites.rules.data_validity.graphql.documents import parse_document
from qflow.suites.rules.data_validity.graphql.return_types import MONEY_FIELDS, guess_type

_SURE = 0.85


class SchemaMismatch(NamedTuple):
    rule: str
    message: str
    fix: str
    start: int  # in the document
    end: int
    replacement: str = ""  # for that span, when it is certain
    path: tuple[str, ...] = ()  # of the selected field in the response


@lru_cache(maxsize=2048)
def faults(text: str, schema: Schema) -> tuple[SchemaMismatch, ...]:
    tree, _ = parse_document(text)
    return tuple(_walk(tree, text, schema)) if tree else ()


def _walk(tree: Any, text: str, schema: Schema) -> Iterator[SchemaMismatch]:
    walker = _Walker(text, schema)
    for definition in tree.definitions:
        if definition.kind == "fragment_definition":
            yield from walker.selection(definition.selection_set, definition.type_condition.name.value, ())
        elif definition.kind == "operation_definition" and definition.operation.value in schema.roots:
            for node in _fields(definition.selection_set):
                yield from walker.operation(node, definition.operation.value)


def _fields(selection_set: Any) -> list[Any]:
    nodes = selection_set.selections if selection_set else ()
    return [node for node in nodes if node.kind == "field" and not node.name.value.startswith("__")]


class _Walker:
    def __init__(self, text: str, schema: Schema) -> None:
        self.text = text
        self.schema = schema

    def operation(self, node: Any, kind: str) -> Iterator[SchemaMismatch]:
        name, known = node.name.value, self.schema.roots[kind]
        if name not in known:
            fault = self._unknown("DV-006", node.name, f"the schema has no {kind} {name}", known)
            elsewhere = [other for other, fields in self.schema.roots.items() if name in fields]
            yield fault._replace(replacement="", fix=f"send it as a {elsewhere[0]}" if elsewhere else fault.fix)
            return
        declared = known[name].arguments
        given = [argument.name.value for argument in node.arguments or ()]
        if declared and "command" in declared and given and "command" not in given and not declared.keys() & given:
            yield self._unwrapped(node)
        else:
            yield from self._arguments(node, declared)
        yield from self._below(node, kind, ())

    def selection(self, selection_set: Any, parent: str, path: tuple[str, ...]) -> Iterator[SchemaMismatch]:
        known = self.schema.types.get(parent)
        nodes = _fields(selection_set)
        names = {node.name.value for node in nodes}
        for node in nodes:
            name = node.name.value
            if name == "currencyCode" and _is_money(known, names):
                yield self._flat_currency(node, path, "currency" in names)
            elif known and name not in known:
                fault = self._unknown("DV-009", node.name, f"{parent} has no field {name}", known, taken=names)
                yield fault._replace(path=() if node.alias else (*path, name))
            else:
                yield from self._arguments(node, known[name].arguments if known else None)
                yield from self._below(node, parent, path)
        for node in selection_set.selections:
            if node.kind == "inline_fragment":
                narrowed = node.type_condition.name.value if node.type_condition else parent
                yield from self.selection(node.selection_set, narrowed, path)

    def _below(self, node: Any, parent: str, path: tuple[str, ...]) -> Iterator[SchemaMismatch]:
        if node.selection_set:
            selected = {child.name.value for child in _fields(node.selection_set)}
            schema, name = self.schema, node.name.value
            declared = (schema.roots.get(parent) or schema.types.get(parent) or {}).get(name, SchemaField())
            returned = declared.type or (guess_type(schema, parent, name, selected) if selected else "")
            yield from self.selection(node.selection_set, returned, (*path, (node.alias or node.name).value))

    def _arguments(self, node: Any, declared: Mapping[str, str] | None) -> Iterator[SchemaMismatch]:
        given = {argument.name.value: argument for argument in node.arguments or ()}
        for name, argument in given.items() if declared is not None else ():
            if declared and name in declared:
                yield from self._input(argument.value, declared[name])
            else:
                message = f"{node.name.value} has no argument {name}"
                yield self._unknown("DV-008", argument.name, message, declared or {}, taken=given)

    def _input(self, value: Any, type_name: str) -> Iterator[SchemaMismatch]:
        known = self.schema.types.get(type_name)
        for element in getattr(value, "values", None) or ():
            yield from self._input(element, type_name)
        given = {item.name.value: item for item in value.fields} if value.kind == "object_value" else {}
        for name, item in given.items():
            if known and name in known:
                yield from self._input(item.value, known[name].type)
            elif known:
                yield self._unknown("DV-010", item.name, f"{type_name} has no field {name}", known, taken=given)

    def _unknown(
        self, rule: str, name: Any, message: str, known: Collection[str], taken: Collection[str] = ()
    ) -> SchemaMismatch:
        wrong = name.value
        by_lower = {choice.lower(): choice for choice in known if choice not in taken}
        documented = self.schema.corrections.get(wrong, "").lower()
        sure = [documented] if documented in by_lower else _slips(wrong.lower(), by_lower)
        near = sure or get_close_matches(wrong.lower(), by_lower, n=1)
        listed = f"use one of: {', '.join(sorted(known)[:12])}" if known else "remove it"
        fix = f"use {by_lower[near[0]]}" if near else listed + ("…" if len(known) > 12 else "")
        return SchemaMismatch(
            rule, message, fix, name.loc.start, name.loc.end, by_lower[sure[0]] if len(sure) == 1 else ""
        )

    def _unwrapped(self, node: Any) -> SchemaMismatch:
        first, last = node.arguments[0], node.arguments[-1]
        message = f"the arguments of {node.name.value} are not wrapped in command"
        if first is last and first.name.value == "input":
            return SchemaMismatch(
                "DV-007", message, "rename input to command", first.name.loc.start, first.name.loc.end, "command"
            )
        wrapped = f"command: {{ {self.text[first.loc.start : last.loc.end]} }}"
        return SchemaMismatch(
            "DV-007", message, f"write {node.name.value}(command: {{ … }})", first.loc.start, last.loc.end, wrapped
        )

    def _flat_currency(self, node: Any, path: tuple[str, ...], has_currency: bool) -> SchemaMismatch:
        replacement = "" if node.alias or has_currency else "currency { code }"
        message = "a money value has no field currencyCode"
        span = node.name.loc.start, node.name.loc.end
        return SchemaMismatch(
            "DV-011", message, "select currency { code }", *span, replacement, (*path, "currencyCode")
        )


def _is_money(known: Mapping[str, SchemaField] | None, selected: set[str]) -> bool:
    if known:
        return "currencyCode" not in known and "currency" in known and "amount" in known
    return not MONEY_FIELDS.isdisjoint(selected) and selected <= MONEY_FIELDS | {"currencyCode", "currency"}


def _slips(wrong: str, choices: Collection[str]) -> list[str]:
    """The names that `wrong` is a mistyping of. One that merely starts the same, or ends the same, is another name."""
    if wrong in choices:
        return [wrong]
    close = get_close_matches(wrong, choices, n=2, cutoff=_SURE)
    swapped = [choice for choice in choices if sorted(choice) == sorted(wrong) and choice[0] == wrong[0]]
    return swapped or [choice for choice in close if abs(len(choice) - len(wrong)) < 2]
