"""Finds the cases of a document: the units that have steps or results, and those that repeat their shape."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise

from qflow.suites.cases import Cell, Column
from qflow.suites.reading.builder import CaseBuilder
from qflow.suites.reading.columns import ColumnNames, key_of
from qflow.suites.reading.content import (
    are_phrases,
    are_steps,
    expects,
    looks_like_id,
    most,
    names_several_cases,
    speaks_of_tests,
)
from qflow.suites.reading.grid import LabelledText
from qflow.suites.reading.tables import CaseTable
from qflow.suites.reading.units import LIST_ITEM, LISTED, PROSE, DocumentPart, DocumentUnit, Opening, units_of

# In a file of more sections than this, one section with only a result is no suite.
_FEW = 6


def find_cases(parts: Iterable[DocumentPart], names: ColumnNames) -> list[CaseBuilder]:
    units = [unit for unit in units_of(_with_inferred_roles([*parts])) if not _is_a_template(unit)]
    tabled = [
        case
        for unit in units
        for part in unit.parts
        if isinstance(part, CaseTable) and not unit.takes_steps_of(part)
        for case in part.cases(Cell(unit.opening.title, unit.opening.line) if unit.opening.title else None)
    ]
    has_table = any(case.has_script for case in tabled)
    found = _labelled(units, has_table) or ([] if tabled else _unlabelled(units))
    return sorted([*tabled, *(_case(unit, names) for unit in found)], key=lambda case: case.line)


def _is_a_template(unit: DocumentUnit) -> bool:
    return unit.opening.title.lower().endswith(("case template", "report template")) and not unit.opening.id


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


def _labelled(units: Sequence[DocumentUnit], has_table: bool) -> list[DocumentUnit]:
    """The units that have a label for steps or a result, and those that are like them."""
    scripted = [unit for unit in units if unit.is_scripted]
    alike = [] if has_table else _like(scripted, units)
    marked = {unit for unit in (*scripted, *alike) if unit.shape[1]}
    # Beside those, a section with no mark is an introduction or a conclusion, unless it is a whole case.
    if has_table or len(marked) > len(scripted) / 2 or (len(scripted) == 1 and len(units) > _FEW):
        depths = {unit.opening.depth for unit in marked}
        beside = (unit for unit in scripted if unit.opening.depth in depths and unit.listed)
        cases = {*marked, *beside, *(unit for unit in scripted if unit.is_whole)}
    else:
        # In a sheet, one label alone is a heading that was not understood.
        cases = {*alike, *(unit for unit in scripted if unit.opening.depth or len(unit.roles) > 1)}
    return [unit for unit in units if unit in cases]


def _like(scripted: Sequence[DocumentUnit], units: Sequence[DocumentUnit]) -> list[DocumentUnit]:
    groups = {*scripted, *(unit.parent for unit in (*scripted, *(unit for unit in units if unit.is_called_a_case)))}
    # An index, or a record of results, repeats the ids.
    ids = {unit.opening.id for unit in scripted} - {""}
    bare = [unit for unit in units if unit not in groups and unit.opening.id not in ids and _has_body(unit)]
    shapes = {unit.shape for unit in scripted}
    are_called = sum(unit.is_called_a_case for unit in bare) > len(scripted)

    def is_alike(unit: DocumentUnit) -> bool:
        if unit.shape not in shapes:
            return are_called and unit.is_called_a_case
        is_among = scripted[0].opening.line < unit.opening.line < scripted[-1].opening.line
        return bool(unit.shape[1]) or (is_among and _has_numbered_list(unit))

    return [*filter(is_alike, bare)]


def _has_body(unit: DocumentUnit) -> bool:
    return any(text.label or any(map(str.isalnum, text.value.text.rpartition(":")[2])) for text in unit.texts)


def _has_numbered_list(unit: DocumentUnit) -> bool:
    return sum(item.text[:1].isdigit() for item in unit.listed) > 1


def _unlabelled(units: Sequence[DocumentUnit]) -> list[DocumentUnit]:
    """With no label anywhere: lines that have a case's id, else a list of steps for each case, else a checklist."""
    if len(called := [unit for unit in units if unit.is_called_a_case and unit.opening.title]) > 1:
        return called
    lists = [unit for unit in units if unit.listed and unit.opening.title]
    shapes = Counter(unit.shape for unit in lists)
    alike = [unit for unit in lists if unit.shape == max(shapes, key=shapes.__getitem__)]
    items = [DocumentUnit(Opening(item.line, LIST_ITEM, "", item.text), unit) for unit in lists for item in unit.listed]
    is_about_tests = any(speaks_of_tests(unit.opening.title) for unit in units[:3])
    if len({unit.opening.title for unit in alike}) > 1:
        are_numbered = sum(map(_has_numbered_list, alike)) * 2 > len(alike)
        end_in_checks = most([" ".join(item.text for item in unit.listed[1:]) for unit in alike], expects)
        start_with_checks = most([unit.listed[0].text for unit in alike], expects)
        if (are_numbered and is_about_tests) or (end_in_checks and (are_numbered or not start_with_checks)):
            return alike
    is_only_lists = len(items) * 3 > sum(len(unit.parts) for unit in units) * 2
    are_called_cases = is_only_lists and any(names_several_cases(unit.opening.title) for unit in units[:3])
    are_checks = is_about_tests and most([item.opening.title for item in items], _is_a_check)
    return items if are_called_cases or are_checks else []


def _is_a_check(text: str) -> bool:
    return expects(text) or speaks_of_tests(text[:10])


def _case(unit: DocumentUnit, names: ColumnNames) -> CaseBuilder:
    line, depth, id, title, _ = unit.opening
    case = CaseBuilder(line or min((text.value.line for text in unit.texts), default=1), layout="labelled fields")
    if not id and any(key_of(text.label) in ("title", "testcase") and " " in text.value.text for text in unit.texts):
        # The opening then names a group of cases, or a part of this one.
        title = ""
    elif depth == LIST_ITEM:
        title = "" if Column.TITLE in unit.roles else title.removeprefix("- ").replace("**", "")
    elif id and not title and Column.STEPS in unit.roles and Column.TITLE not in unit.roles:
        title = next((text.value.text for text in unit.texts[:1] if text.role == PROSE), "")
    for column, text in ((Column.TITLE, title), (Column.SECTION, unit.parent.opening.title if unit.parent else "")):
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


def _with_steps(unit: DocumentUnit, names: ColumnNames) -> Iterator[LabelledText | CaseTable]:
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


def _may_be_steps(text: LabelledText, names: ColumnNames) -> bool:
    """Such as "Input: two words" and "Test: press Undo"."""
    if text.role == Column.ID:
        return " " in text.value.text and key_of(text.label) == "test"
    return text.role == Column.TEST_DATA and any(match.role == Column.STEPS for match in names.named(text.label))
