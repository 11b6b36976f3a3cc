"""Fixes and re-checks until nothing more can be cured, and drops each patch that cannot be shown harmless."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from qflow.ci.commands.plan import CHECKS, CiCommand, CommandKind
from qflow.ci.failure import Error, ErrorType
from qflow.ci.fixers.failing_check import FailingCheck, Fixer
from qflow.ci.fixers.registry import FIXERS, FOLLOW_UPS
from qflow.ci.repair import coverage
from qflow.ci.repair.blame import culprit
from qflow.ci.repair.check_result import CheckResult, key, unavailable
from qflow.ci.repair.check_runner import CheckRunner, Version, overlay
from qflow.ci.repair.layout import same_but_for_layout
from qflow.ci.repair.patch_stack import PatchStack, StackedPatch
from qflow.ci.repair.reproduce import passed_in_ci
from qflow.ci.repair.result import Hold

MAX_ROUNDS = 100


class RepairLoop:
    def __init__(self, runner: CheckRunner, failed: Sequence[CiCommand], last_resorts: Sequence[Fixer]) -> None:
        self.runner, self._last_resorts = runner, last_resorts
        self.stack = PatchStack(runner)
        self.checks = list(dict.fromkeys([*failed, *sorted(runner.plan.checks, key=lambda s: CHECKS.index(s.kind))]))
        self._failed = {step for check in failed for step in (check, *check.parts)}
        self._passed_in_ci = passed_in_ci(runner)
        self._exhausted: set[tuple[CiCommand, Version, int, bool]] = set()
        self._drops = 0
        self._rounds = 0

    def run(self) -> None:
        while (
            self._fix_something(FIXERS)
            or self._drop_something()
            or self._fix_something(self._last_resorts)
            or self._drop_fruitless()
        ):
            pass

    def outcome(self, check: CiCommand) -> CheckResult:
        """How a check ends with the patches that stand."""
        outcome = self.runner.run(check, self.stack.patches)
        doubt = "it passed in CI" if check in self._passed_in_ci else "" if check in self._failed else check.doubt
        if outcome.failed and doubt and self.runner.run(check, []).failed:
            return unavailable(f"{doubt}, yet fails here even without any fix")
        return outcome

    def failing(self) -> Iterator[CiCommand]:
        """A script of several programs stops at the first failure, so then each of them is run by itself."""
        for check in self.checks:
            if self.outcome(check).failed:
                parts = (part for part in check.parts if self.outcome(part).failed)
                yield next(parts, check)
                yield from parts

    def _fix_something(self, fixers: Sequence[Fixer]) -> bool:
        if not fixers or self._rounds >= MAX_ROUNDS or self.runner.environment.expired:
            return False
        self._rounds += 1
        return any(self._fix(check, fixers) for check in self.failing())

    def _fix(self, check: CiCommand, fixers: Sequence[Fixer]) -> bool:
        stack, first = self.stack, len(self.stack.entries)
        attempt = (check, self.runner.version(stack.patches), self._drops, fixers is FIXERS)
        if attempt in self._exhausted:
            return False
        self._exhausted.add(attempt)
        before = self.outcome(check)
        if self._broke(check, before):
            fixers = FOLLOW_UPS
        self.runner.enter(check, stack.patches)
        stack.check = check
        for fixer in fixers:
            fresh = stack.patches[first:]
            # An edited file's errors have moved, and a new package can cure errors anywhere.
            busy, aimed = (
                {*overlay(fresh), *stack.in_doubt(before.errors)},
                {error for patch in fresh for error in patch.errors},
            )
            errors = tuple(
                e for e in before.errors if e.file not in busy and e not in aimed and key(e) not in stack.closed
            )
            if errors and not any(patch.uncovers for patch in fresh):
                fixer(FailingCheck(check, errors, before.output, self.runner.tree, self.runner.environment, stack))
        if fresh_entries := stack.entries[first:]:
            self._keep_what_cured(fresh_entries, before, self.outcome(check))
        return bool(fresh_entries)

    def _broke(self, check: CiCommand, outcome: CheckResult) -> bool:
        """Whether a patch made the check fail, other than by bringing out more errors in the file that it edited."""
        patches = self.stack.patches
        if not patches or all(e.type is ErrorType.LINT and e.file in overlay(patches) for e in outcome.errors):
            return False
        found = self._culprit(check)
        return bool(found and (not self.runner.run(check, []).failed or found[1].file not in patches[found[0]].files))

    def _culprit(self, check: CiCommand) -> tuple[int, Error] | None:
        patches = self.stack.patches
        return culprit(patches, lambda count: self.runner.run(check, patches[:count]))

    def _keep_what_cured(self, entries: list[StackedPatch], before: CheckResult, after: CheckResult) -> None:
        for entry in entries:
            if entry not in self.stack.entries:
                continue
            patch = entry.patch
            cured = tuple(error for error in patch.errors if after.keys[key(error)] < before.keys[key(error)])
            if patch.symptom and after.output.count(patch.symptom) < before.output.count(patch.symptom):
                cured = cured or patch.errors
            if after.unavailable:
                self._drop(entry, Hold.UNVERIFIED, f"`{entry.check.command}` could not confirm it: {after.reason}")
            elif cured:
                self.stack.entries[self.stack.entries.index(entry)] = replace(entry, cured=cured)
            else:
                self._drop(entry, Hold.HARMFUL if patch.model_try else None, "it did not cure the error")

    def _drop_something(self) -> bool:
        return bool(self.stack.entries) and (self._drop_unproved() or self._drop_harmful())

    def _drop_unproved(self) -> bool:
        unproved = [
            (entry, f"`{check.command}` cannot run here: {outcome.reason}")
            for check in self.checks
            if (outcome := self.outcome(check)).unavailable
            for entry in self.stack.entries
            if entry.check in (check, *check.parts) or _needs(entry, check)
        ]
        for entry, reason in unproved:
            if entry in self.stack.entries:
                self._drop(entry, Hold.UNVERIFIED, reason)
        return bool(unproved)

    def _drop_harmful(self) -> bool:
        patches = self.stack.patches
        newly = [check for check in self.checks if self.outcome(check).failed and not self.runner.run(check, []).failed]
        for check in (*newly, *self.failing()):
            if found := self._culprit(check):
                position, error = found
                proved = not self.runner.run(check, patches[:position]).unavailable
                reason = f"with it, `{check.command}` fails: {error.test or error.place or 'error'}: {error.message}"
                self._drop(self.stack.entries[position], Hold.HARMFUL if proved else Hold.UNVERIFIED, reason)
                return True
        return False

    def _drop_fruitless(self) -> bool:
        """A test that now fails in another way is no proof of a fix, unless another kind of check may bear it out."""
        for entry in self.stack.entries:
            aimed = {error.test for error in entry.cured}
            if entry.patch.dependencies or not all(aimed):
                continue
            others = (check for check in self.checks if check.kind is not CommandKind.TEST)
            still = aimed <= {error.test for error in self.outcome(entry.check).errors}
            if still and not any(self.runner.run(check, []).failed for check in others):
                self._drop(entry, Hold.UNVERIFIED, "the tests that it should cure still fail, in another way")
                return True
        return False

    def _drop(self, entry: StackedPatch, hold: Hold | None, reason: str) -> None:
        self._drops += 1
        self.stack.drop(entry, hold, reason)


def _needs(entry: StackedPatch, check: CiCommand) -> bool:
    """Whether only this check could show that the patch does no harm."""
    return check.kind is not CommandKind.INSTALL and any(
        coverage.covers(check, path) and not same_but_for_layout(path, entry.before[path], content)
        for path, content in entry.patch.files.items()
    )
