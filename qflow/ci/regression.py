"""Whether CI is worse on qflow's commit than on its parent. A failure that was only hidden before is not."""

from collections import Counter
from collections.abc import Sequence

from qflow.ci.failure import Error, ErrorType, Failure
from qflow.github.runs import RunJob


def newly_failing(before: Sequence[RunJob], after: Sequence[RunJob], failure: Failure) -> str | None:
    """A job or step that passed before, and now fails through no fault of the infrastructure."""
    earlier = {job.name: job for job in before}
    at_fault = {step.job for step in failure.steps if not step.flake}
    for job in after:
        if job.name in at_fault and (was := earlier.get(job.name)):
            if was.conclusion == "success":
                return f"the job “{job.name}” passed before it and fails now"
            for step in job.failed_steps:
                if was.steps.get(step) == "success":
                    return f"the step “{step}” of “{job.name}” passed before it and fails now"
    return None


def more_errors(before: Failure, after: Failure, expected: int) -> str | None:
    """A tool that failed both times and now reports more than before, and more than the commit was known to leave."""
    earlier = Counter(error.tool for error in before.errors)
    # A file that could not be loaded or parsed hid whatever is wrong inside it.
    blind = {error.tool for error in before.errors if _hides_others(error)}
    for tool, now in Counter(error.tool for error in after.errors).items():
        if tool not in blind and 0 < earlier[tool] < now and now > expected:
            return f"{tool} reported {earlier[tool]} before it and reports {now} now"
    return None


def _hides_others(error: Error) -> bool:
    unloaded = error.type is ErrorType.BUILD or (error.type is ErrorType.TEST and not error.test)
    return unloaded or "syntax" in f"{error.code} {error.message}".lower()
