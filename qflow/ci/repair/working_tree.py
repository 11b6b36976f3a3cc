"""Puts any version of the files into the scratch tree, and takes back what commands leave there."""

import os
from collections.abc import Callable, Hashable, Mapping
from typing import Any, TypeVar

from qflow.ci.commands.repo_files import RepoFiles
from qflow.workspace.files import find, inside, set_executable, write_atomically
from qflow.workspace.process import Completed
from qflow.workspace.shell import Shell
from qflow.workspace.snapshots import Snapshots

#: Contents by path. None stands for a file that is not there.
Files = Mapping[str, bytes | None]
#: Whether each file is executable.
Modes = Mapping[str, bool]
Result = TypeVar("Result")

_COMMIT = (
    "-c user.name=qflow -c user.email=qflow@localhost -c commit.gpgSign=false -c core.hooksPath=/dev/null commit -q"
)


class WorkingTree:
    def __init__(self, shell: Shell, snapshots: Snapshots) -> None:
        self.root = shell.root.resolve()
        self._shell, self._snapshots = shell, snapshots
        self._start = snapshots.take()
        self.project = RepoFiles(self.root, frozenset(snapshots.files(self._start)))
        self._originals: dict[str, bytes | None] = {}
        self._original_modes: dict[str, bool] = {}
        self._shown: Files = {}
        self._modes: Modes = {}
        self._built: set[str] = set()
        self._committed = False
        self._remembered: dict[Hashable, Any] = {}

    def original(self, path: str) -> bytes | None:
        if path not in self._originals:
            self._originals[path] = self._snapshots.read(self._start, path)
        return self._originals[path]

    def show(self, files: Files, modes: Modes) -> None:
        """Make the tree the original with these changes laid over it."""
        if (files, modes) == (self._shown, self._modes):
            return
        for path in {*self._shown, *files, *self._built}:
            if path in self._built or files.get(path, ...) != self._shown.get(path, ...):
                self._write(path, files[path] if path in files else self.original(path))
        for path in {*self._modes, *modes}:
            self._original_modes.setdefault(path, os.access(inside(self.root, path), os.X_OK))
            set_executable(inside(self.root, path), modes.get(path, self._original_modes[path]))
        self._shown, self._modes, self._built, self._committed = files, modes, set(), False

    def commit(self) -> None:
        """CI's tree is clean, and a script may check that it still is."""
        if not self._committed:
            self._shell.run(f"git add -A; git {_COMMIT} --amend --no-edit --allow-empty || git {_COMMIT} -m start")
            self._committed = True

    def remember(self, question: Hashable, answer: Callable[[], Result]) -> Result:
        """Work an answer out only once for each version of the files."""
        entry = (question, frozenset(self._shown.items()), frozenset(self._modes.items()))
        if entry not in self._remembered:
            self._remembered[entry] = answer()
        result: Result = self._remembered[entry]
        return result

    def observe(self, command: Callable[[], Completed], keep: bool = False) -> tuple[Completed, dict[str, bytes]]:
        """Run a command, and tell which files it wrote. They are put back unless later commands need them."""
        before = self._snapshots.take()
        done = command()
        changed = self._snapshots.changed(before)
        regular = (path for path in changed if find(self.root, path) and not (self.root / path).is_symlink())
        written = {path: (self.root / path).read_bytes() for path in regular}
        if keep:
            self._built.update(self.project.paths.intersection(written))
        elif changed:
            self._snapshots.restore(before)
        return done, written

    def _write(self, name: str, content: bytes | None) -> None:
        path = inside(self.root, name)
        if content is None:
            path.unlink(missing_ok=True)
            return
        previous = path.stat().st_mtime if path.exists() else 0
        write_atomically(path, content)
        # mypy and make would take a file of the same size, written in the same second, for unchanged.
        if path.stat().st_mtime < previous + 1:
            os.utime(path, (previous + 1, previous + 1))
