"""The texts that a source file can put on a page, each with the kind of element that it would be in."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from html import unescape
from typing import NamedTuple

from qflow.text.words import vocabulary

MARKUP = vocabulary(
    ".html .htm .vue .svelte .astro .cshtml .razor .jinja .jinja2 .j2 .twig .erb .hbs .liquid .njk .ejs .jsp .tmpl .php"
)
SCRIPTS = frozenset({".js", ".mjs", ".cjs", ".jsx", ".ts", ".tsx"})
HASH_COMMENTED = frozenset({".py", ".rb", ".ex", ".graphql", ".graphqls", ".gql"})
SUFFIXES = MARKUP | SCRIPTS | HASH_COMMENTED | {".cs", ".java", ".kt", ".go", ".rs", ".scala", ".swift", ".dart"}
# Stands for a value that is filled in at run time.
HOLE = "\ue001"

_STRING = r""""(?:[^"\\\n]|\\.){0,600}+"|(?<!\w)'(?:[^'\\\n]|\\.){0,600}+'"""
_SLASH_COMMENTS = re.compile(rf"{_STRING}|(/\*(?:.*?\*/|.*)|(?<![:\w])//[^\n]*)", re.DOTALL)
_TRIPLE = r"""(?:\"\"\"(?:.*?\"\"\"|.*)|'''(?:.*?'''|.*))"""
# A docstring starts its line; any other long string may be a template.
_HASH_COMMENTS = re.compile(rf"(^[ \t]*r?{_TRIPLE}|\#[^\n]*)|{_TRIPLE}|{_STRING}", re.DOTALL | re.MULTILINE)
_MARKUP_COMMENTS = re.compile(
    r"(<!--(?:.*?-->|.*)|\{#\s(?:[^\n]*?#\}|[^\n]*)|\{%-? comment(?:.*?endcomment -?%\}|.*)"
    r"|@\*(?:.*?\*@|.*)|<style\b(?:.*?</style>|.*)"
    r"|^[ \t]*//[^\n]*|^[ \t]*/\*(?:.*?\*/|.*))",
    re.DOTALL | re.MULTILINE,
)
_JOINED = re.compile(rf"(?:{_STRING})(?:\s*+\+?\s*+(?<=\s)(?:{_STRING}))*+")
_INNER = re.compile(_STRING)
_TAG = re.compile(
    r"""<(/?)([A-Za-z][\w.:-]*+)((?:[^<>"'{]|"[^"<]{0,2000}+"|'[^'<]{0,2000}+'|\{[^{}<]{0,2000}+\}|[{"']){0,3000}+)>"""
)
_STATEMENT = re.compile(r"\{%[^{}]{0,2000}?%\}|<%(?!=)[^<>]{0,2000}?%>|\{[#:/@][^{}]{0,500}\}")
_PLACEHOLDER = re.compile(r"\{\{[^{}]{0,300}\}\}|[$#]?\{[^{}]{0,300}\}|%(?:\(\w+\))?[sd]")
_TRANSLATING = re.compile(
    r"(?:(?<![\w])(?:_|__|\$?t|tr|gettext(?:_lazy)?|translate|instant|L)\(\s*|\btrans(?:late)?\s+|[Ll]ocalizer\[|\bi18n(?:Key)?="
    r"|(?i:label|title|text|caption|heading|placeholder|verbose_name(?:_plural)?|textContent|description|message)"
    r"[\"']?\s?[:=]\s?)$"
)
_ATTRIBUTE = re.compile(r"(?<![\w:@-])(value|placeholder|title|aria-label|label|alt|text|data-i18n)=$")
_SCOPE = re.compile(
    r"^(?:export |default |public |async |abstract )*(?:class|def|function|const|type|func|interface) (\w+)", re.M
)
_ROLES = {
    role: re.compile(pattern, re.IGNORECASE)
    for role, pattern in {
        "control": r"a|summary|.*(?:button|btn|link|tab|menu-?item)",
        "field": r"label|select|textarea|.*(?:input|field|checkbox|select)",
        "heading": r"h[1-6]|caption|legend|.*(?:heading|title)",
        "column": r"th",
        "option": r"option",
    }.items()
}
_VOID = frozenset({"input", "img", "br", "hr", "meta", "link"})
_DEEPEST = 60


class Phrase(NamedTuple):
    text: str
    line: int
    # "control", "field", "heading", "column" or "option"; "text" elsewhere in markup; empty in code.
    role: str
    # Written for people to read, rather than a string that could be anything.
    is_shown: bool
    # The class, function or component that holds it.
    scope: str
    # The attributes of its element.
    attributes: str = ""
    # The translation key through which the text was found, and the place of its definition.
    key: str = ""
    definition: str = ""


