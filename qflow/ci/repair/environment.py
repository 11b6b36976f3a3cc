"""Runs a repository's commands with its own tool versions and dependencies, within the time budget."""

import os
import shlex
import shutil
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

from qflow import secrets
from qflow.ci.commands.manifests import declared_manager
from qflow.ci.commands.plan import CheckPlan, CiCommand, CommandKind
from qflow.ci.commands.programs import is_global
from qflow.ci.commands.repo_files import RepoFiles, upwards
from qflow.ci.repair.result import RepairRequest
from qflow.errors import QflowError
from qflow.report.console import say
from qflow.workspace import toolchains
from qflow.workspace.files import write_atomically
from qflow.workspace.process import NOT_FOUND, Completed
from qflow.workspace.shell import Shell

VARIABLES = {
    # Compiled files are judged fresh by size and second, which a quick fix of a typo leaves the same.
    "PYTHONDONTWRITEBYTECODE": "1",
    "COREPACK_ENABLE_DOWNLOAD_PROMPT": "0",
    "COREPACK_ENABLE_AUTO_PIN": "0",
    "HUSKY": "0",
    "NX_DAEMON": "false",
    "UV_SYSTEM_PYTHON": "0",
    "PIP_DISABLE_PIP_VERSION_CHECK": "1",
    "pnpm_config_verify_deps_before_run": "false",
    "npm_config_audit": "false",
    "npm_config_fund": "false",
    "npm_config_update_notifier": "false",
}
PYTHON_MANAGERS = ("uv", "poetry", "pdm", "pipenv", "hatch", "tox", "nox")
# With the version to install if the repository names none.
NODE_MANAGERS = {"npm": "latest", "pnpm": "10", "yarn": "1", "bun": "latest", "deno": "latest"}
PNPM_FOR_LOCK = {"5": "7", "6": "8"}


