"""Finds the GraphQL documents in a case's steps, and parses them."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from qflow.suites.cases import Case, Column, per_case
from qflow.suites.rules.common.intent import is_placeholder
from qflow.suites.script import Line, script_of

if TYPE_CHECKING:
    from graphql import DocumentNode

_OPENING = re.compile(r"\b(?:query|mutation)(?: \w+)?\s*(?:\(\s*\$[^()]*\)\s*)?\{")
_PLACEHOLDER = re.compile(r'"(?:[^"\\\n]|\\.)*+"|(\{\{\w+\}\}|\$\{\w+\}|@td\([^()]*\)|<[\w -]+>)')
_BRACE = re.compile(r'"(?:[^"\\\n]|\\.)*+"|[{}]')
_DOUBLED_QUOTES = re.compile(r': ?""[\w{@]')
_MOST_TOKENS = 5000


class GraphqlDocument(NamedTuple):
    step: Line
    label: str  # empty outside runner-native cases
    text: str
    start: int  # in the Steps cell; add it to a node's offset
    tree: "DocumentNode | None"
    error: str  # why there is no tree


@per_case
def documents(case: Case) -> tuple[GraphqlDocument, ...]:
    cell = case[Column.STEPS]
    if not ("query" in cell or "mutation" in cell or script_of(case).operations) or is_placeholder(case):
        return ()
    script = script_of(case)
    labelled = [operation for operation in script.operations if operation.protocol == "graphql"]
    found = [
        GraphqlDocument(item.step, item.label, item.text, item.start, *parse_document(item.text)) for item in labelled
    ]
    for step in script.steps if not labelled else ():
        # GraphQL quoted in prose is often abridged, so there only what parses is judged.
        found += [document for document in _quoted_in(step, cell) if document.tree]
    return tuple(found)


def _quoted_in(step: Line, cell: str) -> Iterator[GraphqlDocument]:
    if opening := _OPENING.search(cell, step.text_start, step.end):
        depth = 0
        for brace in _BRACE.finditer(cell, opening.end() - 1, step.end):
            depth += {"{": 1, "}": -1}.get(brace[0], 0)
            if not depth:
                text = cell[opening.start() : brace.end()]
                yield GraphqlDocument(step, "", text, opening.start(), *parse_document(text))
                return


@lru_cache(maxsize=2048)
def parse_document(text: str) -> "tuple[DocumentNode | None, str]":
    from graphql import GraphQLSyntaxError, language

    # A placeholder outside a string becomes a name of the same length, so that offsets still hold.
    source = _PLACEHOLDER.sub(lambda found: "_" * len(found[0]) if found[1] else found[0], text)
    try:
        return language.parse(source, max_tokens=_MOST_TOKENS), ""
    except GraphQLSyntaxError as error:
        if _DOUBLED_QUOTES.search(text):
            return None, "The quotes around its strings are doubled."
        return None, error.message.removeprefix("Syntax Error: ")
    except RecursionError:
        return None, "It is nested too deeply."
