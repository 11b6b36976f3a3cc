"""Runs CI's commands on a set of patches, and caches each result."""

import os
import time
from collections.abc import Sequence
from functools import partial

from qflow.ci.commands.plan import CiCommand, CommandKind, unquote
from qflow.ci.commands.repo_files import join, upwards
from qflow.ci.fixers.patch import Patch
from qflow.ci.repair.check_result import CheckResult, read_result, too_slow, unavailable
from qflow.ci.repair.environment import CommandEnvironment
from qflow.ci.repair.result import CheckStatus
from qflow.ci.repair.working_tree import Files, WorkingTree
from qflow.workspace.process import Completed

Version = frozenset[tuple[str, bytes | bool | None]]
_INSTALLED = ("node_modules/", "venv/")
_FOREVER = float("inf")


def overlay(patches: Sequence[Patch]) -> dict[str, bytes]:
    return {path: content for patch in patches for path, content in patch.files.items()}


def modes(patches: Sequence[Patch]) -> dict[str, bool]:
    return {path: mode for patch in patches for path, mode in patch.modes.items()}


class CheckRunner:
    def __init__(self, tree: WorkingTree, environment: CommandEnvironment) -> None:
        self.tree, self.environment, self.plan = tree, environment, environment.plan
        #: How long each command took when it first ran.
        self.seconds: dict[CiCommand, float] = {}
        self._results: dict[tuple[CiCommand, Version], CheckResult] = {}
        # The version of the files on which each install or build last ran, and how it ended.
        self._done: dict[CiCommand, tuple[Version, CheckResult]] = {}
        # The longest limit that each command has overrun, with patches and without.
        self._overran: dict[tuple[CiCommand, bool], tuple[float, CheckResult]] = {}
        self._outputs: dict[CiCommand, list[str]] = {}
        self._dependencies: list[Patch] = []
        self._reinstall = False

    def version(self, patches: Sequence[Patch], over: Files | None = None) -> Version:
        files = {**overlay(patches), **(over or {})}
        changed = (item for item in files.items() if item[1] != self.tree.original(item[0]))
        return frozenset([*changed, *modes(patches).items()])

    def show(self, patches: Sequence[Patch], over: Files | None = None) -> None:
        self.tree.show({**overlay(patches), **(over or {})}, modes(patches))

    def run(
        self, step: CiCommand, patches: Sequence[Patch], limit: float = _FOREVER, over: Files | None = None
    ) -> CheckResult:
        """`over` is laid over the patched files."""
        if step.obstacle:
            return unavailable(step.obstacle)
        relevant = [patch for patch in patches if patch.dependencies] if step.kind is CommandKind.INSTALL else patches
        version = self.version(relevant, over)
        if (step, version) not in self._results:
            result = (
                self._too_slow(step, patches, limit)
                or self.enter(step, patches, limit, over)
                or self._make(step, version, limit)
            )
            if result.timed_out:
                self._overran[step, bool(patches)] = limit, result
                return result
            self._results[step, version] = result
        return self._results[step, version]

    def enter(
        self, step: CiCommand, patches: Sequence[Patch], limit: float = _FOREVER, over: Files | None = None
    ) -> CheckResult | None:
        """Show the patched files, with all that CI installs and builds before this step. None if that worked."""
        self.show(patches, over)
        if step.whole or any(call.tool == "git" for call in step.calls):
            self.tree.commit()
        self._follow_dependencies([patch for patch in patches if patch.dependencies])
        for earlier in self._before(step):
            installs = earlier.kind is CommandKind.INSTALL
            if installs and self._needs(earlier, step):
                version = self.version(patches, over) if _runs_copy(step, earlier) else self.version(self._dependencies)
                result = self._make(earlier, version, _FOREVER)
                if result.status is not CheckStatus.PASSED:
                    cause = result.reason or result.errors[0].message
                    return unavailable(f"`{earlier.command}` did not succeed: {cause}")
            elif not installs and step.kind is not CommandKind.LINT:
                result = self._too_slow(earlier, patches, limit) or self._make(
                    earlier, self.version(patches, over), limit
                )
                if result.timed_out:
                    return result
        return None

    def installs(self, step: CiCommand) -> list[CiCommand]:
        return [earlier for earlier in (*self._before(step), step) if earlier.kind is CommandKind.INSTALL]

    def is_ready(self, step: CiCommand) -> bool:
        """Whether it can run without waiting for an install."""
        return all(install in self._done or not self._needs(install, step) for install in self.installs(step))

    def has_ended(self, step: CiCommand) -> bool:
        return any(ran == step for ran, _ in self._results)

    def _too_slow(self, step: CiCommand, patches: Sequence[Patch], limit: float) -> CheckResult | None:
        overran = self._overran.get((step, bool(patches)))
        return overran[1] if overran and limit <= overran[0] else None

    def _before(self, step: CiCommand) -> list[CiCommand]:
        steps: list[CiCommand] = []
        for whole in (other for other in self.plan.steps if other.job == step.job):
            steps += whole.parts if step in whole.parts else (whole,)
        earlier = steps[: steps.index(step)] if step in steps else steps
        wanted = (CommandKind.INSTALL, CommandKind.BUILD)
        return [other for other in earlier if other.kind in wanted and not other.obstacle]

    def _needs(self, install: CiCommand, step: CiCommand) -> bool:
        """A developer's own installation is used as it is, until a patch changes what should be in it."""
        if self.environment.request.install:
            return True
        if _makes_environment(install):
            return False
        places = [parent for call in install.calls if call.language == "node" for parent in upwards(call.directory)]
        names = [join(place, name) for place in places for name in ("node_modules", ".pnp.cjs")]
        if places:
            return self._reinstall or not any((self.tree.root / name).exists() for name in names)
        return self._reinstall or _runs_copy(step, install)

    def _follow_dependencies(self, wanted: list[Patch]) -> None:
        for patch in self._dependencies:
            if patch not in wanted and patch.uninstall:
                self.environment.run_fixer(patch.uninstall, patch.directory, installing=True)
        self._reinstall |= bool(wanted)
        self._dependencies = wanted

    def _make(self, step: CiCommand, version: Version, limit: float) -> CheckResult:
        if step in self._done and self._done[step][0] == version and not self._done[step][1].timed_out:
            return self._done[step][1]
        run = self._clean_build if step.kind is CommandKind.BUILD else self.environment.run_step
        provides = step.kind in (CommandKind.INSTALL, CommandKind.BUILD) and not step.must_not_write
        start = time.monotonic()
        done, written = self.tree.observe(partial(run, step, limit), keep=provides)
        self.seconds.setdefault(step, time.monotonic() - start)
        tracked = [path for path in written if path in self.tree.project.paths]
        overran = too_slow(None if self.environment.expired else limit)
        self._done[step] = version, overran if done.timed_out else read_result(step, done, self.tree.project, tracked)
        return self._done[step][1]

    def _clean_build(self, step: CiCommand, limit: float) -> Completed:
        """Output left by another version of the files must not stand in for a build that fails on this one."""
        if outputs := self._outputs.get(step):
            self.environment.run(["rm", "-rf", "--", *outputs])
        before = self._untracked()
        done = self.environment.run_step(step, limit)
        self._outputs[step] = sorted(path for path in self._untracked() - before if not path.endswith(_INSTALLED))
        return done

    def _untracked(self) -> set[str]:
        listing = self.environment.run(["git", "ls-files", "-z", "--others", "--directory"], input=b"")
        return set(filter(None, os.fsdecode(listing.stdout).split("\0")))


def _makes_environment(install: CiCommand) -> bool:
    return any(call.tool in ("venv", "virtualenv") or call.program[1:] == ("venv",) for call in install.calls)


def _runs_copy(step: CiCommand, install: CiCommand) -> bool:
    """After `pip install .`, tests import a copy of the code, which every patch puts out of date."""
    if step.kind in (CommandKind.LINT, CommandKind.TYPE):
        return False
    words = [unquote(arg) for call in install.calls if call.tool in ("pip", "uv") for arg in call.args]
    local = any(word.partition("[")[0].rstrip("/") == "." for word in words)
    return local and not {"-e", "--editable"} & set(words)
