"""Learns from the workflows, the manifests and the config what CI runs, and which of it failed."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace

from qflow.ci.commands import manifests
from qflow.ci.commands.plan import RUNNABLE, CheckPlan, CiCommand, CommandKind
from qflow.ci.commands.repo_files import RepoFiles, join
from qflow.ci.commands.steps import runnable_steps
from qflow.ci.commands.tracer import CommandTracer
from qflow.ci.commands.workflow import WorkflowJob, WorkflowStep, events_of, read_workflow, runs_on_pull_requests
from qflow.ci.failure import FailedStep, Failure

WORKFLOW = re.compile(r"\.github/workflows/[^/]+\.ya?ml")
VERSION_INPUTS = {
    "actions/setup-node": ("node", "node-version"),
    "actions/setup-python": ("python", "python-version"),
    "astral-sh/setup-uv": ("python", "python-version"),
    "pnpm/action-setup": ("pnpm", "version"),
    "snok/install-poetry": ("poetry", "version"),
    "abatilo/actions-poetry": ("poetry", "poetry-version"),
}
INSTALLED_MANAGER = re.compile(r"(?:-g|--global|prepare|install) +['\"]?(pnpm|yarn|poetry)(?:@|==)([\d.]+)")


def learn(
    project: RepoFiles, failure: Failure, workflow: str | None, commands: Mapping[str, tuple[str, ...]]
) -> CheckPlan:
    """The failed workflow's commands, then those of the others that a pull request has to pass."""
    found: list[WorkflowStep] = []
    for path in sorted(filter(WORKFLOW.fullmatch, project.paths), key=lambda path: (path != workflow, path)):
        steps = read_workflow(project, path)
        named = path == workflow if workflow else any(_ran(step, failure) for step in steps)
        definition = project.yaml(path)
        if (named and set(events_of(definition)) != {"workflow_call"}) or runs_on_pull_requests(definition):
            found += steps
    failed_jobs = {step.job for step in found if _ran(step, failure)}
    failed_names = {step.job for step in failure.steps}
    found = [step for step in found if step.job in failed_jobs or (step.job.linux and not step.job.deploys)]
    found.sort(key=lambda step: (step.job.name not in failed_names, step.job not in failed_jobs, not step.job.linux))
    found = found or [WorkflowStep(WorkflowJob("", ""), manifests.default_script(project))]
    learned = _override(project, runnable_steps(project, found), commands)
    calls = [call for step in learned for call in step.calls]
    return CheckPlan(
        tuple(learned), tuple(manifests.own_fixers(project, calls)), _versions(project, found), _registry(found)
    )


def steps_behind(failed: FailedStep, plan: CheckPlan) -> list[CiCommand]:
    """The commands of the step that failed in CI, or else those that could have reported its errors."""
    same = [step for step in plan.steps if _same_script(step.logged_as, failed.command)]
    same = [step for step in same if step.job_name == failed.job] or same
    tools = {error.tool for error in failed.errors}
    types = {error.type for error in failed.errors if error.tool != "unknown"}
    same = same or [step for step in plan.steps if any(call.tool in tools for call in step.calls)]
    same = same or [step for step in plan.checks if not step.logged_as or step.kind.error_type in types]
    return list(dict.fromkeys(same))


def _ran(step: WorkflowStep, failure: Failure) -> bool:
    return any(_same_script(step.run or step.uses, failed.command) for failed in failure.steps)


def _same_script(written: str, logged: str) -> bool:
    return bool(logged.strip()) and written.split() == logged.split()


def _override(project: RepoFiles, steps: list[CiCommand], commands: Mapping[str, tuple[str, ...]]) -> list[CiCommand]:
    """Replaces the steps of each configured kind. Configured commands run even if they cannot be traced."""
    configured = [
        CiCommand(command, kind, calls=tuple(CommandTracer(project).script(command, "")))
        for kind in RUNNABLE
        for command in commands.get(kind, ())
    ]
    if not configured and not any(kind in commands for kind in RUNNABLE):
        return steps
    merged = [replace(step, job="") for step in steps if step.kind not in commands] + configured
    return sorted(
        dict.fromkeys(merged),
        key=lambda step: (step.kind is not CommandKind.INSTALL, step.kind is not CommandKind.BUILD),
    )


def _versions(project: RepoFiles, steps: Iterable[WorkflowStep]) -> dict[str, str]:
    """The first job to name a version decides, and the failed job comes first."""
    versions: dict[str, str] = {}
    for step in steps:
        wanted = INSTALLED_MANAGER.findall(step.run)
        if known := VERSION_INPUTS.get(step.uses.partition("@")[0]):
            tool, name = known
            file = join(step.inputs.get(f"{name}-file", ".python-version" if tool == "python" else ""))
            wanted.append((tool, step.inputs.get(name) or manifests.version_in(project, tool, file)))
        for tool, version in wanted:
            if version.strip() and "${{" not in version:
                versions.setdefault(tool, version.strip().splitlines()[-1])
    return versions


def _registry(steps: Iterable[WorkflowStep]) -> tuple[str, str] | None:
    given = (step.inputs for step in steps if step.uses.startswith("actions/setup-node@"))
    return next(
        ((inputs["registry-url"], inputs.get("scope", "")) for inputs in given if "registry-url" in inputs), None
    )
