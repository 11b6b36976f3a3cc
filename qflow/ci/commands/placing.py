"""Finds the jobs that a pull request has to pass, and marks in them the steps that failed."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

from qflow.ci.commands import manifests, named_tools
from qflow.ci.commands.failed_steps import as_logged
from qflow.ci.commands.plan import CHECKS, RUNNABLE, CommandKind, ToolCall, kind_of
from qflow.ci.commands.repo_files import RepoFiles, join
from qflow.ci.commands.steps import TracedStep, trace_job
from qflow.ci.commands.tools import FILE_WRITERS, speaks_of_publishing
from qflow.ci.commands.tracer import trace
from qflow.ci.commands.workflow import WorkflowJob, WorkflowStep, any_steps, pull_request_steps
from qflow.ci.failure import FailedStep, Failure


@dataclass
class PlannedJob:
    written: list[WorkflowStep]
    # The position of each failed step that this job may have had.
    failed: dict[FailedStep, list[int]] = field(default_factory=dict)
    # Positions that only stand in for a failed step, which may do more.
    partial: set[int] = field(default_factory=set)

    @property
    def job(self) -> WorkflowJob:
        return self.written[0].job


def jobs_to_run(project: RepoFiles, failure: Failure, workflow: str | None) -> list[PlannedJob]:
    """The failed jobs come first."""
    jobs = _jobs(pull_request_steps(project, workflow))
    jobs.sort(key=lambda each: (not each.job.linux, "pypy" in each.job.name))
    jobs = jobs or _jobs(_default_steps(project, WorkflowJob("", "")))
    for failed in failure.steps:
        _place(project, failed, jobs, workflow)
    return _worth_running(jobs)


def _jobs(steps: Iterable[WorkflowStep]) -> list[PlannedJob]:
    return [PlannedJob(list(own)) for _, own in groupby(steps, lambda step: step.job.key)]


def _default_steps(project: RepoFiles, job: WorkflowJob) -> list[WorkflowStep]:
    return [WorkflowStep(job, line) for line in manifests.default_script(project).split("\n")]


def _place(project: RepoFiles, failed: FailedStep, jobs: list[PlannedJob], workflow: str | None) -> None:
    """Marks the failed step in the jobs that have it, or adds a job for it."""
    if not failed.command:
        placed = _place_by_tool(project, failed, jobs)
    elif not (placed := _place_by_script(project, failed, jobs) or _place_by_action(project, failed, jobs)):
        others = _jobs(any_steps(project, workflow))
        placed = _place_by_script(project, failed, others)[:1]
        jobs += placed
    if not any(_shows_the_tool(project, failed, job) for job in placed):
        stand_in = _stand_in(project, failed, placed, is_hidden=bool(jobs[0].job.key))
        jobs += [stand_in] if stand_in.failed[failed] else []


def _place_by_script(project: RepoFiles, failed: FailedStep, jobs: Sequence[PlannedJob]) -> list[PlannedJob]:
    matches = [
        (job, position, logged)
        for job in jobs
        for position, step in enumerate(job.written)
        if (logged := as_logged(step, failed))
    ]
    matches = [match for match in matches if match[0].job.name == failed.job] or matches
    # Rows of a matrix can run one script to different ends, as `tox` does with TOXENV.
    if len(matches) > 1:
        traced = [(match, trace_job(project, [match[2]])[0].calls) for match in matches]
        matches = [match for match, calls in traced if any(reported(project, c, failed) for c in calls)] or matches
    families: dict[str, PlannedJob] = {}
    for job, position, logged in matches:
        if families.setdefault(job.job.family, job) is job:
            job.written[position] = logged
            job.failed.setdefault(failed, []).append(position)
    return list(families.values())


def _place_by_action(project: RepoFiles, failed: FailedStep, jobs: Sequence[PlannedJob]) -> list[PlannedJob]:
    """The log of a composite action shows one of the action's own scripts."""
    for job in sorted(jobs, key=lambda job: job.job.name != failed.job):
        for position, step in enumerate(job.written):
            checks = [call for call in trace_job(project, [step])[0].calls if call.kind in CHECKS] if step.uses else []
            if any(reported(project, call, failed) or failed.command.startswith(call.tool) for call in checks):
                job.failed[failed] = [position]
                return [job]
    return []


