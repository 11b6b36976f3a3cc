"""DV-013 and DV-020: system ids, which change whenever an environment is seeded again."""

import re
from collections.abc import Iterator, Sequence

from qflow.suites.cases import Case, Column, Suite
from qflow.suites.findings import Severity
from qflow.suites.references import References
from qflow.suites.references.aliases import Aliases
from qflow.suites.references.reading import read_text
from qflow.suites.rules.base import Dimension, Problem, Rule, RuleContext
from qflow.suites.rules.common.intent import DELIBERATE
from qflow.suites.rules.common.problems import at_match, line_around
from qflow.suites.rules.data_validity.value_patterns import ValuePattern, find_shapes
from qflow.suites.script.prose import FIXTURE_REFERENCE

_GUID = re.compile(r"[0-9a-f]{8}(?:-?[0-9a-f]{4}){3}-?[0-9a-f]{12}", re.IGNORECASE)
_NUMBER = r"""\\?["']? ?[:=] ?\\?["']?(\d{3,})\b(?![.-]\d)"""
_IDS = (
    ValuePattern("id", "", rf"(?i)\b({_GUID.pattern})\b"),
    ValuePattern("id", "", rf"[Ii](?:(?<=[a-z]I)d|(?<![A-Za-z].)[Dd]){_NUMBER}"),
    ValuePattern("id", "/", r"/(?:product|order|user|[a-z-]{2,30}s)/(?!(?:19|20)\d\d\b)(\d{3,})\b(?![.-]\w)"),
)
# The patterns above are slow to search for, and few cells have a run of digits that could start an id.
_MAY_HOLD_ID = re.compile(r"""[0-9](?:(?:(?<=[:=/"'][0-9])|(?<=[:=] [0-9]))[0-9]{2}|[0-9a-fA-F-]{12})""")
_COLUMNS = (Column.STEPS, Column.TEST_DATA, Column.ASSERTIONS, Column.PRECONDITIONS)
_FIX = "refer to the entity by its code, SKU or slug, and capture its id at run time"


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
    if len(value) not in (32, 36) or not _GUID.fullmatch(value):
        return False
    rewritten = {name, name.rpartition(".")[2]} & set(references.options.get("reseeded", ()))
    return not rewritten and not _is_stable(value, references)


_SAMPLE = "7c9e6679-7425-40de-944b-e07fc1f90ae7"
RULES = (
    Rule(
        "DV-013",
        Severity.HIGH,
        Dimension.DATA_VALIDITY,
        "Literal entity id",
        "The id means nothing in another environment, or in this one after it is seeded again.",
        "All-zero and other made-up ids. Constants: those in catalog.md, store-settings.md or the config, and the id "
        "of an inline alias for a catalogue or store.",
        bad={"Steps": f"[NAV] {{{{FRONT_URL}}}}/order/{_SAMPLE}"},
        good={"Steps": "[NAV] {{FRONT_URL}}/order/{{ORDER_ID}}"},
        check_case=literal_ids,
    ),
    Rule(
        "DV-020",
        Severity.HIGH,
        Dimension.DATA_VALIDITY,
        "Fixture that stores a system id",
        "A stored id goes stale at the next reseeding, and every case that uses it fails at once.",
        "Ids that the seeder rewrites: tables with a `seeded` column, and names listed under `reseeded` in the config. "
        "Unless all suites are reviewed, fixtures that the reviewed ones do not use.",
        bad={"Test_Data": "promotion=@td(promotions, name=Spring, id)"},
        good={"Test_Data": "promotion=@td(promotions, name=Spring, code)"},
        files={"test-data/promotions.csv": "name,code\nSpring,SPRING10\n"},
        bad_files={"test-data/promotions.csv": f"name,id\nSpring,{_SAMPLE}\n"},
        needs=("fixtures",),
        check_project=stored_ids,
    ),
)
