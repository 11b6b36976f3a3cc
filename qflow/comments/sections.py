"""Where a line stands: its section in a Markdown plan, or its key path in a YAML description."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

import yaml

from qflow.comments.classification import UNKNOWN_SECTION
from qflow.text.markdown import tokens
from qflow.text.splices import LINE_BREAK

# The first pattern that matches wins.
_HEADINGS = {
    "III": r"requirements?.to.tests?|test scenarios?|traceability",
    "Metadata": r"metadata|feature maturity|document conventions",
    "Overview": r"feature overview|^overview$",
    "I.2": r"known limitations?",
    "I.3": r"technology (?:challenges|(?:and|&) design)|developer handoff",
    "I.1": r"requirements? review|requirements? (?:and|&) user stor|acceptance criteria|\bnfrs?\b"
    r"|non.functional requirements|motivation and requirements",
    "II.1": r"scope of testing|testing goals|out.of.scope|test limitations|^software test plan",
    "II.2": r"test strategy",
    "II.3.1": r"test(?:ing)? tools",
    "II.3": r"test environment",
    "II.4": r"(?:entry|exit) criteria",
    "II.5": r"^risks?\b",
    "IV": r"sign.?off",
}
SECTION_KEYS = (
    "Metadata",
    "Overview",
    "I.1",
    "I.2",
    "I.3",
    "II.1",
    "II.2",
    "II.3",
    "II.3.1",
    "II.4",
    "II.5",
    "III",
    "IV",
)
_NUMBERING = re.compile(r"^(?:section )?(?:(?:[ivx]+|\d+)\b[\s.:)—–-]*)+")
_DEEPEST = 100


@dataclass(frozen=True)
class Heading:
    line: int
    level: int
    title: str
    section: str


@dataclass(frozen=True)
class Outline:
    """A file's lines, and the section of each."""

    lines: tuple[str, ...]
    sections: tuple[str, ...]
    headings: tuple[Heading, ...] = ()

    def section_at(self, line: int | None) -> str:
        return self.sections[line - 1] if line and 0 < line <= len(self.sections) else UNKNOWN_SECTION


@lru_cache(maxsize=64)
def outline(path: str, text: str) -> Outline:
    text = text.removeprefix("\ufeff")
    lines = tuple(LINE_BREAK.split(text))
    if path.lower().endswith((".yaml", ".yml")):
        return Outline(lines, _fill(_key_paths("\n".join(lines)), len(lines)))
    headings = tuple(_headings(text))
    return Outline(lines, _fill({heading.line: heading.section for heading in headings}, len(lines)), headings)


def section_named(title: str) -> str | None:
    """The key of the section that has this heading, in either vocabulary."""
    words = _NUMBERING.sub("", " ".join(title.lower().split()))
    return next((key for key, pattern in _HEADINGS.items() if re.search(pattern, words)), None)


def _fill(starts: dict[int, str], count: int) -> tuple[str, ...]:
    sections = [UNKNOWN_SECTION]
    for line in range(1, count + 1):
        sections.append(starts.get(line, sections[-1]))
    return tuple(sections[1:])


def _headings(text: str) -> Iterator[Heading]:
    parents: list[Heading] = []
    for opening, content in pairwise(tokens(text)):
        if opening.type != "heading_open" or opening.map is None or opening.level:
            continue
        level, title = int(opening.tag[1]), re.sub(r"[*_`]", "", content.content).strip()
        parents = [parent for parent in parents if parent.level < level]
        heading = Heading(opening.map[0] + 1, level, title, _section_under(parents, title))
        parents.append(heading)
        yield heading


def _section_under(parents: list[Heading], title: str) -> str:
    inherited = parents[-1].section if parents else UNKNOWN_SECTION
    # Risk kinds and scenario groups borrow the names of other sections, such as "Test Environment".
    if inherited in ("II.5", "III") and not _NUMBERING.match(title.lower()):
        return inherited
    if re.search(r"(?:quality engineering|(?<!software )test) plan$", title, re.IGNORECASE):
        return UNKNOWN_SECTION
    return section_named(title) or inherited


@dataclass
class _Collection:
    """An open YAML mapping or sequence."""

    path: str
    is_mapping: bool
    is_inline: bool
    children: int = 0
    key: str = ""


def _key_paths(text: str) -> dict[int, str]:
    """The deepest path that starts on each line. Events are read, so an alias is never expanded."""
    starts: dict[int, str] = {}
    stack: list[_Collection] = []
    try:
        for event in yaml.parse(text, Loader=yaml.SafeLoader):
            line = event.start_mark.line + 1 if event.start_mark else 0
            if len(stack) > _DEEPEST:
                return {}
            if isinstance(event, yaml.DocumentStartEvent):
                starts[line] = UNKNOWN_SECTION
            elif isinstance(event, yaml.CollectionEndEvent):
                stack.pop()
            elif isinstance(event, yaml.NodeEvent):
                _enter(event, line, stack, starts)
    except yaml.MarkedYAMLError as error:
        starts[error.problem_mark.line + 1 if error.problem_mark else 1] = UNKNOWN_SECTION
    except yaml.YAMLError:
        return {}
    return starts


def _enter(event: yaml.NodeEvent, line: int, stack: list[_Collection], starts: dict[int, str]) -> None:
    path = ""
    if stack:
        parent = stack[-1]
        if parent.is_mapping and parent.children % 2 == 0:
            parent.key = getattr(event, "value", "?")
        path = f"{parent.path}.{parent.key}".lstrip(".") if parent.is_mapping else f"{parent.path}[{parent.children}]"
        parent.children += 1
        if not (parent.is_inline and line in starts):
            starts[line] = path or UNKNOWN_SECTION
    if isinstance(event, yaml.CollectionStartEvent):
        stack.append(_Collection(path, isinstance(event, yaml.MappingStartEvent), bool(event.flow_style)))
