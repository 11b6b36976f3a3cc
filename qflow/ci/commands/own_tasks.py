"""The repository's own tasks: those that fix what a check reports, and those that run a tool which a log names."""

import posixpath
import shlex
from collections.abc import Iterator, Sequence
from dataclasses import replace

from qflow.ci.commands import nox, tox
from qflow.ci.commands.manifests import node_manager
from qflow.ci.commands.node_tasks import deno_tasks, scripts_of
from qflow.ci.commands.plan import CHECKS, CiCommand, CommandKind, ToolCall, kind_of, listed, operands
from qflow.ci.commands.repo_files import RepoFiles, join, table
from qflow.ci.commands.tasks import just_recipes, make_rules
from qflow.ci.commands.tools import GENERATORS, words_of
from qflow.ci.commands.tracer import trace

# A name only makes a task worth tracing.
_CHECKING = set(listed("fix fixup format fmt style lint prettier tidy check typecheck types quality test"))
_GENERATING = set(listed("gen generate regenerate codegen docs"))
_WRITING = listed("--fix --write -w --apply --in-place -i --write-changes")
_LOOKING = listed("--check --check-only --check_only --diff --dry-run -c")
_WRITE_UNLESS_TOLD = listed("black isort ruff-format doc-builder")
_MOST_TASKS = 60


def writes(call: ToolCall) -> bool:
    words = set(call.words)
    by_default = call.tool in _WRITE_UNLESS_TOLD or "fmt" in call.program
    return call.kind is CommandKind.LINT and (
        not words.isdisjoint(_WRITING) or (by_default and words.isdisjoint(_LOOKING))
    )


def fix_tasks(project: RepoFiles, checks: Sequence[CiCommand]) -> list[CiCommand]:
    """`checks` starts with the failed ones. An unknown program in a task must be one that a failed step runs too."""
    failed = [call for check in checks if check.whole for call in check.calls]
    familiar = {_identity(call) for call in failed if call.program}
    tools = {call.tool for call in failed}
    comparing = {_identity(call) for call in failed if call.kind is CommandKind.UNKNOWN and "--check" in call.args}

    def fixes(call: ToolCall) -> bool:
        """A generator that CI runs with `--check` is shown to write by the task that runs it without."""
        return writes(call) or (_identity(call) in comparing and set(call.args).isdisjoint(_LOOKING))

    places = [call.directory for check in checks[:1] for call in check.calls]
    found = []
    for task in _tasks(project, [*places[:5], ""], _CHECKING | _GENERATING | tools if comparing else _CHECKING):
        strange = [call for call in task.calls if call.kind not in (CommandKind.LINT, CommandKind.HARMLESS)]
        known = all(call.kind is CommandKind.UNKNOWN and _identity(call) in familiar for call in strange)
        if known and any(map(fixes, task.calls)):
            found.append(replace(task, kind=CommandKind.LINT))
    # Such as `hatch fmt --check`, which fixes when it is not told to check.
    for check in (check for check in checks if check.whole):
        for call in (call for call in check.calls if call.stands_alone and not fixes(call)):
            told = GENERATORS.get(call.tool, "").split()
            writing = replace(call, args=(*told, *(arg for arg in call.args if arg not in _LOOKING)))
            if writes(writing) or (call.tool in GENERATORS and "--check" in call.args):
                found.append(replace(check, obstacle="", must_not_write=False).only(writing))
    found.sort(key=lambda task: -len(tools & {call.tool for call in task.calls if fixes(call)}))
    job = next(iter(checks), CiCommand("", CommandKind.LINT))
    return list(dict.fromkeys(replace(task, job=job.job, job_name=job.job_name) for task in found))


def task_running(project: RepoFiles, tool: str, directory: str) -> str | None:
    """The smallest task that checks with this tool, and runs nothing unknown."""
    fitting = [
        task
        for task in _tasks(project, [directory], _CHECKING)
        if task.kind in CHECKS and any(call.tool == tool for call in task.calls) and not any(map(writes, task.calls))
    ]
    return min(fitting, key=lambda task: len(task.calls)).command if fitting else None


def _identity(call: ToolCall) -> tuple[str, ...]:
    return tuple(operands(call.words)[:2])


def _tasks(project: RepoFiles, directories: Sequence[str], words: set[str]) -> Iterator[CiCommand]:
    for directory in dict.fromkeys(directories):
        named = [(runner, name) for runner, name in _names(project, directory) if words_of(name) & words]
        for runner, name in named[:_MOST_TASKS]:
            command = f"{runner}{shlex.quote(name)}"
            calls = tuple(trace(project, command, directory))
            yield CiCommand(command, kind_of(calls), directory, calls=calls)


def _names(project: RepoFiles, directory: str) -> Iterator[tuple[str, str]]:
    tool = table(project.toml(join(directory, "pyproject.toml")), "tool")
    scripts = [
        path for path in project.paths if posixpath.dirname(path) in ("scripts", "script", "bin") and not directory
    ]
    runners = {
        f"{node_manager(project, directory)} run ": scripts_of(project, directory),
        "deno task ": deno_tasks(project, directory),
        "make ": make_rules(project, directory, [], {}),
        "just ": just_recipes(project, directory),
        "./": sorted(scripts),
        "poe ": table(tool, "poe", "tasks"),
        "pdm run ": table(tool, "pdm", "scripts"),
        "hatch run ": [
            f"{env}:{name}" for env, own in table(tool, "hatch", "envs").items() for name in table(own, "scripts")
        ],
        "tox -e ": [section.partition(":")[2] for section in tox.environments(project, directory)],
        "nox -s ": nox.sessions(project, directory),
    }
    return ((runner, name) for runner, names in runners.items() for name in names)
