"""Decides whether a change to a file's imports does anything else. The languages' own parts supply the facts."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from itertools import combinations

import yaml

from qflow.ci.commands.repo_files import RepoFiles
from qflow.ci.evidence.kinds import Doubt, Remedy
from qflow.ci.fixers.paths import is_test


@dataclass(frozen=True)
class ImportedName:
    module: str
    #: Empty where the whole module is imported.
    member: str = ""
    #: What the file calls it. Empty for `import "x"`, and `*` for all of a module's names.
    name: str = ""
    #: The enclosing function or condition. Empty at the top level.
    block: str = ""
    #: False for an import of types, which is gone when the program runs.
    loads: bool = True
    #: How many other statements of its block run before it.
    position: int = field(default=0, compare=False)
    #: It cannot run while its file loads, as it is in a function.
    lazy: bool = field(default=False, compare=False)
    #: It is relative, and nothing shows that `module` is the full name.
    is_guessed: bool = False

    def __str__(self) -> str:
        return f"`{self.module if self.name in ('', '*') else self.name}`"


class FileImports(ABC):
    """The imports of one version of a file."""

    names: list[ImportedName]

    def __init__(self, project: RepoFiles, path: str, content: bytes) -> None:
        self.project, self.path, self.content = project, path, content
        #: The imports of another file, and the repository's files that an import loads, directly or not.
        self.of = cache(lambda other: type(self)(project, other, project.read(other)))
        self.loaded = cache(self._load)

    @abstractmethod
    def spans(self) -> list[tuple[int, int]]:
        """The bytes of each import statement."""

    @abstractmethod
    def rest(self) -> bytes:
        """The file without its imports."""

    @abstractmethod
    def uses(self, imported: ImportedName) -> bool: ...

    def binds(self, imported: ImportedName) -> set[str] | None:
        """The names for which it competes with other imports. None if they cannot be told."""
        return {imported.name} - {""}

    @abstractmethod
    def reaches(self, gone: ImportedName) -> Doubt | None:
        """How something could still use a name that this version no longer has when it runs."""

    @abstractmethod
    def is_standard(self, imported: ImportedName) -> bool:
        """Whether it is from a module of the language's own that does nothing when it loads."""

    @abstractmethod
    def is_alias(self, old: ImportedName, new: ImportedName) -> bool:
        """Whether two imports from standard modules give the same thing."""

    @abstractmethod
    def is_plain(self, imported: ImportedName) -> bool:
        """Whether it is from a library that is known to be imported only for its names."""

    @abstractmethod
    def is_movable(self, imported: ImportedName) -> bool:
        """Whether it is from a library that, if it is imported for its names, may load before or after another."""

    @abstractmethod
    def still_loads(self, imported: ImportedName) -> bool: ...

    @abstractmethod
    def own_files(self, imported: ImportedName) -> list[str]:
        """The repository's files that it loads directly."""

    @abstractmethod
    def effect(self, strict: bool, between: slice = slice(None)) -> str:
        """The first top-level statement that may do more than define something, if there is one.

        Registering, or making a library's object, counts only if `strict`: it matters whether, but not when.
        """

    def begins_to_load(self, added: ImportedName) -> Doubt:
        return Doubt(f"it begins to load `{added.module}`")

    def packages(self) -> list[ImportedName]:
        """The packages around the file, which load whenever it does."""
        return []

    def registries(self) -> set[str]:
        """The repository's objects that it hands its functions to, and that may keep them in that order."""
        return set()

    def own_names(self) -> set[str]:
        """The names that it takes from the repository's other files."""
        return {each.name for each in self.names if self.own_files(each)}

    def _load(self, imported: ImportedName) -> frozenset[str]:
        found = self.own_files(imported) if imported.loads else []
        for file in map(self.of, found):
            direct = (path for each in file.names if each.loads and not each.lazy for path in file.own_files(each))
            found += set(direct).difference(found) if file.path != self.path else ()
        return frozenset(found)


