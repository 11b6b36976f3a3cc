"""Evaluates a runner-native predicate against a response."""

import json
import math
import operator
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from qflow.report.console import clip
from qflow.secrets import is_secret_name, mask_foreign
from qflow.suites.live.api.client import HttpResponse
from qflow.suites.live.environment import Unchecked, Values
from qflow.suites.script.expressions import Expression, Filter, Literal, Path
from qflow.suites.script.predicates import Comparison, Elapsed, Errors, HttpStatus, Is, Junction, Matches, Predicate

_ORDERINGS = {">": operator.gt, ">=": operator.ge, "<": operator.lt, "<=": operator.le}
_ARITHMETIC: dict[str, Callable[[float, float], float]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
}
_GUID = re.compile(r"[0-9a-f]{8}(?:-?[0-9a-f]{4}){3}-?[0-9a-f]{12}", re.IGNORECASE)
_FLAGS = {"i": re.IGNORECASE, "m": re.MULTILINE, "s": re.DOTALL}
# A repeated group that itself repeats or branches can take for ever to fail.
_EXPLOSIVE = re.compile(r"\([^()]*[+*|][^()]*\)+[+*]|(?:\.[*+].*){4}")
_LONGEST_SUBJECT = 2000
_ABOUT_EQUAL = 0.01


@dataclass(frozen=True)
class Evaluator:
    reply: HttpResponse
    values: Values
    is_graphql: bool
    # In a COUNT assertion, a list stands for its length.
    counts: bool = False

    def judge(self, predicate: Predicate) -> tuple[bool, str]:
        """Whether it holds, and what the response has. Raises Unchecked."""
        match predicate:
            case Junction(word, parts):
                verdicts = [self.judge(part) for part in parts]
                holds = (all if word == "AND" else any)(true for true, _ in verdicts)
                return holds, "; ".join(dict.fromkeys(note for true, note in verdicts if true == holds))
            case Errors(empty):
                return self._errors(empty)
            case HttpStatus(status):
                return self.reply.status == status, f"the status is {self.reply.status}"
            case Elapsed(sign, limit):
                return _compare(self.reply.milliseconds, sign, limit), f"it took {self.reply.milliseconds:.0f} ms"
            case Is(path, state):
                return _is(self.at(path), state), self._describe(path)
            case Matches(path, pattern, flags):
                return self._matches(self.at(path), pattern, flags), self._describe(path)
            case Comparison(left, sign, right):
                return _compare(self._value(left), sign, self._value(right)), self._describe(left)

    def at(self, path: Path) -> Any:
        """None where the path leads nowhere."""
        body, segments = self.reply.data, path.segments
        has_data = isinstance(body, dict) and "data" in body
        if self.is_graphql:
            is_beside_data = segments[:1] in (("errors",), ("extensions",)) and not path.text.startswith("data.")
            value = body if is_beside_data or not has_data else body["data"]
        elif segments[:1] == ("body",) and not (isinstance(body, dict) and "body" in body):
            value, segments = body, segments[1:]
        else:
            value = body["data"] if has_data and path.text.startswith("data.") else body
        for segment in segments:
            value = self._step(value, segment)
        return value

    def _step(self, value: Any, segment: str | int | Filter) -> Any:
        if isinstance(segment, Filter):
            wanted = self.values.expand(segment.value)
            items = value if isinstance(value, list) else []
            kept = [item for item in items if _compare(self._below(item, segment.key), segment.operator, wanted)]
            return kept if segment.every and isinstance(value, list) else next(iter(kept), None)
        if isinstance(value, dict):
            return value.get(str(segment))
        if segment == "length" and isinstance(value, list | str):
            return len(value)
        if isinstance(value, list) and isinstance(segment, int):
            return value[segment] if segment < len(value) else None
        return None

    def _below(self, value: Any, dotted: str) -> Any:
        for key in dotted.split("."):
            value = self._step(value, int(key) if key.isdecimal() else key)
        return value

    def _value(self, expression: Expression) -> Any:
        if isinstance(expression, Literal):
            return self.values.expand(expression.text)
        if isinstance(expression, Path):
            value = self.at(expression)
            return len(value) if self.counts and isinstance(value, list) else value
        left, right = _number(self._value(expression.left)), _number(self._value(expression.right))
        if left is None or right is None or (expression.operator == "/" and not right):
            return math.nan
        return _ARITHMETIC[expression.operator](left, right)

    def _errors(self, empty: bool) -> tuple[bool, str]:
        body = self.reply.data
        errors = body.get("errors") if isinstance(body, dict) else None
        if not errors and (body is None or self.reply.status >= 400):
            return False, f"the status is {self.reply.status}, with no errors[] to read"
        return bool(errors) != empty, f"errors[] is {_shown(errors or [])}"

    def _matches(self, value: Any, pattern: str, flags: str) -> bool:
        pattern = self.values.expand(pattern, re.escape)
        if _EXPLOSIVE.search(pattern) or len(as_text(value)) > _LONGEST_SUBJECT:
            raise Unchecked("the pattern might take too long to match")
        try:
            compiled = re.compile(pattern, sum({_FLAGS.get(flag, 0) for flag in flags}))
        except re.error as error:
            raise Unchecked(f"qflow cannot read the pattern: {error}") from error
        return value is not None and bool(compiled.search(as_text(value)))

    def _describe(self, expression: Expression) -> str:
        name = expression.text if isinstance(expression, Path | Literal) else "the left side"
        is_secret = is_secret_name(name) and self._value(expression) is not None
        return f"{name} is {'set' if is_secret else _shown(self._value(expression))}"


def as_text(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _shown(value: Any) -> str:
    return clip(mask_foreign(json.dumps(value, ensure_ascii=False)[:2000]), 120)


def _is(value: Any, state: str) -> bool:
    if state == "guid":
        return isinstance(value, str) and bool(_GUID.fullmatch(value)) and bool(value.strip("0-"))
    if state.endswith("null"):
        return (value is None) == (state == "null")
    return value in ("", [], {}) if state == "empty" else value not in (None, "", [], {})


def _number(value: Any) -> float | None:
    is_numeral = isinstance(value, str) and re.fullmatch(r"-?\d{1,15}(?:\.\d+)?", value)
    return float(value) if is_numeral or type(value) in (int, float) else None


def _compare(left: Any, sign: str, right: Any) -> bool:
    one, other = _number(left), _number(right)
    if sign in _ORDERINGS:
        return one is not None and other is not None and _ORDERINGS[sign](one, other)
    # Two texts are compared as text, so that the code 007 is not 7.
    are_texts = isinstance(left, str) and isinstance(right, str) and sign != "≈"
    if one is not None and other is not None and not are_texts:
        equal = math.isclose(one, other, abs_tol=_ABOUT_EQUAL if sign == "≈" else 0) or abs(one - other) < 1e-9
    else:
        equal = as_text(left) == as_text(right) and not (left is None and right is None)
    return equal != (sign == "!=")
