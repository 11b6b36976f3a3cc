"""Evaluates as much of a workflow's `${{ }}` language as can be known outside the run."""

import json
import math
import operator
import re
import string
from collections.abc import Callable, Mapping
from typing import Any

EMBEDDED = re.compile(r"\$\{\{((?:'[^']*+'|[^}$]|\$(?!\{\{)|\}(?!\}))*+)\}\}")
_TOKEN = re.compile(r"'(?:[^']|'')*+'|-?\d[\w.]*|[\w-]+|[=!<>]=|&&|\|\||\S")
_LITERALS = {"true": True, "false": False, "null": None}
_COMPARISONS = {"==": operator.eq, "!=": operator.ne, "<": operator.lt, "<=": operator.le}
_COMPARISONS |= {">": operator.gt, ">=": operator.ge}
# These are known whole, so a name that they lack is empty rather than unknown.
_COMPLETE = ("matrix", "inputs")
UNKNOWN: Any = object()


class _Filtered(list[Any]):
    """The result of `.*`: a name after it is looked up in each member."""


def as_text(value: Any) -> str:
    if value is None:
        return ""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return value if isinstance(value, str) else json.dumps(value, default=str, skipkeys=True)


def evaluate(value: Any, contexts: Mapping[str, Any]) -> Any:
    """Text that is one expression keeps the type of its result."""
    if not isinstance(value, str):
        return value
    alone = EMBEDDED.fullmatch(value.strip())
    return _Evaluation(alone[1], contexts).result() if alone else substitute(value, contexts)


def substitute(value: Any, contexts: Mapping[str, Any]) -> str:
    """The value as text, with unknowable expressions left as they were."""

    def fill(match: re.Match[str]) -> str:
        result = _Evaluation(match[1], contexts).result()
        return match[0] if result is UNKNOWN else as_text(result)

    return "${{ ? }}" if value is UNKNOWN else EMBEDDED.sub(fill, as_text(value))


def may_hold(condition: Any, contexts: Mapping[str, Any]) -> bool:
    """False only for an `if:` that is certainly false."""
    text = EMBEDDED.sub(r"\1", as_text(condition))
    return not text or _is_true(_Evaluation(text, contexts).result())


def compare(left: Any, sign: str, right: Any) -> bool:
    """Text is compared without case, and values of different types as numbers: an unset key equals `false`."""
    if isinstance(left, str) and isinstance(right, str):
        return bool(_COMPARISONS[sign](left.lower(), right.lower()))
    return bool(_COMPARISONS[sign](_number(left), _number(right)))


def _number(value: Any) -> float:
    try:
        return float(value or 0) if isinstance(value, str | int | float | None) else math.nan
    except (ValueError, OverflowError):
        return math.nan


def _is_true(value: Any) -> bool:
    return isinstance(value, list | dict) or bool(value)


def _contains(whole: Any, part: Any) -> bool:
    if isinstance(whole, list):
        return any(compare(member, "==", part) for member in whole)
    return as_text(part).lower() in as_text(whole).lower()


def _format(template: Any, *values: Any) -> str:
    pieces = string.Formatter().parse(as_text(template))
    return "".join(text + (as_text(values[int(index)]) if index else "") for text, index, _, _ in pieces)[:100_000]


_FUNCTIONS: dict[str, Callable[..., Any]] = {
    "always": lambda: True,
    "success": lambda: True,
    "failure": lambda: False,
    "cancelled": lambda: False,
    "contains": _contains,
    "startswith": lambda whole, part: as_text(whole).lower().startswith(as_text(part).lower()),
    "endswith": lambda whole, part: as_text(whole).lower().endswith(as_text(part).lower()),
    "format": _format,
    "join": lambda values, gap=",": gap.join(map(as_text, values)) if isinstance(values, list) else as_text(values),
    "fromjson": lambda text: json.loads(as_text(text)),
    "tojson": lambda value: json.dumps(value, indent=2),
}


class _Evaluation:
    def __init__(self, text: str, contexts: Mapping[str, Any]) -> None:
        self.tokens = _TOKEN.findall(text)[::-1]
        self.contexts = contexts

    def result(self) -> Any:
        try:
            value = self.either()
        except (IndexError, TypeError, ValueError, AttributeError, RecursionError):
            return UNKNOWN
        return UNKNOWN if self.tokens else value

    def take(self, token: str) -> bool:
        return self.tokens[-1:] == [token] and bool(self.tokens.pop())

    def either(self) -> Any:
        value = self.both()
        while self.take("||"):
            other = self.both()
            value = value if _is_true(value) else other
        return value

    def both(self) -> Any:
        value = self.comparison()
        while self.take("&&"):
            other = self.comparison()
            if _is_true(value) and not (value is UNKNOWN and _is_true(other)):
                value = other
        return value

    def comparison(self) -> Any:
        value = self.operand()
        while self.tokens and self.tokens[-1] in _COMPARISONS:
            sign, other = self.tokens.pop(), self.operand()
            value = UNKNOWN if value is UNKNOWN or other is UNKNOWN else compare(value, sign, other)
        return value

    def operand(self) -> Any:
        token = self.tokens.pop()
        if token == "!":
            value = self.operand()
            return value if value is UNKNOWN else not _is_true(value)
        if token.startswith("'"):
            return token[1:-1].replace("''", "'")
        if token.lstrip("-")[:1].isdigit():
            return int(token, 16) if "x" in token else float(token)
        if (name := token.lower()) in _LITERALS:
            return _LITERALS[name]
        if token == "(":
            value = self.either()
            return self.members(value, True) if self.take(")") else UNKNOWN
        if self.take("("):
            return self.members(self.call(name), True)
        return self.members(self.contexts.get(name, UNKNOWN), name in _COMPLETE)

    def call(self, name: str) -> Any:
        arguments = []
        while not self.take(")"):
            arguments.append(self.either())
            self.take(",")
        known = name in _FUNCTIONS and not any(argument is UNKNOWN for argument in arguments)
        return _FUNCTIONS[name](*arguments) if known else UNKNOWN

    def members(self, value: Any, complete: bool) -> Any:
        while self.tokens[-1:] in (["."], ["["]):
            bracket = self.tokens.pop() == "["
            key = self.either() if bracket and self.tokens[-1] != "*" else self.tokens.pop()
            if bracket and not self.take("]"):
                return UNKNOWN
            value = _member(value, key, None if complete else UNKNOWN)
        return value


def _member(value: Any, key: Any, missing: Any) -> Any:
    if value is UNKNOWN or key is UNKNOWN:
        return UNKNOWN
    if key == "*" and isinstance(value, list | dict):
        return _Filtered(value.values() if isinstance(value, dict) else value)
    if isinstance(value, _Filtered):
        return _Filtered(_member(member, key, None) for member in value)
    if isinstance(value, list):
        return value[int(key)] if isinstance(key, float) and 0 <= key < len(value) else None
    named = value.items() if isinstance(value, Mapping) else ()
    return next((member for name, member in named if str(name).lower() == as_text(key).lower()), missing)
