"""Finds the cases of a document: the units that have steps or results, and those that repeat their shape."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from typing import NamedTuple

from qflow.suites.cases import Cell, Column
from qflow.suites.reading.builder import CaseBuilder
from qflow.suites.reading.columns import SCRIPT, ColumnNames, key_of
from qflow.suites.reading.content import are_phrases, are_steps, is_order, looks_like_case_id, looks_like_id, most
from qflow.suites.reading.grid import LabelledText
from qflow.suites.reading.tables import CaseTable
from qflow.text.words import vocabulary, words

# Depths below those of the six headings.
BOLD_LINE, LIST_ITEM = 7, 8
# Roles of text that has no label.
LISTED, PROSE = "listed", "prose"
# In a file of more sections than this, one section with only a result is no suite.
_FEW = 6
_LEADING_TO_A_RESULT = (Column.STEPS, Column.TITLE, Column.TEST_DATA)
_SEVERAL_CASES = vocabulary("cases tests scenarios casos testes pruebas cenários testfälle кейсы сценарии")
_EXPECTING = vocabulary("verify confirm expect expected ensure check should must")


class Opening(NamedTuple):
    """A heading, a bold line or a list item, any of which may be where a case starts."""

    line: int
    depth: int
    id: str = ""
    title: str = ""
    is_bold: bool = False


DocumentPart = Opening | LabelledText | CaseTable


@dataclass(eq=False)
class _Unit:
    """What stands under an opening, up to the next one."""

    opening: Opening
    parent: "_Unit | None" = None
    parts: list[LabelledText | CaseTable] = field(default_factory=list)
    children: "list[_Unit]" = field(default_factory=list)

    @property
    def texts(self) -> list[LabelledText]:
        return [part for part in self.parts if isinstance(part, LabelledText)]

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
    def has_body(self) -> bool:
        return any(text.label or any(map(str.isalnum, text.value.text.rpartition(":")[2])) for text in self.texts)

    @property
    def is_called_a_case(self) -> bool:
        return looks_like_case_id(self.opening.id)

    @property
    def shape(self) -> tuple[int, str]:
        """Its depth, and how its id starts or "#" if it is numbered."""
        _, depth, id, title, _ = self.opening
        return depth, id[:2].upper() or "#" * title.lstrip("* ")[:1].isdigit()

    def takes_steps_of(self, table: CaseTable) -> bool:
        """Under "Negative cases", or under nothing, each row is a case of its own."""
        is_one = self.opening.depth > 0 and _SEVERAL_CASES.isdisjoint(words(self.opening.title))
        is_one &= Column.STEPS in table.names and Column.TITLE not in table.names
        is_labelled = any(text.role in (Column.ID, Column.TITLE, Column.PRECONDITIONS) for text in self.texts)
        return table.holds_only_steps and bool(self.opening.id or is_one or is_labelled)


def find_cases(parts: Iterable[DocumentPart], names: ColumnNames) -> list[CaseBuilder]:
    units = _folded(_units(_with_inferred_roles([*parts])))
    tabled = [
        case
        for unit in units
        for part in unit.parts
        if isinstance(part, CaseTable) and not unit.takes_steps_of(part)
        for case in part.cases(Cell(unit.opening.title, unit.opening.line) if unit.opening.title else None)
    ]
    labelled = [_case(unit, names) for unit in _cases_among(units, any(case.has_script for case in tabled))]
    return sorted([*tabled, *labelled], key=lambda case: case.line)


def _with_inferred_roles(parts: list[DocumentPart]) -> list[DocumentPart]:
    """Where no label is known for the steps or the result, one that repeats is told by its texts and its place."""
    texts = [part for part in parts if isinstance(part, LabelledText) and part.label]
    unknown = defaultdict(list)
    for text in (text for text in texts if not text.role):
        unknown[text.label].append(text.value.text)
    repeated = {label: values for label, values in unknown.items() if len(values) > 1}
    roles, inferred = {text.role for text in texts}, dict[str, str]()
    if roles.isdisjoint((Column.STEPS, Column.TEST_DATA)) and not any(isinstance(part, CaseTable) for part in parts):
        steps = [label for label, values in repeated.items() if are_steps(values)]
        inferred = {max(steps, key=lambda label: len(repeated[label])): Column.STEPS} if steps else {}
    if Column.ASSERTIONS not in roles:
        following = Counter(b.label for a, b in pairwise(texts) if inferred.get(a.label, a.role) == Column.STEPS)
        results = [label for label, _ in following.most_common(1) if are_phrases(repeated.get(label, ()))]
        inferred = dict.fromkeys(results, Column.ASSERTIONS) | inferred
    return [
        part._replace(role=inferred[part.label]) if isinstance(part, LabelledText) and part.label in inferred else part
        for part in parts
    ]


def _units(parts: Sequence[DocumentPart]) -> list[_Unit]:
    units = [_Unit(Opening(0, 0))]
    seen: set[str] = set()

    def start(opening: Opening) -> None:
        parent = units[-1]
        while parent.parent and parent.opening.depth >= opening.depth:
            parent = parent.parent
        units.append(_Unit(opening, parent))
        parent.children.append(units[-1])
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
    return units


def _folded(units: list[_Unit]) -> list[_Unit]:
    """Gives back to its parent each unit that is only a part of a case."""
    minor = [unit for unit in units if unit.opening.depth >= BOLD_LINE and not _is_inside_a_case(unit)]
    rich = Counter(unit.shape for unit in minor if _could_be_a_case(unit))
    repeated = {
        shape for shape, count in Counter(unit.shape for unit in minor).items() if 1 < rich[shape] >= 0.6 * count
    }

    def stands_alone(unit: _Unit) -> bool:
        if unit.is_called_a_case or not unit.parent or not (unit.opening.title or unit.opening.id):
            return True
        if _is_inside_a_case(unit):
            return unit.roles >= {*SCRIPT} and sum(each.roles >= {*SCRIPT} for each in unit.parent.children[:20]) > 1
        return unit.opening.depth < BOLD_LINE or (unit.shape in repeated and bool(unit.parts))

    kept = {unit: None for unit in units if stands_alone(unit)}
    last = units[0]
    for unit in units:
        if unit in kept:
            last = unit
            continue
        line, depth, id, title, _ = unit.opening
        host = unit.parent
        while host and host not in kept:
            host = host.parent
        heading = LabelledText("", LISTED if depth == LIST_ITEM else PROSE, Cell(f"{id} {title}".strip(), line))
        (last if last.opening.depth >= BOLD_LINE else host or last).parts += [heading, *unit.parts]
    return [*kept]


def _is_inside_a_case(unit: _Unit) -> bool:
    parent = unit.parent
    is_minor = unit.opening.depth >= BOLD_LINE
    return bool(parent and (parent.is_called_a_case or (is_minor and parent.is_scripted) or _is_inside_a_case(parent)))


def _could_be_a_case(unit: _Unit) -> bool:
    """A list item that is an order, with a result or details below it, is a step."""
    roles = unit.roles.union(*(child.roles for child in unit.children))
    if unit.opening.depth == BOLD_LINE or not roles.isdisjoint(_LEADING_TO_A_RESULT):
        return not roles.isdisjoint(SCRIPT)
    listed = [text.value.text for text in unit.texts if text.role == LISTED]
    acts_then_checks = len(listed) > 1 and not _expects(listed[0]) and _expects(listed[-1])
    return acts_then_checks or (len(listed) > (not unit.opening.is_bold) and not is_order(unit.opening.title))


def _expects(text: str) -> bool:
    return not _EXPECTING.isdisjoint(words(text))


def _cases_among(units: Sequence[_Unit], has_table: bool) -> list[_Unit]:
    scripted = [unit for unit in units if unit.is_scripted]
    groups = {unit.parent for unit in units if unit.is_scripted or unit.is_called_a_case}
    bare = [unit for unit in units if unit not in groups and not unit.is_scripted and unit.has_body and not has_table]
    # An index, or a record of results, repeats the ids.
    ids = {unit.opening.id for unit in scripted} - {""}
    shapes = {unit.shape for unit in scripted if unit.shape[1]}
    bare = [unit for unit in bare if unit.opening.id not in ids]
    called = [unit for unit in bare if unit.is_called_a_case]
    alike = [unit for unit in bare if unit.shape in shapes or (len(called) > len(scripted) and unit.is_called_a_case)]
    marked = [unit for unit in (*scripted, *alike) if unit.shape[1]]
    # Beside those, a section with no mark is an introduction or a conclusion, unless it is a whole case.
    is_strict = has_table or len(marked) > len(scripted) / 2 or (len(scripted) == 1 and len(units) > _FEW)
    # In a sheet, one label alone is a heading that was not understood.
    others = (
        unit for unit in scripted if unit.is_whole or (not is_strict and unit.opening.depth + len(unit.roles) > 1)
    )
    cases = {*marked, *others}
    return [unit for unit in units if unit in cases] or _checklists(bare)


def _checklists(units: Sequence[_Unit]) -> list[_Unit]:
    """With no labels and no ids: the commonest shape that has a list, if most of those lists expect something."""
    lists = [unit for unit in units if LISTED in unit.roles and unit.opening.title]
    shape = max(Counter(unit.shape for unit in lists).items(), key=lambda each: each[1], default=(None,))[0]
    alike = [unit for unit in lists if unit.shape == shape]
    is_repeated = len({unit.opening.title for unit in alike}) > 1
    return (
        alike if is_repeated and most([" ".join(text.value.text for text in u.texts) for u in alike], _expects) else []
    )


def _case(unit: _Unit, names: ColumnNames) -> CaseBuilder:
    line, depth, id, title, _ = unit.opening
    first = unit.parts[0]
    case = CaseBuilder(line or (first.value.line if isinstance(first, LabelledText) else 1), layout="labelled fields")
    title = title.removeprefix("- ").replace("**", "") if depth == LIST_ITEM else title
    if id and not title and Column.STEPS in unit.roles and Column.TITLE not in unit.roles:
        title = next((text.value.text for text in unit.texts[:1] if text.role == PROSE), "")
    is_named_below = depth == LIST_ITEM and Column.TITLE in unit.roles
    section = unit.parent.opening.title if unit.parent else ""
    for column, text in ((Column.TITLE, "" if is_named_below else title), (Column.SECTION, section)):
        if text:
            case.add(column, Cell(text, case.line), "")
    for part in _with_steps(unit, names):
        if isinstance(part, CaseTable):
            part.add_steps_to(case)
        elif part.role in tuple(Column):
            case.add(_column_of(part, names), part.value, part.label.strip(" :：*"))
    if id:
        case.add(Column.ID, Cell(id, case.line), "")
    return case


def _column_of(text: LabelledText, names: ColumnNames) -> Column:
    """A label such as "Test case" may give the id or the title."""
    is_id = looks_like_id(text.value.text) and " " not in text.value.text
    if text.role == Column.TITLE or (text.role == Column.ID and len(names.likely(text.label)) > 1):
        return Column.ID if is_id else Column.TITLE
    return Column(text.role)


def _may_be_steps(text: LabelledText, names: ColumnNames) -> bool:
    """Such as "Input: two words" and "Test: press Undo"."""
    if text.role == Column.ID:
        return " " in text.value.text and key_of(text.label) == "test"
    return text.role == Column.TEST_DATA and any(match.role == Column.STEPS for match in names.named(text.label))


def _with_steps(unit: _Unit, names: ColumnNames) -> Iterator[LabelledText | CaseTable]:
    """The unit's parts. With no label for them, the steps are its list, else its input, else its prose."""
    results = [text.value.line for text in unit.texts if text.role == Column.ASSERTIONS]
    early = [text for text in unit.texts if not results or text.value.line < results[-1]]
    inputs = [text for text in early if _may_be_steps(text, names)]
    lists, prose = ([text for text in early if text.role == role] for role in (LISTED, PROSE))
    steps = {*(lists if len(lists) > 1 else inputs or lists or prose)} if Column.STEPS not in unit.roles else set()
    for is_step, group in groupby(unit.parts, lambda part: part in steps):
        if is_step:
            texts = [part for part in group if isinstance(part, LabelledText)]
            value = Cell.of_lines([line for text in texts for line in text.value.lines()])
            yield LabelledText(texts[0].label, Column.STEPS, value)
        else:
            yield from (part for part in group if isinstance(part, LabelledText) or unit.takes_steps_of(part))
