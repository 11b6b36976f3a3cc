"""What a project's manifests say about its commands and tools, where no workflow does."""

import posixpath
import re
import shlex
from fnmatch import fnmatchcase

from qflow.ci.commands.node_tasks import scripts_of
from qflow.ci.commands.plan import CommandKind, ToolCall
from qflow.ci.commands.repo_files import RepoFiles, join, table

LOCK_FILES = {
    "pnpm-lock.yaml": "pnpm",
    "yarn.lock": "yarn",
    "package-lock.json": "npm",
    "npm-shrinkwrap.json": "npm",
    "bun.lock": "bun",
    "bun.lockb": "bun",
}
CHECK_SCRIPTS = ("format:check", "lint", "type-check", "typecheck", "build", "test")
CONFIG_FILES = {
    "ruff.toml": "ruff",
    ".ruff.toml": "ruff",
    ".flake8": "flake8",
    "mypy.ini": "mypy",
    "pytest.ini": "pytest",
}
PYTHON_CHECKS = {
    "ruff": "ruff check .",
    "flake8": "flake8",
    "black": "black --check .",
    "mypy": "mypy .",
    "pytest": "python -m pytest",
}


def node_manager(project: RepoFiles, directory: str) -> str:
    lock = project.nearest(directory, *LOCK_FILES)
    return LOCK_FILES[posixpath.basename(lock)] if lock else declared_manager(project, directory)[0] or "npm"


def declared_manager(project: RepoFiles, directory: str) -> tuple[str, str]:
    declared = str(project.json(project.nearest(directory, "package.json") or "").get("packageManager", ""))
    name, _, version = declared.partition("+")[0].partition("@")
    version = version.partition("-")[0]
    return (name, version) if name in LOCK_FILES.values() and version.replace(".", "").isdigit() else ("", "")


def python_tools(project: RepoFiles, directory: str) -> set[str]:
    """Every word that could name a tool which the project configures or depends on."""
    names = ("pyproject.toml", "setup.cfg", ".pre-commit-config.yaml")
    paths = [join(directory, name) for name in names]
    paths += [path for path in project.paths if path.startswith(join(directory, "requirements"))]
    configured = {tool for name, tool in CONFIG_FILES.items() if join(directory, name) in project.paths}
    return configured | {word for path in paths for word in re.findall(r"[a-z]\w*", project.text(path))}


def node_install(project: RepoFiles) -> str:
    if (manager := node_manager(project, "")) != "npm":
        return f"{manager} install"
    return "npm ci" if project.nearest("", *LOCK_FILES) else "npm install --no-package-lock"


def default_script(project: RepoFiles) -> str:
    """What CI most likely runs."""
    lines = []
    if "" in project.packages:
        manager = node_manager(project, "")
        lines.append(node_install(project))
        lines += [f"{manager} run {name}" for name in CHECK_SCRIPTS if name in scripts_of(project, "")]
    manager = next((name for name in ("uv", "poetry") if f"{name}.lock" in project.paths), "")
    requirements = sorted(path for path in project.paths if fnmatchcase(path, "requirements*.txt") and "/" not in path)
    if manager:
        lines.append("uv sync --locked" if manager == "uv" else "poetry install")
    elif requirements:
        lines.append("pip install " + " ".join(f"-r {shlex.quote(path)}" for path in requirements))
    elif table(project.toml("pyproject.toml"), "project"):
        extras = table(project.toml("pyproject.toml"), "project", "optional-dependencies")
        wanted = ",".join(name for name in extras if name in ("dev", "test", "tests", "lint"))
        lines.append(f"pip install -e '.[{wanted}]'" if wanted else "pip install -e .")
    tools = python_tools(project, "")
    lines += [f"{manager} run {run}" if manager else run for tool, run in PYTHON_CHECKS.items() if tool in tools]
    return "\n".join(lines)


def own_fixers(project: RepoFiles, checks: list[ToolCall]) -> list[ToolCall]:
    """Python formatters that the project configures beside a linter which cannot fix what it reports."""
    fixers = []
    for call in (call for call in checks if call.tool in ("flake8", "pycodestyle", "pylint", "ruff")):
        tools = python_tools(project, call.directory) | python_tools(project, "")
        for name in (name for name in ("black", "isort", "autopep8", "autoflake") if name in tools):
            fixers.append(ToolCall(name, CommandKind.LINT, call.directory, call.launcher, (name,), (".",), "python"))
    return list(dict.fromkeys(fixers))
