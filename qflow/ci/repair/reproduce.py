"""Runs the steps that failed in CI, to see that they fail here in the same way."""

import posixpath
from dataclasses import dataclass

from qflow.ci.commands.plan import CiCommand
from qflow.ci.commands.planner import steps_behind
from qflow.ci.failure import Error, ErrorType, FailedStep
from qflow.ci.repair.check_runner import CheckRunner


@dataclass(frozen=True)
class Reproduction:
    logged: FailedStep
    suspects: tuple[CiCommand, ...]
    # The command that fails here too, or why there is none.
    step: CiCommand | None = None
    note: str = ""


def reproduce(logged: FailedStep, runner: CheckRunner) -> Reproduction:
    name = f"`{logged.command.splitlines()[0]}`" if logged.command.strip() else "The failed step"
    suspects = tuple(steps_behind(logged, runner.plan))
    why = "is no install or check known from the workflows or manifests; if it is one, name it under `commands`"
    for step in suspects:
        outcome = runner.run(step, [])
        if outcome.failed and any(alike(error, local) for error in logged.errors for local in outcome.errors):
            return Reproduction(logged, suspects, step)
        if outcome.unavailable:
            why = f"cannot run here: {outcome.reason}"
        elif outcome.failed:
            why = f"fails here in another way: {outcome.errors[0].message}"
        elif step is suspects[0]:
            why = "passes here"
    return Reproduction(logged, suspects, note=f"{name} {why}.")


def alike(logged: Error, local: Error) -> bool:
    """Paths and versions differ between a runner and this machine, so the file's name and the rule must do."""
    if "unknown" in (logged.tool, local.tool):
        return logged.tool == local.tool or local.tool != "unknown"
    names = [posixpath.basename(error.file or "") for error in (logged, local)]
    if logged.type is ErrorType.TEST and (logged.test or logged.message) == (local.test or local.message):
        return True
    return names[0] == names[1] and logged.code == local.code and logged.test == local.test


def passed_in_ci(runner: CheckRunner) -> set[CiCommand]:
    """The checks of jobs that succeeded, and those that came before a failed step."""
    request, steps = runner.environment.request, runner.plan.steps
    failed = [step for logged in request.failure.steps for step in steps_behind(logged, runner.plan)]
    passed = {step for step in steps if step.job_name in request.passed_jobs}
    for job in {step.job for step in failed if step.job}:
        own = [step for step in steps if step.job == job]
        passed.update(own[: next(index for index, step in enumerate(own) if step in failed)])
    return passed - set(failed)
