"""The patches applied so far, in order, and the rejected ones."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from qflow.ci.commands.plan import CiCommand
from qflow.ci.failure import Error, ErrorType
from qflow.ci.fixers.patch import Patch
from qflow.ci.repair import guards
from qflow.ci.repair.check_result import Key, key
from qflow.ci.repair.check_runner import CheckRunner, overlay
from qflow.ci.repair.result import HeldFix, Hold
from qflow.text.diffs import file_diff


@dataclass(frozen=True)
class StackedPatch:
    patch: Patch
    check: CiCommand
    before: dict[str, bytes]
    counts_as: ErrorType
    cured: tuple[Error, ...] = ()


class PatchStack:
    def __init__(self, runner: CheckRunner) -> None:
        self.runner = runner
        self.request = runner.environment.request
        self.entries: list[StackedPatch] = []
        self.check: CiCommand
        self._held: dict[tuple[str, int], HeldFix] = {}
        self._rejected: set[tuple[str, int]] = set()
        self._misspelt: set[Key] = set()
        # Errors that no source may try again.
        self.closed: set[Key] = set()

    @property
    def patches(self) -> list[Patch]:
        return [entry.patch for entry in self.entries]

    @property
    def held(self) -> list[HeldFix]:
        return list(self._held.values())

    def in_doubt(self, errors: Iterable[Error]) -> set[str | None]:
        """Files with a name that may be misspelt. The import of the right name only seems unused there."""
        return {error.file for error in errors if key(error) in self._misspelt}

    def wants(self, patch: Patch) -> bool:
        if patch.identity in self._rejected or not patch.errors:
            return False
        if patch.fingerprint in self.request.forbidden:
            self._hold(patch, Hold.ROLLED_BACK, "it was made before, and rolled back")
        elif self._counts_as(patch) not in self.request.allowed:
            self._hold(patch, Hold.NO_ATTEMPTS, f"the attempts for {patch.type.word} errors are used up")
        elif patch.risk and not self.request.approved:
            self._hold(patch, Hold.NEEDS_APPROVAL, patch.risk)
            self._misspelt.update(map(key, patch.errors if patch.renames else ()))
        return patch.identity not in self._rejected

    def take(self, patch: Patch) -> bool:
        project = self.runner.tree.project
        patch = replace(patch, files={path: new for path, new in patch.files.items() if new != project.read(path)})
        if not patch.files or patch.identity in self._rejected or self._goes_in_circles(patch):
            return False
        before = self._current(patch)
        patch = replace(patch, risk=patch.risk or guards.risk(patch, project))
        if objection := guards.objection(patch, project):
            return self.refuse(patch, objection)
        if not self.wants(patch):
            return False
        self.entries.append(StackedPatch(patch, self.check, before, self._counts_as(patch)))
        self.runner.tree.show(overlay(self.patches))
        return True

    def refuse(self, patch: Patch, reason: str) -> bool:
        self._hold(patch, Hold.HARMFUL, reason)
        return False

    def drop(self, entry: StackedPatch, hold: Hold | None, reason: str = "") -> None:
        """Later patches to the same files go too, and are made afresh if they are still needed."""
        position = self.entries.index(entry)
        stale, kept = set(entry.patch.files), []
        for later in self.entries[position + 1 :]:
            if stale.isdisjoint(later.patch.files):
                kept.append(later)
            else:
                stale.update(later.patch.files)
        self.entries[position:] = kept
        self._rejected.add(entry.patch.identity)
        if hold:
            self._hold(entry.patch, hold, reason, entry.before)

    def _counts_as(self, patch: Patch) -> ErrorType:
        """Lint in a file that another fix has edited is part of that fix."""
        earlier = (entry.counts_as for entry in self.entries if patch.errors[0].file in entry.patch.files)
        return next(earlier, patch.type) if patch.type is ErrorType.LINT else patch.type

    def _goes_in_circles(self, patch: Patch) -> bool:
        """Two formatters can undo each other for ever."""
        earlier = {item for entry in self.entries for item in entry.before.items()}
        return all(item in earlier for item in patch.files.items())

    def _current(self, patch: Patch) -> dict[str, bytes]:
        return {path: self.runner.tree.project.read(path) for path in patch.files}

    def _hold(self, patch: Patch, hold: Hold, reason: str, before: dict[str, bytes] | None = None) -> None:
        self._rejected.add(patch.identity)
        if hold in (Hold.UNVERIFIED, Hold.ROLLED_BACK, Hold.NO_ATTEMPTS):
            self.closed.update(map(key, patch.errors))
        diff = "".join(_diff(path, old, patch.files[path]) for path, old in (before or self._current(patch)).items())
        if not diff or all(diff != other.diff for other in self._held.values()):
            self._held[patch.identity] = HeldFix(hold, patch.description, reason, patch.errors, diff)


def _diff(path: str, old: bytes, new: bytes) -> str:
    return file_diff(path, old.decode(errors="replace"), new.decode(errors="replace"))
