"""Breaks a string that fits on no line into adjacent literals, which no formatter does."""

import ast
import re

from qflow.ci.evidence.same_program import same_program
from qflow.ci.fixers.edits import apply
from qflow.ci.fixers.failing_check import FailingCheck
from qflow.ci.fixers.long_comments import has_directive, length_limit
from qflow.ci.fixers.patch import Patch
from qflow.ci.fixers.python.syntax import SUFFIXES, PythonFile
from qflow.text.splices import Splice

_LITERAL = re.compile(r"""(?<!\w)(?P<prefix>[rfRF]{0,2})(?P<quote>["'])(?P<text>(?:\\.|[^\\])*?)(?P=quote)""")
# A word with the spaces after it. A field of an f-string is part of its word.
_WORD = re.compile(r" *(?:\{[^{}]*\}|[^ ])+ *")


def split(failing: FailingCheck) -> None:
    for path, errors in failing.by_file(*SUFFIXES, only=length_limit).items():
        module = PythonFile(failing.project.read(path))
        found = {error: _edit(module, error.line or 0, length_limit(error)) for error in errors}
        # The line may only look as if it had a string.
        edits = {e: edit for e, edit in found.items() if edit and _keeps_meaning(path, module.content, edit)}
        files = {path: apply(module.content, edits.values())}
        failing.sink.take(Patch(f"long strings {path}", f"Split the long strings of {path}", tuple(edits), files))


def _keeps_meaning(path: str, content: bytes, edit: Splice) -> bool:
    return same_program(path, content, apply(content, [edit]))


def _edit(module: PythonFile, number: int, limit: int) -> Splice | None:
    start = module.line_start(number)
    line = module.content[start : module.line_start(number + 1)].decode(errors="replace").rstrip()
    literal = max(_LITERAL.finditer(line), key=lambda found: len(found[0]), default=None)
    strings = [node for node in module.on_line(number) if isinstance(node, ast.Constant | ast.JoinedStr)]
    # A build script reads `__version__` and its like from the text of the line.
    if line.startswith("__"):
        return None
    if not literal or has_directive(line) or any(isinstance(module.parents[node], ast.Expr) for node in strings):
        return None
    head, tail = line[: literal.start()], line[literal.end() :]
    indent = head.removesuffix(head.lstrip())
    margin = indent + "    " * (head != indent)
    pieces = [margin + piece for piece in _pieces(literal, limit - len(margin) - len(tail) * (head == indent))]
    opening, closing = ("", "") if head.endswith("(") and tail.startswith(")") else ("(", ")")
    lines = [*pieces[:-1], pieces[-1] + tail] if head == indent else [head + opening, *pieces, indent + closing + tail]
    fits = len(pieces) > 1 and max(map(len, lines)) <= limit
    return Splice(start, start + len(line.encode()), "\n".join(lines)) if fits else None


def _pieces(literal: re.Match[str], width: int) -> list[str]:
    prefix, quote, texts = literal["prefix"], literal["quote"], [""]
    for word in _WORD.findall(literal["text"]):
        is_full = texts[-1] and len(f"{prefix}{quote}{texts[-1]}{word}{quote}") > width
        texts[-1:] = [texts[-1], word] if is_full else [texts[-1] + word]
    return [f"{prefix if {'{', '}'} & set(text) else prefix.strip('fF')}{quote}{text}{quote}" for text in texts]
