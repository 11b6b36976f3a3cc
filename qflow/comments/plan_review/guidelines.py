"""What `AGENTS.md` and a template's comments ask of a plan."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from qflow.comments.edits.plan_file import PlanFile
from qflow.comments.plan_review.entries import prose
from qflow.text.markdown import text_blocks
from qflow.text.sentences import sentences
from qflow.text.splices import Span

_LONGEST = 1_000
_LIST = re.compile(r"[(:]\s*([^():]*,[^():]*)")
_SEPARATOR = re.compile(r",? (?:and|or) |, ?")
# What follows the last name, as in "Dev Lead at minimum".
_TAIL = re.compile(r"\s*\b(?:etc|at (?:a )?minimum|at least|are|is)\b.*")


class Guideline(NamedTuple):
    path: str
    line: int
    text: str
    section: str
    # Its heading and the paragraph that introduces it, and the items that it stands under. "Don't:" there reverses it.
    lead: str = ""
    within: str = ""

    @property
    def listed(self) -> list[str]:
        """The names after a colon or in parentheses, as in "Approvers (QE Lead, PM at minimum)"."""
        found = _LIST.search(self.text)
        names = _SEPARATOR.split(_TAIL.sub("", found[1])) if found else []
        return [name.strip("`. ") for name in names if name.strip("`. ")]


def house_rules(file: PlanFile) -> Iterator[Guideline]:
    """Each paragraph, item and row of `AGENTS.md`."""
    heading = introduction = ""
    for block in text_blocks(file.text):
        if block.kind == "heading":
            heading, introduction = block.text, ""
            continue
        lead = ", ".join(prose(each).rstrip(":") for each in (heading, introduction) if each)
        section = file.outline.section_at(block.line)
        yield Guideline(file.path, block.line, _one_line(block.text), section, lead, " ".join(block.within))
        if block.text.rstrip("*_").endswith(":") or file.line(block.line).startswith("**"):
            introduction = block.text


def template_guidance(file: PlanFile, comments_and_prompts: Iterable[Span]) -> Iterator[Guideline]:
    for span in comments_and_prompts:
        line = file.number_at(span.start)
        for sentence in sentences(comment_text(file, span)):
            yield Guideline(file.path, line, _one_line(sentence), file.outline.section_at(line))


def comment_text(file: PlanFile, comment: Span) -> str:
    return file.read(comment).removeprefix("<!--").removesuffix("-->")


def _one_line(text: str) -> str:
    return prose(text[:_LONGEST]).removeprefix("[ ] ").removeprefix("[x] ")
