"""Cuts a document into units, each of which may be a case, and joins to a case those that are only its parts."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from qflow.suites.cases import Cell, Column
from qflow.suites.reading.columns import SCRIPT, key_of
from qflow.suites.reading.content import expects, is_order, looks_like_case_id, names_several_cases, split_id
from qflow.suites.reading.grid import LabelledText
from qflow.suites.reading.tables import CaseTable

# Depths below those of the six headings.
BOLD_LINE, LIST_ITEM = 7, 8
# Roles of text that has no label.
LISTED, PROSE = "listed", "prose"
_LEADING_TO_A_RESULT = (Column.STEPS, Column.TITLE, Column.TEST_DATA)
# The share of the bold lines or list items of one shape that must look like cases, for all of them to be cases.
_MOST = 0.6
# The labels that name a case are among its first.
_MOST_FIELDS = 30


class Opening(NamedTuple):
    """A heading, a bold line or a list item, any of which may be where a case starts."""

    line: int
    depth: int
    id: str = ""
    title: str = ""
    is_bold: bool = False


DocumentPart = Opening | LabelledText | CaseTable


@dataclass(eq=False)
class DocumentUnit:
    """What stands under an opening, up to the next one."""

    opening: Opening
    parent: "DocumentUnit | None" = None
    parts: list[LabelledText | CaseTable] = field(default_factory=list)

    @property
    def texts(self) -> list[LabelledText]:
        return [part for part in self.parts if isinstance(part, LabelledText)]

    @property
    def listed(self) -> list[Cell]:
        return [text.value for text in self.texts if text.role == LISTED]

    @property
    def roles(self) -> set[str]:
        tables = (part for part in self.parts if isinstance(part, CaseTable) and self.takes_steps_of(part))
        return {text.role for text in self.texts}.union(*(table.names for table in tables))

    @property
    def is_scripted(self) -> bool:
        return not self.roles.isdisjoint(SCRIPT)

    @property
    def is_whole(self) -> bool:
        """Whether it has a result, and a label for what leads to that."""
        return Column.ASSERTIONS in self.roles and not self.roles.isdisjoint(_LEADING_TO_A_RESULT)

    @property
    def is_called_a_case(self) -> bool:
        return looks_like_case_id(self.opening.id)

    @property
    def shape(self) -> tuple[int, str]:
        """Its depth, and its mark: how its id starts, or "#" if it is numbered."""
        _, depth, id, title, _ = self.opening
        return depth, id[:2].upper() or "#" * title.lstrip("* ")[:1].isdigit()

    def takes_steps_of(self, table: CaseTable) -> bool:
        """Whether the table's rows are this unit's steps. Under "Negative cases" they are cases."""
        is_one = self.opening.depth > 0 and not names_several_cases(self.opening.title)
        is_one &= Column.STEPS in table.names and Column.TITLE not in table.names
        labels = {part.role for part in self.parts[:_MOST_FIELDS] if isinstance(part, LabelledText)}
        is_named = self.opening.id or not labels.isdisjoint((Column.ID, Column.TITLE, Column.PRECONDITIONS))
        return table.holds_only_steps and bool(is_named or is_one)


def units_of(parts: Sequence[DocumentPart]) -> list[DocumentUnit]:
    units = [DocumentUnit(Opening(0, 0))]
    seen: set[str] = set()

    def start(opening: Opening) -> None:
        parent = units[-1]
        while parent.parent and parent.opening.depth >= opening.depth:
            parent = parent.parent
        units.append(DocumentUnit(opening, parent))
        seen.clear()

    for part in parts:
        if isinstance(part, Opening):
            start(part)
            continue
        if isinstance(part, LabelledText) and part.role in (Column.ID, Column.TITLE):
            # The label that named one case names the next.
            if key_of(part.label) in seen and (part.role == Column.ID or not units[-1].opening.id):
                start(Opening(part.value.line, units[-1].opening.depth or 1))
            seen.add(key_of(part.label))
        units[-1].parts.append(part)
    return _joined(units)


def _joined(units: list[DocumentUnit]) -> list[DocumentUnit]:
    scripted = {unit for unit in units if unit.is_scripted}
    inside: set[DocumentUnit] = set()
    for unit in units[1:]:
        is_minor = unit.opening.depth >= BOLD_LINE
        if unit.parent and (
            unit.parent in inside or unit.parent.is_called_a_case or (is_minor and unit.parent in scripted)
        ):
            inside.add(unit)
    minor = [unit for unit in units if unit.opening.depth >= BOLD_LINE and unit not in inside]
    above_script = {unit.parent for unit in scripted}
    rich = Counter(unit.shape for unit in minor if _could_be_a_case(unit, unit in above_script))
    repeated = {shape for shape, count in Counter(u.shape for u in minor).items() if 1 < rich[shape] >= _MOST * count}
    whole_children = Counter(unit.parent for unit in scripted if unit.roles >= {*SCRIPT})

    def stands_alone(unit: DocumentUnit) -> bool:
        if unit.is_called_a_case or not (unit.opening.title or unit.opening.id):
            return True
        if unit.is_whole and Column.TITLE in unit.roles:
            return True
        if unit in inside:
            return unit.roles >= {*SCRIPT} and whole_children[unit.parent] > 1
        return unit.opening.depth < BOLD_LINE or (unit.shape in repeated and bool(unit.parts))

    sections = {*_sections_of_one_case(units, scripted)}
    kept = {unit: None for unit in units if stands_alone(unit) and unit not in sections}
    host = units[0]
    for unit in units:
        host = unit if unit in kept else host
        if host is not unit:
            line, depth, id, title, _ = unit.opening
            role = LISTED if depth == LIST_ITEM else PROSE
            host.parts += [LabelledText("", role, Cell(f"{id} {title}".strip(), line)), *unit.parts]
    return [*kept]


def _sections_of_one_case(units: list[DocumentUnit], scripted: set[DocumentUnit]) -> list[DocumentUnit]:
    """In a document with one id and one script, all that follows the id."""
    named = [unit for unit in units for text in unit.texts if text.role == Column.ID and split_id(text.value.text)[0]]
    later = units[units.index(named[0]) + 1 :] if len(named) == len(scripted) == 1 else []
    return [] if any(unit.opening.id for unit in later) else later


def _could_be_a_case(unit: DocumentUnit, has_script_below: bool) -> bool:
    """Whether a bold line or list item has a case below it. An order with details below it is only a step."""
    if unit.opening.depth == BOLD_LINE or not unit.roles.isdisjoint(_LEADING_TO_A_RESULT):
        return unit.is_scripted or has_script_below
    if unit.opening.is_bold and Column.ASSERTIONS in unit.roles and len(unit.parts) > 1:
        return not is_order(unit.opening.title)
    listed = [item.text for item in unit.listed]
    acts_then_checks = len(listed) > 1 and not expects(listed[0]) and expects(listed[-1])
    return acts_then_checks or (len(listed) > (not unit.opening.is_bold) and not is_order(unit.opening.title))
