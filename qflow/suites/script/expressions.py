"""Response paths, literals and arithmetic: the operands of a runner-native assertion."""

import ast
import re
from typing import NamedTuple, TypeAlias


class GrammarError(ValueError):
    """An assertion or a path that the runner's grammar does not cover. The message says why."""


class Filter(NamedTuple):
    """`[?key=value]`, the first match, or `[*?key=value]`, every match. The key may be a dotted path."""

    key: str
    operator: str  # = or !=
    value: str
    every: bool


class Path(NamedTuple):
    """A place below the response's `data`. A segment is a field (`length` too), a list index or a filter."""

    text: str
    segments: tuple[str | int | Filter, ...]


class Literal(NamedTuple):
    text: str  # without surrounding quotes

    @property
    def may_be_number(self) -> bool:
        return bool(_NUMERIC.fullmatch(self.text))


class Arithmetic(NamedTuple):
    left: "Expression"
    operator: str  # + - * /
    right: "Expression"


Expression: TypeAlias = Path | Literal | Arithmetic

_NUMBER = r"\d+(?:\.\d+)?|\{\{\w+\}\}|@td\([^()]*\)"
_NUMERIC = re.compile(rf"-?(?:{_NUMBER})")
_SEGMENT = re.compile(r"(?:^|\.)(\w+)|\[(\d+)\]|\[(\*?)\?([\w.]+)\s*(!=|==?)\s*([^\[\]]*)\]")
_TOKEN = re.compile(rf"\s*({_NUMBER}|[A-Za-z_]\w*(?:\.\w+|\[[^\[\]]*\])+|[-+*/×()])")
_SPACED_OPERATOR = re.compile(r"\s[-+*/×]\s|\w\*[\w{]")
_SIGNS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/"}
_MAX_TOKENS = 200


def parse_path(text: str) -> Path:
    """Raises GrammarError unless `text` is a path. A leading `data.` is dropped."""
    text = text.strip()
    segments: list[str | int | Filter] = []
    position = 0
    while position < len(text) and (found := _SEGMENT.match(text, position)):
        position = found.end()
        name = found[1] or found[2]
        if name:
            segments.append(int(name) if name.isdecimal() and len(name) < 10 else name)
        else:
            segments.append(Filter(found[4], "!=" if found[5] == "!=" else "=", _unquoted(found[6]), bool(found[3])))
    if position < len(text) or not segments:
        raise GrammarError(f"“{text}” is not a response path")
    return Path(text, tuple(segments[1:] if segments[0] == "data" else segments))


def parse_operand(text: str) -> Expression:
    """One side of a comparison. On its own, a path must start with `data.`, or it would be ambiguous with text."""
    text = text.strip()
    if _SPACED_OPERATOR.search(text) and (tokens := _tokens(text)):
        return _arithmetic(text, tokens)
    return parse_path(text) if text.startswith("data.") else Literal(_unquoted(text))


def _unquoted(text: str) -> str:
    text = text.strip()
    return text[1:-1] if len(text) > 1 and text[0] == text[-1] and text[0] in "'\"" else text


def _tokens(text: str) -> list[str]:
    """The tokens of an arithmetic expression; none if `text` is something else."""
    tokens: list[str] = []
    position = 0
    while len(tokens) < _MAX_TOKENS and (found := _TOKEN.match(text, position)):
        tokens.append(found[1].replace("×", "*"))
        position = found.end()
    return tokens if position == len(text) else []


def _arithmetic(text: str, tokens: list[str]) -> Expression:
    """Python parses it, with each operand replaced by its position."""

    def built(node: ast.expr) -> Expression:
        match node:
            case ast.Constant(int(at)):
                return Literal(tokens[at]) if _NUMERIC.fullmatch(tokens[at]) else parse_path(tokens[at])
            case ast.UnaryOp(ast.USub(), operand):
                return Arithmetic(Literal("0"), "-", built(operand))
            case ast.BinOp(left, sign, right):
                return Arithmetic(built(left), _SIGNS[type(sign)], built(right))
        raise SyntaxError

    source = " ".join(token if token in "-+*/()" else str(at) for at, token in enumerate(tokens))
    try:
        return built(ast.parse(source, mode="eval").body)
    except SyntaxError as error:
        raise GrammarError(f"“{text}” is not valid arithmetic") from error
