"""The `Audited:` stamp in a case's References: when its assertions were last found true, and on what evidence."""

import re
from contextlib import suppress
from datetime import date

from qflow.suites.cases import Case, Column
from qflow.suites.edits import CellEdit

_DATE = re.compile(r"\bAudited:\s*(\d{4}-\d\d-\d\d)(?!\d)")
# A value ends at a semicolon or a line end; at a comma only if a ticket or another note follows.
_VALUE = r"(?:[^;,\n]|,(?! *(?:[A-Z][A-Z0-9]+-\d|[A-Z][a-z]+:)))*"
_STAMP = re.compile(
    rf"(?:(?<![;,\s])[;,\s]+)?\bAudited:[ \t]*[\d-]*(?: *\(TCA-[^()\n]*\))?(?:; *(?:Source|Docs):{_VALUE}){{0,2}}"
)


def audited_on(case: Case) -> date | None:
    """The latest real date among the case's stamps."""
    dates = []
    for written in _DATE.findall(case[Column.REFERENCES]):
        with suppress(ValueError):
            dates.append(date.fromisoformat(written))
    return max(dates, default=None)


def is_due(case: Case, today: date, stale_after_days: int) -> bool:
    audited = audited_on(case)
    return audited is None or (today - audited).days > stale_after_days


def stamp(case: Case, today: date, source: str, docs: str) -> CellEdit:
    """Replace every earlier stamp with today's, and keep all else in the cell."""
    new = f"Audited: {today} (TCA-{today}); Source: {_one_value(source)}; Docs: {_one_value(docs)}"
    others = "" if case.is_blank(Column.REFERENCES) else _STAMP.sub("", case[Column.REFERENCES])
    others = others.strip(";, \t\n")
    return CellEdit.whole(case, Column.REFERENCES, f"{others}; {new}" if others else new)


def _one_value(text: str) -> str:
    """The text without the separators that would end the stamp early."""
    return " ".join(text.replace(";", " ").replace(",", " ").replace("Audited:", " ").split())
