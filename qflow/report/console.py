"""Text for a terminal or a job's log."""

import re
import sys
from collections.abc import Iterable

from qflow.secrets import mask

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_COMMAND = re.compile(r"^([^\S\n]*)::", re.MULTILINE)


def printable(text: str) -> str:
    """Text that holds no secret, cannot drive a terminal and cannot issue a workflow command."""
    text = _CONTROL.sub("\ufffd", mask(text).replace("\r\n", "\n").replace("\r", "\n"))
    # The runner obeys `::` at the start of a line, and `##[` anywhere in it.
    return _COMMAND.sub(r"\1: :", text).replace("##[", "## [")


def show(text: str) -> None:
    """Print a result."""
    print(printable(text).rstrip("\n"), flush=True)


def say(text: str) -> None:
    """Print progress or a remark. It goes to standard error, which leaves standard output to the result."""
    print(printable(text).rstrip("\n"), file=sys.stderr, flush=True)


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def series(items: Iterable[str]) -> str:
    """As in "a, b and c", without repeats."""
    *others, last = dict.fromkeys(items)
    return f"{', '.join(others)} and {last}" if others else last


def clip(text: str, limit: int) -> str:
    """At most `limit` characters. Masks first, as half a secret would no longer be recognised."""
    text = mask(text)
    return text if len(text) <= limit else text[: limit - 1] + "…"
