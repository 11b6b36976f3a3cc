"""Walks a parsed document beside the schema, and notes each name that the schema does not have."""

from collections.abc import Collection, Iterator, Mapping
from difflib import get_close_matches
from functools import lru_cache
from typing import NamedTuple

from qflow.suites.references.schema import Schema, SchemaField
from qflow.suites.rules.data_validity.graphql.documents import parse_document
from qflow.suites.rules.data_validity.graphql.return_types import MONEY_FIELDS, guess_type
from qflow.suites.rules.data_validity.graphql.syntax import GraphqlArgument, GraphqlField, GraphqlScope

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
def faults(text: str, schema: Schema) -> list[SchemaMismatch]:
    walker, found = _Walker(text, schema), list[SchemaMismatch]()
    for definition in parse_document(text)[0]:
        if definition.kind == "fragment":
            found += walker.selection(definition, definition.on_type, ())
        elif definition.kind in schema.roots:
            found += (fault for field in _fields(definition) for fault in walker.operation(field, definition.kind))
    return found


def _fields(owner: GraphqlField | GraphqlScope) -> list[GraphqlField]:
    return [each for each in owner.selections if isinstance(each, GraphqlField) and not each.name.startswith("__")]


def _span(named: GraphqlField | GraphqlArgument) -> tuple[int, int]:
    return named.start, named.start + len(named.name)


class _Walker:
    def __init__(self, text: str, schema: Schema) -> None:
        self.text = text
        self.schema = schema

    def operation(self, field: GraphqlField, kind: str) -> Iterator[SchemaMismatch]:
        known = self.schema.roots[kind]
        if field.name not in known:
            fault = self._unknown("DV-006", field, f"the schema has no {kind} {field.name}", known)
            elsewhere = [other for other, fields in self.schema.roots.items() if field.name in fields]
            yield fault._replace(replacement="", fix=f"send it as a {elsewhere[0]}" if elsewhere else fault.fix)
            return
        declared = known[field.name].arguments
        given = [argument.name for argument in field.arguments]
        if declared and "command" in declared and given and not declared.keys() & given:
            yield self._unwrapped(field)
        else:
            yield from self._arguments(field, declared)
        yield from self._below(field, kind, ())

    def selection(
        self, owner: GraphqlField | GraphqlScope, parent: str, path: tuple[str, ...]
    ) -> Iterator[SchemaMismatch]:
        known = self.schema.types.get(parent)
        fields = _fields(owner)
        names = {field.name for field in fields}
        for field in fields:
            name = field.name
            if name == "currencyCode" and _is_money(known, names):
                replacement = "" if field.alias or "currency" in names else "currency { code }"
                message, fix = "a money value has no field currencyCode", "select currency { code }"
                yield SchemaMismatch("DV-011", message, fix, *_span(field), replacement, (*path, name))
            elif known and name not in known:
                fault = self._unknown("DV-009", field, f"{parent} has no field {name}", known, taken=names)
                yield fault._replace(path=() if field.alias else (*path, name))
            else:
                yield from self._arguments(field, known[name].arguments if known else None)
                yield from self._below(field, parent, path)
        for fragment in owner.selections:
            if isinstance(fragment, GraphqlScope):
                yield from self.selection(fragment, fragment.on_type or parent, path)

    def _below(self, field: GraphqlField, parent: str, path: tuple[str, ...]) -> Iterator[SchemaMismatch]:
        if field.selections:
            selected = {child.name for child in _fields(field)}
            members = self.schema.roots.get(parent) or self.schema.types.get(parent) or {}
            declared = members.get(field.name, SchemaField()).type
            returned = declared or (guess_type(self.schema, parent, field.name, selected) if selected else "")
            yield from self.selection(field, returned, (*path, field.alias or field.name))

    def _arguments(self, field: GraphqlField, declared: Mapping[str, str] | None) -> Iterator[SchemaMismatch]:
        if declared is not None:
            yield from self._inputs("DV-008", field.arguments, declared, f"{field.name} has no argument")

    def _inputs(
        self, rule: str, given: list[GraphqlArgument], types: Mapping[str, str], complaint: str
    ) -> Iterator[SchemaMismatch]:
        for each in given:
            if each.name not in types:
                yield self._unknown(rule, each, f"{complaint} {each.name}", types, [other.name for other in given])
            elif each.objects and (known := self.schema.types.get(types[each.name])):
                inner = {name: member.type for name, member in known.items()}
                for fields in each.objects:
                    yield from self._inputs("DV-010", fields, inner, f"{types[each.name]} has no field")

    def _unknown(
        self,
        rule: str,
        named: GraphqlField | GraphqlArgument,
        message: str,
        known: Collection[str],
        taken: Collection[str] = (),
    ) -> SchemaMismatch:
        wrong = named.name
        by_lower = {choice.lower(): choice for choice in known if choice not in taken}
        documented = self.schema.corrections.get(wrong, "").lower()
        sure = [documented] if documented in by_lower else _slips(wrong.lower(), by_lower)
        near = sure or get_close_matches(wrong.lower(), by_lower, n=1)
        listed = f"use one of: {', '.join(sorted(known)[:12])}" if known else "remove it"
        fix = f"use {by_lower[near[0]]}" if near else listed + ("…" if len(known) > 12 else "")
        return SchemaMismatch(rule, message, fix, *_span(named), by_lower[sure[0]] if len(sure) == 1 else "")

    def _unwrapped(self, field: GraphqlField) -> SchemaMismatch:
        first, last = field.arguments[0], field.arguments[-1]
        message = f"the arguments of {field.name} are not wrapped in command"
        if first is last and first.name == "input":
            return SchemaMismatch("DV-007", message, "rename input to command", *_span(first), "command")
        fix, wrapped = f"write {field.name}(command: {{ … }})", f"command: {{ {self.text[first.start : last.end]} }}"
        return SchemaMismatch("DV-007", message, fix, first.start, last.end, wrapped)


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
