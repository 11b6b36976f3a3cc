"""Finds, among a repository's workflow steps, the one that a log shows."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from qflow.ci.commands.expressions import EMBEDDED, as_text
from qflow.ci.commands.repo_files import table
from qflow.ci.commands.scope import ROOT
from qflow.ci.commands.workflow import WorkflowStep, flat_steps
from qflow.ci.failure import FailedStep, Failure

# A log is foreign text: only plain words, such as a list of files, are taken from it into a script.
_PLAIN_MARKS = "_./@:=,+ -"


def as_logged(step: WorkflowStep, failed: FailedStep) -> WorkflowStep | None:
    """The step, if it is the failed one, with the values that its expressions had in the run."""
    values = _values(step.run or step.uses, failed.command)
    if values is None:
        return None
    remaining = iter(values)

    def fill(expression: re.Match[str]) -> str:
        value = next(remaining)
        if expression[0] == "${{ workspace }}":
            return ROOT
        return value if all(mark.isalnum() or mark in _PLAIN_MARKS for mark in value) else expression[0]

    return replace(step, run=EMBEDDED.sub(fill, _with_gaps(step.run))) if step.run else step


def without_tolerated(failure: Failure, workflows: Iterable[Mapping[str, Any]]) -> Failure:
    """A step with `continue-on-error` looks failed in the log, but GitHub counts it as a success."""
    jobs = [table(job) for workflow in workflows for job in table(workflow, "jobs").values()]
    steps = [step for job in jobs for step in flat_steps(job.get("steps"))]

    def tolerated(failed: FailedStep) -> bool:
        same = [s for s in steps if _values(as_text(s.get("run") or s.get("uses")), failed.command) is not None]
        return bool(same) and all(step.get("continue-on-error") in (True, "true") for step in same)

    counted = tuple(step for step in failure.steps if not tolerated(step))
    return replace(failure, steps=counted or failure.steps)


def _with_gaps(script: str) -> str:
    return script.replace(ROOT, "${{ workspace }}")


def _values(written: str, logged: str) -> list[str] | None:
    """What the log has in place of each expression, or None if it shows another script."""
    first, *others = texts = " ".join(EMBEDDED.sub("\0", _with_gaps(written)).split()).split("\0")
    logged = " ".join(logged.split())
    if not others or not "".join(texts).strip():
        return [] if logged and logged == first and not others else None
    if not f"{logged} ".startswith(first):
        return None
    rest, values = logged[len(first.rstrip()) :], []
    for position, text in enumerate(map(str.strip, others), 1):
        at = len(rest) - len(text) if position == len(others) else rest.find(text)
        if at < 0 or not rest.startswith(text, at):
            return None
        values.append(rest[:at].strip())
        rest = rest[at + len(text) :]
    return values
