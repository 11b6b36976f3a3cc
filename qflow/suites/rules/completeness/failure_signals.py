"""C-006: a case names at least two ways in which its failure would show."""

import re
from collections.abc import Iterator
from itertools import islice

from qflow.suites.cases import Case, Column
from qflow.suites.edits import CellEdit
from qflow.suites.findings import Severity
from qflow.suites.rules.base import Dimension, Problem, Rule, RuleContext
from qflow.suites.rules.common.intent import is_negative, is_placeholder, provokes_outage, tries_bad_input
from qflow.suites.rules.common.vagueness import vague_word
from qflow.suites.rules.completeness.negation import opposite
from qflow.suites.rules.completeness.step_references import action_of, doing, is_attempt, steps_named, thing_of
from qflow.suites.script import Line, script_of
from qflow.suites.script.actions import kind_of, request_method
from qflow.suites.script.data import failure_signals
from qflow.suites.script.effects import Write, stored_writes

_EXPECTATION = re.compile(r"(?:^|[>—–;] |\band )(?:verify|ensure) (?:that )?([^>?]+)$", re.IGNORECASE)


def too_few_signals(case: Case, _: RuleContext) -> Iterator[Problem]:
    count = len(failure_signals(case))
    if count < 2:
        message = "the case has only one failure signal" if count else "the case has no failure signal"
        breakdown = next(_breakdowns(case), "a timeout, or an API or console error")
        fix = f"add {'another' if count else 'the opposite of the main assertion, and another'}, such as: {breakdown}"
        yield Problem(message, fix, Column.FAILURE_SIGNALS, 0, len(case[Column.FAILURE_SIGNALS]))


def add_signals(case: Case, _: RuleContext) -> Iterator[CellEdit]:
    """Writes the opposite of what the case expects, then what its main action would do if it broke."""
    present = len(failure_signals(case))
    # A signal that is already there is most likely the opposite of the main assertion.
    signals = [] if present else list(islice(dict.fromkeys(_missed_expectations(case)), 2))
    signals += islice(_breakdowns(case), 1 if present or signals else 2)
    if present + len(signals) >= 2 and not is_placeholder(case):
        yield CellEdit.append(case, Column.FAILURE_SIGNALS, "; ".join(signals), separator="; ")


def _missed_expectations(case: Case) -> Iterator[str]:
    script = script_of(case)
    stated = [line for line in script.assertions if line.tag not in ("NOTE", "EVIDENCE") and _is_usable(line)]
    yield from filter(None, (opposite(line.text) for line in stated))
    if script.assertions:
        return
    # What a step verifies holds at that point only, so the signal names the step.
    for step in filter(_is_usable, script.steps):
        if (found := _EXPECTATION.search(step.text[:400])) and (signal := opposite(found[1])):
            yield f"{signal} ({steps_named(case, [step])})"
    if not (is_negative(case) or tries_bad_input(case)):
        yield from filter(None, (_lost(case, write) for write in stored_writes(case)[-1:] if not is_attempt(write)))


def _is_usable(line: Line) -> bool:
    """False for what is vague or conditional, and for literals that should not be copied."""
    literal = "@" in line.text.replace("@td(", "") or "://" in line.text
    return bool(line.text) and not (literal or vague_word(line) or line.condition or line.body or "if" in line.words)


def _lost(case: Case, write: Write) -> str:
    if write.verb == "save":
        return "saved changes lost after a reload"
    thing = thing_of(case, write)
    if thing and write.verb == "delete":
        return f"deleted {thing} still present"
    return f"new {thing} not found after a reload" if thing and write.verb == "create" else ""


def _breakdowns(case: Case) -> Iterator[str]:
    script = script_of(case)
    if provokes_outage(case):
        return
    if found := stored_writes(case):
        write = found[-1]
        refusal_is_fine = is_negative(case) or tries_bad_input(case) or is_attempt(write)
        moment = f"{'after' if write.via == 'ui' else 'from'} {action_of(case, write)}"
        yield f"{'5xx' if refusal_is_fine else '4xx/5xx'} response {moment}"
        yield "the request times out"
    elif script.runner_native:
        label = next(operation.label for operation in reversed(script.operations) if operation.label)
        yield f"5xx response from the {label} operation"
        yield "the request times out"
    elif actions := [step for step in script.steps if kind_of(step) in ("ACT", "NAV", "HTTP", "GQL") and step.text]:
        if kind_of(last := actions[-1]) in ("HTTP", "GQL") or request_method(last) or "request" in last.words:
            yield f"5xx response in {steps_named(case, [last])}"
            yield "the request times out"
        else:
            yield f"5xx response or console error after {doing(case, last)}"
            yield "the page does not finish loading"


RULE = Rule(
    "C-006",
    Severity.HIGH,
    Dimension.COMPLETENESS,
    "Fewer than two failure signals",
    "Failure signals let a runner stop early and say why. They are separated by commas, semicolons or lines.",
    bad={"Failure_Signals": ""},
    good={"Failure_Signals": "'Cart' heading absent after the page loads; 5xx response from /graphql"},
    check_case=too_few_signals,
    fix=add_signals,
)
