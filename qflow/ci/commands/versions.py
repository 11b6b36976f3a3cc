"""The versions of runtimes and package managers that a job's set-up steps ask for."""

import posixpath
import re
from collections.abc import Iterable, Iterator
from typing import Any

from qflow.ci.commands.repo_files import RepoFiles, items, join, table
from qflow.ci.commands.workflow import WorkflowStep

# Each tool with its input, and the file that is read when neither that nor a file is given.
_ACTIONS = {
    "actions/setup-node": [("node", "node-version", "")],
    "actions/setup-python": [("python", "python-version", ".python-version")],
    "astral-sh/setup-uv": [("python", "python-version", ".python-version"), ("uv", "version", "")],
    "pdm-project/setup-pdm": [("python", "python-version", ""), ("pdm", "version", "")],
    "pnpm/action-setup": [("pnpm", "version", "package.json")],
    "pnpm/setup": [("pnpm", "version", "package.json")],
    "oven-sh/setup-bun": [("bun", "bun-version", "package.json")],
    "denoland/setup-deno": [("deno", "deno-version", "")],
    "snok/install-poetry": [("poetry", "version", "")],
    "abatilo/actions-poetry": [("poetry", "poetry-version", "")],
}
_RUNTIMES = ("node", "bun", "deno")
_MISE_FILES = ("mise.toml", ".mise.toml", ".config/mise.toml", ".tool-versions")
_INSTALLED = re.compile(r"(?:-g|--global|prepare|install) +['\"]?(npm|pnpm|yarn|poetry|uv)(?:@|==)([\d.]+)")


def wanted_versions(project: RepoFiles, steps: Iterable[WorkflowStep]) -> dict[str, str]:
    """The first job to name a version decides, and the failed job comes first."""
    versions: dict[str, str] = {}
    for step in steps:
        for tool, version in _wanted(project, step):
            if version.strip() and "${{" not in version:
                versions.setdefault(tool, version.strip().splitlines()[-1])
    return versions


def _wanted(project: RepoFiles, step: WorkflowStep) -> Iterator[tuple[str, str]]:
    yield from _INSTALLED.findall(step.run)
    for tool, name, default in _ACTIONS.get(step.action, ()):
        file = join(step.inputs.get(f"{name}-file") or default)
        yield tool, step.inputs.get(name) or version_in(project, tool, file)
    if step.action == "pnpm/setup":
        given, _, version = step.inputs.get("runtime", "").partition("@")
        declared = _dev_engines(project.json("package.json"), "runtime")
        yield from ((tool, version or declared.get(tool, "")) for tool in _RUNTIMES if given in ("", tool))
    if step.action in ("jdx/mise-action", "asdf-vm/actions/install"):
        tools = (*_RUNTIMES, "python", "pnpm", "uv")
        yield from ((tool, version_in(project, tool, file)) for file in _MISE_FILES for tool in tools)


def version_in(project: RepoFiles, tool: str, path: str, depth: int = 0) -> str:
    """The version of a tool that a file asks for, in the order in which the set-up actions look."""
    if path.endswith(".json"):
        manifest = project.json(path)
        manager, _, pinned = str(manifest.get("packageManager", "")).partition("+")[0].partition("@")
        declared = _dev_engines(manifest, "runtime") | _dev_engines(manifest, "packageManager") | {manager: pinned}
        found = table(manifest, "volta").get(tool) or declared.get(tool) or table(manifest, "engines").get(tool)
        base = table(manifest, "volta").get("extends")
        if not found and base and depth < 10:
            return version_in(project, tool, join(posixpath.dirname(path), str(base)), depth + 1)
        return str(found or "")
    if path.endswith((".toml", "Pipfile")):
        return _in_toml(project.toml(path), tool)
    lines = [words for line in project.text(path).splitlines() if (words := line.partition("#")[0].split())]
    named = (words[1] for words in lines if words[1:] and words[0] in (tool, f"{tool}js"))
    return next(named, None) or next((words[0] for words in lines if not words[1:]), "")


def _in_toml(data: dict[str, Any], tool: str) -> str:
    by_mise = next(iter(items(table(data, "tools").get(tool))), None)
    places = [table(by_mise).get("version") or by_mise]
    if tool == "python":
        places += [
            table(data, "project").get("requires-python"),
            table(data, "tool", "poetry", "dependencies").get(tool),
        ]
        places += [table(data, "requires").get(key) for key in ("python_full_version", "python_version")]
    return next((place for place in places if isinstance(place, str)), "")


def _dev_engines(manifest: dict[str, Any], kind: str) -> dict[str, str]:
    entries = map(table, items(table(manifest, "devEngines").get(kind)))
    return {str(entry.get("name")).lower(): str(entry.get("version", "")) for entry in entries}
