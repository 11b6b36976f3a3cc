"""Turns Markdown into what may open a case, labelled texts and tables, whatever markup the author chose for each."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from qflow.suites.cases import Cell, Column
from qflow.suites.reading.columns import SCRIPT, ColumnNames, key_of
from qflow.suites.reading.content import looks_like_case_id, split_id
from qflow.suites.reading.grid import GridReader, LabelledText
from qflow.suites.reading.items import plain_lines
from qflow.suites.reading.rows import Row
from qflow.suites.reading.tables import CaseTable
from qflow.suites.reading.units import BOLD_LINE, LIST_ITEM, LISTED, PROSE, DocumentPart, Opening
from qflow.text.markdown import TextBlock, text_blocks, tokens
from qflow.text.splices import LINE_BREAK
from qflow.text.words import vocabulary

_START = re.compile(
    r"(?P<indent>[\s>]*)(?:(?P<hashes>#{1,6})(?!#)|(?P<marker>[-*+•] |\d{1,3}[.)] ))?\s*(?:\[[ xX]\] )?"
)
_MARKUP = re.compile(r"\\(?=[^\w\s])|</?(?:details|b|strong|a|h\d)\b[^<>]{0,200}>|(?<=\])\(#[^()]*\)")
_TABLE_TAG = re.compile(r"(<(/?(?:table|tr|td|th))\b[^<>]{0,500}>)")
_LABEL = re.compile(r"[^\w*]*(?:(?:\*\*|__)(?P<bold>.{1,200}?)(?:\*\*|__)\W*?[:\s–—-]*|(?P<plain>[^:]{1,60}):(?!//))")
_GIVEN = vocabulary("given when and but dado dada quando cuando e y")
_THEN = vocabulary("then então entao entonces")
_NAMING = (Column.ID, Column.TITLE, Column.SECTION)
_LISTS = (*SCRIPT, Column.PRECONDITIONS, Column.TEST_DATA, "")
_LONGEST_CODE = 280
# In words, of one that is not a known name.
_LONGEST_LABEL = 4


class _SourceLine(NamedTuple):
    number: int
    # Without its heading mark or list marker.
    text: str
    level: int = 0
    indent: int = 0
    marker: str = ""
    label: str = ""
    value: str = ""
    is_bold: bool = False

    @property
    def style(self) -> tuple[int, int, bool, bool]:
        return self.level, self.indent, bool(self.marker), self.is_bold

    @property
    def item(self) -> tuple[str, int]:
        return f"{self.marker[:1].isdigit() * self.marker or bool(self.marker) * '- '}{self.text}", self.number


@dataclass
class _OpenField:
    start: _SourceLine
    role: str
    lines: list[tuple[str, int]]
    # The steps that this result stands among, which go on after it.
    outer: "_OpenField | None" = None

    def ends_before(self, line: _SourceLine) -> bool:
        """A field that is a list item ends with that item."""
        start = self.start
        is_sibling = start.indent == line.indent and start.marker[:1].isdigit() == line.marker[:1].isdigit()
        is_outside = bool(line.marker and self.lines) and (line.indent < start.indent or (start.marker and is_sibling))
        return bool(is_outside) or (bool(self.lines) and self.role not in _LISTS)


def read_markdown(text: str, names: ColumnNames) -> list[DocumentPart]:
    return _MarkdownReader(names).read([*_lines_and_tables(text, names)])


def _lines_and_tables(text: str, names: ColumnNames) -> Iterator[_SourceLine | list[Row]]:
    blocks = [*text_blocks(text)]
    cells = {block.line: block.cells for block in blocks if block.kind in ("header", "row")}
    headers = {block.line for block in blocks if block.kind == "header"}
    rows: list[Row] = []
    source = _source_of(text, blocks, names)
    html_tables = dict(_html_tables(source))
    for number, line in enumerate(source, 1):
        if number in html_tables:
            yield html_tables[number]
        # GitHub would not render a table with empty lines in it, or with a miscounted rule.
        is_row = number in cells or line.lstrip().startswith("|")
        if not line.strip() or number - 1 in headers or (is_row and not line.strip("|-: ")):
            continue
        if rows and (number in headers or not is_row):
            yield rows
            rows = []
        if is_row:
            rows.append(_row(cells.get(number) or line.strip()[1:].removesuffix("|").split("|"), number))
        else:
            yield _source_line(number, line)
    if rows:
        yield rows


def _source_of(text: str, blocks: Sequence[TextBlock], names: ColumnNames) -> list[str]:
    """The lines, with `#` for an underlined heading, no comments, and one line for a code block that holds no case."""
    source = LINE_BREAK.split(text.removeprefix("\ufeff"))
    for kind, line, (title, *_), headings, *_ in blocks:
        # Below a result, dashes are meant as a rule.
        if kind == "heading" and source[line - 1].strip() == title and ":" not in title:
            source[line - 1] = f"{'#' * max(headings)} {title}"
    for token in tokens(text):
        if token.map and (token.type == "fence" or token.content.startswith("<!--")):
            (first, end), lines = token.map, token.content.splitlines()
            source[first:end] = [""] * (end - first)
            if any(line.lower().strip().partition(" ")[0] in _THEN for line in lines):
                source[first + 1 : first + 1 + len(lines)] = [line.strip().lstrip("#|") for line in lines]
            elif token.type == "fence" and token.info in ("", "text") and _has_steps_and_result(lines, names):
                source[first + 1 : first + 1 + len(lines)] = lines
            elif token.type == "fence" and lines:
                code = " ".join(" ".join(lines).replace("`", "'").split())[:_LONGEST_CODE]
                source[first + 1] = f"{' ' * 16}`{code}`"
    return source


def _has_steps_and_result(lines: Sequence[str], names: ColumnNames) -> bool:
    return {names.role_of(line.partition(":")[0], may_guess=False) for line in lines if ":" in line} >= {*SCRIPT}


def _html_tables(source: list[str]) -> Iterator[tuple[int, list[Row]]]:
    """The rows of each, by its first line. Its lines are then taken out of the source."""
    before, *pieces = _TABLE_TAG.split("\n".join(source))
    first = line = before.count("\n") + 1
    rows: list[Row] = []
    for tag, name, content in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=True):
        if name == "table":
            first, rows = line, []
        elif name in ("tr", "/tr"):
            rows.append(Row([]))
        elif name in ("td", "th") and rows:
            lines = plain_lines(Cell(f"<p>{content}".replace("\n", " "), line))
            rows[-1].cells.append(Cell.of_lines([(item.text, line) for item in lines] or [("", line)]))
        elif name == "/table":
            source[first - 1 : line] = [""] * (line - first + 1)
            yield first, [row for row in rows if row.cells] or [Row([Cell("", line)])]
        line += tag.count("\n") + content.count("\n")


def _source_line(number: int, line: str) -> _SourceLine:
    plain = _MARKUP.sub("", line.expandtabs(4)).replace("：", ":")
    plain = f"**{plain.replace('*', '').strip()[9:-10]}**" if plain.strip().startswith("<summary>") else plain
    start = _START.match(plain)
    assert start, "every part of the pattern is optional"
    text = plain[start.end() :].rstrip("\\ ") if plain.strip("-=*_ ") else ""
    level, labelled = len(start["hashes"] or ""), _LABEL.match(text)
    label, value = text if level else "", ""
    if labelled:
        label, _, inner = (labelled["bold"] or labelled["plain"]).partition(":")
        value = f"{inner} {text[labelled.end() :]}".strip().removeprefix("**").strip()
    is_bold = bool(labelled and labelled["bold"])
    label = label.lstrip("0123456789. " * bool(level)).strip(" *_")
    return _SourceLine(number, text, level, len(start["indent"]), start["marker"] or "", label, value, is_bold)


def _row(cells: Sequence[str], line: int) -> Row:
    texts = (_MARKUP.sub("", text).replace("<br />", "<br>").replace("<br/>", "<br>").strip() for text in cells)
    unmarked = (text[2:-2] if text[:2] == text[-2:] == "**" and text.count("**") == 2 else text for text in texts)
    return Row([Cell.of_lines([(part, line) for part in text.split("<br>")]) for text in unmarked])


class _MarkdownReader:
    def __init__(self, names: ColumnNames) -> None:
        self._names = names
        self._grid = GridReader(names)
        self._parts: list[DocumentPart] = []
        self._field: _OpenField | None = None
        self._uses: Counter[str] = Counter()
        # Of the last heading that opened something, and whether a result has come since.
        self._level, self._has_result = 0, False
        self._is_in_gherkin = False

    def read(self, lines: Sequence[_SourceLine | list[Row]]) -> list[DocumentPart]:
        self._uses.update(key_of(line.label) for line in lines if isinstance(line, _SourceLine) and line.label)
        for line in lines:
            if isinstance(line, _SourceLine):
                self._heading(line) if line.level else self._line(line)
            else:
                self._table(line)
        self._end_field()
        return self._parts

    def _table(self, rows: list[Row]) -> None:
        parts = [*self._grid.read(rows)]
        is_data = self._field and self._field.role == Column.TEST_DATA and not self._field.lines
        if is_data and not any(Column.STEPS in part.names for part in parts if isinstance(part, CaseTable)):
            parts = []
        if all(isinstance(part, LabelledText) and part.role not in tuple(Column) for part in parts):
            parts = []
        lines = [max(row.cells, key=lambda cell: len(cell.text))[:2] for row in rows[len(rows) > 1 :]]
        if not parts and self._field and self._field.role in _LISTS:
            self._field.lines += [(" ".join(cell.text for cell in row.cells), row.cells[0].line) for row in rows[1:]]
            return
        self._end_field()
        self._parts += parts or [LabelledText("", PROSE, Cell.of_lines(lines))]

    def _heading(self, line: _SourceLine) -> None:
        text = line.text.replace("**", "").strip(" #")
        role = self._names.role_of(line.label, text.endswith(":") or self._uses[key_of(line.label)] > 1)
        # As in "Test case: TC-1 Sign in".
        text = line.value if role in _NAMING and looks_like_case_id(split_id(line.value)[0]) else text
        # "Scenario: Sign in" and "Test cases" open something, while "Description" labels a field.
        opens = split_id(text)[0] or (role in _NAMING and (line.value or line.label.lower().endswith("s")))
        # Beside the case's own heading, a label is the case's only until the case has its result.
        if role and not opens and line.level >= self._level + (self._has_result or role not in _LISTS):
            self._start_field(line, role)
        else:
            self._open(line, line.level, text)
            self._level = line.level

    def _line(self, line: _SourceLine) -> None:
        while (field := self._field) and (field.ends_before(line) or not line.text):
            self._end_field()
            if field.outer and line.text:
                self._field = _OpenField(field.outer.start, Column.STEPS, [])
        field, text = self._field, line.text.replace("**", "")
        is_nested = field is not None and (line.indent, bool(line.marker)) > (
            field.start.indent,
            bool(field.start.marker),
        )
        id = split_id(text)[0]
        is_titled = line.is_bold or not text[text.find(id) + len(id) :].lstrip("] ")[:1].isalnum()
        if looks_like_case_id(id) and is_titled and not (is_nested and field and field.role != Column.ASSERTIONS):
            self._open(line, LIST_ITEM + 1 if line.marker else BOLD_LINE, text)
        elif (role := self._role_of(line, is_nested)) is not None:
            self._start_field(line, role, field if is_nested and field and field.role == Column.STEPS else None)
        elif (
            line.is_bold
            and not line.marker
            and (id or text.strip(": ") == f"{line.label}")
            and (not field or field.lines)
        ):
            self._open(line, BOLD_LINE, text.rstrip(": "))
        elif line.text:
            self._content(line)

    def _role_of(self, line: _SourceLine, is_nested: bool) -> str | None:
        """None if the line has no label. An unknown one counts if it repeats, or is set like the one above."""
        field = self._field
        is_set_apart = line.is_bold or not line.value or self._uses[key_of(line.label)] > 1
        may_guess = is_set_apart and line.label.count(" ") < _LONGEST_LABEL
        if not line.label:
            # A name alone on its line, perhaps with a translation in brackets.
            names = line.text.removesuffix(")").split(" (") if line.text.endswith(")") else [line.text]
            bare = (each for name in names if not line.marker for each in self._names.named(name)[:1])
            is_bare = any(match.role in SCRIPT and not match.number for match in bare)
            return (self._names.role_of(line.text[:60], may_guess=True) or None) if is_bare else None
        role = self._names.role_of(line.label, may_guess)
        # "Step 2" and "Result 2" too.
        role = role or next((match.role for match in self._names.named(line.label)), "")
        if field and role != Column.ASSERTIONS and (is_nested or not field.lines):
            return role if role == Column.STEPS != field.role or (role and line.style == field.start.style) else None
        is_like_above = field is not None and line.is_bold and line.style == field.start.style and bool(line.value)
        repeats = self._uses[key_of(line.label)] > 1 and (line.is_bold or not (line.marker or field))
        repeats &= not line.marker[:1].isdigit()
        return role if role or is_like_above or (repeats and not self._names.named(line.label)) else None

    def _content(self, line: _SourceLine) -> None:
        keyword = line.text.replace("*", "").lower().partition(" ")[0]
        follows_gherkin, self._is_in_gherkin = self._is_in_gherkin, keyword in _GIVEN
        if keyword in _THEN and follows_gherkin:
            self._start_field(line._replace(label="Then", value=line.text, marker=""), Column.ASSERTIONS)
        elif self._field:
            self._field.lines.append(line.item)
        elif line.marker and not line.indent and not self._is_in_gherkin:
            self._open(line, LIST_ITEM, line.item[0])
        else:
            role = LISTED if line.marker or self._is_in_gherkin else PROSE
            self._parts.append(LabelledText("", role, Cell(*line.item)))

    def _open(self, line: _SourceLine, depth: int, text: str) -> None:
        self._end_field()
        self._parts.append(Opening(line.number, depth, *split_id(text), line.text.startswith("**")))
        self._has_result &= depth > BOLD_LINE

    def _start_field(self, line: _SourceLine, role: str, outer: _OpenField | None = None) -> None:
        self._end_field()
        self._has_result |= role == Column.ASSERTIONS
        start = line._replace(label=line.label or line.text)
        self._field = _OpenField(start, role, [(line.value, line.number)] if line.value else [], outer)

    def _end_field(self) -> None:
        if (field := self._field) and field.lines:
            self._parts.append(LabelledText(field.start.label, field.role, Cell.of_lines(field.lines)))
        self._field = None