class ImportChange:
    def __init__(self, old: FileImports, new: FileImports, first: FileImports, earlier: Iterable[FileImports]) -> None:
        """`first` is the file before any fix, and `earlier` gives its versions from before the pull request."""
        self._old, self._new, self._first = old, new, first
        self._earlier = cache(lambda: list(earlier))
        self._file, self._loaded = new.of, new.loaded
        self._effect = cache(lambda path, strict: self._file(path).effect(strict))

    def doubts(self) -> Iterator[Doubt]:
        old, new = dict.fromkeys(self._old.names), dict.fromkeys(self._new.names)
        for gone in (each for each in old if each not in new):
            yield from filter(None, [self._unbound(gone), self._unloaded(gone)])
        for added in (each for each in new if each not in old and each.loads):
            before = (self._source(each) for each in old if each.loads)
            if not self._new.is_standard(added) and self._source(added) not in before:
                yield self._new.begins_to_load(added)
        # An import that a fix added has no place of its own to keep.
        settled = {each: each for each in reversed(self._first.names) if each.loads}
        moved = {each: (rank, each.position) for rank, each in enumerate(new)}
        kept = [each for each in old if each in moved and each in settled]
        for each in kept:
            yield from filter(None, [self._past_statements(each, moved[each][1])])
        for one, other in combinations(kept, 2):
            if one.block == other.block and moved[one] > moved[other]:
                yield from filter(None, [self._swapped(one, other)])

    def _unbound(self, gone: ImportedName) -> Doubt | None:
        again = next((each for each in self._new.names if each.name == gone.name not in ("", "*")), None)
        if again is None or (gone.loads and not again.loads):
            return self._new.reaches(gone)
        if not (gone.member or again.member) and gone.module.startswith(f"{gone.name}."):
            return self._new.reaches(gone)
        if gone.is_guessed and not again.is_guessed:
            return Doubt(f"nothing shows that `{again.module}` is the module's full name")
        same = (self._source(again), again.member) == (self._source(gone), gone.member)
        if same or (self._new.is_standard(again) and self._old.is_standard(gone) and self._new.is_alias(gone, again)):
            return None
        return Doubt(f"{gone} would come from another module", Remedy.THOROUGH_TESTS)

    def _unloaded(self, gone: ImportedName) -> Doubt | None:
        if not gone.loads or self._new.still_loads(gone) or self._is_inert(gone):
            return None
        was_used = any(gone in version.names and version.uses(gone) for version in (self._old, *self._earlier()))
        # A library cannot be read, but one whose name was in use was imported for that name.
        if was_used and not self._loaded(gone):
            return None
        # What a module of the repository does is felt in other files, so running this one shows nothing,
        # unless it is a test, which passes without it.
        if effect := self._first_effect(self._only_loaded_by(gone), strict=not is_test(self._new.path)):
            return Doubt(f"{gone} may be imported for what {effect} does when it loads", Remedy.APPROVAL)
        return Doubt(f"{gone} may be imported for what it does when it loads", Remedy.THOROUGH_TESTS)

    def _only_loaded_by(self, imported: ImportedName) -> frozenset[str]:
        loaders = [*self._new.names, *self._new.packages()]
        others = (self._loaded(each) for each in loaders if each != imported and not each.block)
        return self._loaded(imported).difference(*others)

    def _is_inert(self, imported: ImportedName) -> bool:
        if self._loaded(imported):
            return not self._first_effect(self._only_loaded_by(imported), strict=True)
        return self._old.is_standard(imported) or self._old.is_plain(imported)

    def _past_statements(self, imported: ImportedName, position: int) -> Doubt | None:
        crossed = slice(*sorted((imported.position, position)))
        # A member that is taken early would miss a later patch of its module.
        if crossed.start == crossed.stop or (self._old.is_standard(imported) and not imported.member):
            return None
        if effect := self._old.effect(False, crossed) or self._first_effect(self._loaded(imported), strict=False):
            return Doubt(f"it changes whether {imported} loads before or after {effect}", Remedy.APPROVAL)
        return (
            Doubt(f"{imported} may rely on the code above it")
            if imported.block and not self._old.is_standard(imported)
            else None
        )

    def _swapped(self, one: ImportedName, other: ImportedName) -> Doubt | None:
        if self._source(one) == self._source(other):
            return None
        names, other_names = self._old.binds(one), self._old.binds(other)
        if names is None or other_names is None or names & other_names:
            return Doubt(f"`{one.module}` and `{other.module}` may offer the same name", Remedy.APPROVAL)
        order = f"it changes the order in which `{one.module}` and `{other.module}` load"
        for each in (one, other):
            if not (self._old.uses(each) or self._is_inert(each)):
                return Doubt(order, Remedy.APPROVAL)
        if self._old.is_standard(one) or self._old.is_standard(other):
            patcher = self._patcher(one, other) or self._patcher(other, one)
            return Doubt(f"{order}, which may matter for {patcher}") if patcher else None
        if not all(self._loaded(each) or self._old.is_movable(each) for each in (one, other)):
            return Doubt(order)
        first, second = self._loaded(one), self._loaded(other)
        if self._new.path in first | second or (first and first == second):
            return Doubt(f"{order}, and they are part of an import cycle")
        if shared := self._registries(first - second) & self._registries(second - first):
            return Doubt(f"{order}, and both register with `{min(shared)}`", Remedy.APPROVAL)
        # What both load is loaded first either way.
        effect = self._first_effect(first ^ second, strict=False)
        return Doubt(f"{order}, which may matter for {effect}") if effect else None

    def _patcher(self, taken: ImportedName, other: ImportedName) -> str:
        """Where loading the other may replace a member, so that it matters when the member is taken."""
        whole = (taken.module, "")
        files = map(self._file, self._loaded(other) if taken.member else ())
        holders = (file.path for file in files if any((each.module, each.member) == whole for each in file.names))
        return self._first_effect(holders, strict=False)

    def _registries(self, paths: Iterable[str]) -> set[str]:
        return {name for path in paths for name in self._file(path).registries()}

    def _source(self, imported: ImportedName) -> object:
        """The same for two spellings of one module."""
        return self._new.own_files(imported) or imported.module

    def _first_effect(self, paths: Iterable[str], strict: bool) -> str:
        return next(filter(None, (self._effect(path, strict) for path in sorted(paths))), "")


@cache
def vocabulary(name: str) -> frozenset[str]:
    """One of the word lists in `loading.yaml`."""
    return frozenset(yaml.safe_load(files(__package__).joinpath("loading.yaml").read_bytes())[name].split())
