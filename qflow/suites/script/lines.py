"""Splits a cell into its items (steps, assertions or checks), however the author laid them out."""

import re
from functools import lru_cache
from typing import NamedTuple

from qflow.suites.script.prose import prose_of, words_of
from qflow.suites.script.tags import BODY_TAGS, CORE_TAGS, KNOWN_TAGS, PROVENANCE, REQUEST_TAGS


class Line(NamedTuple):
    """One item of a cell. Offsets count characters of the cell's text."""

    tag: str  # upper case; empty when the item has none
    argument: str  # what follows the tag's name inside its brackets
    text: str  # without number, tag, body and provenance
    start: int  # of the tag, or of the text if there is none
    text_start: int
    end: int  # past the provenance and the body
    prose: str  # see prose_of
    words: tuple[str, ...]  # of the prose, in lower case
    body: str = ""  # the lines that continue the item, as written; it ends at `end`
    condition: str = ""  # of a [COND: …] in front of the tag
    part: str = ""  # title of the nearest divider above
    provenance: str = ""  # SPEC, BL, DOC, OBSERVED or HYPOTHESIS

    @property
    def text_end(self) -> int:
        return self.text_start + len(self.text)

    @property
    def label(self) -> str:
        """The operation that `[DATA label=x]` or `[GQL-EXEC x]` names."""
        found = _LABEL.match(self.argument) if self.argument else None
        return found[1] if found else ""

    @property
    def role(self) -> str:
        """The user that `[AUTH role=x]` names."""
        name, _, value = self.argument.partition("=")
        return "".join(value.split()[:1]).rstrip(",;") if name.strip() == "role" else ""


_LABEL = re.compile(r"(?:label\s*=\s*)?([\w-]+)", re.IGNORECASE)
_WRITTEN_BREAK = re.compile(r"\\n(?=\d{1,3}[.)] |\[[A-Z]{2}|- )")
_NUMBER = r"(?:(?:[Ss]tep )?\d{1,3}[a-z]?[.):]|[-*•])[ \t]+"
_HEAD = re.compile(
    rf"""\s*(?:"(?=\[|--))?(?:{_NUMBER})?
    (?:(?:---|===)[-=]*(?P<part>.{{0,200}}?)(?:(?:---|===)[-=]*|$)\s*)?
    (?:\[COND:?(?P<condition>[^\]]{{0,300}})\]\s*(?=\[[A-Z]))?
    (?P<item>\[(?P<tag>[A-Za-z][\w-]+)(?:[\s:](?P<argument>(?:[^\[\]]|\[[^\[\]]*\])*+))?\]\s*(?:{_NUMBER})?)?""",
    re.VERBOSE,
)
_NEXT_ITEM = re.compile(r"[;|] ?(?=(?:\d{1,2}\. )?\[[A-Z][A-Z_-]+[\] :]|--- |\d{1,2}\. [A-Z])| (?=\[([A-Z]+)\] )")
_PROVENANCE = re.compile(rf"(?<!\{{)\{{({'|'.join(sorted(PROVENANCE))})(?:[:\s-][^{{}}]*)?\}}")
_REMARK = re.compile(r"#|//|note:|n\.b\.|\(.*\)$", re.IGNORECASE)
_NOTHING = frozenset({"", "—", "–", "-", '"'})


def parse_lines(cell: str) -> tuple[Line, ...]:
    """The items of a Steps, Assertions or Cross_Layer_Checks cell. Dividers and remarks are not items."""
    lines: list[Line] = []
    bodies: dict[int, tuple[int, int]] = {}
    part, open_braces, end = "", 0, -1
    # A written-out `\n` is two characters, so two breaks keep the offsets true.
    for row in (_WRITTEN_BREAK.sub("\n\n", cell) if "\\n" in cell else cell).split("\n"):
        start, end = end + 1, end + 1 + len(row)
        items = _items(row)
        if not items:
            continue
        if lines and items[0].tag not in KNOWN_TAGS and _continues(lines[-1], items[0], row, open_braces):
            bodies[len(lines) - 1] = bodies.get(len(lines) - 1, (start, end))[0], end
            open_braces += row.count("{") - row.count("}")
            continue
        for item in items:
            part = item.part or part
            if item.end:
                lines.append(_placed(item, start, part))
        open_braces = row.count("{") - row.count("}") if "{" in row else 0
    for index, (start, end) in bodies.items():
        lines[index] = _with_body(lines[index], cell[start:end].rstrip(), start)
    return tuple(lines)


def _continues(previous: Line, first: Line, row: str, open_braces: int) -> bool:
    """Whether a row that has no known tag belongs to the item above it."""
    if first.part:
        return False
    if previous.tag in BODY_TAGS:
        return True
    if first.tag or (row[0].isdigit() and first.start):
        return False
    if row[0] in " \t" and (previous.tag or not row.lstrip()[0].isdigit()):
        return True
    return open_braces > 0 or previous.tag in REQUEST_TAGS or previous.text.endswith(":") or row[0] == "{"


@lru_cache(maxsize=1 << 15)
def _items(row: str) -> tuple[Line, ...]:
    """The items of one row, with offsets in that row. A divider or a remark gives one whose `end` is 0."""
    if not row.strip():
        return ()
    items = []
    head = _head(row, 0)
    if ";" in row or "|" in row or "[" in row[head.end() :]:
        for joint in _NEXT_ITEM.finditer(row, head.end()):
            if joint.start() >= head.end() and (joint[0] != " " or joint[1] in CORE_TAGS):
                items.append(_item(row, head, joint.start()))
                head = _head(row, joint.end())
    return (*items, _item(row, head, len(row)))


def _head(row: str, start: int) -> re.Match[str]:
    head = _HEAD.match(row, start)
    assert head, "every part of the pattern is optional"
    return head


def _item(row: str, head: re.Match[str], end: int) -> Line:
    part, condition, bracketed, tag, argument = head.groups("")
    tag = tag.upper() if tag.isupper() or tag.upper() in KNOWN_TAGS else ""
    start = head.end() - len(bracketed)
    text_start = head.end() if tag else start
    text = row[text_start:end].rstrip()
    end = text_start + len(text) if tag or not (text in _NOTHING or _REMARK.match(text)) else 0
    provenance = ""
    if "}" in text and (found := _PROVENANCE.search(text)):
        provenance = found[1]
        text = text if text[found.end() :].strip(' .;"') else text[: found.start()].rstrip()
    argument = argument.strip() if tag else ""
    condition = argument if tag == "COND" else condition.strip()
    prose = prose_of(text)
    return Line(
        tag, argument, text, start, text_start, end, prose, words_of(prose), "", condition, part.strip(), provenance
    )


def _placed(item: Line, offset: int, part: str) -> Line:
    """The item with offsets in the cell, and under its divider."""
    tag, argument, text, start, text_start, end, prose, words, body, condition, _, provenance = item
    start, text_start, end = start + offset, text_start + offset, end + offset
    return Line._make((tag, argument, text, start, text_start, end, prose, words, body, condition, part, provenance))


def _with_body(line: Line, body: str, start: int) -> Line:
    found = _PROVENANCE.search(body)
    return line._replace(body=body, end=start + len(body), provenance=found[1] if found else line.provenance)
