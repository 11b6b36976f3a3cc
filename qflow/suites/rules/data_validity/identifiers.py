"""DV-013 and DV-020: system ids, which change whenever an environment is seeded again."""

import re
from collections.abc import Iterator, Sequence

from qflow.suites.cases import Case, Column, Suite
from qflow.suites.references import References
from qflow.suites.references.aliases import Aliases
from qflow.suites.references.reading import read_text
from qflow.suites.references.repository import GUID
from qflow.suites.rules.base import HIGH, Problem, RuleContext, case_rule, project_rule
from qflow.suites.rules.common.intent import DELIBERATE
from qflow.suites.rules.common.problems import at_match, line_around
from qflow.suites.rules.data_validity.value_patterns import ValuePattern, find_shapes
from qflow.suites.script.prose import FIXTURE_REFERENCE

_NUMBER = r"""\\?["']? ?[:=] ?\\?["']?(\d{3,})\b(?![.-]\d)"""
_IDS = (
    ValuePattern("id", "", f"(?i){GUID.pattern}"),
    ValuePattern("id", "", rf"[Ii](?:(?<=[a-z]I)d|(?<![A-Za-z].)[Dd]){_NUMBER}"),
    ValuePattern("id", "/", r"/(?:product|order|user|[a-z-]{2,30}s)/(?!(?:19|20)\d\d\b)(\d{3,})\b(?![.-]\w)"),
)
# The patterns above are slow to search for, and few cells have a run of digits that could start an id.
_MAY_HOLD_ID = re.compile(r"""[0-9](?:(?:(?<=[:=/"'][0-9])|(?<=[:=] [0-9]))[0-9]{2}|[0-9a-fA-F-]{12})""")
_COLUMNS = (Column.STEPS, Column.TEST_DATA, Column.ASSERTIONS, Column.PRECONDITIONS)
_FIX = "refer to the entity by its code, SKU or slug, and capture its id at run time"


@case_rule("DV-013", HIGH, "Literal entity id")
def literal_ids(case: Case, context: RuleContext) -> Iterator[Problem]:
    references = context.references
    for column in _COLUMNS:
        for _, found in find_shapes(_IDS, case[column]) if _MAY_HOLD_ID.search(case[column]) else ():
            before, _ = line_around(found.string, found.start(1))
            if _is_stable(found[1], references) or DELIBERATE.search(before[-40:]) or "format" in before.lower():
                continue
            known = references.aliases.references_to(found[1]) if references.aliases else []
            message = f"{found[1]} is the id of an entity in one environment"
            yield at_match(column, found, message, f"use @td({known[0]})" if known else _FIX, 1)


def _is_stable(value: str, references: References) -> bool:
    """Whether the id is a documented constant, or is made up: all one digit but perhaps the last."""
    digits = value.replace("-", "")
    made_up = len(set(digits[:-1])) == 1 if len(digits) > 20 else set(digits) <= {"9", "0"} and "9" * 4 in digits
    return made_up or value.lower() in references.constants


@project_rule("DV-020", HIGH, "Fixture that stores a system id", needs="fixtures")
def stored_ids(suites: Sequence[Suite], context: RuleContext) -> Iterator[Problem]:
    references = context.references
    used = None if context.reviews_everything else _sources_used(suites, references)
    if fixtures := references.fixtures:
        for table in fixtures.names:
            if used is None or table in used:
                yield from _in_table(fixtures.file(table), fixtures.table(table) or [], references)
    if references.aliases:
        yield from _in_aliases(references.aliases, used, references)


def _in_aliases(aliases: Aliases, used: set[str] | None, references: References) -> Iterator[Problem]:
    volatile: dict[str, list[str]] = {}
    for reference, value in aliases.inline_values():
        alias, _, field = reference.partition(".")
        if (used is None or alias in used) and _is_volatile(reference, value, references):
            volatile.setdefault(alias, []).append(field)
    text = read_text(aliases.fixtures.root, aliases.file) if volatile else ""
    for alias, fields in volatile.items():
        message = f"alias {alias} holds a system id that changes on reseeding, in {', '.join(fields)}"
        line = text.count("\n", 0, max(text.find(f'"{alias}":'), 0)) + 1
        yield Problem(message, _FIX, file=aliases.file, line=line)


def _sources_used(suites: Sequence[Suite], references: References) -> set[str]:
    """The aliases that the suites refer to, and the tables behind them."""
    cells = (case[column] for suite in suites for case in suite.cases for column in _COLUMNS)
    names = {
        inside.replace(",", ".").partition(".")[0].strip()
        for cell in cells
        for inside in FIXTURE_REFERENCE.findall(cell)
    }
    entries = references.aliases.entries if references.aliases else {}
    return names | {str(entries[name].get("file")) for name in names if name in entries}


def _in_table(file: str, rows: list[dict[str, str]], references: References) -> Iterator[Problem]:
    # A table with a `seeded` column is one that the seeder writes its ids back to.
    for column in rows[0] if rows and "seeded" not in rows[0] else ():
        if any(_is_volatile(column, row.get(column, ""), references) for row in rows):
            yield Problem(f"column {column} holds system ids that change on reseeding", _FIX, file=file, line=1)


def _is_volatile(name: str, value: str, references: References) -> bool:
    if len(value) not in (32, 36) or not GUID.fullmatch(value):
        return False
    rewritten = {name, name.rpartition(".")[2]} & set(references.options.get("reseeded", ()))
    return not rewritten and not _is_stable(value, references)
