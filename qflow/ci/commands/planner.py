"""Learns from the workflows, the manifests and the config what CI runs, and which of it failed.

The failed step is run whole, unless it deploys or publishes. Of other steps, only known tools are.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from qflow.ci.commands import manifests
from qflow.ci.commands.checkouts import missing_files
from qflow.ci.commands.jobs import job_commands
from qflow.ci.commands.own_tasks import fix_tasks, writes
from qflow.ci.commands.placing import PlannedJob, jobs_to_run, kind_of_failure, reported
from qflow.ci.commands.plan import CHECKS, RUNNABLE, CheckPlan, CiCommand, CommandKind
from qflow.ci.commands.repo_files import RepoFiles
from qflow.ci.commands.steps import trace_job
from qflow.ci.commands.tracer import trace
from qflow.ci.commands.versions import wanted_versions
from qflow.ci.commands.workflow import WorkflowStep
from qflow.ci.failure import FailedStep, Failure


def learn(
    project: RepoFiles, failure: Failure, workflow: str | None, commands: Mapping[str, tuple[str, ...]]
) -> CheckPlan:
    """The failed jobs' commands, then those of the other jobs that a pull request has to pass."""
    jobs = jobs_to_run(project, failure, workflow)
    steps, behind = _commands(project, jobs, failure)
    steps, behind = _override(project, steps, behind, commands)
    written = [step for job in jobs for step in job.written]
    failed_first = [*(step for found in behind.values() for step in found), *steps]
    checks = [step for step in failed_first if step.kind in CHECKS]
    fixers = manifests.own_fixers(project, [call for step in steps for call in step.calls])
    tasks = fix_tasks(project, checks) if any(step.kind is not CommandKind.INSTALL for step in failed_first[:1]) else []
    versions = dict(pair for step in failure.steps[::-1] for pair in step.versions) | wanted_versions(project, written)
    return CheckPlan(tuple(steps), tuple(fixers), versions, _registry(written), tuple(tasks), behind)


Behind = dict[FailedStep, tuple[CiCommand, ...]]


def _commands(project: RepoFiles, jobs: Sequence[PlannedJob], failure: Failure) -> tuple[list[CiCommand], Behind]:
    steps: list[CiCommand] = []
    behind: Behind = dict.fromkeys(failure.steps, ())
    for job in jobs:
        whole = {
            at: kind_of_failure(failed)
            for failed, places in job.failed.items()
            for at in places
            if at not in job.partial
        }
        lacking = missing_files(project, job.written)
        for positions, command in job_commands(trace_job(project, job.written), whole):
            # A bot's `lint --fix` checks nothing.
            if not job.failed and not command.must_not_write and any(map(writes, command.calls)):
                continue
            failed_here = [failed for failed, places in job.failed.items() if not positions.isdisjoint(places)]
            seconds = _seconds(failure, job.written[min(positions)])
            seconds = next((failed.seconds for failed in failed_here if failed.seconds is not None), seconds)
            command = replace(command, seconds=seconds, doubt=command.doubt or lacking)
            steps.append(command)
            for failed in failed_here:
                if (
                    command.kind is not CommandKind.INSTALL
                    or command.whole
                    or kind_of_failure(failed) is CommandKind.BUILD
                ):
                    behind[failed] = (*behind[failed], command)
    return steps, {failed: _best_first(project, failed, found) for failed, found in behind.items()}


def _seconds(failure: Failure, step: WorkflowStep) -> float | None:
    """GitHub lists a step by its name, and a log by its first line. A saved log does not name its job."""
    names = (step.name, "Run " + (step.uses or step.run.strip()).partition("\n")[0])
    keys = ((job, name) for job in (step.job.name, "") for name in names)
    return next((failure.timings[key] for key in keys if key in failure.timings), None)


def _best_first(project: RepoFiles, failed: FailedStep, found: Iterable[CiCommand]) -> tuple[CiCommand, ...]:
    def rank(command: CiCommand) -> tuple[bool, ...]:
        return not command.whole, not any(reported(project, call, failed) for call in command.calls)

    return tuple(sorted(dict.fromkeys(found), key=rank))


def _override(
    project: RepoFiles, steps: list[CiCommand], behind: Behind, commands: Mapping[str, tuple[str, ...]]
) -> tuple[list[CiCommand], Behind]:
    """Replaces the steps of each configured kind. Configured commands run even if they cannot be traced."""
    if not any(kind in commands for kind in RUNNABLE):
        return steps, behind
    configured = [
        CiCommand(command, kind, calls=tuple(trace(project, command)), whole=True, configured=True)
        for kind in RUNNABLE
        for command in commands.get(kind, ())
    ]
    merged = [replace(step, job="") for step in steps if step.kind not in commands] + configured
    merged.sort(key=lambda step: (step.kind is not CommandKind.INSTALL, step.kind is not CommandKind.BUILD))
    for failed, found in behind.items():
        same = [step for step in configured if step.command.split() == failed.command.split()]
        kept = [replace(step, job="") for step in found if step.kind not in commands]
        usable = any(step.whole and not step.obstacle for step in kept)
        kinds = {step.kind for step in found}
        others = [step for step in configured if not usable and (step.kind in CHECKS or step.kind in kinds)]
        others.sort(key=lambda step: step.kind is not kind_of_failure(failed))
        behind[failed] = _best_first(project, failed, same or [*others, *kept])
    return list(dict.fromkeys(merged)), behind


def _registry(steps: Iterable[WorkflowStep]) -> tuple[str, str] | None:
    given = (step.inputs for step in steps if step.action == "actions/setup-node")
    return next(
        ((inputs["registry-url"], inputs.get("scope", "")) for inputs in given if "registry-url" in inputs), None
    )
