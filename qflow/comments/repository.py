"""The repository that holds the plans: which files are plans, its template, and its review rules."""

import re
from collections.abc import Sequence
from fnmatch import fnmatchcase
from functools import cached_property
from itertools import islice
from pathlib import Path, PurePosixPath

from qflow.comments.config import Config
from qflow.comments.edits.plan_file import PlanFile
from qflow.errors import QflowError
from qflow.workspace import files

PLAN_LIMIT = files.MEGABYTE
_MOST_PATHS = 50_000
_PLAN_TYPES = (".md", ".markdown", ".yaml", ".yml")
_PLAN_NAME = re.compile(r"(?:_test_plan\.md|-stp\.md|_test_description\.ya?ml|-std\.(?:md|ya?ml))$|(?:^|/)stps/")
_TEMPLATE = re.compile(r"(?:^|/)(?:(?:stp[-_])?templates?/(?:stp|test[-_]plan)|(?:stp|test[-_]plan)[-_]template)\.md$")
# Sections that an ordinary document with an overview and a list of risks does not have.
_TELLING_SECTIONS = {"I.1", "II.1", "II.2", "II.4"}


class PlanRepository:
    def __init__(self, root: Path, config: Config) -> None:
        self.root = root.resolve()
        self.config = config
        #: Why each file that was asked for could not be read.
        self.problems: dict[str, str] = {}
        self._matching: dict[tuple[str, ...], list[str]] = {}
        self._read: dict[str, PlanFile | None] = {}

    def name_of(self, path: str) -> str:
        """One name for each file, however a comment spells its path."""
        path = path.replace("\\", "/")
        real = files.find(self.root, path)
        return real.relative_to(self.root).as_posix() if real else path

    def read(self, path: str) -> PlanFile | None:
        if path not in self._read:
            self._read[path] = None
            try:
                if real := files.find(self.root, path):
                    self._read[path] = PlanFile(path, files.read_bytes(real, PLAN_LIMIT, path).decode())
                else:
                    self.problems[path] = f"{path} is not a file in the repository"
            except QflowError as error:
                self.problems[path] = error.cause
            except UnicodeDecodeError:
                self.problems[path] = f"{path} is not UTF-8 text"
        return self._read[path]

    def is_plan(self, path: str) -> bool:
        """A file that cannot be read is given the benefit of the doubt, so that its comments are still classified."""
        if not may_be_plan(path, self.config):
            return False
        if _PLAN_NAME.search(path.lower()) or matches(path, self.config.plans):
            return True
        plan = self.read(path)
        if plan is None:
            return True
        if plan.is_yaml:
            return "scenarios:" in plan.text and bool(re.search(r"\b(?:test_id|test_objective|tier):", plan.text))
        sections = {heading.section for heading in plan.outline.headings}
        return Path(path).name != "AGENTS.md" and ("III" in sections or len(sections & _TELLING_SECTIONS) > 1)

    @cached_property
    def paths(self) -> list[str]:
        return [path.relative_to(self.root).as_posix() for path in islice(files.walk(self.root), _MOST_PATHS)]

    @cached_property
    def template(self) -> PlanFile | None:
        path = self.config.template or next(filter(_TEMPLATE.search, self.paths), None)
        template = self.read(path) if path else None
        if self.config.template and template is None:
            raise QflowError(self.problems[self.config.template], "correct `classify-comments.template` in the config")
        return template

    @cached_property
    def agents_md(self) -> str | None:
        rules = self.read("AGENTS.md")
        return rules.text if rules else None

    def matching(self, globs: Sequence[str]) -> list[str]:
        if (key := tuple(globs)) not in self._matching:
            self._matching[key] = [path for path in self.paths if matches(path, globs)]
        return self._matching[key]

    def plans_near(self, path: str) -> list[str]:
        """The other files that are named as plans, nearest first."""
        others = (other for other in self._named_plans if other != path)
        folders = tuple(f"{folder}/" for folder in PurePosixPath(path).parents)
        return sorted(others, key=lambda other: -sum(map(other.startswith, folders)))

    @cached_property
    def _named_plans(self) -> list[str]:
        named = (path for path in self.paths if _PLAN_NAME.search(path) or matches(path, self.config.plans))
        template = self.template.path if self.template else None
        return [path for path in named if path.endswith(_PLAN_TYPES) and path != template]


def may_be_plan(path: str, config: Config) -> bool:
    return not path.startswith(".github/workflows/") and (
        path.lower().endswith(_PLAN_TYPES) or matches(path, config.plans)
    )


def matches(path: str, globs: Sequence[str]) -> bool:
    """`*` also matches `/`, so `**/` adds nothing to it."""
    return any(fnmatchcase(path, glob.replace("**/", "*")) for glob in globs)
