"""What the rules of review-suite and review-plan share: codes, docs with examples, and levels set in the config."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from importlib import import_module
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

from qflow.errors import QflowError, suggest

Level = TypeVar("Level", bound=Enum)
# The text of a file, or else one case or several, each given by the cells that matter.
Example = str | Mapping[str, str] | Sequence[Mapping[str, str]]


@dataclass(frozen=True, eq=False)
class BaseRule(Generic[Level]):
    # A family, a hyphen, and a number or a name: "DV-019", "K-tick".
    code: str
    severity: Level
    # What it detects, as a short phrase: "Step without a type tag".
    title: str

    @property
    def family(self) -> str:
        return self.code.partition("-")[0]

    @property
    def heading(self) -> str:
        """What it stands under in the reference."""
        return f"Rule {self.family}"

    @property
    def facts(self) -> list[str]:
        """When it runs and what it can fix, in sentences."""
        return [f"Severity: {self.severity.name.lower()}."]


class RuleDocs(NamedTuple):
    """An entry of a rulebook's YAML files. The examples run as tests."""

    reason: str
    exemptions: str = ""
    bad: Example = ""
    good: Example = ""
    # The examples' file name, where it matters.
    path: str = ""
    # Other files that the examples rely on, by path, and their versions in the bad example where those differ.
    files: Mapping[str, str] = {}
    bad_files: Mapping[str, str] = {}


AnyRule = TypeVar("AnyRule", bound=BaseRule)  # type: ignore[type-arg]


class Rulebook(dict[str, AnyRule]):
    """Rules by code. Their docs are read from `docs_folder`, and only when asked for."""

    def __init__(self, rules: Iterable[AnyRule], docs_folder: Path) -> None:
        super().__init__((rule.code, rule) for rule in rules)
        self._docs_folder = docs_folder

    @cached_property
    def docs(self) -> dict[str, RuleDocs]:
        import yaml

        pages = (yaml.load(path.read_bytes(), yaml.CBaseLoader) for path in self._docs_folder.glob("*.yaml"))
        return {code: RuleDocs(**entry) for page in pages for code, entry in page.items()}

    def named(self, name: str) -> list[AnyRule]:
        return [rule for rule in self.values() if name.lower() in names_of(rule.code)]

    def check_names(self, names: Iterable[str]) -> None:
        """A mistyped name in the config would otherwise change nothing, silently."""
        for name in names:
            if not self.named(name):
                raise QflowError(f"there is no rule `{name}`, which the config names", suggest(name, self))


def declared(kind: type[AnyRule], folder: Path) -> list[AnyRule]:
    """The rules at the top level of the modules in one of qflow's folders, and in those below it."""
    paths = (path.relative_to(Path(__file__).parents[1]) for path in folder.rglob("[a-z]*.py"))
    modules = [import_module(".".join(path.with_suffix("").parts)) for path in paths]
    return [value for module in modules for value in vars(module).values() if isinstance(value, kind)]


def names_of(code: str) -> tuple[str, str]:
    """The config and `qflow explain` take a rule's code or its family, in any case."""
    return code.lower(), code.partition("-")[0].lower()


class RuleLevels(dict[str, str]):
    """The config's `off` or other severity for rules. What it says of a code comes before what it says of a family."""

    def __init__(self, given: Mapping[str, str | bool] | None = None) -> None:
        # YAML reads a bare `off` as false.
        super().__init__((name.lower(), str(level or "off")) for name, level in (given or {}).items())

    def is_off(self, code: str) -> bool:
        return self._level(code) == "off"

    def severity(self, code: str, default: Level) -> Level:
        level = self._level(code)
        return default if level in ("", "off") else type(default)[level.upper()]

    def _level(self, code: str) -> str:
        return next((self[name] for name in names_of(code) if name in self), "") if self else ""
