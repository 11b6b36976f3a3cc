"""Decides which of CI's checks can give or refute evidence for the patches, and how long each may take."""

import os
import posixpath
from collections.abc import Iterator, Sequence

from qflow.ci.commands.plan import CHECKS, CiCommand, CommandKind
from qflow.ci.evidence.kinds import EvidenceKind, Remedy
from qflow.ci.failure import Error, ErrorType
from qflow.ci.fixers.node.syntax import SUFFIXES
from qflow.ci.fixers.patch import Patch
from qflow.ci.repair.check_result import CheckResult, key, unavailable
from qflow.ci.repair.patch_stack import PatchStack, StackedPatch
from qflow.ci.repair.reproduce import passed_in_ci, time_limit
from qflow.ci.repair.working_tree import Files

_LANGUAGES = {".py": "python", ".pyi": "python", ".go": "go", ".rs": "rust", **dict.fromkeys(SUFFIXES, "node")}
_STATIC = (CommandKind.LINT, CommandKind.TYPE)
# Comments that a type checker reads, and that a formatter can part from their line.
_DIRECTIVES = (b"type: ignore", b"pyright:", b"@ts-")
# Seconds for a check that can only refute a fix and whose time in CI is unknown.
_TO_REFUTE = 60
# After a change of layout, the least that the job's later steps get: its linters and type checks, and the others.
_LEAST_STATIC, _LEAST_OTHER = 15, 5


class Checks:
    def __init__(self, stack: PatchStack, failed: Sequence[CiCommand]) -> None:
        self.stack, self.runner, self.failed = stack, stack.runner, failed
        others = sorted(self.runner.plan.checks, key=lambda step: CHECKS.index(step.kind))
        self.all = list(dict.fromkeys([*failed, *others]))
        #: Steps that can no longer run once their first error is cured, so that their programs must stand in.
        self.split: set[CiCommand] = set()
        self._failed = {step for check in failed for step in (check, *check.parts)}
        self._passed_in_ci = passed_in_ci(self.runner)
        self._allowances: dict[CiCommand, float] = {}
        self._wholes = {part: check for check in self.all for part in check.parts}

    def result(self, check: CiCommand) -> CheckResult:
        """How a check ends with the patches that stand."""
        result = self.run(check, self.stack.patches)
        passed = self._wholes.get(check, check) in self._passed_in_ci
        doubt = "" if check in self._failed else "it passed in CI" if passed else check.doubt
        if result.failed and doubt and self.run(check, []).failed:
            return unavailable(f"{doubt}, yet fails here even without any fix")
        return result

    def run(self, check: CiCommand, patches: Sequence[Patch], over: Files | None = None) -> CheckResult:
        if limit := self._limit(check):
            return self.runner.run(check, patches, limit, over)
        reason = "it would take much longer than the fix" if check in self._allowances else "these fixes do not need it"
        return unavailable(check.obstacle or reason)

    def failing(self) -> Iterator[CiCommand]:
        """A script of several programs stops at the first failure, so then each of them is run by itself."""
        for check in self.all:
            fails = self.result(check).failed
            if fails and check not in self.split:
                yield check
            if fails or check in self.split:
                yield from (part for part in check.parts if self.result(part).failed)

    def unlogged(self, check: CiCommand) -> frozenset[Error]:
        """What a failed step's linter reported here before any fix, under rules that its whole log does not show."""
        request, whole = self.stack.request, check if check in self.failed else self._wholes.get(check)
        # When a repair is resumed, the files already have fixes that the log has not seen.
        if not whole or whole not in self.failed or request.approved or request.resumed or request.failure.cuts:
            return frozenset()
        logged = {(error.tool, error.code) for error in request.failure.errors if error.code}
        tools = {tool for tool, _ in logged}
        linted = (e for e in self.run(whole, []).errors if e.type is ErrorType.LINT and e.code and e.tool in tools)
        unlogged = {key(error) for error in linted if (error.tool, error.code) not in logged}
        return frozenset(error for error in self.result(check).errors if key(error) in unlogged)

    def tests(self) -> list[CiCommand]:
        """The test runners that pass, each without the linters of its script."""
        alone = (
            [part for part in check.parts if part.kind is CommandKind.TEST] if _also_lints(check) else [check]
            for check in self.all
            if CommandKind.TEST in (check.kind, *(call.kind for call in check.calls))
        )
        return [test for tests in alone for test in tests if self.result(test).passed]

    def _limit(self, check: CiCommand) -> float:
        """Zero for a check that need not run."""
        entries = self.stack.entries
        touched = [entry for entry in entries if any(covers(check, path) for path in entry.patch.paths)]
        if check in self._failed or (self.stack.request.resumed and not self.failed):
            return time_limit(check, at_least=300)
        if any(not entry.evidence and entry.doubt and entry.doubt.remedy is not Remedy.APPROVAL for entry in touched):
            return time_limit(check, at_least=30 if check.seconds else 300)
        if not all(map(_is_layout, touched)) or (
            entries and self.runner.has_ended(check) and check in self._allowances
        ):
            return time_limit(check, at_least=30 if check.seconds else _TO_REFUTE)
        if entries and (self.comes_later(check) or any(_sees_layout(check, entry) for entry in touched)):
            return self._allowance(check)
        return 0

    def comes_later(self, check: CiCommand) -> bool:
        """Whether it is a step of a failed job that CI never came to, and so may hold the next errors."""
        is_reached = check in self._passed_in_ci or check in self._failed
        return not is_reached and any(check.job == step.job for step in self.failed)

    def _allowance(self, check: CiCommand) -> float:
        """A layout fix should take 4 times its check plus 2 s. The other checks share what is left of that."""
        if check not in self._allowances:
            runner = self.runner
            left = 4 * sum(runner.seconds.get(step, 0) for step in self.failed) + 2 - runner.environment.elapsed
            if self.comes_later(check):
                left = max(left, self._least(check.kind in _STATIC))
            elif not runner.is_ready(check):
                left = 0
            self._allowances[check] = left if left >= (check.seconds or 1) else 0
        return self._allowances[check]

    def _least(self, static: bool) -> float:
        """On a busy machine a quick check is slow too, and cutting it short would hide its failure."""
        busy = max(1, os.getloadavg()[0] / (os.cpu_count() or 1))
        alike = (other for other in self._allowances if self.comes_later(other) and (other.kind in _STATIC) == static)
        spent = sum(self.runner.seconds.get(other, 0) for other in alike)
        return min((_LEAST_STATIC if static else _LEAST_OTHER) * busy, _TO_REFUTE) - spent


def covers(check: CiCommand, path: str) -> bool:
    """When in doubt, it does. Directories do not count: one package of a repository can import another."""
    language = _LANGUAGES.get(posixpath.splitext(path)[1])
    checked = {call.language for call in check.calls if call.kind in CHECKS}
    return not language or not checked or "" in checked or language in checked


def _is_layout(entry: StackedPatch) -> bool:
    return entry.evidence is EvidenceKind.SAME_PROGRAM


def _sees_layout(check: CiCommand, entry: StackedPatch) -> bool:
    directed = any(mark in content for content in entry.before.values() for mark in _DIRECTIVES)
    return check.kind is CommandKind.LINT or (check.kind is CommandKind.TYPE and directed)


def _also_lints(check: CiCommand) -> bool:
    return any(call.kind is CommandKind.LINT for call in check.calls)
