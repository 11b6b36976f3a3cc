"""The commands that poe, pdm and hatch would run."""

import re
import shlex
from typing import Any

from qflow.ci.commands.nox import nox
from qflow.ci.commands.plan import UNKNOWN_WORD, operands, option_values
from qflow.ci.commands.repo_files import RepoFiles, items, join, table
from qflow.ci.commands.tasks import RunnerTask, TaskReader
from qflow.ci.commands.tox import tox


def poe(project: RepoFiles, directory: str, words: list[str]) -> list[RunnerTask]:
    name = next(iter(operands(words)), "")
    task = _settings(project, directory, "poe", "tasks").get(name)
    lines = [*(f"poe {need}" for need in items(table(task).get("deps"))), *_poe_lines(task, "")]
    return [RunnerTask(name, directory, "\n".join(lines) or None)]


def _poe_lines(task: Any, prefix: str) -> list[str]:
    """Plain text is a command, but in a list it names another task."""
    if isinstance(task, str):
        return [prefix + task]
    if {"script", "expr", "switch"} & set(table(task)):
        return [UNKNOWN_WORD]
    if isinstance(task, list):
        return [line for item in task for line in _poe_lines(item, "poe ")]
    kinds = (kind for kind in ("cmd", "shell", "ref", "sequence", "parallel") if kind in table(task))
    return [line for kind in kinds for line in _poe_lines(task[kind], "poe " if kind == "ref" else "")]


def pdm(project: RepoFiles, directory: str, words: list[str]) -> list[RunnerTask] | None:
    scripts = _settings(project, directory, "pdm", "scripts")
    if not (command := words if scripts.keys() & words[:1] else _after_run(words)):
        return None
    script = scripts.get(command[0], shlex.join(command))
    if "call" in table(script):
        return [RunnerTask(command[0], directory)]
    lines = [f"pdm run {line}" for line in items(table(script).get("composite"))]
    own = table(script).get("cmd") or table(script).get("shell") or ("" if isinstance(script, dict) else script)
    lines.append(shlex.join(map(str, own)) if isinstance(own, list) else str(own))
    return [RunnerTask(command[0], directory, _without_arguments(lines), () if lines[1:] else ("pdm", "run"))]


def hatch(project: RepoFiles, directory: str, words: list[str]) -> list[RunnerTask] | None:
    if not (command := _after_run(words)):
        return None
    environment, _, name = command[0].rpartition(":")
    environment = environment or next(iter(option_values(words[: words.index("run")], "-e", "--env")), "default")
    environments = table(project.toml(join(directory, "hatch.toml")), "envs")
    environments = environments or _settings(project, directory, "hatch", "envs")
    scripts = table(environments, "default", "scripts") | table(environments, environment, "scripts")
    lines = [
        f"hatch run {environment}:{line}" if line.partition(" ")[0] in scripts.keys() - {name} else line
        for line in map(str, items(scripts.get(name, shlex.join([name, *command[1:]]))))
    ]
    return [RunnerTask(name, directory, _without_arguments(lines), ("hatch", "-e", shlex.quote(environment), "run"))]


def _after_run(words: list[str]) -> list[str]:
    return words[words.index("run") + 1 :] if operands(words, "-e --env")[:1] == ["run"] else []


def _settings(project: RepoFiles, directory: str, *keys: str) -> dict[str, Any]:
    return table(project.toml(join(directory, "pyproject.toml")), "tool", *keys)


def _without_arguments(lines: list[str]) -> str:
    return re.sub(r"\{args:?([^{}]*)\}", r"\1", "\n".join(lines))


RUNNERS: dict[str, TaskReader] = {"tox": tox, "nox": nox, "poe": poe, "pdm": pdm, "hatch": hatch}
