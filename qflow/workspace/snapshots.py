"""Byte-exact snapshots of a tree, to see what a tool changed and to undo it."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from qflow.workspace.files import RESULTS_FOLDER, copy_owner, inside, make_directory, set_executable, write_atomically
from qflow.workspace.git import Git
from qflow.workspace.process import temporary_folder
from qflow.workspace.shell import Shell

# Installed or cached files, for repositories that do not ignore them.
_NEVER = ("node_modules", ".venv", "venv", ".tox", ".nox", "__pycache__", ".*_cache", "*.egg-info", RESULTS_FOLDER)
_LINK, _EXECUTABLE = "120000", "100755"


class Snapshots:
    """Covers tracked files and new ones that git does not ignore. The tree's own `.git` is never touched."""

    def __init__(self, git: Git) -> None:
        self._git = git
        self._root = git.directory

    def take(self, also: Iterable[str] = ()) -> str:
        """Record the tree as it is now, and return the snapshot's id."""
        names = {*also, *self._git.paths("ls-files", "-z", "--modified", "--others", "--exclude-standard")}
        # A nested repository ends in a slash. Were it added, git would run its configuration.
        files = b"".join(os.fsencode(name) + b"\0" for name in sorted(names) if not name.endswith("/"))
        if files:
            self._git.run("update-index", "--add", "--remove", "--replace", "-z", "--stdin", input=files)
        return self._git.text("write-tree")

    def files(self, snapshot: str) -> list[str]:
        return self._git.paths("ls-tree", "-r", "-z", "--name-only", snapshot)

    def changed(self, snapshot: str) -> list[str]:
        return self._git.paths("diff-tree", "-r", "-z", "--name-only", snapshot, self.take())

    def read(self, snapshot: str, path: str) -> bytes | None:
        return self._git.read(snapshot, path)

    def restore(self, snapshot: str) -> None:
        """Put all files back as they were. Files made since are removed."""
        fields = self._git.paths("diff-tree", "-r", "-z", self.take(), snapshot)
        changes = [(name, *record.split()[1::2]) for record, name in zip(fields[::2], fields[1::2], strict=True)]
        # Removals come first, as a file may stand where a folder has to.
        for name, mode, blob in sorted(changes, key=lambda change: change[1]):
            self._put(inside(self._root, Path(name).parent) / Path(name).name, mode, blob)

    def _put(self, path: Path, mode: str, blob: str) -> None:
        if int(mode) == 0:
            path.unlink(missing_ok=True)
            while (path := path.parent) != self._root and not any(path.iterdir()):
                path.rmdir()
            return
        content = self._git.run("cat-file", "blob", blob)
        if mode == _LINK:
            path.unlink(missing_ok=True)
            make_directory(path.parent)
            path.symlink_to(os.fsdecode(content))
            copy_owner(path.parent, path)
            return
        write_atomically(path, content)
        set_executable(path, mode == _EXECUTABLE)


@contextmanager
def open_snapshots(shell: Shell, also: Iterable[str] = ()) -> Iterator[Snapshots]:
    root = shell.root.resolve()
    with temporary_folder() as folder:
        Git(folder, isolated=True).run("init", "--quiet", "--bare", "--template=")
        info = folder / "info"
        info.mkdir()
        (info / "attributes").write_text("* -text -filter -ident -working-tree-encoding\n")
        (info / "exclude").write_text("\n".join(_NEVER))
        if shell.objects:
            Path(folder, "objects/info/alternates").write_bytes(os.fsencode(shell.objects))
        snapshots = Snapshots(Git(root, folder, (("core.compression", "0"),), isolated=True))
        tracked = shell.run(["git", "ls-files", "-z"], merge=False).stdout.split(b"\0")
        snapshots.take(
            also=[name for name in (*map(os.fsdecode, tracked), *also) if name and not (root / name).is_dir()]
        )
        yield snapshots
