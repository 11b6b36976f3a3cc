"""A fixer's input: one failing check, the current files, and the sink that receives patches."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from qflow.ci.commands.plan import CheckPlan, CiCommand
from qflow.ci.commands.repo_files import RepoFiles
from qflow.ci.failure import Error
from qflow.ci.fixers.patch import Patch
from qflow.ci.fixers.paths import is_like
from qflow.ci.repair.environment import CommandEnvironment
from qflow.ci.repair.working_tree import WorkingTree

if TYPE_CHECKING:
    from qflow.ci.repair.patch_stack import PatchStack

Key = TypeVar("Key")
_OUTPUT = "dist/ build/ out/ generated/ _*generated*/ *_pb2* _version.py"


@dataclass(frozen=True)
class FailingCheck:
    check: CiCommand
    errors: tuple[Error, ...]
    output: str
    tree: WorkingTree
    environment: CommandEnvironment
    #: A patch that it takes is in the tree at once, and is verified later.
    sink: "PatchStack"

    @property
    def project(self) -> RepoFiles:
        return self.tree.project

    @property
    def plan(self) -> CheckPlan:
        return self.environment.plan

    def by_file(self, *suffixes: str, only: Callable[[Error], object] = bool) -> dict[str, tuple[Error, ...]]:
        """The errors in the repository's own files, or in those of them with these endings."""
        own = (e for e in self.errors if e.file in self.project.paths and e.file and e.file.endswith(suffixes or ""))
        return grouped(filter(only, own), lambda error: error.file)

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


def grouped(errors: Iterable[Error], by: Callable[[Error], Key | None]) -> dict[Key, tuple[Error, ...]]:
    """Those for which `by` has no answer are left out."""
    groups = defaultdict(list)
    for error in errors:
        if key := by(error):
            groups[key].append(error)
    return {key: tuple(own) for key, own in groups.items()}


# A fixer reads a failing check and passes its patches to the sink.
Fixer = Callable[[FailingCheck], None]
