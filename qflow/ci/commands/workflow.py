"""Flattens a workflow into the scripts that it runs: matrices, reusable workflows and local actions included."""

import posixpath
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import islice, product
from typing import Any

from qflow.ci.commands.expressions import UNKNOWN, as_text, may_hold, substitute
from qflow.ci.commands.repo_files import RepoFiles, items, join, table

# GitHub's own limits.
MAX_COMBINATIONS = 256
MAX_DEPTH = 10
MAX_STEPS = 5000


@dataclass(frozen=True)
class WorkflowJob:
    """One run of a job, for one combination of its matrix."""

    key: str
    name: str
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
    shell: str = "bash"


def events_of(workflow: Mapping[Any, Any]) -> dict[str, Any]:
    # YAML 1.1 reads the key `on` as true.
    on = workflow.get("on", workflow.get(True))
    return on if isinstance(on, dict) else dict.fromkeys(map(str, items(on)))


def runs_on_pull_requests(workflow: Mapping[Any, Any]) -> bool:
    events = events_of(workflow)
    return "pull_request" in events or ("push" in events and not {"branches", "tags"} & set(table(events, "push")))


def read_workflow(project: RepoFiles, path: str) -> list[WorkflowStep]:
    return list(islice(_workflow(project, path, {}, WorkflowJob(path, ""), 0), MAX_STEPS))


def _workflow(
    project: RepoFiles, path: str, inputs: Mapping[str, Any], caller: WorkflowJob, depth: int
) -> Iterator[WorkflowStep]:
    workflow = project.yaml(path)
    declared = table(events_of(workflow), "workflow_call", "inputs")
    for key, definition in table(workflow, "jobs").items():
        job = table(definition)
        for number, matrix in enumerate(_combinations(table(job, "strategy").get("matrix"))):
            contexts = {
                "matrix": matrix,
                "inputs": _defaults(declared) | dict(inputs),
                "runner": {"os": "Linux"},
                "github": {"workspace": str(project.root)},
            }
            if not may_hold(job.get("if"), contexts) or job.get("continue-on-error") is True:
                continue
            run = _job(f"{caller.key}/{key}/{number}", caller.name, str(key), job, contexts)
            if (called := as_text(job.get("uses"))).startswith("./") and depth < MAX_DEPTH:
                yield from _workflow(project, join(called), _given(job, contexts), run, depth + 1)
            defaults = table(workflow, "defaults", "run") | table(job, "defaults", "run")
            env = _values(table(workflow, "env"), contexts)
            env |= _values(table(job, "env"), {**contexts, "env": env})
            base = WorkflowStep(run, env=env)
            yield from _steps(project, [defaults | table(step) for step in items(job.get("steps"))], base, contexts, 0)


def _job(key: str, caller: str, name: str, job: dict[str, Any], contexts: Mapping[str, Any]) -> WorkflowJob:
    matrix = contexts["matrix"]
    title = substitute(job.get("name", name), contexts)
    if matrix and matrix is not UNKNOWN and "${{" not in as_text(job.get("name")):
        title += f" ({', '.join(map(as_text, matrix.values()))})"
    system = substitute(job.get("runs-on"), contexts).lower()
    return WorkflowJob(
        key,
        f"{caller} / {title}" if caller else title,
        services=tuple(table(job, "services")),
        deploys="environment" in job,
        linux="windows" not in system and "macos" not in system,
    )


def _combinations(matrix: Any) -> list[Any]:
    if not isinstance(matrix, dict):
        return [{} if matrix is None else UNKNOWN]
    axes = {
        name: values if isinstance(values, list) else [UNKNOWN]
        for name, values in matrix.items()
        if name not in ("include", "exclude")
    }
    rows = (
        [dict(zip(axes, row, strict=True)) for row in islice(product(*axes.values()), MAX_COMBINATIONS)] if axes else []
    )
    for excluded in map(table, items(matrix.get("exclude"))):
        rows = [row for row in rows if not excluded or any(row.get(name) != value for name, value in excluded.items())]
    added = []
    for included in map(table, items(matrix.get("include"))):
        fitting = [row for row in rows if all(row[name] == included[name] for name in included if name in axes)]
        for row in fitting:
            row.update(included)
        added += [] if fitting else [included or UNKNOWN]
    return [*rows, *added][:MAX_COMBINATIONS]


def _steps(
    project: RepoFiles, steps: list[Any], base: WorkflowStep, contexts: Mapping[str, Any], depth: int
) -> Iterator[WorkflowStep]:
    for step in map(table, steps):
        own = _values(table(step, "env"), {**contexts, "env": base.env})
        scope = {**contexts, "env": {**base.env, **own}}
        if not may_hold(step.get("if"), scope) or substitute(step.get("continue-on-error"), scope) == "true":
            continue
        here = replace(base, env=scope["env"], own_env=base.own_env | set(own))
        uses = as_text(step.get("uses"))
        if not uses.startswith("./"):
            directory = substitute(step.get("working-directory"), scope).replace(str(project.root), ".")
            yield replace(
                here,
                run=substitute(step.get("run"), scope),
                uses=uses,
                inputs=_values(table(step, "with"), scope),
                directory=join(directory),
                shell=as_text(step.get("shell", "bash")),
            )
        elif depth < MAX_DEPTH:
            action = project.yaml(join(uses, "action.yml")) or project.yaml(join(uses, "action.yaml"))
            github = {**contexts["github"], "action_path": posixpath.join(project.root, join(uses))}
            inner = {**contexts, "github": github, "inputs": _defaults(table(action, "inputs")) | _given(step, scope)}
            yield from _steps(project, items(table(action, "runs").get("steps")), here, inner, depth + 1)


def _defaults(declared: Mapping[str, Any]) -> dict[str, Any]:
    return {name: table(definition).get("default") for name, definition in declared.items()}


def _given(caller: dict[str, Any], contexts: Mapping[str, Any]) -> dict[str, Any]:
    given = table(caller, "with")
    return {name: substitute(value, contexts) if isinstance(value, str) else value for name, value in given.items()}


def _values(mapping: Mapping[str, Any], contexts: Mapping[str, Any]) -> dict[str, str]:
    return {str(name): substitute(value, contexts) for name, value in mapping.items()}
