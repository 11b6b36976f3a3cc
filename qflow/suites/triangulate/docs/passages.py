"""Cuts Markdown, HTML, reStructuredText and plain text into sentences, each with the headings above it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from html.parser import HTMLParser
from pathlib import PurePosixPath

from markdown_it import MarkdownIt

SUFFIXES = frozenset({".md", ".mdx", ".markdown", ".rst", ".txt", ".adoc", ".html", ".htm"})
_BLOCKS = frozenset({"p", "li", "tr", "div", "dd", "dt", "pre", "blockquote", "section", "ul", "ol", "table", "br"})
_EMPHASES = frozenset({"strong", "b", "em", "i", "code", "kbd", "q"})
_IGNORED = frozenset({"script", "style", "nav", "footer", "title", "del", "s", "template"})
_HEADING = re.compile(r"h[1-6]")
_INLINE_MARK = re.compile(r"(?::\w+:)?(\*\*|``|`|\*)(?=\S)([^*`\n]{1,200})\1")
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+(?=[A-Z“])")
_LONGEST_SENTENCE = 1000


@dataclass(frozen=True)
class DocSentence:
    """In `text`, what the author set off by emphasis or as code stands between “ and ”."""

    document: str
    headings: tuple[str, ...]
    text: str

    @property
    def reference(self) -> str:
        return f"{self.document} §{self.headings[-1]}" if self.headings else self.document


class Page(HTMLParser):
    def __init__(self, document: str, html: str) -> None:
        super().__init__()
        self.passages: list[DocSentence] = []
        self.links: list[str] = []
        self._document = document
        self._headings: dict[str, str] = {}
        self._pieces: list[str] = []
        self._ignoring = 0
        self._emphasis = 0
        self.feed(html)
        self.close()
        self._flush()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.links += [value for name, value in attrs if tag == "a" and name == "href" and value]
        self._ignoring += tag in _IGNORED
        if tag in _BLOCKS or _HEADING.fullmatch(tag):
            self._flush()
        elif tag in _EMPHASES:
            self._pieces.append("" if self._emphasis else "“")
            self._emphasis += 1
        elif tag in ("td", "th") and "".join(self._pieces).strip():
            self._pieces.append(" | ")

    def handle_endtag(self, tag: str) -> None:
        if tag in _IGNORED:
            self._ignoring = max(self._ignoring - 1, 0)
        elif _HEADING.fullmatch(tag):
            title = " ".join(re.sub("[“”¶]", "", "".join(self._pieces)).split())
            self._headings = {level: text for level, text in self._headings.items() if level < tag} | {tag: title}
            self._pieces = []
        elif tag in _BLOCKS:
            self._flush()
        elif tag in _EMPHASES and self._emphasis:
            self._emphasis -= 1
            self._pieces.append("" if self._emphasis else "”")

    def handle_data(self, data: str) -> None:
        if not self._ignoring:
            self._pieces.append(data)

    def _flush(self) -> None:
        self.passages += _sentences(self._document, tuple(self._headings.values()), "".join(self._pieces))
        self._pieces = []


def passages_of(document: str, text: str) -> list[DocSentence]:
    suffix = PurePosixPath(document).suffix.lower()
    if suffix in (".html", ".htm"):
        return Page(document, text).passages
    if suffix in (".md", ".mdx", ".markdown"):
        return Page(document, MarkdownIt().enable(["table", "strikethrough"]).render(text)).passages
    return list(_plain(document, text))


def _plain(document: str, text: str) -> Iterator[DocSentence]:
    title, heading = "", ""
    for paragraph in re.split(r"\n[ \t]*\n|\n(?=[ \t]*[-*] )", text):
        if found := re.fullmatch(r"(?:[=\-~#*]{3,}\n)?(.+)\n[=\-~#*^]{3,}|=+ (.+)", paragraph.strip()):
            heading = found[1] or found[2]
            title = title or heading
        else:
            headings = tuple(dict.fromkeys(filter(None, (title, heading))))
            yield from _sentences(document, headings, _INLINE_MARK.sub(r"“\2”", paragraph))


def _sentences(document: str, headings: tuple[str, ...], text: str) -> list[DocSentence]:
    sentences = _SENTENCE_END.split(" ".join(text.split()).replace("“”", ""))
    return [DocSentence(document, headings, each[:_LONGEST_SENTENCE]) for each in sentences if each]
