"""Markdown in which foreign text stays text, in documents that can be cut to size.

Every string inside a block is Markdown: pass foreign text through `escape`, `code`, `link` or `fenced` first.
"""

import re
from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from html import escape as escape_html
from urllib.parse import quote

from qflow.report.console import clip
from qflow.secrets import mask

LONGEST_INLINE = 2_000
LONGEST_BLOCK = 20_000

_MARKUP = re.compile(r"[\\`*\[\]<>~$]|&(?=#?\w+;)|(?<![^\W_])_|_(?![^\W_])|^[#+=/-]")
_LIST_NUMBER = re.compile(r"^(\d{1,9})([.)])(?= |$)")
# GitHub finds mentions and references after it has parsed the Markdown, so a backslash does not stop them.
_MENTION = re.compile(r"(?<![A-Za-z0-9])@(?=\w)|#(?=\d)")


def escape(text: object, limit: int = LONGEST_INLINE) -> str:
    """One line of plain text that formats nothing and mentions nobody."""
    return _escaped(_one_line(text, limit))


def _escaped(line: str) -> str:
    line = _MARKUP.sub(r"\\\g<0>", line)
    line = _LIST_NUMBER.sub(r"\1\\\2", line)
    return _MENTION.sub(r"\g<0>&#8203;", line).replace("|", "&#124;")


def code(text: object, limit: int = LONGEST_INLINE) -> str:
    line = _one_line(text, limit)
    if not line:
        return ""
    ticks = "`" * (_longest_ticks(line) + 1)
    return f"{ticks} {line} {ticks}" if "`" in line else f"`{line}`"


def prose(message: str, limit: int = LONGEST_INLINE) -> str:
    """One line of plain text in which what stands between backticks is code."""
    parts = re.split(r"(?<!`)`([^`]+)`(?!`)", _one_line(message, limit))
    return "".join(code(part, limit) if index % 2 else _escaped(part) for index, part in enumerate(parts))


def link(label: str, url: str | None) -> str:
    """`label` is Markdown. Anything but a web address leaves it unlinked."""
    if not url or not url.startswith(("https://", "http://")):
        return label
    return f"[{label}]({quote(mask(url), safe=':/?#&=%+,;@')})"


def commit_link(repository_url: str | None, sha: str) -> str:
    return link(code(sha[:7]), repository_url and f"{repository_url}/commit/{sha}")


def fenced(text: str, language: str = "", limit: int = LONGEST_BLOCK) -> str:
    body = "\n".join(clip(text, limit).splitlines())
    fence = fence_for(body)
    return f"{fence}{language}\n{body}\n{fence}"


def fence_for(text: str) -> str:
    """One that nothing in the text can close."""
    return "`" * max(3, _longest_ticks(text) + 1)


@dataclass(frozen=True)
class Table:
    headers: Sequence[str]
    rows: Sequence[Sequence[object]]

    @cached_property
    def lines(self) -> list[str]:
        """Made once, since cutting a report to size renders it many times."""
        return [_row(row) for row in self.rows]


@dataclass(frozen=True)
class Bullets:
    """A list. An item may run over several lines, and may hold a fenced block."""

    items: Sequence[str]


@dataclass(frozen=True)
class Fold:
    """Detail that opens on a click. The title is plain text."""

    title: str
    blocks: Sequence["Block"]


# A string is a paragraph or a heading.
Block = str | Table | Bullets | Fold


@dataclass(frozen=True)
class Document:
    """A report, with what matters most first."""

    blocks: Sequence[Block]

    def render(self, limit: int | None = None, whole: str = "") -> str:
        """Markdown of at most `limit` bytes. A cut one says what is missing, and that it is all in `whole`."""
        text = _render(self.blocks, None)
        if limit is None or len(text.encode()) <= limit:
            return text
        footer = f"\n\n_This report is cut to fit GitHub's size limit. The whole of it is in {whole}._"

        def fits(candidate: str) -> bool:
            return len((candidate + footer).encode()) <= limit

        # Every row takes more than four bytes, which bounds the search.
        if rows := _most(limit // 4, lambda cap: fits(_render(self.blocks, cap))):
            return _render(self.blocks, rows) + footer
        kept = _most(len(self.blocks), lambda length: fits(_first(self.blocks, length, 1)))
        return _first(self.blocks, kept, 1) + footer


def _most(ceiling: int, fits: Callable[[int], bool]) -> int:
    """The largest number from 1 to `ceiling` that fits, or else 0."""
    return bisect_left(range(1, ceiling + 1), True, key=lambda number: not fits(number))


def _render(blocks: Sequence[Block], cap: int | None) -> str:
    return "\n\n".join(filter(None, (_block(block, cap) for block in blocks)))


def _first(blocks: Sequence[Block], length: int, cap: int | None) -> str:
    return _render(blocks[:length], cap) + _left_out(len(blocks), length, "part")


def _block(block: Block, cap: int | None) -> str:
    match block:
        case Table(headers, rows):
            lines = [_row(headers), "|" + "---|" * len(headers), *block.lines[:cap]]
            return "\n".join(lines) + _left_out(len(rows), cap, "row") if rows else ""
        case Bullets(items):
            lines = ["- " + item.replace("\n", "\n  ") for item in items[:cap]]
            return "\n".join(lines) + _left_out(len(items), cap, "item")
        case Fold(title, blocks):
            body = _first(blocks, len(blocks) if cap is None else cap, cap)
            summary = _MENTION.sub(r"\g<0>&#8203;", escape_html(_one_line(title, LONGEST_INLINE), quote=False))
            return f"<details><summary>{summary}</summary>\n\n{body}\n\n</details>" if body else ""
    return mask(block)


def _row(cells: Sequence[object]) -> str:
    return "| " + " | ".join(mask(str(cell)).replace("|", "\\|").replace("\n", "<br>") for cell in cells) + " |"


def _left_out(total: int, cap: int | None, noun: str) -> str:
    missing = 0 if cap is None else total - cap
    return f"\n\n_{missing:,} more {noun}{'s' * (missing > 1)} left out._" if missing > 0 else ""


def _one_line(text: object, limit: int) -> str:
    return " ".join(clip(str(text), limit).replace("\0", " ").split())


def _longest_ticks(text: str) -> int:
    return max(map(len, re.findall("`+", text)), default=0)
