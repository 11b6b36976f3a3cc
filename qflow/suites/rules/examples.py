"""Turns a rule's example into a small repository, so that it can be shown and run."""

import csv
import io
from collections import defaultdict
from collections.abc import Mapping
from datetime import date
from pathlib import Path

from qflow.suites.config import Config
from qflow.suites.reading.header import ENRICHED
from qflow.suites.rules.base import Cells, Example, Rule
from qflow.suites.selection.repository import SuiteRepository

_FILE = "regression/suites/example.csv"
_TODAY = date(2030, 2, 1)
CLEAN_CASE = {
    "Title": "Cart page lists its items",
    "Section": "Cart",
    "Priority": "Low",
    "Preconditions": "The cart holds one item",
    "Test_Data": "url={{FRONT_URL}}",
    "Steps": "[NAV] {{FRONT_URL}}/cart\n[WAIT] 'Cart' heading is visible",
    "Assertions": "[DOM] 'Cart' heading is visible\n[DOM] 'Checkout' button is enabled",
    "Cross_Layer_Checks": "[CONSOLE] no errors",
    "Failure_Signals": "'Cart' heading absent after the page loads; console error",
    "Cleanup": "none",
    "References": "SHOP-1",
    "Automation_Status": "Manual",
}


def cases_of(example: Example) -> list[Cells]:
    if isinstance(example, str):
        return []
    return [example] if isinstance(example, Mapping) else list(example)


def suite_files(example: Example) -> dict[str, str]:
    if isinstance(example, str):
        return {_FILE: example}
    rows = defaultdict(list)
    for number, cells in enumerate(cases_of(example), 1):
        case = {"ID": f"EX-{number:03}", **CLEAN_CASE, **cells}
        rows[case.get("file", _FILE)].append([case.get(column, "") for column in ENRICHED])
    texts = {file: io.StringIO() for file in rows}
    for file, text in texts.items():
        csv.writer(text, lineterminator="\n").writerows([ENRICHED, *rows[file]])
    return {file: text.getvalue() for file, text in texts.items()}


def example_project(rule: Rule, folder: Path, *, bad: bool) -> SuiteRepository:
    """The repository of the bad example or of the good one, written into the empty `folder`."""
    own = {**rule.bad_files, **suite_files(rule.bad)} if bad else suite_files(rule.good)
    for name, text in {**rule.files, **own}.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return SuiteRepository(folder, Config(), _TODAY, everything=True)
