"""Puts any version of the files into the working tree, and takes back what commands leave there."""

import os
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

from qflow.ci.commands.repo_files import RepoFiles
from qflow.workspace.files import find, inside, write_atomically
from qflow.workspace.process import Completed
from qflow.workspace.snapshots import Snapshots

Files = Mapping[str, bytes]


class WorkingTree:
    def __init__(self, root: Path, snapshots: Snapshots) -> None:
        self.root = root
        self._snapshots = snapshots
        self._start = snapshots.take()
        self.project = RepoFiles(root, frozenset(snapshots.files(self._start)))
        self._originals: dict[str, bytes | None] = {}
        self._shown: Files = {}
        self._built: set[str] = set()
        # Every version of a file that was found in the tree, and those that we put there.
        self._seen: dict[tuple[str, bytes], None] = {}
        self._own: set[tuple[str, bytes]] = set()

    @property
    def undone(self) -> list[tuple[str, bytes]]:
        """What others wrote during the repair, oldest first."""
        return [item for item in self._seen if item not in self._own and item[1] != self.original(item[0])]

    def original(self, path: str) -> bytes | None:
        if path not in self._originals:
            self._originals[path] = self._snapshots.read(self._start, path)
        return self._originals[path]

    def show(self, files: Files) -> None:
        """Make the tree the original with these files laid over it."""
        if files == self._shown:
            return
        for path in {*self._shown, *files, *self._built}:
            if path in self._built or files.get(path) != self._shown.get(path):
                self._write(path, files[path] if path in files else self.original(path))
        self._shown, self._built = files, set()
        self._own.update(files.items())

    def observe(self, command: Callable[[], Completed], keep: bool = False) -> tuple[Completed, dict[str, bytes]]:
        """Run a command, and tell which files it wrote. They are put back unless later commands need them."""
        before = self._snapshots.take()
        done = command()
        changed = self._snapshots.changed(before)
        written = self._notice(changed)
        if keep:
            self._built.update(self.project.paths.intersection(written))
        elif changed:
            self._snapshots.restore(before)
        return done, written

    def finish(self, files: Files) -> None:
        """Leave these changes, and no others."""
        self._notice(self._snapshots.changed(self._start))
        self._snapshots.restore(self._start)
        self._shown, self._built = {}, set()
        self.show(files)

    def _notice(self, paths: Iterable[str]) -> dict[str, bytes]:
        regular = (path for path in paths if find(self.root, path) and not (self.root / path).is_symlink())
        contents = {path: (self.root / path).read_bytes() for path in regular}
        self._seen.update(dict.fromkeys(contents.items()))
        return contents

    def _write(self, name: str, content: bytes | None) -> None:
        self._notice([name])
        path = inside(self.root, name)
        if content is None:
            path.unlink(missing_ok=True)
            return
        previous = path.stat().st_mtime if path.exists() else 0
        write_atomically(path, content)
        # mypy and make would take a file of the same size, written in the same second, for unchanged.
        if path.stat().st_mtime < previous + 1:
            os.utime(path, (previous + 1, previous + 1))