def _place_by_tool(project: RepoFiles, failed: FailedStep, jobs: Sequence[PlannedJob]) -> list[PlannedJob]:
    """For a tool's bare output. If several steps fit, none that has unknown programs is run whole."""
    traced = [
        (job, position, step)
        for job in _worth_running(jobs)
        for position, step in enumerate(trace_job(project, job.written))
    ]
    matches = [match for match in traced if any(reported(project, call, failed) for call in match[2].calls)]
    is_certain = len({step.written.run for *_, step in matches}) == 1
    types = {error.type for error in failed.errors}
    matches = matches or [m for m in traced if any(c.kind in CHECKS and c.kind.error_type in types for c in m[2].calls)]
    for job, position, step in matches:
        job.failed.setdefault(failed, []).append(position)
        if not is_certain and kind_of(step.calls) not in RUNNABLE:
            job.partial.add(position)
    return [job for job, *_ in matches]


def reported(project: RepoFiles, call: ToolCall, failed: FailedStep) -> bool:
    """Whether the errors are this program's. An unknown one must be named by them, as a crashed script is."""
    if call.kind is CommandKind.UNKNOWN:
        return any(join(call.directory, word) == error.file for word in call.words[:2] for error in failed.errors[:20])
    hooks = project.text(".pre-commit-config.yaml") if call.tool in ("pre-commit", "prek") else ""
    tools = {error.tool for error in failed.errors}
    return call.kind in RUNNABLE and any(tool == call.tool or f"id: {tool}" in hooks for tool in tools)


def _shows_the_tool(project: RepoFiles, failed: FailedStep, job: PlannedJob) -> bool:
    """Whether the failed step can run whole, or else has a known program that reports such errors."""
    traced = trace_job(project, job.written)
    for position in job.failed[failed]:
        step = traced[position]
        runs = step.statements and position not in job.partial and not step.whole(kind_of_failure(failed))[1].obstacle
        types = {error.type for error in failed.errors}
        alike = [c for c in step.calls if c.stands_alone and c.kind in CHECKS and c.kind.error_type in types]
        if runs or alike:
            return True
    return False


def _stand_in(project: RepoFiles, failed: FailedStep, placed: Sequence[PlannedJob], is_hidden: bool) -> PlannedJob:
    """A job that installs as the failed one did, then runs the logged command or the tools that the log names."""
    job = replace(placed[0].job if placed else WorkflowJob("", failed.job), key=f"{failed.job}: {failed.command}")
    job = replace(job, family=job.key)
    before = [replace(step, job=job) for step in placed[0].written[: placed[0].failed[failed][0]]] if placed else []
    if not any(call.kind is CommandKind.INSTALL for step in trace_job(project, before) for call in step.calls):
        before += _default_steps(project, job)
    before = [s.written for s in trace_job(project, before) if not any(call.kind in CHECKS for call in s.calls)]
    script = failed.command
    logged = WorkflowStep(job, script) if " " in script or "@" not in script else WorkflowStep(job, uses=script)
    if not placed and _is_own(project, trace_job(project, [logged])[0]):
        return PlannedJob([*before, logged], {failed: [len(before)]})
    named = named_tools.steps_for(project, failed, job)
    positions = [len(before) + index for index, step in enumerate(named) if not step.run.startswith("pip install")]
    # Bare output, and no workflow: the tool is all that is known to have run.
    partial = set(positions) if failed.command or is_hidden else set()
    return PlannedJob([*before, *named], {failed: positions}, partial)


def _is_own(project: RepoFiles, logged: TracedStep) -> bool:
    """A command known only from the log may start known tools and the repository's own tasks, and nothing else."""
    if not any(call.kind is not CommandKind.HARMLESS for call in logged.calls):
        return False
    script = logged.written.run
    # With no files to read, what remains unknown is what the log itself brought.
    bare = trace(RepoFiles(project.root, frozenset()), script)
    foreign = {call for call in bare if call.kind not in (*RUNNABLE, CommandKind.HARMLESS)} & set(logged.calls)
    writes = any(call.tool in (*FILE_WRITERS, "sed") for call in bare) or ">" in script
    return not foreign and not writes and not logged.whole(CommandKind.BUILD)[1].obstacle


def _worth_running(jobs: Sequence[PlannedJob]) -> list[PlannedJob]:
    """The failed jobs, and one run of each other job."""
    failed = [job for job in jobs if job.failed]
    families = {job.job.family: job for job in failed}
    for job in jobs:
        if job.job.linux and not job.job.deploys and not speaks_of_publishing(job.job.key.lower()):
            families.setdefault(job.job.family, job)
    return [*failed, *(job for job in families.values() if not job.failed)]


def kind_of_failure(failed: FailedStep) -> CommandKind:
    return next(kind for kind in CHECKS if kind.error_type is failed.errors[0].type)
