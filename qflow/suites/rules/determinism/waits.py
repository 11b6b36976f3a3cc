"""D-004: an action that sets the page or the server to work needs a wait after it."""

import re
from collections.abc import Iterator
from itertools import zip_longest

from qflow.suites.cases import Case
from qflow.suites.rules.base import CRITICAL, Problem, RuleContext, case_rule
from qflow.suites.rules.common.intent import runnable_steps
from qflow.suites.rules.common.problems import at_step, shortened
from qflow.suites.script import Line
from qflow.suites.script.actions import (
    COMMITTING,
    DELETING,
    NAVIGATING,
    POINTING,
    SIGNING,
    StepClause,
    clauses,
    is_check,
    kind_of,
    request_method,
)
from qflow.suites.script.effects import caption, status_changes, step_writes
from qflow.text.words import vocabulary

_STARTS_WORK = (
    (COMMITTING - {"block", "lock", "assign", "rename"})
    | DELETING
    | SIGNING
    | vocabulary("navigate go visit reload proceed refresh apply register place upload import install confirm")
)
_BUSY_CAPTIONS = (
    _STARTS_WORK
    | NAVIGATING
    | vocabulary("create checkout continue next pay buy send search ok yes finish update clone lock start reorder")
    | vocabulary("request complete")
)
_ARRIVAL = vocabulary("url redirected navigated navigates")
_FIELDS = vocabulary("input field box bar")
_CONTEXTS = vocabulary("org organization organisation company currency language store")
_OPENS = re.compile(r"\bto (?:add to cart|navigate|open (?:\w+ ){0,2}(?:page|details?))")
# Tags of steps that may say what has appeared.
_SURFACES = ("PANEL", "TOAST", "WIDGET")
_ARRIVES = vocabulary("open opens load loads loaded appear appears closes shown visible displayed")


@case_rule("D-004", CRITICAL, "No wait after an action that navigates, submits or changes data")
def missing_waits(case: Case, _: RuleContext) -> Iterator[Problem]:
    steps = runnable_steps(case)
    for step, following in zip_longest(steps, steps[1:]):
        # An untagged step is read as the tag it lacks, except where the format has no tags.
        if (kind_of(step) if case.is_enriched else step.tag) != "ACT" or (following and _is_wait(case, following)):
            continue
        busy = _starts_work(step) or _changes_page(step, following) or _stores(case, step, following)
        if busy and not (following and _completes(following)):
            message = f'nothing waits for "{shortened(step.text)}" to take effect'
            yield at_step(step, message, "add a [WAIT] after it, naming what appears when it is done")


def _starts_work(step: Line) -> bool:
    if "wait" in step.words or "not" in step.words[:4] or request_method(step):
        return False
    return any(_is_busy(step, clause) for clause in clauses(step.prose))


def _changes_page(step: Line, following: Line | None) -> bool:
    """Whether the check after a click shows that the click leads to another page."""
    if not following or following.tag != "ASSERT" or POINTING.isdisjoint(step.words[:1]):
        return False
    arrives = not _ARRIVAL.isdisjoint(following.words) or "page loads" in following.prose
    return arrives and "not" not in following.words and "wait" not in step.words


def _stores(case: Case, step: Line, following: Line | None) -> bool:
    """Whether the step makes something or changes a status, and the next one is no part of that."""
    if "wait" in step.words or (following and kind_of(following) not in ("ASSERT", "NAV")):
        return False
    if any(write.step == step for write in status_changes(case)):
        return True
    return step.words[:1] == ("create",) and any(write.via == "ui" for write in step_writes(step))


def _is_busy(step: Line, clause: StepClause) -> bool:
    if clause.verb in POINTING:
        named = caption(step, clause)
        if not _FIELDS.isdisjoint(named[:3]):
            return False
        leads_away = (
            "link" in step.words
            or _OPENS.search(clause.rest) is not None
            or (named[:1] == ("enter",) and clause.verb == "press")
        )
        return leads_away or not _BUSY_CAPTIONS.isdisjoint(named[:1]) or named[:3] == ("add", "to", "cart")
    if clause.verb == "confirm":
        return not is_check(clause)
    if clause.verb in ("cancel", "close"):
        return any(write.clause == clause for write in step_writes(step))
    if clause.verb == "switch":
        return not _CONTEXTS.isdisjoint(step.words)
    if clause.verb == "add":
        return "to cart" in clause.rest or "to the cart" in clause.rest
    return clause.verb in _STARTS_WORK


def _is_wait(case: Case, step: Line) -> bool:
    if step.tag == "WAIT" or step.words[:1] in (("wait",), ("await",)):
        return True
    return not _ARRIVES.isdisjoint(step.words) and case.in_standard_terms(step.tag).upper() in _SURFACES


def _completes(step: Line) -> bool:
    """Whether the step confirms or saves what the one before began, so that the wait belongs after this one."""
    if step.tag == "SAVE":
        return True
    parts = clauses(step.prose) if kind_of(step) == "ACT" else ()
    named = parts and (caption(step, parts[0])[:1] if parts[0].verb in POINTING else (parts[0].verb,))
    return bool(named) and named[0] in ("confirm", "save", "ok", "yes")
