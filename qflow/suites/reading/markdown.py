"""Reads the cases of a Markdown file: tables, or a heading and labelled fields for each case."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from qflow.suites.cases import Cell, Column
from qflow.suites.reading.collector import CaseCollector
from qflow.suites.reading.rows import Row
from qflow.text.markdown import TextBlock, text_blocks, tokens
from qflow.text.splices import LINE_BREAK

_HEADING = re.compile(
    r"""\W*(?:\d[\d.]*[.)]?\ +(?=[A-Z]{2}))?                        # decoration, and the heading's own number
    (?P<id>[A-ZА-Я]{1,12}(?:[-_][A-Z][A-Z\d]{0,20}){0,5}[-_ ]?\d[\d._-]*[a-zA-Z]?  # TC01, CART-ADD-001
      |(?i:test[ -]?case|caso\ de\ \w+|testfall|тест-кейс|scenario|cenário)\ ?[#№]?\ ?\d[\d.]*)
    (?:\W+|$)(?P<title>.*)""",
    re.VERBOSE,
)
_ESCAPE = re.compile(r"\\(?=[^\w\s])")
_GHERKIN = ("Given ", "When ", "Then ")
_MARKS = " \t*_-+>•"


class _Field(NamedTuple):
    label: str
    role: str
    # What stands before the label: its indent, bullet and bold mark. "#" for a heading.
    style: str
    lines: list[tuple[str, int]]


def read_markdown(text: str, collector: CaseCollector) -> None:
    _MarkdownReader(text, collector).read()


class _MarkdownReader:
    def __init__(self, text: str, collector: CaseCollector) -> None:
        self._text = text
        self._source = LINE_BREAK.split(text)
        self._collector = collector
        self._field: _Field | None = None
        # Of the heading that opened the case.
        self._level = 0
        # A numbered list with no label, which is the steps if an expected result follows.
        self._unlabelled: list[tuple[str, int]] = []
        # Every list item of the case that is under no label.
        self._items: list[tuple[str, int]] = []
        # Rows of a table, also of one that GitHub would not render: with empty lines in it, or a miscounted rule.
        self._rows: list[Row] = []

    def read(self) -> None:
        for block in sorted([*text_blocks(self._text), *self._fences()], key=lambda block: block.line):
            if block.kind in ("header", "heading"):
                self._end_table()
            if block.kind == "heading":
                self._heading(block)
            elif block.kind == "paragraph":
                self._paragraph(block)
            else:
                self._rows.append(_row(block.cells, block.line))
        self._end_table()
        self._end_case()

    def _fences(self) -> Iterator[TextBlock]:
        """Code blocks, as paragraphs that have no cells."""
        for token in tokens(self._text):
            if token.type == "fence" and token.map:
                yield TextBlock("paragraph", token.map[0] + 2, ("", token.content), {}, False)

    def _heading(self, block: TextBlock) -> None:
        text = _plain(block.text).replace("**", "")
        label, _, value = text.replace("：", ":").partition(":")
        self._end_field()
        role, level = self._collector.role_of(label, may_guess=text.endswith(":")), max(block.headings)
        # "Scenario: Sign in" starts a case, while "Steps" and "Description", one level down, label its fields.
        # Beside the case's own heading, a label is the case's only until the case has its result.
        names_case = role in (Column.ID, Column.TITLE, Column.SECTION) and (value or level < 3)
        if role and not names_case and level >= self._level + self._collector.has_result:
            self._start_field(label, role, "#", value, block.line)
        else:
            above = [*block.headings.values()][-2:-1]
            # A list above a deeper heading introduces a group of cases.
            self._items = self._items if level <= self._level else []
            self._start_case(text, block.line, _plain("".join(above)))
            self._level = level

    def _end_case(self) -> None:
        self._end_field()
        if self._items:
            self._collector.add_list(Cell.of_lines(self._items))
        self._unlabelled, self._items = [], []

    def _start_case(self, heading: str, line: int, section: str = "") -> None:
        self._end_case()
        found = _HEADING.match(heading[:500])
        id, title = (found["id"].rstrip(".-_"), found["title"]) if found else ("", heading)
        self._collector.start(line, id, title, section)

    def _paragraph(self, block: TextBlock) -> None:
        if len(block.cells) > 1:
            self._code(block.cells[1].splitlines(), block.line)
            return
        for line in range(block.line, block.line + block.text.count("\n") + 1):
            text = self._source[line - 1].lstrip("\ufeff>")
            if not text.startswith("|"):
                self._end_table()
                self._line(_plain(text).rstrip("\\ "), line)
            elif text.strip("|-: "):
                self._rows.append(_row([cell.strip() for cell in text.strip()[1:].split("|")], line))

    def _end_table(self) -> None:
        if self._rows:
            self._end_field()
            self._collector.add_rows(self._rows)
            self._rows = []

    def _code(self, lines: list[str], first: int) -> None:
        if any(line.lstrip().startswith(_GHERKIN) for line in lines):
            self._start_field("Steps", Column.STEPS, "#", "", first)
        if self._field and self._field.role == Column.STEPS and not self._field.lines:
            self._field.lines.extend((text, line) for line, text in enumerate(lines, first))
        elif self._field and (code := " ".join("".join(lines).replace("`", "'").split())):
            text, line = self._field.lines.pop() if self._field.lines else ("", first)
            self._field.lines.append((f"{text} `{code[:280]}`", line))

    def _line(self, text: str, line: int) -> None:
        bare = text.lstrip(_MARKS)
        style, is_bold = text[: len(text) - len(bare)], "**" in text[: len(text) - len(bare)]
        label, colon, value = bare.replace("：", ":").partition(":")
        if is_bold and not colon and bare.endswith("**"):
            colon = ":"
        label, value = label.strip(_MARKS), value.strip().removeprefix("**").removeprefix("__").strip()
        field = self._field
        role = self._collector.role_of(label, may_guess=is_bold) if colon and not label[:1].isdigit() else ""
        is_nested = field is not None and _depth(style) > _depth(field.style) and (bool(field.lines) or not role)
        if is_bold and not role and not is_nested and _HEADING.match(bare[:500]):
            self._start_case(bare.replace("**", ""), line)
        elif role and not (is_nested and (role != Column.ASSERTIONS or (field and field.role == Column.STEPS))):
            self._start_field(label, role, style, value, line)
        elif colon and is_bold and field and style == field.style:
            self._end_field()
        elif field:
            field.lines.append((text.strip().removeprefix("- [ ] ").removeprefix("- [x] "), line))
        elif bare[:1].isdigit() or bare.startswith(_GHERKIN):
            self._unlabelled.append((bare.replace("**", ""), line))
            self._items.append(self._unlabelled[-1])
        elif _depth(style):
            self._items.append((text.strip().removeprefix("- [ ] ").removeprefix("- [x] "), line))
        if not self._field and bare.replace("**", "").startswith("Then "):
            self._field, self._unlabelled = _Field("Steps", Column.STEPS, "#", self._unlabelled), []

    def _start_field(self, label: str, role: str, style: str, value: str, line: int) -> None:
        self._end_field()
        if role == Column.ASSERTIONS and self._unlabelled:
            self._collector.add_field("Steps", Column.STEPS, Cell.of_lines(self._unlabelled))
        if role in (Column.STEPS, Column.ASSERTIONS):
            self._unlabelled = []
        self._field = _Field(label, role, style, [(value, line)] if value.strip() else [])

    def _end_field(self) -> None:
        if (field := self._field) and field.lines:
            is_list = field.role in (Column.STEPS, Column.ASSERTIONS, Column.PRECONDITIONS, Column.TEST_DATA)
            self._collector.add_field(field.label, field.role, Cell.of_lines(field.lines[: None if is_list else 1]))
            if not is_list:
                self._unlabelled += [(text, line) for text, line in field.lines[1:] if text[:1].isdigit()]
        self._field = None


def _depth(style: str) -> int:
    """How deep in a list a line with this start is."""
    start = style.replace("**", "").replace("__", "")
    return 0 if style == "#" else len(start)


def _plain(text: str) -> str:
    return _ESCAPE.sub("", text) if "\\" in text else text


def _row(cells: Sequence[str], line: int) -> Row:
    texts = (_plain(text).replace("<br />", "<br>").replace("<br/>", "<br>") for text in cells)
    unmarked = (
        text[2:-2] if text.startswith("**") and text.endswith("**") and text.count("**") == 2 else text
        for text in texts
    )
    return Row([Cell.of_lines([(part, line) for part in text.split("<br>")]) for text in unmarked])
