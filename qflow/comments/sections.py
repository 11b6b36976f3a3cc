"""The section that each line of a Markdown plan is in."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import accumulate, pairwise

from qflow.comments.classification import UNKNOWN_SECTION
from qflow.text.markdown import tokens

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


@dataclass(frozen=True)
class Heading:
    line: int
    level: int
    title: str
    section: str


@dataclass(frozen=True)
class Outline:
    """The section of each line. In a YAML description, that is its key path."""

    sections: tuple[str, ...]
    headings: tuple[Heading, ...] = ()

    @classmethod
    def of(cls, starts: Mapping[int, str], count: int, headings: tuple[Heading, ...] = ()) -> "Outline":
        """From the line that each section starts on, for a file of `count` lines."""
        sections = accumulate(range(1, count + 1), lambda last, line: starts.get(line, last), initial=UNKNOWN_SECTION)
        return cls(tuple(sections)[1:], headings)

    def section_at(self, line: int | None) -> str:
        return self.sections[line - 1] if line and 0 < line <= len(self.sections) else UNKNOWN_SECTION


def outline(text: str) -> Outline:
    headings = tuple(_headings(text))
    return Outline.of({heading.line: heading.section for heading in headings}, text.count("\n") + 1, headings)


def section_named(title: str) -> str | None:
    """The key of the section that has this heading, in either vocabulary."""
    words = _NUMBERING.sub("", " ".join(title.lower().split()))
    return next((key for key, pattern in _HEADINGS.items() if re.search(pattern, words)), None)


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
