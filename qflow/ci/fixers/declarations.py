"""Tells a value that needs converting to text from a declaration that wrongly asks for text."""

import re

from qflow.ci.fixers.failing_check import FailingCheck

# What tsc and mypy say of text that is used as a number.
_TEXT_AS_NUMBER = re.compile(
    r"'string' is not assignable to (?:parameter of )?type 'number'|side of an arithmetic operation"
    r"|cannot be applied to types '(?:string' and 'number|number' and 'string)'"
    r'|"str"[;,] (?:expected|variable has type) "(?:int|float)"'
    r'|\((?:"str" and "(?:int|float)"|"(?:int|float)" and "str")\)'
)


def doubt(failing: FailingCheck, holder: str) -> str:
    """`holder` is the function that returns the value, or the variable that is declared with it."""
    word = re.compile(rf"(?<![\w$]){re.escape(holder)}(?![\w$])")
    for error in failing.errors if holder else ():
        if error.file and error.line and _TEXT_AS_NUMBER.search(error.message):
            line = failing.project.text(error.file).split("\n")[error.line - 1 : error.line]
            if any(map(word.search, line)):
                return f"{error.place} uses `{holder}` as a number, so its declared type may be what is wrong"
    return ""
