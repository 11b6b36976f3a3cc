"""Installs, outside the repository, the runtimes and package managers that CI's set-up steps would."""

import os
import shlex
import shutil
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from qflow.ci.commands.manifests import declared_manager
from qflow.ci.commands.plan import CheckPlan
from qflow.ci.commands.repo_files import RepoFiles
from qflow.errors import QflowError
from qflow.report.console import say
from qflow.workspace import toolchains
from qflow.workspace.process import NOT_FOUND, Completed
from qflow.workspace.shell import Shell

PYTHON_MANAGERS = ("uv", "poetry", "pdm", "pipenv", "hatch", "tox", "nox")
# With the version to install if the repository names none.
NODE_MANAGERS = {"npm": "latest", "pnpm": "10", "yarn": "1", "bun": "latest", "deno": "latest"}
PNPM_FOR_LOCK = {"5": "7", "6": "8"}


class ToolInstaller:
    def __init__(
        self, shell: Shell, project: RepoFiles, plan: CheckPlan, fresh: bool, run: Callable[..., Completed]
    ) -> None:
        """`fresh` is set for a new checkout, which has none of a developer's installations."""
        self._shell, self._project, self._plan, self._fresh, self._run = shell, project, plan, fresh, run
        #: The folders of what was installed.
        self.path: list[Path] = []
        self._provided: dict[tuple[str, bool], Completed | None] = {}
        self._tools: dict[str, str | None] = {}

    def prepare(self) -> None:
        """Provide what the workflow's set-up actions would. Raises QflowError if a version cannot be had."""
        pip = any("pip" in (call.tool, *call.program) for call in self._plan.calls)
        for tool in ("node", "python"):
            if (wanted := self._plan.versions.get(tool)) and (folder := toolchains.provide(tool, wanted)):
                self.path.append(folder)
        if pip and self._fresh:
            self.path.insert(0, self._virtual_environment("python"))

    def python_tool(self, name: str, version: str) -> str | None:
        """A program for a fixer's own use: the one that is here, or else that version, kept from CI's commands."""
        if name not in self._tools:
            self._tools[name] = None
            with suppress(QflowError):
                lacks = self._lacks(name, "")
                self._tools[name] = str(self._install_python_tool(name, version) / name) if lacks else name
        return self._tools[name]

    def provide(self, words: Sequence[str], directory: str, installing: bool) -> Completed | None:
        """Install the package managers among the words. One that cannot be had is a missing program."""
        # Its version matters where it may write a lock file.
        exact = installing or self._fresh
        for manager in sorted({*NODE_MANAGERS, *PYTHON_MANAGERS}.intersection(words)):
            if (manager, exact) not in self._provided:
                provide = self._provide_node_manager if manager in NODE_MANAGERS else self._provide_python_manager
                try:
                    provide(manager, directory, exact)
                    self._provided[manager, exact] = None
                except QflowError as error:
                    self._provided[manager, exact] = Completed(NOT_FOUND, error.cause.partition(":")[0].encode())
            if missing := self._provided[manager, exact]:
                return missing
        return None

    def _lacks(self, manager: str, version: str) -> bool:
        searched = [*self.path, self._shell.root / ".venv/bin", self._shell.environment().get("PATH", "")]
        if not shutil.which(manager, path=os.pathsep.join(map(str, searched))):
            return True
        if not version[:1].isdigit():
            return False
        found = (word.strip("()v") for word in self._run([manager, "--version"]).output.split())
        wanted = version.removesuffix(".x").split(".")
        # On a developer's machine, the same major version will do.
        wanted = wanted if self._fresh else wanted[: 2 if wanted[0] == "0" else 1]
        return not any(word.split(".")[: len(wanted)] == wanted for word in found)

    def _provide_node_manager(self, manager: str, directory: str, exact: bool) -> None:
        name, version = declared_manager(self._project, directory)
        version = version if name == manager else self._plan.versions.get(manager, "")
        if manager == "pnpm" and not version:
            lock = self._project.text(self._project.nearest(directory, "pnpm-lock.yaml") or "")
            version = PNPM_FOR_LOCK.get(lock.removeprefix("lockfileVersion:").strip(" '\"")[:1], "")
        if self._lacks(manager, version if exact else ""):
            version = version or NODE_MANAGERS[manager]
            package = f"{'@yarnpkg/cli-dist' if manager == 'yarn' and version[0] != '1' else manager}@{version}"
            say(f"Installing {package}")
            self._must(["npm", "install", "--global", "--prefix", str(self._shell.temp / manager), package], package)
            self.path.insert(0, self._shell.temp / manager / "bin")

    def _provide_python_manager(self, manager: str, directory: str, exact: bool) -> None:
        header = self._project.text(self._project.nearest(directory, f"{manager}.lock") or "")[:100]
        version = self._plan.versions.get(manager) or header.partition("generated by Poetry ")[2].partition(" ")[0]
        if self._lacks(manager, version if exact else ""):
            self.path.insert(0, self._install_python_tool(manager, version))

    def _install_python_tool(self, name: str, version: str) -> Path:
        """Returns a folder with only that program: its environment's python is not the project's."""
        package = f"{name}=={version.removesuffix('.x')}.*" if version[:1].isdigit() else name
        say(f"Installing {package}")
        programs = self._virtual_environment(name)
        self._must(["env", "-u", "PIP_PYTHON", str(programs / "python"), "-m", "pip", "install", package], package)
        links = programs.parent / "exposed"
        self._must(f"mkdir {shlex.quote(str(links))} && ln -s ../bin/{name} {shlex.quote(str(links))}", package)
        return links

    def _virtual_environment(self, name: str) -> Path:
        folder = shlex.quote(str(self._shell.temp / name))
        # uv is several times faster, where it is there and can reach a registry.
        quick = f'uv venv --quiet --no-project --seed --python "$(command -v python3)" {folder}'
        self._must(f"{quick} || python3 -m venv --clear {folder}", "a virtual environment")
        return self._shell.temp / name / "bin"

    def _must(self, command: str | list[str], what: str) -> None:
        done = self._run(command, installing=True)
        if not done.ok:
            raise QflowError(
                f"cannot set up {what}: {done.output.strip()[-300:]}", "check the version and the registry"
            )
