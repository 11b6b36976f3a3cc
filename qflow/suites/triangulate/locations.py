"""Turns a location of documentation or source into a folder on disk, and lists what is worth reading there."""

import os
import re
import stat
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from qflow.errors import QflowError
from qflow.report.console import say
from qflow.settings import Settings
from qflow.workspace.checkout import Remote
from qflow.workspace.files import MEGABYTE, RESULTS_FOLDER, inside, walk
from qflow.workspace.git import Git, complaint

_REMOTE = re.compile(r"(?P<repository>\w[\w.-]*/\w[\w.-]*)(?:@(?P<ref>\w[\w./-]*))?(?::(?P<folder>.+))?")
_NEVER_READ = ("vendor", "dist", "build", "bin", "obj", RESULTS_FOLDER)
_LARGEST_FILE = MEGABYTE
_MOST_FILES = 100_000
_HISTORY = 100


class LocationUnavailable(Exception):
    """A repository or a site that cannot be read now. Its axis is absent, and the run goes on."""


@dataclass(frozen=True)
class Folder:
    name: str
    path: Path

    def files(
        self, suffixes: Collection[str], skipped: Collection[str] = (), is_wanted: Callable[[str], bool] = bool
    ) -> Iterator[tuple[str, str]]:
        """The path and the text of each regular file outside the `skipped` folders. Links are not followed."""
        for count, path in enumerate(self._paths(skipped)):
            if count > _MOST_FILES:
                raise QflowError(f"{self.name} has more than {_MOST_FILES:,} files", "name a folder inside it")
            name = path.as_posix().removeprefix(f"{self.path.as_posix()}/") if path != self.path else path.name
            if path.suffix.lower() in suffixes and is_wanted(name):
                status = path.lstat()
                if stat.S_ISREG(status.st_mode) and status.st_size <= _LARGEST_FILE:
                    yield name, path.read_text("utf-8-sig", errors="replace")

    def _paths(self, skipped: Collection[str]) -> Iterator[Path]:
        if self.path.is_file():
            yield self.path
        yield from walk(self.path, {*_NEVER_READ, *skipped})


@dataclass
class Locations:
    settings: Settings
    scratch: Path
    _clones: dict[tuple[str, str], Path | LocationUnavailable] = field(default_factory=dict)

    def open(self, location: str, name: str = "") -> Folder:
        """Raises QflowError for a location that is wrong, and LocationUnavailable if it cannot be fetched."""
        bases = [self.settings.root, self.settings.workspace or Path.cwd()]
        for base in bases:
            path = base / location
            if path.is_file() or (path.is_dir() and any(path.iterdir())):
                # A pull request can turn a folder into a link, but cannot write `..` into the config.
                is_plain = not Path(location).is_absolute() and ".." not in Path(location).parts
                real = inside(base, location) if is_plain and self.settings.workspace else path.resolve()
                return Folder(name or self._name_of(real), real)
        if not _REMOTE.fullmatch(location) or any((base / location.partition("/")[0]).exists() for base in bases):
            raise QflowError(f"{location} is missing or empty", "give a folder, or a GitHub repository as owner/name")
        return self.fetch(location, name)

    def fetch(self, location: str, name: str = "") -> Folder:
        if not (remote := _REMOTE.fullmatch(location)):
            raise LocationUnavailable(f"{location} is not the name of a repository")
        clone = self._clone(remote["repository"], remote["ref"] or "")
        return Folder(name or remote["repository"].partition("/")[2], inside(clone, remote["folder"] or "."))

    def _name_of(self, path: Path) -> str:
        """The action's checkout is in a scratch folder, whose name means nothing."""
        is_checkout = self.settings.workspace and path == self.settings.root.resolve()
        return os.environ.get("GITHUB_REPOSITORY", "").rpartition("/")[2] if is_checkout else path.name

    def _clone(self, repository: str, ref: str) -> Path:
        if (repository, ref) not in self._clones:
            say(f"Fetching {repository}")
            url = f"{os.environ.get('GITHUB_SERVER_URL', 'https://github.com')}/{repository}.git"
            remote = Remote(url, os.environ.get("QFLOW_SOURCE_TOKEN") or self.settings.github_token)
            folder = self.scratch / str(len(self._clones))
            options = ("--quiet", f"--depth={_HISTORY}", *([f"--branch={ref}"] if ref else []))
            done = Git(self.scratch, config=remote.git_config()).attempt("clone", *options, url, str(folder))
            failure = LocationUnavailable(f"{repository} cannot be fetched: {complaint(done)}")
            self._clones[repository, ref] = folder if done.ok else failure
        clone = self._clones[repository, ref]
        if isinstance(clone, LocationUnavailable):
            raise clone
        return clone
