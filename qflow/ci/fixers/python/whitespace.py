"""Cures pycodestyle's layout rules, for which flake8 and pylint have no fixer."""

import re
import tokenize
import warnings

from qflow.ci.failure import Error
from qflow.ci.fixers.failing_check import FailingCheck
from qflow.ci.fixers.long_comments import has_directive, length_limit
from qflow.ci.fixers.patch import Patch
from qflow.ci.fixers.python.syntax import BOM, SUFFIXES
from qflow.text.diffs import differences

_LAYOUT = re.compile(r"[EW][123]\d\d|E401|E50[12]|E70[1-4]|W50[34]")
_FROM_PYLINT = {"C0301": "E501", "C0303": "W291", "C0304": "W292", "C0305": "W391", "C0321": "E701", "W0301": "E703"}
_TRAILING = ("W291", "W293")


def fix(failing: FailingCheck) -> None:
    for path, errors in failing.by_file(*SUFFIXES, only=lambda error: _LAYOUT.fullmatch(_code(error))).items():
        codes = ", ".join(sorted({error.code or "" for error in errors}))
        files = {path: laid_out(failing.project.read(path), errors)}
        failing.sink.take(Patch(f"layout {path} {codes}", f"Correct the layout of {path} ({codes})", errors, files))


def _code(error: Error) -> str:
    return _FROM_PYLINT.get(error.code or "", error.code or "")


def laid_out(content: bytes, errors: tuple[Error, ...]) -> bytes:
    import autopep8

    # autopep8 leaves docstrings alone.
    padded = {error.line for error in errors if _code(error) in _TRAILING}
    lines = content.removeprefix(BOM).splitlines(keepends=True)
    lines = [_stripped(line) if number in padded else line for number, line in enumerate(lines, 1)]
    codes = sorted({_code(error) for error in errors})
    # It spaces such an operator on one side only, and leaves the other to E225.
    codes += ["E225"] if {"E226", "E227", "E228"}.intersection(codes) else []
    # Without a list of its own to ignore, autopep8 ignores some of the selected rules.
    options = {"select": codes, "ignore": ["W6"], "max_line_length": max(map(length_limit, errors)) or 79}
    try:
        with warnings.catch_warnings(action="ignore"):
            fixed = autopep8.fix_code(b"".join(lines).decode(), options).encode().splitlines(keepends=True)
    except (SyntaxError, UnicodeError, tokenize.TokenError):
        return content
    # A directive may allow the layout of its line, and stops applying if the line is broken.
    wanted = {error.line for error in errors if not length_limit(error)}
    comments = (line.partition(b"#")[2].decode().lower() for line in lines)
    exempt = {index for index, comment in enumerate(comments) if has_directive(comment) and index + 1 not in wanted}
    for old, new in reversed(differences(lines, fixed)):
        places = range(old.start, old.stop)
        if len(places) == new.stop - new.start:
            lines[old] = [lines[at] if at in exempt else line for at, line in zip(places, fixed[new], strict=True)]
        elif exempt.isdisjoint(places):
            lines[old] = fixed[new]
    return (BOM if content.startswith(BOM) else b"") + b"".join(lines)


def _stripped(line: bytes) -> bytes:
    return line.rstrip() + line[len(line.rstrip(b"\r\n")) :]
