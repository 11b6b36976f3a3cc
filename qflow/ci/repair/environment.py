"""Runs a repository's commands with the variables and programs that they need, within the time budget."""

import os
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from urllib.parse import urlsplit

from qflow import secrets
from qflow.ci.commands.plan import CheckPlan, CiCommand, CommandKind
from qflow.ci.commands.programs import is_global
from qflow.ci.commands.repo_files import RepoFiles, upwards
from qflow.ci.repair.installer import ToolInstaller
from qflow.ci.repair.result import RepairRequest
from qflow.report.console import say
from qflow.workspace.files import write_atomically
from qflow.workspace.process import Completed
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


class CommandEnvironment:
    def __init__(self, shell: Shell, project: RepoFiles, plan: CheckPlan, request: RepairRequest) -> None:
        self.shell, self.project, self.plan, self.request = shell, project, plan, request
        self._start = time.monotonic()
        self.tools = ToolInstaller(shell, project, plan, request.install, self.run)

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
            path=[*filter(Path.is_dir, local), *self.tools.path],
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
        missing = self.tools.provide(script.split(), directory, installing)
        say(f"Running {'; '.join(script.splitlines())}")
        return missing or self.run(script, directory, env, installing=installing)

    def run_step(self, step: CiCommand, limit: float = float("inf")) -> Completed:
        installs = step.kind is CommandKind.INSTALL
        env = dict(step.env)
        for call in step.calls:
            if missing := self.tools.provide([call.tool, *call.launcher], call.directory, installs):
                return missing
            if installs or call.kind is CommandKind.INSTALL:
                self.shell.before_installing(call.language)
            if call.tool == "npm" and is_global(call.words):
                env["npm_config_prefix"] = str(self.shell.temp / "global")
                self.tools.path.insert(0, self.shell.temp / "global/bin")
        missing = self.tools.provide(step.command.split()[:1], step.directory, installs)
        say(f"Running {'; '.join(step.command.splitlines())}")
        return missing or self.run(
            step.script, step.directory, env, installing=installs, limit=limit, trusted=step.configured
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