class CommandEnvironment:
    def __init__(self, shell: Shell, project: RepoFiles, plan: CheckPlan, request: RepairRequest) -> None:
        self.shell, self.project, self.plan, self.request = shell, project, plan, request
        self._start = time.monotonic()
        self.path: list[Path] = []
        self._provided: dict[tuple[str, bool], Completed | None] = {}
        self._tools: dict[str, str | None] = {}

    @property
    def elapsed(self) -> float:
        return time.monotonic() - self._start

    @property
    def expired(self) -> bool:
        return self.elapsed >= self.request.config.seconds

    def run(
        self,
        script: str | Sequence[str | Path],
        directory: str = "",
        env: Mapping[str, str] | None = None,
        *,
        installing: bool = False,
        input: bytes | None = None,
        limit: float = float("inf"),
        trusted: bool = False,
    ) -> Completed:
        """`installing` passes the registry's credentials. With `input`, standard error is kept apart."""
        if self.expired:
            return Completed(1, b"", timed_out=True)
        places = [self.shell.root / parent for parent in upwards(directory)]
        local = [place / name for place in places for name in ("node_modules/.bin", ".venv/bin", "venv/bin")]
        own = {name: value for name, value in (env or {}).items() if name != "PATH"}
        return self.shell.run(
            script,
            cwd=directory or ".",
            env={**own, **VARIABLES, **(self._for_installing(directory, local) if installing else {})},
            path=[*filter(Path.is_dir, local), *self.path],
            timeout=min(limit, self.request.config.seconds - self.elapsed),
            input=input,
            merge=input is None,
            trusted=trusted,
        )

    def run_fixer(
        self, script: str, directory: str, env: Mapping[str, str] | None = None, installing: bool = False
    ) -> Completed:
        if installing:
            self.shell.before_installing("")
        missing = self._provide(script.split(), directory, installing)
        say(f"Running {'; '.join(script.splitlines())}")
        return missing or self.run(script, directory, env, installing=installing)

    def run_step(self, step: CiCommand, limit: float = float("inf")) -> Completed:
        installs = step.kind is CommandKind.INSTALL
        env = dict(step.env)
        for call in step.calls:
            if missing := self._provide([call.tool, *call.launcher], call.directory, installs):
                return missing
            if installs or call.kind is CommandKind.INSTALL:
                self.shell.before_installing(call.language)
            if call.tool == "npm" and is_global(call.words):
                env["npm_config_prefix"] = str(self.shell.temp / "global")
                self.path.insert(0, self.shell.temp / "global/bin")
        missing = self._provide(step.command.split()[:1], step.directory, installs)
        say(f"Running {'; '.join(step.command.splitlines())}")
        return missing or self.run(
            step.script, step.directory, env, installing=installs, limit=limit, trusted=step.configured
        )

    def prepare(self) -> None:
        """Provide what the workflow's set-up actions would. Raises QflowError if a version cannot be had."""
        pip = any("pip" in (call.tool, *call.program) for call in self.plan.calls)
        for tool in ("node", "python"):
            if (wanted := self.plan.versions.get(tool)) and (folder := toolchains.provide(tool, wanted)):
                self.path.append(folder)
        if pip and self.request.install:
            self.path.insert(0, self._virtual_environment("python"))

    def python_tool(self, name: str, version: str) -> str | None:
        """A program for a fixer's own use: the one that is here, or else that version, kept from CI's commands."""
        if name not in self._tools:
            self._tools[name] = None
            with suppress(QflowError):
                self._tools[name] = (
                    str(self._install_python_tool(name, version) / name) if self._lacks(name, "") else name
                )
        return self._tools[name]

    def _provide(self, words: Sequence[str], directory: str, installing: bool) -> Completed | None:
        """Install the package managers among the words. One that cannot be had is a missing program."""
        # Its version matters where it may write a lock file.
        exact = installing or self.request.install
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
        searched = [*self.path, self.shell.root / ".venv/bin", self.shell.environment().get("PATH", "")]
        if not shutil.which(manager, path=os.pathsep.join(map(str, searched))):
            return True
        if not version[:1].isdigit():
            return False
        found = (word.strip("()v") for word in self.run([manager, "--version"]).output.split())
        wanted = version.removesuffix(".x").split(".")
        # On a developer's machine, the same major version will do.
        wanted = wanted if self.request.install else wanted[: 2 if wanted[0] == "0" else 1]
        return not any(word.split(".")[: len(wanted)] == wanted for word in found)

    def _provide_node_manager(self, manager: str, directory: str, exact: bool) -> None:
        name, version = declared_manager(self.project, directory)
        version = version if name == manager else self.plan.versions.get(manager, "")
        if manager == "pnpm" and not version:
            lock = self.project.text(self.project.nearest(directory, "pnpm-lock.yaml") or "")
            version = PNPM_FOR_LOCK.get(lock.removeprefix("lockfileVersion:").strip(" '\"")[:1], "")
        if self._lacks(manager, version if exact else ""):
            version = version or NODE_MANAGERS[manager]
            package = f"{'@yarnpkg/cli-dist' if manager == 'yarn' and version[0] != '1' else manager}@{version}"
            say(f"Installing {package}")
            self._must(["npm", "install", "--global", "--prefix", str(self.shell.temp / manager), package], package)
            self.path.insert(0, self.shell.temp / manager / "bin")

    def _provide_python_manager(self, manager: str, directory: str, exact: bool) -> None:
        header = self.project.text(self.project.nearest(directory, f"{manager}.lock") or "")[:100].partition(
            "generated by Poetry "
        )[2]
        version = self.plan.versions.get(manager) or header.partition(" ")[0]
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
        folder = shlex.quote(str(self.shell.temp / name))
        # uv is several times faster, where it is there and can reach a registry.
        quick = f'uv venv --quiet --no-project --seed --python "$(command -v python3)" {folder}'
        self._must(f"{quick} || python3 -m venv --clear {folder}", "a virtual environment")
        return self.shell.temp / name / "bin"

    def _must(self, command: str | list[str], what: str) -> None:
        done = self.run(command, installing=True)
        if not done.ok:
            raise QflowError(
                f"cannot set up {what}: {done.output.strip()[-300:]}", "check the version and the registry"
            )

    def _for_installing(self, directory: str, programs: list[Path]) -> dict[str, str]:
        found = {**self.shell.for_installing, **self._credentials()}
        lock = self.project.json(self.project.nearest(directory, "package-lock.json", "npm-shrinkwrap.json") or "")
        if "lockfileVersion" in lock:
            found["npm_config_lockfile_version"] = str(lock["lockfileVersion"])
        # An environment that uv made has no pip, so another's would run.
        homes = [*(folder.parent for folder in programs), Path(self.shell.environment().get("VIRTUAL_ENV", "/"))]
        home = next((home for home in homes if (home / "pyvenv.cfg").is_file()), None)
        if home and not self.request.install and not (home / "bin/pip").exists():
            found["PIP_PYTHON"] = str(home / "bin/python")
        return found

    def _credentials(self) -> dict[str, str]:
        found = {name: os.environ[name] for name in self.request.config.install_env if name in os.environ}
        for value in found.values():
            secrets.register(value)
        if self.plan.registry and "NODE_AUTH_TOKEN" in found:
            url, scope = self.plan.registry
            prefix = f"@{scope.lstrip('@')}:" if scope else ""
            address = urlsplit(url.rstrip("/") + "/")
            settings = f"{prefix}registry={url}\n//{address.netloc}{address.path}:_authToken=${{NODE_AUTH_TOKEN}}\n"
            write_atomically(self.shell.temp / "npmrc", settings.encode())
            found["NPM_CONFIG_USERCONFIG"] = str(self.shell.temp / "npmrc")
        return found
