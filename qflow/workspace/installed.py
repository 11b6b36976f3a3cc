"""Lends installed packages to a copy of the project, without the cost of copying them."""

import os
import re
import shutil
import sys
from collections import defaultdict
from contextlib import suppress
from pathlib import Path

from qflow.errors import QflowError
from qflow.workspace import process

# Unlike shutil, cp shares the files' blocks where the file system can.
_CLONE = ("cp", "-RPp", *(("-c",) if sys.platform == "darwin" else ()))
_SMALL = 200_000
# The folders of a virtual environment that lead to its programs and packages.
_PYTHON_FOLDERS = ("bin", "lib", "site-packages")


def relocated(path: Path, old: Path, new: Path) -> Path:
    return new / path.relative_to(old) if path.is_relative_to(old) else path


class Borrowed:
    """A `node_modules` or virtual environment made of links to the real one's packages.

    Whatever pointed into the project, such as a workspace package or an editable install, points into the copy.
    """

    def __init__(self, source: Path, target: Path, project: Path, copy: Path) -> None:
        self.source, self.target = source.resolve(), target
        self.language = "python" if (source / "pyvenv.cfg").is_file() else "node"
        self._moves = ((source, target), (self.source, target), (project, copy))
        self._links: list[tuple[Path, Path]] = []
        self._mirror(self.source, target)

    def is_named_in(self, text: str) -> bool:
        """Whether the text has the path of a package that is still a link."""
        return any(f"{source.parent.name}/{source.name}" in text for source, _ in self._links)

    def make_private(self) -> None:
        """Replace the links by copies, which a command may change."""
        sources = defaultdict(list)
        for source, target in self._links:
            if target.is_symlink():
                target.unlink()
                sources[target.parent].append(source)
        self._links = []
        # An uninstall that was stopped at a link needs its list of files again.
        for info in self.target.glob("lib/*/site-packages/*.dist-info"):
            if not (info / "RECORD").exists() and (original := self.source / info.relative_to(self.target)).is_dir():
                shutil.copytree(original, info, dirs_exist_ok=True)
        for folder, entries in sources.items():
            if not (done := process.run([*_CLONE, *entries, folder])).ok:
                raise QflowError(f"cannot copy {self.source}: {done.output[-200:]}", "check the free space in TMPDIR")

    def _mirror(self, source: Path, target: Path) -> None:
        target.mkdir(parents=True)
        for entry in source.iterdir():
            with suppress(PermissionError):
                self._mirror_entry(entry, target / entry.name)

    def _mirror_entry(self, entry: Path, target: Path) -> None:
        if entry.is_symlink():
            link = entry.readlink()
            # A relative link to something outside the project would lead nowhere from the copy.
            place = Path(os.path.normpath(entry.parent / link))
            target.symlink_to(next((relocated(place, *m) for m in self._moves if place.is_relative_to(m[0])), place))
        elif entry.is_dir() and self._holds_packages(entry):
            self._mirror(entry, target)
        elif entry.is_file() and entry.stat().st_size < _SMALL:
            target.write_bytes(self._with_new_paths(entry.read_bytes()))
            shutil.copystat(entry, target)
        elif entry.name not in ("__pycache__", ".cache", ".vite", ".vite-temp", ".tmp"):
            target.symlink_to(entry)
            self._links.append((entry, target))

    def _with_new_paths(self, content: bytes) -> bytes:
        """For scripts' first lines and path files. A compiled file must keep its length."""
        moves = {os.fsencode(old): os.fsencode(new) for old, new in self._moves}
        paths = rb"(?:%s)(?![\w.-])" % b"|".join(map(re.escape, moves))
        return content if b"\0" in content else re.sub(paths, lambda found: moves[found[0]], content)

    def _holds_packages(self, folder: Path) -> bool:
        if self.language == "node":
            return folder.name == ".bin" or folder.name.startswith("@")
        # uv passes over a package whose `.dist-info` is a link.
        return folder.name in _PYTHON_FOLDERS or folder.suffix == ".dist-info" or folder.parent.name == "lib"
