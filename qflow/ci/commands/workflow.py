"""Flattens a workflow into the scripts that it runs: matrices, reusable workflows and local actions included."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any

from qflow.ci.commands.expressions import UNKNOWN, as_text, evaluate, may_hold, substitute
from qflow.ci.commands.matrix import Combination, combinations
from qflow.ci.commands.repo_files import RepoFiles, items, join, table
from qflow.ci.commands.scope import ROOT, ShellScope, absolute
from qflow.ci.commands.tools import words_of

WORKFLOW = re.compile(r"\.github/workflows/[^/]+\.ya?ml")
# GitHub's own limit.
MAX_DEPTH = 10
MAX_STEPS = 5000
_LOCAL = ("./", "$/")
_PLATFORM_WORDS = {"os", "runner", "platform", "python", "py", "pyver", "node", "version"}
_REFS = {"pull_request": "refs/pull/1/merge", "push": "refs/heads/a-branch"}


@dataclass(frozen=True)
class WorkflowJob:
    """One run of a job, for one combination of its matrix."""

    key: str
    name: str
    # Shared by the runs that differ only in their system or their version of the language.
    family: str = ""
    services: tuple[str, ...] = ()
    deploys: bool = False
    linux: bool = True


@dataclass(frozen=True)
class WorkflowStep:
    job: WorkflowJob
    run: str = ""
    uses: str = ""
    inputs: Mapping[str, str] = field(default_factory=dict)
    directory: str = ""
    env: Mapping[str, str] = field(default_factory=dict)
    # The variables that the step sets itself, rather than inherits.
    own_env: frozenset[str] = frozenset()
    # Empty for the default, which is bash without `pipefail`.
    shell: str = ""
    # As GitHub shows it.
    name: str = ""

    @property
    def action(self) -> str:
        return self.uses.partition("@")[0].lower()


def events_of(workflow: Mapping[Any, Any]) -> dict[str, Any]:
    # YAML 1.1 reads the key `on` as true.
    on = workflow.get("on", workflow.get(True))
    return on if isinstance(on, dict) else dict.fromkeys(map(str, items(on)))


def runs_on_pull_requests(workflow: Mapping[Any, Any]) -> bool:
    events = events_of(workflow)
    filters = table(events, "push")
    any_branch = "**" in items(filters.get("branches")) or not {"branches", "tags"} & set(filters)
    return "pull_request" in events or ("push" in events and any_branch)


def read_workflow(project: RepoFiles, path: str, any_event: bool = False) -> list[WorkflowStep]:
    """Without `any_event`, jobs and steps that a pull request would skip are left out."""
    event = next((name for name in _REFS if name in events_of(project.yaml(path)) and not any_event), None)
    reader = _WorkflowReader(project, {"event_name": event, "ref": _REFS[event]} if event else {})
    return list(islice(reader.workflow(path, {}, WorkflowJob(path, "", path), 0), MAX_STEPS))


def pull_request_steps(project: RepoFiles, failed: str | None) -> list[WorkflowStep]:
    """The steps of the failed workflow, then those of the others that a pull request has to pass."""
    paths = sorted(filter(WORKFLOW.fullmatch, project.paths), key=lambda path: (path != failed, path))
    usual = (path for path in paths if path == failed or runs_on_pull_requests(project.yaml(path)))
    return [step for path in usual for step in read_workflow(project, path)]


def any_steps(project: RepoFiles, failed: str | None) -> list[WorkflowStep]:
    """The steps that the failed workflow, or if that is not known any workflow, may run on any event."""
    paths = [failed] if failed else sorted(filter(WORKFLOW.fullmatch, project.paths))
    started = (path for path in paths if set(events_of(project.yaml(path))) != {"workflow_call"})
    return [step for path in started for step in read_workflow(project, path, any_event=True)]


def flat_steps(steps: Any) -> Iterator[dict[str, Any]]:
    for step in map(table, items(steps)):
        yield from flat_steps(step["parallel"]) if isinstance(step.get("parallel"), list) else [step]


@dataclass
class _WorkflowReader:
    project: RepoFiles
    # What conditions may take for granted about the event.
    event: Mapping[str, str]
    # Workflows and actions that call themselves multiply, even where they give no step.
    visits_left: int = 4 * MAX_STEPS

    def workflow(self, path: str, inputs: Mapping[str, Any], caller: WorkflowJob, depth: int) -> Iterator[WorkflowStep]:
        workflow = self.project.yaml(path)
        declared = _defaults(table(events_of(workflow), "workflow_call", "inputs"))
        shared = {"inputs": declared | dict(inputs), "runner": {"os": "Linux"}, "github": {"workspace": ROOT}}
        for key, definition in table(workflow, "jobs").items():
            job = table(definition)
            for number, combination in enumerate(combinations(table(job, "strategy").get("matrix"), shared)):
                contexts = {**shared, "matrix": combination.values}
                if not self._counts(job, contexts):
                    continue
                run = _job(caller, str(key), number, job, combination, contexts)
                if (called := as_text(job.get("uses"))).startswith(_LOCAL) and depth < MAX_DEPTH:
                    yield from self.workflow(join(called[2:]), _given(job, contexts), run, depth + 1)
                defaults = table(workflow, "defaults", "run") | table(job, "defaults", "run")
                env = _values(table(workflow, "env"), contexts)
                env |= _values(table(job, "env"), {**contexts, "env": env})
                steps = [defaults | step if "run" in step else step for step in flat_steps(job.get("steps"))]
                yield from self._steps(steps, WorkflowStep(run, env=env), contexts, 0, _checkout_path(steps))

    def _counts(self, part: Mapping[str, Any], contexts: Mapping[str, Any]) -> bool:
        """Whether a job or step may run, and fail the run if it fails."""
        self.visits_left -= 1
        known = {**contexts, "github": {**contexts["github"], **self.event}}
        tolerated = substitute(part.get("continue-on-error"), contexts) == "true"
        return self.visits_left > 0 and may_hold(part.get("if"), known) and not tolerated

    def _steps(
        self, steps: list[dict[str, Any]], base: WorkflowStep, contexts: Mapping[str, Any], depth: int, home: str
    ) -> Iterator[WorkflowStep]:
        for step in steps:
            own = _values(table(step, "env"), {**contexts, "env": base.env})
            scope = {**contexts, "env": {**base.env, **own}}
            if not self._counts(step, scope):
                continue
            uses, run = as_text(step.get("uses")), substitute(step.get("run"), scope)
            name = base.name or substitute(step.get("name"), scope) or "Run " + (uses or run.strip()).partition("\n")[0]
            here = replace(base, env=scope["env"], own_env=base.own_env | set(own), name=name)
            if not uses.startswith(_LOCAL):
                directory = _place(substitute(step.get("working-directory"), scope), home)
                inputs, shell = _values(table(step, "with"), scope), as_text(step.get("shell"))
                yield replace(here, run=run, uses=uses, inputs=inputs, directory=directory, shell=shell)
            elif depth < MAX_DEPTH:
                folder = _place(uses[2:], home if uses.startswith("./") else "")
                action = self.project.yaml(join(folder, "action.yml")) or self.project.yaml(join(folder, "action.yaml"))
                github = {**contexts["github"], "action_path": absolute(folder)}
                given = _defaults(table(action, "inputs")) | _given(step, scope)
                # An action's inputs are always text, so `false` is true.
                texts = {name: value if value is UNKNOWN else as_text(value) for name, value in given.items()}
                inner = list(flat_steps(table(action, "runs").get("steps")))
                yield from self._steps(inner, here, {**contexts, "github": github, "inputs": texts}, depth + 1, home)


def _job(
    caller: WorkflowJob,
    key: str,
    number: int,
    job: dict[str, Any],
    combination: Combination,
    contexts: Mapping[str, Any],
) -> WorkflowJob:
    title = substitute(job.get("name", key), contexts)
    title = title if "${{" in as_text(job.get("name")) else combination.job_name(title)
    system = substitute(job.get("runs-on"), contexts).lower()
    variant = [value for name, value in table(combination.values).items() if not _is_platform(str(name), value)]
    return WorkflowJob(
        f"{caller.key}/{key}/{number}",
        f"{caller.name} / {title}" if caller.name else title,
        family=f"{caller.family}/{key}/{variant}",
        services=tuple(map(str, table(job, "services"))),
        deploys="environment" in job,
        linux="windows" not in system and "macos" not in system,
    )


def _is_platform(key: str, value: Any) -> bool:
    return bool(words_of(key) & _PLATFORM_WORDS) or as_text(value).startswith(("py3", "pypy"))


def _checkout_path(steps: list[dict[str, Any]]) -> str:
    """The folder of the workspace into which the job checks this repository out."""
    given = (table(step, "with") for step in steps if as_text(step.get("uses")).startswith("actions/checkout@"))
    return next((join(as_text(inputs.get("path"))) for inputs in given if "repository" not in inputs), "")


def _place(directory: str, home: str) -> str:
    path = directory if "${{" in directory else ShellScope().resolve(directory)
    return join(".", path[len(home) + 1 :]) if home and f"{path}/".startswith(f"{home}/") else path


def _defaults(declared: Mapping[str, Any]) -> dict[str, Any]:
    return {name: table(definition).get("default") for name, definition in declared.items()}


def _given(caller: dict[str, Any], contexts: Mapping[str, Any]) -> dict[str, Any]:
    return {name: evaluate(value, contexts) for name, value in table(caller, "with").items()}


def _values(mapping: Mapping[str, Any], contexts: Mapping[str, Any]) -> dict[str, str]:
    return {str(name): substitute(value, contexts) for name, value in mapping.items()}
