"""Small suites, and the command line run on them."""

import csv
import io
import json
import re
import subprocess
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple
from unittest.mock import patch

from qflow.cli import main
from qflow.suites.cases import Column, ManifestEntry
from qflow.suites.config import Config
from qflow.suites.reading.header import ENRICHED
from qflow.suites.reading.reader import read_suite
from qflow.validation import validate
from tests.suites.examples import CLEAN_CASE

CART = "suites/010-cart.csv"


def case(number, **cells):
    """A case with no findings, whose steps are like no other's."""
    steps = f"[NAV] {{{{FRONT_URL}}}}/page-{number}\n[WAIT] 'Heading {number}' is visible"
    own = {
        "ID": f"CART-{number:03}",
        "Title": f"Page {number} opens",
        "Section": f"Area {number} > Page",
        "Steps": steps,
    }
    return {**CLEAN_CASE, **own, **cells}


def suite(*cases, columns=ENRICHED, lineterminator="\n", **dialect):
    text = io.StringIO()
    rows = [[each.get(column, "") for column in columns] for each in cases]
    csv.writer(text, lineterminator=lineterminator, **dialect).writerows([columns, *rows])
    return text.getvalue()


def read(content, file=CART, **config):
    data = content if isinstance(content, bytes) else content.encode()
    return read_suite(data, ManifestEntry(file), Config.of(config))


def values(parsed):
    return [{column: cell.text for column, cell in each.cells.items() if cell.text} for each in parsed.cases]


def scripts(parsed):
    """The title, steps and expected results of each case, without their numbers."""

    def items(text):
        return [re.sub(r"^\d+\. ", "", line) for line in text.splitlines()]

    return [(each.title, items(each[Column.STEPS]), items(each[Column.ASSERTIONS])) for each in parsed.cases]


def manifest(*entries, **more):
    return {"config/test-suites.json": json.dumps({"suites": list(entries), **more})}


def configured(**section):
    return {".github/qflow.yml": json.dumps({"review-suite": section})}


def write(root, files):
    for name, content in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return root


def git(root, *arguments):
    command = ["git", "-c", "user.name=t", "-c", "user.email=t@example.test", *arguments]
    return subprocess.run(command, cwd=root, check=True, capture_output=True, text=True).stdout.strip()


def commit(root, files):
    write(root, files)
    git(root, "add", "-A")
    git(root, "commit", "-qm", "Change suites")


class Run(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def data(self):
        data = json.loads(self.out)
        validate(data, "review-suite.result.schema.json")
        return data

    @property
    def found(self):
        return found(self.data)


def found(data):
    """The case and rule of each finding above informational."""
    return {(each["case"], each["rule"]) for each in data["findings"] if each["severity"] != "informational"}


def review(root, *arguments, format="json", typed=""):
    out, err = io.StringIO(), io.StringIO()
    with redirect_stdout(out), redirect_stderr(err), patch("sys.stdin", io.StringIO(typed)):
        status = main(["review-suite", *arguments, "--root", str(root), "--format", format])
    assert status != 3, err.getvalue()
    return Run(status, out.getvalue(), err.getvalue())
