"""Sources, the passages that they are cut into, and the answer that a passage gives."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Any

from qflow.text.markdown import text_blocks
from qflow.text.sentences import sentences
from qflow.text.words import content_words, split_camel_case

_SHORTEST, _LONGEST = 15, 400
_PLAN_LABEL = re.compile(r"^(?:\[[ xX]\] )?(?:\*[^*]+:\* )?(?:\[(?:P|Tier )\d\] )?")
_CODE_COMMENT = re.compile(r"(?://+|#+|/?\*+/?) ?(.*)")


class ResearchSourceKind(StrEnum):
    """In the order in which sources are tried."""

    ENHANCEMENT = "vep"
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

    @property
    def is_guidance(self) -> bool:
        """It says how to write a plan, so its words do not belong in one."""
        return self.kind is ResearchSourceKind.TEMPLATE or self.path == "AGENTS.md"

    @cached_property
    def passages(self) -> list["ResearchPassage"]:
        is_code = self.kind is ResearchSourceKind.UPSTREAM and not self.title.endswith(".md")
        cut = (
            _code(self.text) if is_code else _prose(self.text, keeps_comments=self.kind is ResearchSourceKind.TEMPLATE)
        )
        return [
            ResearchPassage(self, line, text, heading)
            for line, text, heading in cut
            if _SHORTEST <= len(text) <= _LONGEST
        ]

    def citation(self) -> dict[str, Any]:
        return {"type": self.kind} | {name: value for name in ("url", "key", "path") if (value := getattr(self, name))}


@dataclass(frozen=True, eq=False)
class ResearchPassage:
    source: ResearchSource
    line: int
    text: str
    heading: str = ""

    @cached_property
    def words(self) -> frozenset[str]:
        return words_of(self.text)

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

    def citations(self) -> list[dict[str, Any]]:
        cited = self.evidence.source if self.evidence else None
        first = (
            [cited.citation() | ({"line": self.evidence.line} if cited.path else {})] if cited and self.evidence else []
        )
        return first + [source.citation() for source in self.read if source is not cited and not source.path]


def words_of(text: str) -> frozenset[str]:
    """So that "maxRetryCount" meets "retry count", and "scalability" meets "scale"."""
    text = text.replace("calability", "cale")
    return content_words(split_camel_case(" ".join(word for word in text.split() if "://" not in word)))


def _prose(text: str, keeps_comments: bool) -> Iterator[tuple[int, str, str]]:
    """The sentences of Markdown, each with its line and the heading above it."""
    for block in text_blocks(text.replace("<!--", "").replace("-->", "") if keeps_comments else text):
        if block.kind in ("paragraph", "row"):
            heading = next(reversed(block.headings.values()), "")
            wording = _PLAN_LABEL.sub("", block.text.replace("**", ""))
            yield from ((block.line, sentence, heading) for sentence in sentences(wording))


def _code(text: str) -> Iterator[tuple[int, str, str]]:
    """Each declaration that has a value or a comment, with that comment."""
    comment: list[str] = []
    for number, line in enumerate((line.strip() for line in text.split("\n")), 1):
        if remark := _CODE_COMMENT.match(line):
            comment.append(remark[1])
            continue
        if line and (comment or re.search(r"[=:] ?[\"'\d]", line)):
            declaration = " ".join(line.partition("`")[0].split()).rstrip(",;{ ")
            yield number, " ".join([*comment, f"`{declaration}`"]), ""
        comment = []
