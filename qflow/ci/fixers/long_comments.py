"""Wraps comments and docstrings that a linter finds too long."""

import ast
import io
import re
import textwrap
import tokenize
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache

from qflow.ci.commands.repo_files import RepoFiles
from qflow.ci.failure import Error
from qflow.ci.fixers.failing_check import FailingCheck
from qflow.ci.fixers.node import syntax as node_syntax
from qflow.ci.fixers.patch import Patch
from qflow.ci.fixers.python import syntax as python_syntax
from qflow.text.words import STOP_WORDS

_LIMIT = re.compile(r"[Ll]ine too long \(\d+ ?[>/] ?(\d+)|length of \d+\. Maximum allowed is (\d+)")
_MARGIN = re.compile(r"\s*(?:#+:?|//+|\*(?!/))?\s*")
_BULLET = re.compile(r"(?:[-*+]|\d+[.)]) +")
# `:param name:`, `name (int):` and `@param`, whose further lines are indented.
_FIELD = re.compile(r":\w[^:]*: |\*{0,2}\w+(?: \(.*?\))?: |@\w+ ")
_READS_BY_LINE = re.compile(rb"(?:\.__doc__|getdoc\().*\.(?:split|partition)")
# A tool reads these by line, so wrapping would change what they apply to.
_DIRECTIVES = ("noqa", "type:", "pragma", "pylint:", "pyright:", "fmt:", "nosec", "eslint-", "@ts-", "-ignore", ">>>")


@dataclass(frozen=True)
class ProseLine:
    # The indentation, and the mark that a further line would start with.
    margin: str
    text: str
    # The statement that the comment follows, if any.
    code: str = ""


def length_limit(error: Error) -> int:
    """0 unless the error is of a line that is too long."""
    found = _LIMIT.search(error.message)
    return int(found[1] or found[2]) if found else 0


def has_directive(text: str) -> bool:
    return any(directive in text for directive in _DIRECTIVES)


def wrap(failing: FailingCheck) -> None:
    project = failing.project
    line_reader = cache(lambda: _line_reader(project))
    for path, long in failing.by_file(*python_syntax.SUFFIXES, *node_syntax.SUFFIXES, only=length_limit).items():
        old = project.read(path)
        content, errors = _wrapped(path, old, long)
        risk = line_reader() if path.endswith(python_syntax.SUFFIXES) and _changes_docstring(old, content) else ""
        failing.sink.take(Patch(f"wrap {path}", f"Wrap long comments in {path}", errors, {path: content}, risk=risk))


def _changes_docstring(old: bytes, new: bytes) -> bool:
    return ast.dump(python_syntax.PythonFile(old).tree) != ast.dump(python_syntax.PythonFile(new).tree)


def _line_reader(project: RepoFiles) -> str:
    """Help that is made from the first line of a docstring would lose the rest of its sentence."""
    sources = (each for each in sorted(project.paths) if each.endswith(".py"))
    reader = next((each for each in sources if _READS_BY_LINE.search(project.read(each))), "")
    return reader and f"{reader} reads docstrings by the line"


def _wrapped(path: str, content: bytes, errors: tuple[Error, ...]) -> tuple[bytes, tuple[Error, ...]]:
    """The new content, and the errors that it cures."""
    lines = [line.decode(errors="surrogateescape") for line in content.splitlines(keepends=True)]
    starts = _python_prose(content) if path.endswith(python_syntax.SUFFIXES) else _script_prose(path, content)
    prose = {row: _split(lines[row].rstrip(), column) for row, column in starts}
    prose = {row: line for row, line in prose.items() if line.text and not has_directive(line.text)}
    line_break = "\r\n" if b"\r\n" in content else "\n"
    cured = []
    rewritten: set[int] = set()
    for error in sorted(errors, key=lambda error: (error.line or 0, length_limit(error))):
        row = (error.line or 0) - 1
        if row in prose and row not in rewritten:
            count, new = _refill(prose, row, length_limit(error))
            if max(map(len, new)) <= length_limit(error):
                lines[row : row + count] = ["".join(line + line_break for line in new), *[""] * (count - 1)]
                rewritten.update(range(row, row + count))
        if row in rewritten:
            cured.append(error)
    return "".join(lines).encode(errors="surrogateescape"), tuple(cured)


def _refill(prose: dict[int, ProseLine], row: int, limit: int) -> tuple[int, list[str]]:
    """How many lines are replaced, and by what. Words that spill over join the rest of their sentence."""
    first = prose[row]
    bullet = _BULLET.match(first.text)
    is_field = not first.margin.strip() and _FIELD.match(first.text)
    hanging = first.margin + " " * (bullet.end() if bullet else 4 if is_field else 0)
    below = prose.get(row + 1)
    if (
        below
        and not (first.code or below.code)
        and below.margin.startswith(hanging)
        and _continues(first.text, below.text)
    ):
        hanging = below.margin
    wrapper = textwrap.TextWrapper(limit, first.margin, hanging, break_long_words=False, break_on_hyphens=False)
    texts = [first.text]
    while not first.code and len(wrapper.wrap(" ".join(texts))) > len(texts):
        following = prose.get(row + len(texts))
        if not following or following.code or following.margin != hanging or not _continues(texts[-1], following.text):
            break
        texts.append(following.text)
    return len(texts), [*wrapper.wrap(" ".join(texts)), *filter(None, [first.code])]


def _continues(text: str, following: str) -> bool:
    """A capital starts a new sentence unless the line before breaks off at a word such as "the"."""
    is_open = text[-1] == "," or text.rpartition(" ")[2] in STOP_WORDS
    goes_on = is_open or (text[-1] not in ".:!?" and following[0].islower())
    return goes_on and not _FIELD.match(following) and not _BULLET.match(following) and following[0] not in "\"'"


def _split(line: str, column: int) -> ProseLine:
    code, comment = line[:column].rstrip(), line[column:]
    indented = line[: len(line) - len(line.lstrip())] + comment.lstrip() if code else line
    text = _MARGIN.sub("", indented, count=1)
    return ProseLine(indented.removesuffix(text), text, code)


def _python_prose(content: bytes) -> Iterator[tuple[int, int]]:
    """The row and column at which each line of prose starts."""
    with suppress(SyntaxError, UnicodeError, tokenize.TokenError):
        for token in tokenize.tokenize(io.BytesIO(content).readline):
            # Above the last line of a string, a comment would be inside it.
            if token.type == tokenize.COMMENT and "\n" not in token.line.rstrip() and not token.string.startswith("#!"):
                before = token.line[: token.start[1]]
                if '"""' not in before and "'''" not in before:
                    yield token.start[0] - 1, token.start[1]
    module = python_syntax.PythonFile(content)
    for node in module.parents:
        match node:
            case ast.Expr(value=ast.Constant(value=str())) if module.source(node).endswith(('"""', "'''")):
                rows = enumerate(module.source(node).split("\n"), node.lineno - 1)
                examples = ">>>" in module.source(node)
                for row, text in rows:
                    if examples and text.lstrip().startswith(">>>"):
                        break
                    if not text.lstrip().startswith(("*", "#")):
                        yield row, 0


def _script_prose(path: str, content: bytes) -> Iterator[tuple[int, int]]:
    for node in node_syntax.walk(node_syntax.parse(path, content), "comment"):
        rows = node_syntax.text(node).split("\n")
        if rows[0].startswith("//"):
            before = content[node.start_byte - node.start_point.column : node.start_byte]
            yield node.start_point.row, len(before.decode(errors="surrogateescape"))
        yield from ((node.start_point.row + offset, 0) for offset in range(1, len(rows) - 1))
