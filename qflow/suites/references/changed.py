"""The references under which a change is reviewed. It may edit them, but can neither shadow nor remove one."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from qflow.errors import QflowError
from qflow.suites.config import Config
from qflow.suites.references.aliases import Aliases
from qflow.suites.references.fixtures import Fixtures
from qflow.suites.references.repository import References, T
from qflow.workspace import files
from qflow.workspace.git import Git

if TYPE_CHECKING:
    from qflow.suites.references.schema import Schema


class ChangedReferences(References):
    """Each file is read from the head, at the place where the base has it. What the head lacks comes from the base."""

    def __init__(self, git: Git, base: str, config: Config, new_names: Mapping[str, str]) -> None:
        """`new_names` gives the name of each file that the change moves."""
        super().__init__(git.directory, config)
        self._git = git
        self._commit = base
        self._config = config
        self._new_names = new_names

    def find(self, name: str) -> Path | None:
        return self._at_head(path) if (path := self._base.find(name)) else super().find(name)

    @cached_property
    def fixtures(self) -> Fixtures | None:
        is_removed = self._base_has_fixtures and not files.inside(self.root, self._fixture_folder).is_dir()
        if is_removed or not (fixtures := super().fixtures):
            return self._base.fixtures if is_removed else None
        if self._base_has_fixtures:
            fixtures.earlier = self._base.fixtures
        return fixtures

    @cached_property
    def aliases(self) -> Aliases | None:
        is_kept = (self.root / self._fixture_folder / "aliases.json").is_file()
        return super().aliases if is_kept or not self._base_has_fixtures else self._base.aliases

    @cached_property
    def schema(self) -> "Schema | None":
        schema, old_file = super().schema, self._in_base("graphql-schema")
        # In a Markdown reference, a type that is not listed is not checked. Any other schema is complete.
        if not old_file or (schema and old_file.suffix.lower() != ".md"):
            return schema
        old = self._base.schema
        if not (schema and old):
            return schema or old
        return replace(schema, roots={**old.roots, **schema.roots}, types={**old.types, **schema.types})

    def _parsed(self, key: str, parse: Callable[[str], T]) -> T | None:
        return super()._parsed(key, parse) or (self._base._parsed(key, parse) if self._in_base(key) else None)

    def _locate(self, key: str) -> Path | None:
        return self._at_head(path) if (path := self._in_base(key)) else super()._locate(key)

    def _in_base(self, key: str) -> Path | None:
        try:
            return self._base._locate(key)
        except QflowError:
            # The config names a file that the change adds.
            return None

    def _at_head(self, old: Path) -> Path | None:
        name = old.relative_to(self._base.root).as_posix()
        path = self.root / self._new_names.get(name, name)
        return path if path.suffix == old.suffix and path.is_file() else None

    @property
    def _base_has_fixtures(self) -> bool:
        return (self._base.root / self._fixture_folder).is_dir()

    @cached_property
    def _base(self) -> References:
        """A copy of the base's reference files, which lasts as long as this object."""
        self._folder = TemporaryDirectory(prefix="qflow-base-")
        root = Path(self._folder.name).resolve()
        names = filter(self.may_read, self._git.paths("ls-tree", "-r", "-z", "--name-only", self._commit))
        for name, content in self._git.read_all(self._commit, list(names)):
            path = files.inside(root, name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
        return References(root, self._config)
