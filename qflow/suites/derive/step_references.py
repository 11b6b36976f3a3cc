"""Refers to a case's own steps in the text that a fix writes."""

import re
from collections.abc import Iterable

from qflow.report.console import series
from qflow.suites.cases import Case, Column
from qflow.suites.script import Line, script_of

_STEP_NUMBER = re.compile(r"(?:^|[\s;|\]\"]|\\n)(?:[Ss]tep )?(\d{1,3}[a-z]?)[.):]\s+(?:\[[^\[\]]*\]\s*)?$")


def steps_named(case: Case, steps: Iterable[Line]) -> str:
    """As in "steps 2, 3 and 5": by the numbers that they are written with, or else by position."""
    numbers = [_number(case, step) for step in steps]
    return f"{'steps' if len(set(numbers)) > 1 else 'step'} {series(numbers)}"


def _number(case: Case, step: Line) -> str:
    written = _STEP_NUMBER.search(case[Column.STEPS][max(step.start - 12, 0) : step.text_start])
    return written[1] if written else str(script_of(case).steps.index(step) + 1)
