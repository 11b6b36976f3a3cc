"""Cuts Markdown, HTML, reStructuredText, AsciiDoc and plain text into sentences, each with the headings above it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from html.parser import HTMLParser
from pathlib import PurePosixPath

from qflow.text.markdown import to_html
from qflow.text.sentences import sentences

SUFFIXES = frozenset({".md", ".mdx", ".markdown", ".rst", ".txt", ".adoc", ".asciidoc", ".html", ".htm"})
_BLOCKS = frozenset({"p", "li", "tr", "div", "dd", "dt", "pre", "blockquote", "section", "ul", "ol", "table", "br"})
_EMPHASES = frozenset({"strong", "b", "em", "i", "code", "kbd", "q"})
_IGNORED = frozenset({"script", "style", "nav", "footer", "title", "del", "s", "template"})
_ADMONITIONS = frozenset({"note", "tip", "hint", "important", "warning", "caution"})
_HEADING = re.compile(r"h[1-6]")
_INLINE_MARK = re.compile(r"(?::[\w:]+:)?(\*\*|``|`|\*)(?=\S)([^*`]{1,200}?)(?: <[^<>`]*>)?\1")
# AsciiDoc's `btn:[Save]` and `menu:File[Save]`.
_UI_MACRO = re.compile(r"\b(?:btn|menu):([\w ]{0,40})\[([^\[\]]{0,200})\]")
_PLAIN_HEADING = re.compile(
    r"""(?: [=\-~\#*]{3,}\n )? (?P<underlined> .+ ) \n [=\-~\#*^"]{3,} $ | =+ [ ] (?P<marked> .+ )""",
    re.VERBOSE | re.MULTILINE,
)
_FRONT_MATTER = re.compile(r"""\A---\n(?:(?!---\n)(?>title: *["']?(?P<title>.*?)["']?\n|.*\n))*+---\n""")
_LONGEST_SENTENCE = 1000


@dataclass(frozen=True)
class Passage:
    """In `text`, what the author set off by emphasis or as code stands between “ and ”."""

    document: str
    headings: tuple[str, ...]
    text: str

    @property
    def reference(self) -> str:
        return f"{self.document} §{self.headings[-1]}" if self.headings else self.document


class HtmlPassages(HTMLParser):
    def __init__(self, document: str, html: str) -> None:
        super().__init__()
        self.passages: list[Passage] = []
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


def passages_of(document: str, text: str) -> list[Passage]:
    suffix = PurePosixPath(document).suffix.lower()
    if suffix in (".html", ".htm"):
        return HtmlPassages(document, text).passages
    if suffix in (".md", ".mdx", ".markdown"):
        return HtmlPassages(document, to_html(_FRONT_MATTER.sub(r"# \g<title>\n", text))).passages
    return list(_plain(document, text))


def _plain(document: str, text: str) -> Iterator[Passage]:
    title, heading = "", ""
    for paragraph in re.split(r"\n[ \t]*\n|\n(?=[ \t]*[-*] )", text):
        body = paragraph.strip()
        if found := _PLAIN_HEADING.match(body):
            heading, body = (found["underlined"] or found["marked"]).strip().replace("`", ""), body[found.end() :]
            title = title or heading
        # A comment, or the line that opens a directive.
        if not body.startswith(("//", ".. ")) or body.partition("::")[0][3:] in _ADMONITIONS:
            body = _UI_MACRO.sub(lambda found: f"“{' > '.join(filter(None, found.groups()))}”", body)
            headings = tuple(dict.fromkeys(filter(None, (title, heading))))
            yield from _sentences(document, headings, _INLINE_MARK.sub(r"“\2”", body))


def _sentences(document: str, headings: tuple[str, ...], text: str) -> list[Passage]:
    return [Passage(document, headings, each[:_LONGEST_SENTENCE]) for each in sentences(text.replace("“”", ""))]
