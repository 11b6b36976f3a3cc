"""The suites of one repository: which there are, and each of them read at most once."""

import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from functools import cached_property
from pathlib import Path, PurePosixPath

from qflow.errors import QflowError
from qflow.suites.cases import ManifestEntry, Suite
from qflow.suites.config import Config
from qflow.suites.reading.reader import may_be_suite, read_suite, unreadable
from qflow.suites.references import References
from qflow.suites.rules.base import RuleContext
from qflow.suites.selection.baseline import held_to
from qflow.suites.selection.manifest import Manifest, parse_manifest
from qflow.suites.selection.recognition import is_candidate, looks_like_suite
from qflow.workspace import files

DEFAULT_MANIFEST = "config/test-suites.json"
_NUMBERED = re.compile(r"\d+[a-z]?\d*(?![a-z\d])", re.IGNORECASE)


class SuiteRepository:
    largest_file = 20 * files.MEGABYTE

    def __init__(
        self,
        root: Path,
        config: Config,
        today: date | None = None,
        everything: bool = False,
        agreed: Config | None = None,
        references: References | None = None,
    ) -> None:
        """`agreed` is the config from before the change under review."""
        self.root = root
        self.config = config
        self._agreed = agreed or config
        self._today = today or date.today()
        self._everything = everything
        self._references = references or References(root, config)
        self._earlier: dict[str, Suite] = {}
        self._suites: dict[str, Suite] = {}
        self._contents: dict[str, bytes] = {}
        self.context = self.context_with(())

    @cached_property
    def manifest(self) -> Manifest | None:
        path = self.config.manifest or DEFAULT_MANIFEST
        if not self.config.manifest and not (self.root / path).exists():
            return None
        return parse_manifest(self.read(path), path)

    @cached_property
    def entries(self) -> Sequence[ManifestEntry]:
        """Those of the manifest and of the config's globs; with neither, every file that reads as a suite."""
        files_found = [*self._declared, *sorted(self._globbed)]
        if not self.manifest and not self.config.suites:
            files_found = sorted(filter(self.is_suite, self._tables()))
        return [self.entry(file) for file in dict.fromkeys(files_found)]

    def entry(self, file: str) -> ManifestEntry:
        return self._declared.get(file) or _entry_from_path(file)

    def is_declared(self, file: str) -> bool:
        return file in self._declared

    def unlisted(self) -> list[str]:
        """Suites that lie beside those of the manifest, but are not in it."""
        listed = {entry.file for entry in self.entries}
        folders = {PurePosixPath(file).parent for file in self._declared if self.suite(file).header}
        beside = ((folder / path.name).as_posix() for folder in folders for path in (self.root / folder).iterdir())
        return sorted(file for file in beside if file not in listed and self.is_suite(file))

    def is_suite(self, file: str) -> bool:
        if file in self._declared or file in self._globbed:
            return True
        return not self.config.suites and is_candidate(file) and looks_like_suite(self.suite(file))

    def suite(self, file: str) -> Suite:
        if file not in self._suites:
            try:
                self._suites[file] = self.parse(self.read(file), file)
            except QflowError as error:
                self._suites[file] = unreadable(self.entry(file), error.cause, error.help)
        return self._suites[file]

    def parse(self, content: bytes, file: str, saved_as: str = "") -> Suite:
        """`saved_as` is the name that this content had, if the file has been renamed since."""
        suite = read_suite(content, self.entry(file), self.reading_of(content, saved_as or file), saved_as)
        return held_to(self._earlier[file], suite) if file in self._earlier else suite

    def hold(self, file: str, earlier: Suite) -> None:
        """From now on, review the file by the format that its cases had before the change."""
        self._earlier[file] = earlier
        self._suites[file] = held_to(earlier, self.suite(file))

    def reading_of(self, content: bytes, file: str) -> Config:
        """A change may teach qflow to read a file, but not to read differently one that it could read already."""
        agreed, config = self._agreed, self.config
        if (agreed.columns, agreed.encoding) == (config.columns, config.encoding):
            return config
        before, after = (read_suite(content, ManifestEntry(file), each) for each in (agreed, config))
        return config if before.header_flaw and not after.header_flaw else agreed

    def all_suites(self) -> Sequence[Suite]:
        return [self.suite(entry.file) for entry in self.entries]

    def context_with(self, versions: Sequence[Suite]) -> RuleContext:
        """The context in which other versions of some suites stand for those on disk."""
        by_file = {suite.file: suite for suite in versions}

        def suites(entries: Iterable[ManifestEntry]) -> list[Suite]:
            return [by_file.get(entry.file) or self.suite(entry.file) for entry in entries]

        return RuleContext(
            self._references,
            self.config,
            self._today,
            lambda: suites(self.entries),
            lambda suite: suites(entry for entry in self.entries if self._are_neighbours(entry, suite.entry)),
            self._everything,
        )

    def read(self, file: str) -> bytes:
        """The file as it was when first read, so that edits are made to the bytes that were reviewed."""
        if file not in self._contents:
            self._contents[file] = files.read_bytes(files.inside(self.root, file), self.largest_file, file)
        return self._contents[file]

    def _are_neighbours(self, one: ManifestEntry, other: ManifestEntry) -> bool:
        return one.file != other.file and (not self.manifest or one.domain == other.domain)

    @cached_property
    def _declared(self) -> dict[str, ManifestEntry]:
        declared: dict[str, ManifestEntry] = {}
        for entry in self.manifest.entries if self.manifest else ():
            declared.setdefault(entry.file, entry)
        return declared

    @cached_property
    def _globbed(self) -> set[str]:
        return matching(self.root, self.config.suites)

    def _tables(self) -> Iterator[str]:
        return (path.relative_to(self.root).as_posix() for path in files.walk(self.root) if may_be_suite(path.name))


def matching(root: Path, globs: Iterable[str]) -> set[str]:
    return {path.relative_to(root).as_posix() for glob in globs for path in root.glob(glob) if path.is_file()}


def _entry_from_path(file: str) -> ManifestEntry:
    path = PurePosixPath(file)
    folders = [part.lower() for part in path.parent.parts]
    number = _NUMBERED.match(path.stem)
    layer = next((folder for folder in folders if folder in ("frontend", "backend")), "")
    return ManifestEntry(file, number[0] if number else path.stem, path.stem, folders[-1] if folders else "", layer)
