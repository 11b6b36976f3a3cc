"""Runs the steps that failed in CI, to see that they fail here in the same way."""

import posixpath
from dataclasses import dataclass

from qflow.ci.commands.plan import CiCommand
from qflow.ci.failure import Error, ErrorType, FailedStep
from qflow.ci.repair.check_runner import CheckRunner


@dataclass(frozen=True)
class Reproduction:
    logged: FailedStep
    suspects: tuple[CiCommand, ...]
    # The command that fails here too, or why there is none.
    step: CiCommand | None = None
    why_not: str = ""

    @property
    def name(self) -> str:
        command = self.logged.command.strip()
        return f"`{command.splitlines()[0]}`" if command else "The failed step"

    @property
    def note(self) -> str:
        return f"{self.name} {self.why_not}." if self.why_not else ""


def reproduce(logged: FailedStep, runner: CheckRunner) -> Reproduction:
    suspects = runner.plan.behind[logged]
    why = "is no install or check known from the workflows or manifests; if it is one, name it under `commands`"
    for step in suspects:
        result = runner.run(step, [], time_limit(step, at_least=300))
        if result.failed and any(alike(error, local) for error in logged.errors for local in result.errors):
            return Reproduction(logged, suspects, step)
        if result.unavailable:
            why = f"cannot run here: {result.reason}"
        elif result.failed:
            why = f"fails here in another way: {result.errors[0].message}"
        elif step is suspects[0]:
            why = "passes here" if step.whole else f"cannot run here as a whole, and `{step.command}` does not fail"
            if step.whole:
                break
    return Reproduction(logged, suspects, why_not=why)


def time_limit(step: CiCommand, at_least: float) -> float:
    """This machine may be several times slower than CI's."""
    return max(at_least, 4 * (step.seconds or 0))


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
    failed = [step for found in runner.plan.behind.values() for step in found]
    passed = {step for step in steps if step.job_name in request.passed_jobs}
    for job in {step.job for step in failed if step.job}:
        own = [step for step in steps if step.job == job]
        passed.update(own[: next(index for index, step in enumerate(own) if step in failed)])
    return passed - set(failed)
