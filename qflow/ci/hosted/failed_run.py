"""What a failed run's jobs and logs show."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Self

from qflow.ci.analysis import Analysis
from qflow.ci.failure import Error, ErrorType, FailedStep, Failure
from qflow.ci.logs import read_log
from qflow.errors import QflowError
from qflow.github import pulls, runs
from qflow.github.runs import Run, RunJob
from qflow.job import NothingToDo

if TYPE_CHECKING:
    from qflow.github.client import GitHub

MAX_LOGS = 20


@dataclass(frozen=True)
class FailedRun:
    run: Run
    jobs: Sequence[RunJob]
    analysis: Analysis

    @classmethod
    def gather(cls, github: GitHub, run: Run) -> Self:
        jobs = runs.jobs(github, run)
        failed = sum(job.failed for job in jobs)
        if not failed:
            raise NothingToDo("no job of the run's latest attempt has failed")
        notes = (f"{failed} jobs failed; qflow read the logs of {MAX_LOGS}.",) if failed > MAX_LOGS else ()
        files = runs.tracked_files(github, run.head_sha)
        return cls(run, jobs, Analysis(read_failure(github, run, jobs), files, notes=notes))

    @property
    def failure(self) -> Failure:
        return self.analysis.failure

    @property
    def only_timed_out(self) -> bool:
        """There is then no error to fix, and to run the step again would only hang."""
        timed_out = all(job.conclusion == "timed_out" for job in self.jobs if job.failed)
        return timed_out and all(error.tool == "unknown" for error in self.failure.errors)


def read_failure(github: GitHub, run: Run, jobs: Sequence[RunJob]) -> Failure:
    found = [(job, _steps(github, run, job)) for job in _varied([job for job in jobs if job.failed])[:MAX_LOGS]]
    causes = [(job, steps) for job, steps in found if not _only_sums_up(job, steps)]
    timings = {(job.name, name): seconds for job in jobs for name, seconds in job.seconds.items()}
    return Failure(tuple(step for _, steps in causes or found for step in steps), timings)


def _varied(jobs: Sequence[RunJob]) -> list[RunJob]:
    """One job of each matrix before a second of any."""
    seen: Counter[object] = Counter()
    turns = {}
    for job in jobs:
        kind = (job.name.partition(" (")[0], job.failed_steps)
        turns[job.id] = seen[kind]
        seen[kind] += 1
    return sorted(jobs, key=lambda job: turns[job.id])


def _steps(github: GitHub, run: Run, job: RunJob) -> Sequence[FailedStep]:
    failure = runs.read_log(github, job, partial(read_log, job=job.name))
    if job.conclusion == "timed_out" and not (failure and any(error.tool != "unknown" for error in failure.errors)):
        where = f" in the step “{job.failed_steps[0]}”" if job.failed_steps else ""
        message = f"The job ran out of time{where}. Look for a hang, or raise its timeout-minutes"
        return [FailedStep("", (Error(ErrorType.BUILD, "unknown", message),), job=job.name)]
    if failure and failure.steps:
        # A step with `continue-on-error` looks failed in the log, but GitHub counts it as a success.
        counted = [s for s in failure.steps if job.steps.get("Run " + s.command.partition("\n")[0]) != "success"]
        return _not_tolerated(github, run, Failure(tuple(counted))) if counted[1:] else counted or failure.steps
    message = "The job's log shows no failed step" if failure else "GitHub has no log for this job"
    lost = "the runner was lost" if not failure and not job.failed_steps and job.conclusion == "failure" else None
    return [FailedStep("", (Error(ErrorType.BUILD, "unknown", message),), job=job.name, flake=lost)]


def _not_tolerated(github: GitHub, run: Run, failure: Failure) -> Sequence[FailedStep]:
    """A log does not show a step's own name, so only the workflow can tell which of several steps may fail."""
    from qflow.ci.commands.failed_steps import without_tolerated
    from qflow.ci.commands.repo_files import table
    from qflow.workspace import yaml_files

    try:
        workflow = yaml_files.load(pulls.read_file(github, run.workflow, run.head_sha) or b"", run.workflow)
    except QflowError:
        return failure.steps
    return without_tolerated(failure, [table(workflow)]).steps


def _only_sums_up(job: RunJob, steps: Sequence[FailedStep]) -> bool:
    """A job that exists to fail when others do checks out nothing, and so has no step to clean up after."""
    used_the_code = any(name.startswith("Post ") or "checkout" in name.lower() for name in job.steps)
    unexplained = all(
        error.tool == "unknown" and step.command and not step.flake for step in steps for error in step.errors
    )
    return bool(job.steps) and unexplained and not used_the_code
