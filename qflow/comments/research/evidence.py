"""Sources, the passages that they are cut into, and the answer that a passage gives."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Any

from qflow.comments.research.questions import cues
from qflow.text.markdown import text_blocks, tokens
from qflow.text.sentences import sentences

_SHORTEST, _LONGEST = 15, 400
_SELF_CONTAINED = 70
_PLAN_LABEL = re.compile(r"^(?:\[[ xX]\] )?(?:\*[^*]+:\* )?(?:\[(?:P|Tier )\d\] )?")
# It would lead nowhere from the plan.
_LOCAL_LINK = re.compile(r"\[([^\[\]]*)\]\((?!https?:)[^()]*\)")
_CODE_COMMENT = re.compile(r"(?://+|#+|/?\*+/?) ?(.*)")

# The fields of a passage, but for its source.
_Cut = tuple[int, str, str, str, bool]


class ResearchSourceKind(StrEnum):
    """In the order in which sources are tried."""

    ENHANCEMENT = "enhancement"
    JIRA = "jira"
    DOCS = "docs"
    PLAN = "plan"
    UPSTREAM = "upstream"
    TEMPLATE = "template"


class Confidence(StrEnum):
    HIGH = "high"
    MEDIUM = "medium"
    LOW = "low"


@dataclass(frozen=True, eq=False)
class ResearchSource:
    kind: ResearchSourceKind
    title: str
    text: str
    url: str | None = None
    key: str | None = None
    # For a file of this repository.
    path: str | None = None
    # The team's own word for its kind.
    type: str = ""

    @property
    def is_guidance(self) -> bool:
        """It says how to write a plan, so its words do not belong in one."""
        return self.kind is ResearchSourceKind.TEMPLATE or self.path == "AGENTS.md"

    @cached_property
    def lower_case(self) -> str:
        return self.text.lower()

    @cached_property
    def passages(self) -> list["ResearchPassage"]:
        if self.kind is ResearchSourceKind.UPSTREAM and not self.title.endswith(".md"):
            cut = _code(self.text)
        else:
            is_template = self.kind is ResearchSourceKind.TEMPLATE
            cut = _prose(self.text.replace("<!--", "").replace("-->", "") if is_template else self.text)
        return [ResearchPassage(self, *each) for each in cut if _SHORTEST <= len(each[1]) <= _LONGEST]

    def citation(self) -> dict[str, Any]:
        return {"type": self.kind} | {
            name: value for name in ("type", "url", "key", "path") if (value := getattr(self, name))
        }


@dataclass(frozen=True, eq=False)
class ResearchPassage:
    source: ResearchSource
    line: int
    text: str
    # What it may take for granted: its heading, the items above it and the sentence before it.
    context: str = ""
    # The titles that it stands under, but for the document's own.
    headings: str = ""
    is_code: bool = False

    @property
    def label(self) -> str:
        return f"{self.source.path}:{self.line}" if self.source.path else self.source.title


@dataclass(frozen=True)
class Answer:
    """With no evidence there is no text, and the reasoning says where qflow looked."""

    reasoning: str
    read: tuple[ResearchSource, ...] = ()
    evidence: ResearchPassage | None = None
    text: str | None = None
    confidence: Confidence | None = None
    # Whether the text stands in for the line's value, instead of adding to it.
    replaces: bool = False
    # Without evidence, the passages that come closest.
    nearest: tuple[ResearchPassage, ...] = ()

    def citations(self) -> list[dict[str, Any]]:
        passages = (self.evidence,) if self.evidence else self.nearest
        cited = [each.source.citation() | ({"line": each.line} if each.source.path else {}) for each in passages]
        shown = {each.source for each in passages}
        return cited + [source.citation() for source in self.read if source not in shown and not source.path]


def _prose(text: str) -> Iterator[_Cut]:
    """The sentences of Markdown and the declarations in its code, each with its line, its context and its headings."""
    label = before = ""
    headings = {0: ""}
    for block in text_blocks(text):
        wording = _PLAN_LABEL.sub("", _LOCAL_LINK.sub(r"\1", block.text.replace("**", "")))
        if block.kind in ("heading", "header"):
            label, before = wording, ""
            headings |= {block.line: wording} if block.kind == "heading" else {}
            continue
        heading = next(reversed(block.headings.values()), "")
        titles = " ".join(title for level, title in block.headings.items() if level > 1)
        parent = block.within[-1].replace("**", "").rstrip(":.") if block.within else ""
        before = before if parent else ""
        for sentence in () if wording.startswith("!") else _statements(wording):
            # "Default: 5" means nothing alone, and a non-goal would read as a promise.
            lead = parent if len(sentence) < _SELF_CONTAINED and len(parent) < _SELF_CONTAINED else ""
            lead = "Not a goal" if cues("exclusions").find(heading) else lead
            context = f"{heading} {label} {parent} {before}"
            yield block.line, f"{lead}: {sentence}" if lead else sentence, context, titles, False
            before = sentence
        if block.kind == "paragraph" and wording.endswith(":") and not block.within:
            label = before
    starts = list(headings)
    for first, code in (
        (token.map[0] + 1, token.content) for token in tokens(text) if token.type == "fence" and token.map
    ):
        heading = headings[starts[bisect_right(starts, first) - 1]]
        yield from ((first + line, said, heading, heading, True) for line, said, *_ in _code(code))


def _statements(paragraph: str) -> list[str]:
    """Its sentences. One that completes another, as "However, ..." does, stays with it."""
    found: list[str] = []
    for sentence in sentences(paragraph):
        if found and cues("continuations").opens(sentence) and len(found[-1] + sentence) < _LONGEST:
            sentence = f"{found.pop()} {sentence}"
        found.append(sentence)
    return found


def _code(text: str) -> Iterator[_Cut]:
    """Each declaration that has a value or a comment, with that comment."""
    comment: list[str] = []
    for number, line in enumerate((line.strip() for line in text.split("\n")), 1):
        if remark := _CODE_COMMENT.match(line):
            comment.append(remark[1])
            continue
        if line and (comment or re.search(r"[=:] ?[\"'\d]", line)):
            declaration = " ".join(line.partition("`")[0].split()).rstrip(",;{ ")
            yield number, " ".join([*comment, f"`{declaration}`"]), "", "", True
        comment = []
