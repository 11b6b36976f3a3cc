"""A fixer's input: one failing check, the current files, and the sink that receives patches."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Protocol

from qflow.ci.commands.plan import CheckPlan, CiCommand
from qflow.ci.commands.repo_files import RepoFiles
from qflow.ci.failure import Error
from qflow.ci.fixers.patch import Patch
from qflow.ci.fixers.paths import is_like
from qflow.ci.repair.environment import CommandEnvironment
from qflow.ci.repair.result import HeldFix
from qflow.ci.repair.working_tree import WorkingTree

_OUTPUT = "dist/ build/ out/ generated/ _*generated*/ *_pb2* _version.py"


class PatchSink(Protocol):
    """Where patches are handed in. One that is taken is in the tree at once, and is verified later."""

    #: Errors under rules that CI's log does not show.
    unlogged: frozenset[Error]

    @property
    def patches(self) -> Sequence[Patch]: ...

    @property
    def held(self) -> Sequence[HeldFix]: ...

    def wants(self, patch: Patch) -> bool:
        """Whether to compute the patch: it is allowed, approved if need be, and not already rejected."""

    def take(self, patch: Patch) -> bool:
        """False if it is refused, or only offered for lack of evidence."""

    def refuse(self, patch: Patch, reason: str) -> bool:
        """Record a patch that its own fixer rejects. Always false, as it was not taken."""


@dataclass(frozen=True)
class FailingCheck:
    check: CiCommand
    errors: tuple[Error, ...]
    output: str
    tree: WorkingTree
    environment: CommandEnvironment
    sink: PatchSink

    @property
    def project(self) -> RepoFiles:
        return self.tree.project

    @property
    def plan(self) -> CheckPlan:
        return self.environment.plan

    def by_file(self, *suffixes: str) -> dict[str, list[Error]]:
        """The errors in the repository's own files, or in those of them with these endings."""
        grouped = defaultdict(list)
        for error in self.errors:
            if error.file in self.project.paths and error.file and error.file.endswith(suffixes or ""):
                grouped[error.file].append(error)
        return grouped

    def faults(self, pattern: re.Pattern[str]) -> Iterator[tuple[str, Patch]]:
        """Each missing thing that a group of the pattern finds in the output, with a blank patch aimed at it."""
        found = {match[match.lastindex or 0]: match[0] for match in pattern.finditer(self.output)}
        for name, symptom in found.items():
            yield name, Patch.loading(self.about(name), symptom=symptom)

    def about(self, name: str) -> tuple[Error, ...]:
        """The errors that mention a name, or else all of them: some runners say only that a file failed."""
        word = re.compile(rf"(?<![\w-]){re.escape(name)}(?![\w-])")
        return tuple(error for error in self.errors if word.search(f"{error.message}\n{error.detail}")) or self.errors

    def is_generated(self, path: str) -> bool:
        """A missing file that a build makes, or that git ignores, has not moved anywhere."""
        return is_like(path, _OUTPUT) or self.environment.run(["git", "check-ignore", "-q", "--", path]).ok

    def try_out(self, script: str, directory: str, *, installing: bool = False) -> dict[str, bytes]:
        """What a command would write. The tree is left as it was."""
        env = dict(self.check.env)
        run = partial(self.environment.run_fixer, script, directory, env, installing)
        return self.tree.remember((script, directory), lambda: self.tree.observe(run)[1])

    def choose(self, candidates: Sequence[Patch]) -> bool:
        """Hand in the only candidate. Of several, a person must approve that they are tried in turn."""
        if len(candidates) > 1:
            risk = f"there are {len(candidates)} candidates; the first that passes every check would be kept"
            candidates = [replace(patch, risk=risk, uncovers=False) for patch in candidates]
        return any(self.sink.take(patch) for patch in candidates)


# A fixer reads a failing check and passes its patches to the sink.
Fixer = Callable[[FailingCheck], None]
