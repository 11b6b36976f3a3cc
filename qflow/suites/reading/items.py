"""Turns a cell of steps or results into one item a line, whatever markup and numbering its tool gave it."""

import html
import re
from collections.abc import Iterator
from typing import NamedTuple

from qflow.errors import QflowError
from qflow.suites.cases import Cell
from qflow.suites.reading.rows import LONGEST_CELL

# Only tags of layout are markup. `<script>` or `<username>` in a step is its data.
_BLOCK_TAG = re.compile(r"</?(?:br|p|div|li|ol|ul)(?:\s[^<>]{0,300})?/?>", re.IGNORECASE)
_INLINE_TAG = re.compile(r"</?(?:b|i|u|em|strong|span|font|code|a)(?:\s[^<>]{0,500})?>", re.IGNORECASE)
_NUMBER = re.compile(
    r"""(?:^|(?<=[\s;|,.¶]))
    (?:[Ss]tep\ ?)?(?P<number>\d{1,3})
    (?:[.):、](?!\d)|\ ?-(?=\ ?[^\W\d]))\s*  # not the 1 of "1.5" or of "1-3"
    """,
    re.VERBOSE,
)
_BULLETS = ("- ", "* ", "• ", "– ", "+ ")
_NOTHING = frozenset({"", "-", "–", "—", "n/a", "na", "none", "."})


class ListItem(NamedTuple):
    text: str
    line: int
    # As written; 0 if it has none.
    number: int = 0

    @property
    def written(self) -> str:
        return f"{self.number}. {self.text}" if self.number else self.text


def plain_lines(cell: Cell) -> Iterator[ListItem]:
    """The lines of a cell without HTML, bold marks and empty lines."""
    if len(cell.text) > LONGEST_CELL:
        cause = f"the text at line {cell.line} is longer than the limit of {LONGEST_CELL:,} characters"
        raise QflowError(cause, "split the case, or move the data to a file")
    is_html = "<" in cell.text and bool(_BLOCK_TAG.search(cell.text))
    for text, line in cell.lines():
        pieces = map(html.unescape, _BLOCK_TAG.split(_INLINE_TAG.sub("", text))) if is_html else (text,)
        for piece in pieces:
            unmarked = piece.replace("**", "") if piece.count("**") % 2 == 0 and "***" not in piece else piece
            if plain := " ".join(unmarked.split()):
                yield ListItem(plain, line)


def items_of(cell: Cell) -> list[ListItem]:
    items: list[ListItem] = []
    last_number = 0
    for text, line, _ in plain_lines(cell):
        for number, part in _numbered_parts(text, last_number):
            if not number and items and _continues(items[-1], part):
                items[-1] = items[-1]._replace(text=f"{items[-1].text} {part}".strip())
            else:
                items.append(ListItem(part[2:] if part[:2] in _BULLETS else part, line, number))
            last_number = number or last_number
    unquoted = (item._replace(text=_unquoted(item.text)) if item.number else item for item in items)
    return [item for item in unquoted if item.text.lower() not in _NOTHING and not item.text.startswith("![")]


def _numbered_parts(text: str, last_number: int) -> Iterator[tuple[int, str]]:
    """Split a line at its item numbers. Only the next number counts, so "wait 5. Then" stays whole."""
    number = start = 0
    for found in _NUMBER.finditer(text):
        is_next = int(found["number"]) == (number or last_number) + 1 and (number or last_number)
        if found.start() == 0 or (is_next and text[found.end() :]):
            if found.start():
                yield number, text[start : found.start()].strip(" ;|,¶")
            number, start = int(found["number"]), found.end()
    yield number, text[start:]


def _continues(item: ListItem, text: str) -> bool:
    """Whether a line without a number belongs to the item above: it was wrapped, or it lists that item's details."""
    if text[:2] in _BULLETS:
        return False
    if not item.text or item.text.endswith((":", ",")) or (item.text[:1] in "{[" and text[:1] in '"}]'):
        return True
    is_wrapped = text[:1].islower() and item.text[:1].isupper() and not item.text.endswith((".", ";"))
    return is_wrapped or (item.number > 0 and not text.startswith("!["))


def _unquoted(text: str) -> str:
    """Remove the quotes that Qase puts around an item, but not those of `"Save" is beside "Cancel"`."""
    inner = text[1:-1]
    closes_early = '"' in inner and not inner.partition('"')[0].endswith(" ")
    return inner.strip() if len(text) > 1 and text[0] == text[-1] == '"' and not closes_early else text
