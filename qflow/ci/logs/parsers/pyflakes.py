"""Pyflakes by itself. It prints no codes, so they are told from its messages, as flake8 would number them."""

from collections.abc import Iterator

from qflow.ci.failure import Error, ErrorType
from qflow.ci.logs.parsers.base import COLUMN, LINE, ToolOutput, error, pattern

_PROBLEM = pattern(
    rf"^(?P<file>(?:[A-Za-z]:)?[^\s:][^:\n]*):{LINE}:(?:{COLUMN}:?)? (?P<message>.*)(?P<quoted>\n.*\n *\^$)?"
)
_CODES = {
    "imported but unused": "F401",
    "shadowed by loop variable": "F402",
    "unable to detect undefined names": "F403",
    "from __future__ imports must occur": "F404",
    "may be undefined, or defined from star imports": "F405",
    "f-string is missing placeholders": "F541",
    "repeated with different values": "F601",
    "assertion is always true": "F631",
    "to compare constant literals": "F632",
    "redefinition of unused": "F811",
    "in __all__": "F822",
    "undefined name": "F821",
    "referenced before assignment": "F823",
    "name is never assigned in scope": "F824",
    "is assigned to but never used": "F841",
    "is annotated but never used": "F842",
    "should be 'raise NotImplementedError'": "F901",
}


def parse(output: ToolOutput) -> Iterator[Error]:
    named = "pyflakes" in output.command
    for found in _PROBLEM.finditer(output.text) if named or any(sign in output.text for sign in _CODES) else ():
        code = next((code for sign, code in _CODES.items() if sign in found["message"]), None)
        if code or (found["file"].endswith(".py") and (found["quoted"] or named)):
            yield error(ErrorType.LINT, "pyflakes", found, code=code or ("E999" if found["quoted"] else None))
