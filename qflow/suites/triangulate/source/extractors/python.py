"""Python, by its own parser."""

import ast
import warnings
from collections.abc import Iterator

from qflow.suites.triangulate.source.extractors import literals
from qflow.suites.triangulate.source.extractors.templates import embedded
from qflow.suites.triangulate.source.phrases import HOLE, SourcePhrase


def phrases(code: str) -> Iterator[SourcePhrase]:
    try:
        with warnings.catch_warnings(action="ignore"):
            found = _phrases(ast.parse(code), "")
    except (SyntaxError, ValueError, MemoryError):
        # It is written for a newer or an older Python than ours.
        found = literals.phrases(literals.without_comments(code, "#"), comment="#")
    return (each for phrase in found for each in embedded(phrase))


def _phrases(node: ast.AST, cue: str) -> Iterator[SourcePhrase]:
    match node:
        case ast.Name() | ast.Expr(ast.Constant()):
            return
        case ast.Constant(value):
            if isinstance(value, str):
                yield SourcePhrase(value, node.lineno, cue)
            return
        case ast.JoinedStr(parts):
            text = "".join(str(part.value) if isinstance(part, ast.Constant) else HOLE for part in parts)
            yield SourcePhrase(text, node.lineno, cue)
            return
        case ast.Dict(keys, values):
            for key, item in zip(keys, values, strict=True):
                yield from _phrases(key, "key") if key else ()
                yield from _phrases(item, str(key.value) if isinstance(key, ast.Constant) else "")
            return
        case ast.Call(target) | ast.Assign([target, *_]) | ast.AnnAssign(target):
            cue = getattr(target, "id", "") or getattr(target, "attr", "")
        case ast.keyword(name):
            cue = name or ""
        case ast.BinOp() | ast.IfExp() | ast.BoolOp() | ast.Attribute():
            pass
        case _:
            cue = ""
    for child in ast.iter_child_nodes(node):
        yield from _phrases(child, cue)
