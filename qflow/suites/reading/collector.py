"""Gathers the cases of a sheet or a document, from its tables and from its labelled fields."""

from collections.abc import Iterable, Sequence

from qflow.suites.cases import Cell, Column
from qflow.suites.reading.builder import CaseBuilder
from qflow.suites.reading.columns import ESSENTIAL, Certainty, ColumnNames, is_header, is_ordinal, key_of, looks_like_id
from qflow.suites.reading.rows import Row
from qflow.suites.reading.tables import CaseTable

_SCRIPT = (Column.STEPS, Column.ASSERTIONS)
# Guessing at headings is slow, and a table's first header is near the top.
_MOST_TITLE_ROWS = 50


def _is_bare_id(text: str) -> bool:
    return looks_like_id(text) and " " not in text


def _mark(case: CaseBuilder) -> str:
    """How its id starts, or "#" if its title is numbered."""
    return case.text(Column.ID)[:2] or "#" * case.text(Column.TITLE)[:1].isdigit()


class CaseCollector:
    """A case is open from its heading or its first label, and is kept if it gets steps or an expected result."""

    def __init__(self, names: ColumnNames) -> None:
        self._names = names
        self._found: list[CaseBuilder] = []
        # The lines of the cases whose steps have no label.
        self._listed: set[int] = set()
        self._open: CaseBuilder | None = None
        self._labelled: set[str] = set()
        self._labels: dict[Column, str] = {}
        self._section: Cell | None = None
        # The file's own name for each column, and those that allow another reading.
        self.header: dict[Column, str] = {}
        self.doubts: dict[Column, str] = {}
        self.layouts: dict[str, None] = {}

    def finish(self) -> list[CaseBuilder]:
        """The cases since the last call."""
        self._close()
        found, self._found = self._found, []
        listed, self._listed = self._listed, set()
        marks = [_mark(case) for case in found if case.has_script and case.line not in listed]
        usual, are_marked = {*marks} - {""}, marks.count("") * 2 <= len(marks)

        def is_case(case: CaseBuilder) -> bool:
            # With no labelled steps or results, it counts if its id is like those of the others.
            if case.rows or _mark(case) in usual:
                return True
            if case.line in listed:
                return not marks
            # Among numbered cases, a heading with no number and no steps is a closing section: "Success criteria".
            return case.has_steps or (case.has_script and not are_marked)

        return [*filter(is_case, found)]

    def add_list(self, items: Cell) -> None:
        """A list with no label is the steps of a case that has an id and nothing else."""
        if (case := self._open) and case.text(Column.ID) and not case.has_script:
            self._listed.add(case.line)
            self.add_field("", Column.STEPS, items)

    @property
    def has_result(self) -> bool:
        return Column.ASSERTIONS in self._labels

    def role_of(self, label: str, may_guess: bool) -> str:
        """What a field with this label holds; empty if the label is not known."""
        matches = self._names.named(label)
        if not matches and may_guess:
            matches = self._names.likely(label)
        # Alone, "Description" and "Input" are not the steps.
        roles = [match.role for match in matches if not match.number]
        return next((role for role in roles if role != Column.STEPS), roles[0] if roles else "")

    def start(self, line: int, id: str = "", title: str = "", section: str = "") -> None:
        """Opens a case under a heading."""
        self._close()
        self._open = CaseBuilder(line)
        self._section = Cell(title, line)
        for column, text in ((Column.ID, id), (Column.TITLE, title), (Column.SECTION, section)):
            if text:
                self._open.add(column, Cell(text, line))

    def add_field(self, label: str, role: str, value: Cell) -> None:
        if role not in tuple(Column):
            return
        column, key = Column(role), key_of(label)
        if column is Column.TITLE and _is_bare_id(value.text):
            column = Column.ID
        elif column is Column.ID and len(self._names.likely(label)) > 1 and not _is_bare_id(value.text):
            # "Test: press Undo" gives no id. Between a heading and its result, it says what to do.
            column = Column.STEPS if self._section and not self.has_result else Column.TITLE
        if not self._open or (key in self._labelled and column in (Column.ID, Column.TITLE)):
            self._close()
            self._open = CaseBuilder(value.line)
        case = self._open
        self._labelled.add(key)
        case.last_line = value.line_at(len(value.text))
        if column is Column.ID or not case.text(column):
            self._labels.setdefault(column, label.strip(" :：*"))
        if column in _SCRIPT:
            self._add_script(case, column, value)
        elif column is Column.ID and value.text:
            case.fields[column] = value
        else:
            case.add(column, value)

    def add_rows(self, rows: Sequence[Row]) -> None:
        """Rows that may hold tables, forms of labels and values, and anything else between them."""
        rows = [row for row in rows if any(cell.text.strip() for cell in row.cells)]
        start = 0
        while start < len(rows):
            header = next(
                (at for at in range(start, len(rows)) if self._is_header(rows[at], at < _MOST_TITLE_ROWS)), len(rows)
            )
            self._add_form(rows[start:header])
            if header == len(rows):
                return
            end = next((at for at in range(header + 1, len(rows)) if self._ends_table(rows[at])), len(rows))
            self._add_table(CaseTable(rows[header].cells, rows[header + 1 : end], self._names))
            start = end

    def _add_script(self, case: CaseBuilder, column: Column, value: Cell) -> None:
        if column is Column.STEPS:
            case.parts.append((value, None))
        elif case.parts and case.parts[-1][1] is None:
            case.parts[-1] = (case.parts[-1][0], value)
        else:
            case.parts.append((None, value))

    def _is_header(self, row: Row, may_guess: bool) -> bool:
        headings = [cell.text for cell in row.cells if cell.text.strip()]
        named = [self._names.named(heading) for heading in headings]
        if is_header(named):
            return True
        return may_guess and len(headings) > 1 and any(named) and is_header([*map(self._names.likely, headings)])

    def _ends_table(self, row: Row) -> bool:
        """A table ends at a form's first label, or at a header in which nearly every heading is known."""
        headings = [cell.text for cell in row.cells if cell.text.strip()]
        named = [self._names.named(heading) for heading in headings]
        if named[0] and named[0][0].certainty <= Certainty.NAMED and named[0][0].role in ESSENTIAL[:2]:
            return key_of(headings[0]) in self._labelled or is_header(named)
        sure = sum(bool(each) and each[0].certainty <= Certainty.NAMED and not each[0].number for each in named)
        return (sure * 2 > len(named) and is_header(named)) or key_of(headings[0][:60]) in self._labelled - {""}

    def _add_table(self, table: CaseTable) -> None:
        case = self._open
        if case and table.holds_only_steps and (case.text(Column.ID) or self._labelled or self._section):
            table.add_steps_to(case)
            self._labels |= {column: name for column, name in table.names.items() if column in _SCRIPT}
            return
        if cases := [*table.cases(self._section)]:
            self._close()
            self._found += cases
            self.layouts["a row for each step" if any(case.rows > 1 for case in cases) else "a row for each case"] = (
                None
            )
            # An index that comes first, with neither steps nor results, is not what the file is read by.
            is_index = not self.header.keys() & _SCRIPT
            self.header = table.names if is_index else table.names | self.header
            self.doubts = table.doubts if is_index else table.doubts | self.doubts

    def _add_form(self, rows: Iterable[Row]) -> None:
        """A value follows its label in the same row, and may go on in the rows below."""
        fields: list[tuple[str, str, list[Cell]]] = []
        for row in rows:
            filled = [cell for cell in row.cells if cell.text.strip()]
            may_continue = bool(fields) and (filled[0] is not row.cells[0] or is_ordinal(filled[0].text))
            is_open = may_continue and fields[-1][1] in (*_SCRIPT, Column.PRECONDITIONS)
            follows_label = False
            for cell in filled:
                if not follows_label and (role := self.role_of(cell.text, cell.text.rstrip().endswith(":"))):
                    fields.append((cell.text, role, []))
                    follows_label, is_open = True, False
                elif follows_label or (is_open and not is_ordinal(cell.text)):
                    fields[-1][2].append(cell)
                    follows_label = False
        for label, role, cells in fields:
            if cells:
                self.add_field(label, role, Cell.of_lines([line for cell in cells for line in cell.lines()]))

    def _close(self) -> None:
        case = self._open
        is_named = case and (case.text(Column.ID) or case.text(Column.TITLE))
        if case and case.has_script and (is_named or len(self._labelled) > 1):
            self.layouts["labelled fields for each case"] = None
            self.header = {column: "" for column in ESSENTIAL[:2] if case.text(column)} | self._labels | self.header
            self._found.append(case)
        elif case and case.text(Column.ID) and len(self._labelled) > 1:
            self._found.append(case)
            case.parts.append((Cell("", case.line), None))
        self._open, self._section, self._labelled, self._labels = None, None, set(), {}