def without_comments(text: str, suffix: str) -> str:
    """Comments and docstrings become blank. Lines keep their numbers."""
    pattern = _MARKUP_COMMENTS if suffix in MARKUP else _HASH_COMMENTS if suffix in HASH_COMMENTED else _SLASH_COMMENTS
    return pattern.sub(lambda found: "\n" * found[0].count("\n") if found.lastindex else found[0], text)


def with_holes(text: str) -> str:
    return " ".join(_PLACEHOLDER.sub(HOLE, text).split())


class Code:
    """A file without its comments."""

    def __init__(self, text: str, suffix: str) -> None:
        self.text = without_comments(text, suffix)
        self._has_markup = suffix in MARKUP or suffix in SCRIPTS or "</" in self.text
        self._breaks = [found.start() for found in re.finditer("\n", self.text)]
        self._scopes = [(found.start(), found[1]) for found in _SCOPE.finditer(self.text)]

    def line_at(self, offset: int) -> int:
        return bisect_right(self._breaks, offset - 1) + 1

    def scope_at(self, offset: int) -> str:
        index = bisect_right(self._scopes, (offset, "\U0010ffff"))
        return self._scopes[index - 1][1] if index else ""

    def scope_on(self, line: int) -> str:
        return self.scope_at(self._breaks[line - 2] + 1 if line > 1 else 0)

    def phrases(self) -> Iterator[Phrase]:
        position = 0
        elements: list[tuple[str, str, str]] = []
        for tag in _TAG.finditer(self.text) if self._has_markup else ():
            yield from self._between(position, tag.start(), elements)
            position, name = tag.end(), tag[2].lower()
            if tag[1]:
                depth = next((i for i in reversed(range(len(elements))) if elements[i][0] == name), len(elements))
                del elements[depth:]
                continue
            role = _role_of(name, tag[3])
            element = (name, role, tag[3]) if role or not elements else (name, *elements[-1][1:])
            yield from self._strings(*tag.span(3), element[1] or "text", element[2], in_tag=True)
            if name not in _VOID and not tag[3].endswith("/"):
                elements = [*elements[-_DEEPEST:], element]
        yield from self._between(position, len(self.text), [])

    def _between(self, start: int, end: int, elements: list[tuple[str, str, str]]) -> Iterator[Phrase]:
        is_markup = bool(elements) and elements[-1][0] != "script"
        role, attributes = (elements[-1][1] or "text", elements[-1][2]) if is_markup else ("", "")
        found = list(self._strings(start, end, role, attributes))
        statements = list(_STATEMENT.finditer(self.text, start, end))
        for first, last in zip(
            [start, *(each.end() for each in statements)], [*(each.start() for each in statements), end], strict=True
        ):
            written = self.text[first:last]
            is_translated = (
                self.text[max(first - 200, 0) : first].rpartition("{%")[2].lstrip().startswith("blocktrans")
                and first > start
            )
            text = with_holes(unescape(written)) if is_markup or is_translated else ""
            if re.search(r"[^\W\d]{2}", text) and not re.search(r"[{}=`]|\);|&&", text):
                offset = first + len(written) - len(written.lstrip())
                found.append(
                    Phrase(text, self.line_at(offset), role or "text", True, self.scope_at(offset), attributes)
                )
        yield from sorted(found, key=lambda phrase: phrase.line)

    def _strings(self, start: int, end: int, role: str, attributes: str, *, in_tag: bool = False) -> Iterator[Phrase]:
        for found in _JOINED.finditer(self.text, start, end):
            text = "".join(piece[1:-1] for piece in _INNER.findall(found[0]))
            if re.search(r"""(?:\{%|\{\{|\$?\bt\(|\$\{)[^'"]{0,80}['"]""", text):
                yield from self._strings(found.start() + 1, found.end() - 1, role, attributes)
                continue
            before = self.text[max(found.start() - 30, 0) : found.start()]
            is_shown = bool(_ATTRIBUTE.search(before) or _TRANSLATING.search(before))
            if (is_shown or not in_tag or "." in text) and re.search(r"[^\W\d]{2}", text):
                text = with_holes(unescape(re.sub(r"\\(['\"])", r"\1", text)))
                yield Phrase(
                    text, self.line_at(found.start()), role, is_shown, self.scope_at(found.start()), attributes
                )


def _role_of(name: str, attributes: str) -> str:
    if re.search(r"""\btype=["']?(?:submit|button|reset)|\brole=["'](?:button|link|tab|menuitem)""", attributes):
        return "control"
    return next((role for role, pattern in _ROLES.items() if pattern.fullmatch(name)), "")
