"""Reads the names in a GraphQL request, and their places.

graphql-core reads schemas, and the tests hold this reader to it. Loading it would add half to a review of one suite.
"""

import re
from collections.abc import Callable
from typing import NamedTuple, TypeVar

T = TypeVar("T")

_TOKEN = re.compile(
    r'''(?: [ \t\r\n,\ufeff] | \#[^\r\n]* )*+
    (?: (?P<name>   [_A-Za-z]\w* )
      | (?P<scalar> """ (?: \\""" | . )*? """
                  | " (?!"") (?: [^"\\\r\n] | \\["\\/bfnrtu] )*+ "
                  | -? (?:0|[1-9]\d*+) (?:\.\d++)?+ (?:[eE][+-]?\d++)?+ (?![\w.]) )
      | (?P<mark>   \.\.\. | . | \Z ) )''',
    re.VERBOSE | re.ASCII | re.DOTALL,
)


class GraphqlSyntaxError(ValueError):
    pass


class GraphqlArgument(NamedTuple):
    """An argument, or a field of an input object. It starts with its name and ends with its value."""

    name: str
    start: int
    end: int
    # The fields of each input object that the value is or lists.
    objects: list[list["GraphqlArgument"]]


class GraphqlField(NamedTuple):
    name: str
    start: int
    alias: str
    arguments: list[GraphqlArgument]
    selections: list["GraphqlField | GraphqlScope"]


class GraphqlScope(NamedTuple):
    """An operation, or a fragment: defined, inline, or spread and so with no selections."""

    kind: str  # "query", "mutation", "subscription" or "fragment"
    on_type: str
    selections: list["GraphqlField | GraphqlScope"]


def read_request(text: str) -> list[GraphqlScope]:
    """Raises GraphqlSyntaxError."""
    reader = _RequestReader(text)
    try:
        return reader.until("", reader.definition)
    except RecursionError:
        raise GraphqlSyntaxError("It is nested too deeply.") from None


class _RequestReader:
    def __init__(self, text: str) -> None:
        self._tokens = _TOKEN.finditer(text)
        self._start = self._end = 0
        self._token = self._kind = ""
        self._advance()

    def until(self, closing: str, read: Callable[[], T], may_be_empty: bool = False) -> list[T]:
        items = [] if may_be_empty else [read()]
        while not self._skip(closing):
            items.append(read())
        return items

    def definition(self) -> GraphqlScope:
        kind, on_type = "query", ""
        self._description()
        if self._skip("fragment"):
            self._name()
            self._expect("on")
            kind, on_type = "fragment", self._name()
        elif self._token in ("query", "mutation", "subscription"):
            kind = self._name()
            if self._kind == "name":
                self._name()
            if self._skip("("):
                self.until(")", self._variable)
        self._directives()
        return GraphqlScope(kind, on_type, self._selections())

    def _selections(self) -> list[GraphqlField | GraphqlScope]:
        self._expect("{")
        return self.until("}", self._selection)

    def _selection(self) -> GraphqlField | GraphqlScope:
        if self._skip("..."):
            on_type = self._name() if self._skip("on") else ""
            spread = self._name() if not on_type and self._kind == "name" else ""
            self._directives()
            return GraphqlScope("fragment", on_type, [] if spread else self._selections())
        alias, start, name = "", self._start, self._name()
        if self._skip(":"):
            alias, start, name = name, self._start, self._name()
        arguments = self._arguments()
        self._directives()
        return GraphqlField(name, start, alias, arguments, self._selections() if self._token == "{" else [])

    def _arguments(self) -> list[GraphqlArgument]:
        return self.until(")", self._argument) if self._skip("(") else []

    def _argument(self) -> GraphqlArgument:
        start, name = self._start, self._name()
        self._expect(":")
        objects = self._value()
        return GraphqlArgument(name, start, self._end, objects)

    def _value(self) -> list[list[GraphqlArgument]]:
        if self._skip("{"):
            return [self.until("}", self._argument, may_be_empty=True)]
        if self._skip("["):
            return [each for objects in self.until("]", self._value, may_be_empty=True) for each in objects]
        if self._skip("$"):
            self._name()
        elif self._kind == "mark":
            raise self._unexpected("a value")
        else:
            self._advance()
        return []

    def _variable(self) -> None:
        self._description()
        self._expect("$")
        self._name()
        self._expect(":")
        self._type()
        if self._skip("="):
            self._value()
        self._directives()

    def _description(self) -> None:
        if self._kind == "scalar" and self._token.startswith('"'):
            self._advance()

    def _type(self) -> None:
        if self._skip("["):
            self._type()
            self._expect("]")
        else:
            self._name()
        self._skip("!")

    def _directives(self) -> None:
        while self._skip("@"):
            self._name()
            self._arguments()

    def _name(self) -> str:
        if self._kind != "name":
            raise self._unexpected("a name")
        return self._advance()

    def _expect(self, token: str) -> None:
        if not self._skip(token):
            raise self._unexpected(f"'{token}'")

    def _skip(self, token: str) -> bool:
        return self._token == token and self._advance() == token

    def _advance(self) -> str:
        """Returns the token that it leaves behind."""
        passed, self._end = self._token, self._start + len(self._token)
        if (found := next(self._tokens, None)) and (kind := found.lastgroup):
            self._kind, self._token, self._start = kind, found[kind], found.start(kind)
        return passed

    def _unexpected(self, wanted: str) -> GraphqlSyntaxError:
        found = f"'{self._token[:40]}'" if self._token else "the end"
        return GraphqlSyntaxError(f"Expected {wanted}, found {found}.")
