"""Points a problem at the text that causes it."""

import re

from qflow.suites.cases import Column
from qflow.suites.rules.base import Problem
from qflow.suites.script import Line


def at_step(step: Line, message: str, fix: str, word: str = "") -> Problem:
    return at_line(Column.STEPS, step, message, fix, word)


def at_assertion(assertion: Line, message: str, fix: str, word: str = "") -> Problem:
    return at_line(Column.ASSERTIONS, assertion, message, fix, word)


def at_line(column: Column, line: Line, message: str, fix: str, word: str = "") -> Problem:
    """Marks `word` if the line has it, else the whole line."""
    position = line.text.find(word) if word else -1
    if position < 0:
        return Problem(message, fix, column, line.start, line.text_end)
    return Problem(message, fix, column, line.text_start + position, line.text_start + position + len(word))


def at_match(column: Column, found: re.Match[str], message: str, fix: str, group: int | str = 0) -> Problem:
    """For a match in the whole cell."""
    return Problem(message, fix, column, *found.span(group))


def shortened(text: str, limit: int = 70) -> str:
    """One line of at most about `limit` characters, cut between words."""
    text = " ".join(text.split()).rstrip(".")
    return text if len(text) <= limit else text[:limit].rsplit(" ", 1)[0].rstrip(",;:—-(") + "…"


def line_around(text: str, position: int) -> tuple[str, str]:
    """The near text before and after `position`, within its step or line."""
    before = text[max(0, position - 160) : position].rpartition("\n")[2].rpartition("; [")[2]
    return before, text[position : position + 240].partition("\n")[0].partition("; [")[0]
