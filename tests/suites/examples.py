"""Turns an example of a rule into suite files. Other cells come from a clean case, with ids EX-001, EX-002..."""

import csv
import io
from collections import defaultdict

from qflow.suites.reading.header import ENRICHED

_FILE = "regression/suites/example.csv"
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


def suite_files(example):
    """A "file" key puts a case in another suite."""
    if isinstance(example, str):
        return {_FILE: example}
    rows = defaultdict(list)
    for number, cells in enumerate([example] if isinstance(example, dict) else example, 1):
        case = {"ID": f"EX-{number:03}", **CLEAN_CASE, **cells}
        rows[case.get("file", _FILE)].append([case.get(column, "") for column in ENRICHED])
    texts = {file: io.StringIO() for file in rows}
    for file, text in texts.items():
        csv.writer(text, lineterminator="\n").writerows([ENRICHED, *rows[file]])
    return {file: text.getvalue() for file, text in texts.items()}
