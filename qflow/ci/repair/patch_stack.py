"""The patches applied so far, in order, each with its evidence, and those that are offered or rejected."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from qflow.ci.commands.plan import CiCommand
from qflow.ci.evidence.assess import Assessor
from qflow.ci.evidence.kinds import Doubt, EvidenceKind, Remedy
from qflow.ci.failure import Error, ErrorType
from qflow.ci.fixers.lock_files import changed_format
from qflow.ci.fixers.patch import Patch
from qflow.ci.repair import guards
from qflow.ci.repair.check_result import Key, key
from qflow.ci.repair.check_runner import CheckRunner
from qflow.ci.repair.provenance import written_elsewhere
from qflow.ci.repair.result import HeldFix, Hold
from qflow.text.diffs import file_diff

_BY_HAND = "on GitHub, qflow pushes no change to workflows or its own config: apply this diff yourself"
_UNLOGGED = "CI's log does not show every rule that it cures: its linter may differ from this one"


@dataclass(frozen=True)
class StackedPatch:
    patch: Patch
    check: CiCommand
    before: dict[str, bytes]
    counts_as: ErrorType
    #: None while it is on trial, and then `doubt` says why.
    evidence: EvidenceKind | None
    doubt: Doubt | None = None
    cured: tuple[Error, ...] = ()
    #: How often the check reported each of those errors before.
    counts: tuple[tuple[Key, int], ...] = ()


class PatchStack:
    def __init__(self, runner: CheckRunner) -> None:
        self.runner = runner
        self.request = runner.environment.request
        self.entries: list[StackedPatch] = []
        #: The check that is being fixed, and those of its errors that CI's log does not bear out.
        self.check: CiCommand
        self.unlogged: frozenset[Error] = frozenset()
        #: Whether patches without evidence are taken on trial, so that the checks can bear them out or refute them.
        self.trying = False
        #: Whether a patch is waiting for that.
        self.has_untried = False
        #: Errors that no fixer may try again.
        self.closed: set[Key] = set()
        self._project = runner.tree.project
        self._assessor = Assessor(self._project, runner.tree.original, self.request.earlier)
        self._held: dict[tuple[str, int], tuple[HeldFix, dict[str, bytes]]] = {}
        self._rejected: set[tuple[str, int]] = set()
        # Changes that were turned down, which another fixer must not offer under its own name.
        self._refuted: set[frozenset[tuple[str, bytes]]] = set()
        # The errors that each patch has failed to cure. It may still cure others.
        self._useless: set[tuple[tuple[str, int], Key]] = set()
        # Why each patch that was tried is still only offered.
        self._unproved: dict[tuple[str, int], str] = {}
        # The names that a misspelling in each file may stand for.
        self._meant: set[tuple[str, bytes]] = set()

    @property
    def patches(self) -> list[Patch]:
        return [entry.patch for entry in self.entries]

    @property
    def held(self) -> list[HeldFix]:
        return [fix for fix, _ in self._held.values()]

    def still_held(self) -> Iterator[HeldFix]:
        """Each change once, without the offers that were worked out for other contents than the files now have."""
        self.runner.show(self.patches)
        seen: set[str] = set()
        for fix, before in self._held.values():
            current = all(self._project.read(path) == content for path, content in before.items())
            if frozenset(fix.files.items()) in self._refuted:
                continue
            change = repr([(path, content.split()) for path, content in fix.files.items()]) if fix.files else fix.diff
            if (current or fix.hold is not Hold.NEEDS_APPROVAL) and change not in seen:
                seen.update(filter(None, [change]))
                yield fix

    def wants(self, patch: Patch) -> bool:
        """Whether to compute the patch: it is allowed, approved if need be, and not already rejected."""
        if self._allows(patch) and patch.risk and not self.request.approved:
            self._hold(patch, Hold.NEEDS_APPROVAL, patch.risk)
            return False
        return self._allows(patch)

    def take(self, patch: Patch) -> bool:
        """False if it is refused, or only offered for lack of evidence."""
        patch = patch.with_files({path: new for path, new in patch.files.items() if new != self._project.read(path)})
        if not patch.paths or self._goes_in_circles(patch) or self._removes_what_is_meant(patch):
            return False
        if frozenset(patch.files.items()) in self._refuted:
            return False
        if objection := guards.objection(patch, self._project):
            return self.refuse(patch, objection)
        if not self._allows(patch):
            return False
        if not self.request.edits_workflows and any(path.startswith(guards.PROTECTED) for path in patch.paths):
            self._hold(patch, Hold.UNVERIFIED, _BY_HAND)
            return False
        edited = () if patch.dependencies or patch.regenerates else patch.files
        risks = (
            patch.risk,
            "" if self.unlogged.isdisjoint(patch.errors) else _UNLOGGED,
            changed_format(self._project, patch),
            *(written_elsewhere(self._project, p) for p in edited),
        )
        finding = self._assessor.assess(replace(patch, risk=next(filter(None, risks), "")))
        evidence, doubt = (None, finding) if isinstance(finding, Doubt) else (finding, None)
        if doubt and doubt.remedy is Remedy.NOTHING:
            return self.refuse(patch, doubt.reason)
        if doubt and self.request.approved:
            evidence = EvidenceKind.APPROVED
        elif reason := self._unproved.get(patch.identity) or (doubt and not self.trying and doubt.reason):
            self.has_untried = True
            self._hold(patch, Hold.NEEDS_APPROVAL, reason)
            return False
        self._held.pop(patch.identity, None)
        self.entries.append(
            StackedPatch(patch, self.check, self._current(patch), self._counts_as(patch), evidence, doubt)
        )
        self.runner.show(self.patches)
        return True

    def refuse(self, patch: Patch, reason: str) -> bool:
        self._hold(patch, Hold.HARMFUL, reason)
        return False

    def update(self, old: StackedPatch, new: StackedPatch) -> None:
        self.entries[self.entries.index(old)] = new

    def drop(self, entry: StackedPatch, hold: Hold | None, reason: str = "") -> None:
        """`NEEDS_APPROVAL` turns the patch into an offer, and no `hold` means that it cured nothing."""
        self.withdraw(entry)
        if hold is Hold.NEEDS_APPROVAL:
            self._unproved[entry.patch.identity] = reason
        elif hold is None:
            self._useless.update((entry.patch.identity, key(error)) for error in entry.patch.errors)
        if hold:
            self._hold(entry.patch, hold, reason, entry.before)

    def withdraw(self, entry: StackedPatch) -> None:
        """Later patches that may build on it go too, and are made afresh if they are still needed."""
        position = self.entries.index(entry)
        stale, kept = set(entry.patch.paths), []
        for later in self.entries[position + 1 :]:
            if stale.isdisjoint(later.patch.paths) and (entry.evidence or later.doubt):
                kept.append(later)
            else:
                stale.update(later.patch.paths)
        self.entries[position:] = kept

    def _allows(self, patch: Patch) -> bool:
        if patch.identity in self._rejected or all((patch.identity, key(e)) in self._useless for e in patch.errors):
            return False
        if patch.fingerprint in self.request.forbidden:
            self._hold(patch, Hold.ROLLED_BACK, "it was made before, and rolled back")
        elif self._counts_as(patch) not in self.request.allowed:
            self._hold(patch, Hold.NO_ATTEMPTS, f"the attempts for {patch.type.word} errors are used up")
        return patch.identity not in self._rejected

    def _counts_as(self, patch: Patch) -> ErrorType:
        """Lint in a file that another fix has edited is part of that fix."""
        earlier = (entry.counts_as for entry in self.entries if patch.errors[0].file in entry.patch.files)
        return next(earlier, patch.type) if patch.type is ErrorType.LINT else patch.type

    def _goes_in_circles(self, patch: Patch) -> bool:
        """Two formatters can undo each other for ever."""
        earlier = {item for entry in self.entries for item in entry.before.items()}
        return not patch.modes and all(item in earlier for item in patch.files.items())

    def _removes_what_is_meant(self, patch: Patch) -> bool:
        """Beside a misspelt name, the import of the right one only seems unused."""
        meant = ((path, name) for path, name in self._meant if path in patch.files)
        return any(name in self._project.read(path) and name not in patch.files[path] for path, name in meant)

    def _current(self, patch: Patch) -> dict[str, bytes]:
        return {path: self._project.read(path) for path in patch.files}

    def _hold(self, patch: Patch, hold: Hold, reason: str, before: dict[str, bytes] | None = None) -> None:
        offered = hold is Hold.NEEDS_APPROVAL
        if not offered:
            self._rejected.add(patch.identity)
        elif patch.renames_to:
            self._meant.update((path, patch.renames_to.encode()) for path in patch.files)
        if hold in (Hold.HARMFUL, Hold.UNVERIFIED) and patch.files and not patch.model_try:
            self._refuted.add(frozenset(patch.files.items()))
        if hold in (Hold.ROLLED_BACK, Hold.NO_ATTEMPTS):
            self.closed.update(map(key, patch.errors))
        before = before or self._current(patch)
        diff = diff_of(before, patch.files)
        fix = HeldFix(hold, patch.description, reason, patch.errors, diff, patch.files if offered else {})
        self._held[patch.identity] = fix, before


def diff_of(before: Mapping[str, bytes], after: Mapping[str, bytes]) -> str:
    return "".join(
        file_diff(path, before[path].decode(errors="replace"), new.decode(errors="replace"))
        for path, new in after.items()
    )
