"""The project's Python modules, by the names under which they are imported."""

import ast
import posixpath
import re
from collections.abc import Iterator
from functools import cached_property, lru_cache

from qflow.ci.commands.repo_files import RepoFiles, join, upwards
from qflow.ci.fixers.paths import is_test
from qflow.ci.fixers.python.syntax import PythonFile

MANIFESTS = ("pyproject.toml", "setup.py", "setup.cfg", "requirements.txt")


def _home(project: RepoFiles, path: str) -> str:
    return posixpath.dirname(project.nearest(posixpath.dirname(path), *MANIFESTS) or "")


def _name(project: RepoFiles, home: str, path: str) -> str:
    places = upwards(posixpath.dirname(path))
    packages = [place for place in places if place != home and join(place, "__init__.py") in project.paths]
    source = join(home, "src")
    root = posixpath.dirname(packages[-1]) if packages else source if source in places else home
    return posixpath.relpath(path, root or ".").removesuffix(".py").removesuffix("/__init__").replace("/", ".")


@lru_cache(maxsize=16)
def _modules(project: RepoFiles, home: str) -> dict[str, str]:
    own = (path for path in sorted(project.paths) if path.endswith(".py") and _home(project, path) == home)
    return {_name(project, home, path): path for path in own}


@lru_cache(maxsize=16)
def _is_imported(project: RepoFiles, home: str, package: str) -> bool:
    imports = re.compile(rf"^(?:from|import) {re.escape(package)}\b", re.M)
    return any(imports.search(project.text(path)) for path in _modules(project, home).values())


class ModuleIndex:
    """Holds the modules of the importer's own project: a repository can have several."""

    def __init__(self, project: RepoFiles, importer: str) -> None:
        self.project, self.importer = project, importer
        self.home = _home(project, importer)
        self.name = _name(project, self.home, importer)

    @property
    def paths(self) -> dict[str, str]:
        return _modules(self.project, self.home)

    @cached_property
    def packages(self) -> set[str]:
        return {name.partition(".")[0] for name in self.paths}

    @cached_property
    def is_name_sure(self) -> bool:
        """A folder above the importer's package may be a namespace package, and so a part of its name."""
        top = self.name.partition(".")[0]
        if {join(self.home, top), join(self.home, "src", top)} & {*upwards(self.importer.removesuffix(".py"))}:
            return True
        return _is_imported(self.project, self.home, top)

    def module(self, path: str) -> PythonFile:
        return PythonFile(self.project.read(path))

    def usable(self) -> Iterator[str]:
        """The modules that the importer could import."""
        for name, path in self.paths.items():
            allowed = path != self.importer and (is_test(self.importer) or not is_test(path))
            if allowed and all(map(str.isidentifier, name.split("."))):
                yield name

    def others(self, word: str) -> Iterator[tuple[str, PythonFile]]:
        """Those of them that hold a word."""
        contents = ((name, self.project.read(self.paths[name])) for name in self.usable())
        return ((name, PythonFile(content)) for name, content in contents if word.encode() in content)

    def absolute(self, statement: ast.ImportFrom) -> str:
        package = self.name.split(".")[: None if self.importer.endswith("__init__.py") else -1]
        base = package[: len(package) - statement.level + 1] if statement.level else []
        return ".".join([*base, *filter(None, [statement.module])])

    def relative(self, name: str) -> str:
        """A module's name as a relative import, if it is in the importer's package."""
        package, parts = self.absolute(ast.ImportFrom(None, [], 1)).split("."), name.split(".")
        shared = len(posixpath.commonprefix([package, parts]))
        return "." * (len(package) - shared + 1) + ".".join(parts[shared:]) if shared else name
