"""Reads Markdown as GitHub does. Lines count from 1."""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Literal, NamedTuple

from qflow.text.splices import LINE_BREAK

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token


class TextBlock(NamedTuple):
    """A heading, a paragraph (a list item's text is one) or a table row, with its inline marks as written."""

    kind: Literal["heading", "paragraph", "header", "row"]
    line: int
    cells: tuple[str, ...]
    # The titles that it stands under, by level and outermost first. A heading stands under itself too.
    headings: dict[int, str]
    is_quoted: bool
    # The opening text of each list item that it stands under, outermost first.
    within: tuple[str, ...] = ()

    @property
    def text(self) -> str:
        return "; ".join(filter(None, self.cells))


@cache
def parser(*, inline: bool = True) -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt().enable(["table", "strikethrough"]).disable([] if inline else ["inline"])


@lru_cache(maxsize=16)
def tokens(text: str) -> "list[Token]":
    """The block structure alone, which is quick to parse. Callers share the list and must not change it."""
    return parser(inline=False).parse(text.removeprefix("\ufeff"))


def to_html(text: str) -> str:
    return str(parser().render(text.removeprefix("\ufeff")))


def text_blocks(text: str) -> Iterator[TextBlock]:
    """Code blocks, HTML blocks and comments are left out."""
    headings: dict[int, str] = {}
    items: list[str] = []
    parsed, quotes, cells = tokens(text), 0, list[str]()
    for index, token in enumerate(parsed):
        quotes += token.nesting * (token.tag == "blockquote")
        if token.tag == "li":
            items = [*items, ""] if token.nesting > 0 else items[:-1]
        if token.type != "inline" or not token.map:
            continue
        opening, line = parsed[index - 1], token.map[0] + 1
        if opening.type == "heading_open":
            level = int(opening.tag[1])
            headings = {above: title for above, title in headings.items() if above < level} | {level: token.content}
            yield TextBlock("heading", line, (token.content,), headings, quotes > 0)
        elif opening.type == "paragraph_open":
            yield TextBlock("paragraph", line, (token.content,), headings, quotes > 0, tuple(filter(None, items)))
            items[-1:] = [lead or token.content for lead in items[-1:]]
        else:
            cells.append(token.content)
            if parsed[index + 2].type == "tr_close":
                yield TextBlock("header" if opening.tag == "th" else "row", line, tuple(cells), headings, quotes > 0)
                cells = []


def hash_headings(text: str) -> Iterator[tuple[int, str]]:
    """The level and title of each `#` heading outside code fences. It needs no parser, which is slow to load."""
    is_fenced = False
    for line in text.removeprefix("\ufeff").splitlines():
        is_fenced ^= line.startswith(("```", "~~~"))
        if line.startswith("#") and not is_fenced:
            marks, _, title = line.expandtabs(1).partition(" ")
            if len(marks) <= 6 and not marks.strip("#"):
                yield len(marks), title.strip()


def without_code_blocks(text: str) -> str:
    """Their lines are left empty, so that the others keep their numbers."""
    lines = LINE_BREAK.split(text)
    for token in tokens(text):
        if token.type in ("fence", "code_block") and token.map:
            lines[token.map[0] : token.map[1]] = [""] * (token.map[1] - token.map[0])
    return "\n".join(lines)
