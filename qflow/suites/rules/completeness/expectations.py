"""What a case itself says must be true. A fix derives text only from a case that says something."""

import re
from typing import NamedTuple

from qflow.suites.cases import Case, per_case
from qflow.suites.rules.common.intent import is_placeholder
from qflow.suites.script import Line, script_of

_CHECK = re.compile(
    r"""(?:^|[>—–;:]\ |\band\ )
    (?:verify|ensure|assert|expect
      |(?:check|confirm)(?=\ that|[^>]*\ (?:is|are|has|returns|shows|contains)\ )  # not "check the box"
      |check\ \w+\ >(?!\ (?:verify|check))                                      # "Check storefront > Banner shown"
    )\ (?:that\ )?([^>?]+)$""",
    re.IGNORECASE | re.VERBOSE,
)
NOTES = ("NOTE", "EVIDENCE", "MANUAL")


class Expectation(NamedTuple):
    text: str
    line: Line
    # True for a check among the steps, which holds at that point only.
    is_step: bool


@per_case
def expectations(case: Case) -> list[Expectation]:
    """Its assertions or, where that cell is empty, what its steps order the tester to verify."""
    if is_placeholder(case):
        return []
    script = script_of(case)
    if script.assertions:
        return [
            Expectation(line.text, line, False) for line in script.assertions if line.tag not in NOTES and line.text
        ]
    checks = ((_CHECK.search(step.text[:400]), step) for step in script.steps)
    return [Expectation(found[1], step, True) for found, step in checks if found]
