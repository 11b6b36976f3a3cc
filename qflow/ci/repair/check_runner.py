"""Runs CI's commands on a set of patches, and caches each result."""

import os
import re
from collections.abc import Sequence
from functools import partial

from qflow.ci.commands.plan import CiCommand, CommandKind, unquote
from qflow.ci.commands.repo_files import join, upwards
from qflow.ci.fixers.patch import Patch
from qflow.ci.repair.check_result import CheckResult, read_result, unavailable
from qflow.ci.repair.environment import CommandEnvironment
from qflow.ci.repair.result import CheckStatus
from qflow.ci.repair.working_tree import Files, WorkingTree
from qflow.report.console import say
from qflow.workspace.process import Completed

Version = frozenset[tuple[str, bytes]]
INSTALLED = re.compile(r"(?:node_modules|venv)/$")


def overlay(patches: Sequence[Patch]) -> Files:
    return {path: content for patch in patches for path, content in patch.files.items()}


class CheckRunner:
    def __init__(self, tree: WorkingTree, environment: CommandEnvironment) -> None:
        self.tree, self.environment, self.plan = tree, environment, environment.plan
        self._outcomes: dict[tuple[CiCommand, Version], CheckResult] = {}
        # The version of the files on which each install or build last ran, and how it ended.
        self._done: dict[CiCommand, tuple[Version, CheckResult]] = {}
        self._outputs: dict[CiCommand, list[str]] = {}
        self._dependencies: list[Patch] = []
        self._reinstall = False

    def version(self, patches: Sequence[Patch]) -> Version:
        return frozenset(item for item in overlay(patches).items() if item[1] != self.tree.original(item[0]))

    def run(self, step: CiCommand, patches: Sequence[Patch]) -> CheckResult:
        if step.obstacle:
            return unavailable(step.obstacle)
        relevant = [patch for patch in patches if patch.dependencies] if step.kind is CommandKind.INSTALL else patches
        entry = (step, self.version(relevant))
        if entry not in self._outcomes:
            self._outcomes[entry] = self.enter(step, patches) or self._make(step, entry[1])
        return self._outcomes[entry]

    def enter(self, step: CiCommand, patches: Sequence[Patch]) -> CheckResult | None:
        """Show the patched files, with all that CI installs and builds before this step. None if that worked."""
        self.tree.show(overlay(patches))
        self._follow_dependencies([patch for patch in patches if patch.dependencies])
        for earlier in self._before(step):
            installs = earlier.kind is CommandKind.INSTALL
            if installs and self._needs(earlier):
                outcome = self._make(earlier, self.version(patches if _copies_source(earlier) else self._dependencies))
                if outcome.status is not CheckStatus.PASSED:
                    cause = outcome.reason or outcome.errors[0].message
                    return unavailable(f"`{earlier.command}` did not succeed: {cause}")
            elif not installs and step.kind is not CommandKind.LINT:
                self._make(earlier, self.version(patches))
        return None

    def _before(self, step: CiCommand) -> list[CiCommand]:
        steps: list[CiCommand] = []
        for whole in (other for other in self.plan.steps if other.job == step.job):
            parts = whole.parts if step in whole.parts else (whole,)
            steps += parts
        earlier = steps[: steps.index(step)] if step in steps else steps
        return [
            other for other in earlier if other.kind in (CommandKind.INSTALL, CommandKind.BUILD) and not other.obstacle
        ]

    def _needs(self, install: CiCommand) -> bool:
        """A developer's own installation is used as it is, until a patch changes what should be in it."""
        if self.environment.request.install:
            return True
        if any(call.tool in ("venv", "virtualenv") or call.program[1:] == ("venv",) for call in install.calls):
            return False
        places = [call.directory for call in install.calls if call.language == "node"]
        names = [
            join(parent, name) for place in places for parent in upwards(place) for name in ("node_modules", ".pnp.cjs")
        ]
        if places:
            return self._reinstall or not any((self.tree.root / name).exists() for name in names)
        return (self._reinstall or _copies_source(install)) and self.environment.may_install_python(install)

    def _follow_dependencies(self, wanted: list[Patch]) -> None:
        for patch in self._dependencies:
            if patch not in wanted and patch.uninstall:
                self.environment.run(patch.uninstall, patch.directory)
        self._reinstall |= bool(wanted)
        self._dependencies = wanted

    def _make(self, step: CiCommand, version: Version) -> CheckResult:
        if step in self._done and self._done[step][0] == version:
            return self._done[step][1]
        say(f"Running {step.command.splitlines()[0]}")
        run = self._clean_build if step.kind is CommandKind.BUILD else self._execute
        done, written = self.tree.observe(
            partial(run, step), keep=step.kind in (CommandKind.INSTALL, CommandKind.BUILD)
        )
        tracked = [path for path in written if path in self.tree.project.paths]
        self._done[step] = version, read_result(step, done, self.tree.project, tracked)
        return self._done[step][1]

    def _execute(self, step: CiCommand) -> Completed:
        return self.environment.run(
            step.script, step.directory, dict(step.env), installing=step.kind is CommandKind.INSTALL
        )

    def _clean_build(self, step: CiCommand) -> Completed:
        """Output left by another version of the files must not stand in for a build that fails on this one."""
        if outputs := self._outputs.get(step):
            self.environment.run(["rm", "-rf", "--", *outputs])
        before = self._untracked()
        done = self._execute(step)
        self._outputs[step] = sorted(path for path in self._untracked() - before if not INSTALLED.search(path))
        return done

    def _untracked(self) -> set[str]:
        listing = self.environment.run(["git", "ls-files", "-z", "--others", "--directory"], input=b"")
        return set(filter(None, os.fsdecode(listing.stdout).split("\0")))

    def settle(self, patches: Sequence[Patch]) -> None:
        """Leave no package of a dropped patch in a developer's installation."""
        if self._reinstall and not self.environment.request.install:
            self.tree.show(overlay(patches))
            self._follow_dependencies([patch for patch in patches if patch.dependencies])
            for step in [step for step in self._done if step.kind is CommandKind.INSTALL and not _copies_source(step)]:
                self._make(step, self.version(self._dependencies))


def _copies_source(install: CiCommand) -> bool:
    """After `pip install .`, tests import a copy of the code, which every patch puts out of date."""
    words = [unquote(arg) for call in install.calls if call.tool in ("pip", "uv") for arg in call.args]
    local = any(word.partition("[")[0].rstrip("/") == "." for word in words)
    return local and not {"-e", "--editable"} & set(words)
