"""Generated inputs. Each is the same for the same size."""

import csv
import io
import random
from itertools import cycle, islice
from pathlib import Path

import yaml

from tests.ci.runner_log import TIME, job_log, step
from tests.standin.bare import files_in

ROOT = Path(__file__).parent.parent
NOUNS = ["basket", "wishlist", "invoice", "voucher", "review", "address", "shelf", "gift card", "order", "return"]
VERBS = ["Add", "Remove", "Rename", "Share", "Archive", "Export", "Filter", "Restore"]
WORKFLOW = """\
name: CI
on: pull_request
jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - run: pip install ruff
      - run: ruff check .
"""


def suites(count, cases=32):
    """Suites of cases varied from the example's, so that most are near-copies with a few faults each."""
    files = files_in(ROOT / "examples/bookshop")
    names = [name for name in files if name.startswith("suites/")]
    models = [row for name in names for row in csv.DictReader(io.StringIO(files.pop(name).decode()))]
    del files["config/test-suites.json"]
    chance = random.Random(count)
    for number in range(count):
        text = io.StringIO()
        writer = csv.DictWriter(text, list(models[0]))
        writer.writeheader()
        for index in range(cases):
            noun, verb, case = chance.choice(NOUNS), chance.choice(VERBS), chance.choice(models)
            case = {column: cell.replace("basket", noun).replace("Remove", verb) for column, cell in case.items()}
            case |= {"ID": f"SHOP-{index + 1:03}", "Title": f"{verb} {noun} {number}.{index}"}
            writer.writerow(case | ({"Cleanup": ""} if index % 5 == 0 else {}))
        files[f"suites/area{number % 9}/{number:03}-area.csv"] = text.getvalue()
    return files


def review(count):
    """Plans, and comments on them: one in four spells out an edit."""
    places = yaml.safe_load((ROOT / "qflow/comments/benchmark.yaml").read_bytes())
    remarks = cycle(body for place in places for body in place["comments"].values())
    template = (ROOT / "tests/comments/plans/export-stp.md").read_text()
    lines = [(number, line) for number, line in enumerate(template.splitlines(), 1) if len(line.split()) > 6]
    files, comments = {}, []
    for id, (number, line) in enumerate(islice(cycle(lines), count), 1):
        path = f"stps/plan-{id // 40}-stp.md"
        files[path] = template
        word = max(line.split(), key=lambda word: word.isalpha() * len(word))
        body = f"`{word}` → `{word.upper()}`" if id % 4 == 0 else f"{next(remarks)} ({NOUNS[id % 10]} {id})"
        comments.append({"id": id, "author": "maintainer", "path": path, "line": number, "body": body})
    return files, comments


def broken_project(modules):
    """A Python project in which each module has an unused import and lacks another, and its failed log."""
    source = "import os\n\n\ndef side_{0}(area):\n    return math.sqrt(area) + {0}\n"
    files = {f"shop/part_{number}.py": source.format(number) for number in range(modules)}
    errors = [
        f"{name}:1:8: F401 [*] `os` imported but unused\n{name}:5:12: F821 Undefined name `math`" for name in files
    ]
    files |= {".github/workflows/ci.yml": WORKFLOW, "pyproject.toml": '[tool.ruff.lint]\nselect = ["F"]\n'}
    return files, job_log(step("ruff check .", "\n".join(errors)))


def long_log(megabytes):
    noise = "\n".join(f"tests/test_{number}.py::test_{NOUNS[number % 10]} PASSED" for number in range(1000))
    repeats = megabytes * 1_000_000 // (len(noise) + 1000 * len(TIME))
    error = "src/cart.ts(12,5): error TS2304: Cannot find name 'total'."
    return job_log(step("make check", "\n".join([*[noise] * repeats, error])))
