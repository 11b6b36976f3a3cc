"""Fixes and re-checks until nothing more can be cured. A patch stays if it has evidence and harms no check."""

from collections.abc import Sequence
from dataclasses import replace

from qflow.ci.commands.plan import CiCommand, CommandKind
from qflow.ci.evidence.kinds import EvidenceKind, Remedy
from qflow.ci.failure import Error, ErrorType
from qflow.ci.fixers.failing_check import FailingCheck, Fixer
from qflow.ci.fixers.registry import FIXERS, FOLLOW_UPS
from qflow.ci.repair.blame import culprit
from qflow.ci.repair.check_result import CheckResult, key
from qflow.ci.repair.check_runner import CheckRunner, Version, overlay
from qflow.ci.repair.checks import Checks, covers
from qflow.ci.repair.exercise import unexercised
from qflow.ci.repair.head import FROM_BASE, MERGE_FIRST, carried
from qflow.ci.repair.patch_stack import PatchStack, StackedPatch
from qflow.ci.repair.result import Hold
from qflow.ci.repair.working_tree import Files

MAX_ROUNDS = 100


class RepairLoop:
    def __init__(
        self, runner: CheckRunner, failed: Sequence[CiCommand], last_resorts: Sequence[Fixer], head: Files
    ) -> None:
        """`head` turns the merge commit into the pull request's head. It is empty if they are the same."""
        self.runner, self.head, self._last_resorts = runner, head, last_resorts
        self.stack = PatchStack(runner)
        self.checks = Checks(self.stack, failed)
        self._exhausted: set[tuple[CiCommand, Version, bool]] = set()
        self._rounds = 0

    def run(self) -> None:
        while (
            self._fix_something(FIXERS)
            or self._drop_harmful()
            or self._drop_unfit_for_head()
            or self._begin_trials()
            or self._end_trials()
            or self._fix_something(self._last_resorts)
            or self._drop_unconfirmed()
        ):
            pass

    def _fix_something(self, fixers: Sequence[Fixer]) -> bool:
        if not fixers or self._rounds >= MAX_ROUNDS or self.runner.environment.expired:
            return False
        self._rounds += 1
        return any(self._fix(check, fixers) for check in self.checks.failing())

    def _fix(self, check: CiCommand, fixers: Sequence[Fixer]) -> bool:
        stack, first = self.stack, len(self.stack.entries)
        attempt = (check, self.runner.version(stack.patches), fixers is FIXERS)
        if attempt in self._exhausted:
            return False
        self._exhausted.add(attempt)
        before = self.checks.result(check)
        if self._broke(check, before):
            fixers = FOLLOW_UPS
        self.runner.enter(check, stack.patches)
        stack.check, stack.unlogged = check, self.checks.unlogged(check)
        for fixer in fixers:
            fresh = stack.patches[first:]
            # An edited file's errors have moved, and a new package can cure errors anywhere.
            busy, aimed = overlay(fresh), {error for patch in fresh for error in patch.errors}
            errors = tuple(
                e for e in before.errors if e.file not in busy and e not in aimed and key(e) not in stack.closed
            )
            if errors and not any(patch.uncovers for patch in fresh):
                fixer(FailingCheck(check, errors, before.output, self.runner.tree, self.runner.environment, stack))
        if fresh_entries := stack.entries[first:]:
            self._keep_what_cured(check, fresh_entries, before)
        return bool(fresh_entries)

    def _broke(self, check: CiCommand, result: CheckResult) -> bool:
        """Whether a patch made the check fail, other than by bringing out more errors in the file that it edited."""
        patches = self.stack.patches
        if not patches or all(e.type is ErrorType.LINT and e.file in overlay(patches) for e in result.errors):
            return False
        found = self._culprit(check)
        return bool(found and (not self.checks.run(check, []).failed or found[1].file not in patches[found[0]].files))

    def _culprit(self, check: CiCommand) -> tuple[int, Error] | None:
        patches = self.stack.patches
        return culprit(check, patches, lambda count: self.checks.run(check, patches[:count]))

    def _keep_what_cured(self, check: CiCommand, entries: list[StackedPatch], before: CheckResult) -> None:
        after = self.checks.result(check)
        if after.unavailable and check.parts:
            self.checks.split.add(check)
            del self.stack.entries[-len(entries) :]
            return
        for entry in (entry for entry in entries if entry in self.stack.entries):
            patch = entry.patch
            cured = tuple(error for error in patch.errors if after.keys[key(error)] < before.keys[key(error)])
            counts = tuple((key(error), before.keys[key(error)]) for error in cured)
            if patch.symptom and after.output.count(patch.symptom) < before.output.count(patch.symptom):
                cured = cured or patch.errors
            if after.unavailable:
                self._offer(entry, f"`{check.command}` could not confirm it: {after.reason}")
            elif cured:
                self.stack.update(entry, replace(entry, cured=cured, counts=counts))
            else:
                self._drop(entry, Hold.HARMFUL if patch.model_try else None, "it did not cure the error")

    def _drop_harmful(self) -> bool:
        patches = self.stack.patches
        if not patches:
            return False
        results = {check: self.checks.run(check, patches) for check in self.checks.all}
        worse = [check for check, result in results.items() if result.failed]
        worse.sort(key=lambda check: self.checks.run(check, []).failed)
        for check in dict.fromkeys([*worse, *self.checks.failing()]):
            if found := self._culprit(check):
                position, error = found
                # The patch may only have uncovered it, if a fix for it is waiting to be tried.
                if self.stack.has_untried and not self.stack.trying and any(error in f.errors for f in self.stack.held):
                    return self._begin_trials()
                reason = f"with it, `{check.command}` fails: {error.test or error.place or 'error'}: {error.message}"
                if self.checks.run(check, patches[:position]).unavailable:
                    self._drop(self.stack.entries[position], Hold.UNVERIFIED, reason)
                else:
                    self._drop(self.stack.entries[position], Hold.HARMFUL, reason)
                return True
        return any(self._drop_hanging(check) for check, result in results.items() if result.timed_out)

    def _drop_hanging(self, check: CiCommand) -> bool:
        """Only for a check that is known to end: otherwise the wait would double."""
        suspects = [e for e in self.stack.entries if e.evidence is not EvidenceKind.SAME_PROGRAM]
        if not (check.seconds and suspects and self.checks.run(check, []).passed):
            return False
        self._drop(suspects[-1], Hold.HARMFUL, f"with it, `{check.command}` does not finish in time")
        return True

    def _begin_trials(self) -> bool:
        """Patches with evidence come first, so that they stand whatever becomes of the others."""
        if self.stack.trying or not self.stack.has_untried:
            return False
        self.stack.trying = True
        self._exhausted.clear()
        return True

    def _end_trials(self) -> bool:
        on_trial = [entry for entry in self.stack.entries if entry.evidence is None]
        unproved = [(entry, "") for entry in on_trial if entry.doubt and entry.doubt.remedy is Remedy.APPROVAL]
        unproved = unproved or list(unexercised(self.checks, on_trial))
        for entry, lack in reversed(unproved):
            if entry.doubt and entry in self.stack.entries:
                self._offer(entry, ", and ".join(filter(None, [entry.doubt.reason, lack])))
        for entry in () if unproved else on_trial:
            self.stack.update(entry, replace(entry, evidence=EvidenceKind.EXERCISED))
        return bool(unproved)

    def _drop_unconfirmed(self) -> bool:
        """A patch must cure its error in the end too: meanwhile, another failure may only have hidden the error."""
        for entry in self.stack.entries:
            if entry.evidence is EvidenceKind.APPROVED and not entry.patch.model_try:
                continue
            result = self.checks.result(entry.check)
            if result.unavailable and entry.cured:
                self._offer(entry, f"`{entry.check.command}` could not confirm it: {result.reason}")
            elif entry.counts and all(result.keys[error] >= count for error, count in entry.counts):
                self._drop(entry, None, "")
            elif self._fails_otherwise(entry, result):
                self._offer(entry, "the tests that it should cure still fail, in another way")
            if entry not in self.stack.entries:
                return True
        return False

    def _fails_otherwise(self, entry: StackedPatch, result: CheckResult) -> bool:
        """Unless another kind of check may bear the patch out."""
        aimed = {error.test for error in entry.cured}
        if entry.patch.dependencies or not aimed or not all(aimed) or aimed - {e.test for e in result.errors}:
            return False
        return not any(self.checks.run(c, []).failed for c in self.checks.all if c.kind is not CommandKind.TEST)

    def _drop_unfit_for_head(self) -> bool:
        entries, patches = self.stack.entries, self.stack.patches
        if not self.head or not entries:
            return False
        versions = [carried(self.runner.tree, self.head, overlay(patches[:n])) for n in range(len(patches) + 1)]
        if None in versions:
            self._drop(entries[versions.index(None) - 1], Hold.UNVERIFIED, FROM_BASE)
            return True
        changed = [p for e in entries if e.evidence is not EvidenceKind.SAME_PROGRAM for p in e.patch.paths]
        for check in (check for check in self.checks.all if any(covers(check, path) for path in changed)):

            def on_head(count: int, check: CiCommand = check) -> CheckResult:
                return self.checks.run(check, patches[:count], {**self.head, **(versions[count] or {})})

            if on_head(len(patches)).failed and (found := culprit(check, patches, on_head)):
                reason = f"on this branch alone, it makes `{check.command}` fail ({found[1].message}): {MERGE_FIRST}"
                self._drop(entries[found[0]], Hold.UNVERIFIED, reason)
                return True
        return False

    def _offer(self, entry: StackedPatch, reason: str) -> None:
        if entry.patch.model_try:
            self._drop(entry, Hold.HARMFUL, reason)
        elif self.stack.request.approved:
            self.stack.update(entry, replace(entry, evidence=EvidenceKind.APPROVED))
        else:
            self._drop(entry, Hold.NEEDS_APPROVAL, reason)

    def _drop(self, entry: StackedPatch, hold: Hold | None, reason: str) -> None:
        self._exhausted.clear()
        self.stack.drop(entry, hold, reason)
