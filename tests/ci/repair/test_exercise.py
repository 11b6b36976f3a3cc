"""A change of code is written only if passing tests run it."""

import pytest

from qflow.ci.evidence.kinds import EvidenceKind
from tests.ci.broken import tsconfig

RUFF = "ruff check --no-cache --select F ."
UNITTEST = "python -m unittest -q"
CASE = "import unittest\n\nimport fare\n\n\nclass Test(unittest.TestCase):\n    def test(self):\n        assert {}\n"


def test_of_two_slips_only_the_one_that_a_test_runs_is_written(broken):
    source = "def child(price):\n    return pirce / 2\n\n\ndef group(tickets):\n    return tikcets * 9\n"
    result = broken.make({"fare.py": source, "test_fare.py": CASE.format("fare.child(2)")}, RUFF, UNITTEST).repair()
    written = source.replace("pirce", "price")
    assert result.files == {"fare.py": written.encode()} and result.fixes[0].evidence is EvidenceKind.EXERCISED
    (offer,) = result.offers
    assert offer.files == {"fare.py": written.replace("tikcets", "tickets").encode()}
    assert offer.reason.endswith("no passing test runs the changed code")


@pytest.mark.parametrize(
    ("statement", "tested", "written"),
    [
        ("from pluggy import Result", "fare.child(2)", True),
        ("from pluggy import Result", "fare", False),
        ("import rates", "fare.child(2)", False),
    ],
)
def test_a_name_whose_module_may_act_goes_only_if_all_of_its_file_is_tested(broken, statement, tested, written):
    files = {
        "fare.py": f"{statement}\n\n\ndef child(price):\n    return price / 2\n",
        "rates.py": "from fractions import Fraction\nHALF = Fraction(1, 2)\n",
        "test_fare.py": CASE.format(tested),
    }
    result = broken.make(files, RUFF, UNITTEST).repair()
    assert (result.green, len(result.offers)) == (written, not written)


@pytest.mark.parametrize(("rows", "written"), [("[1]", True), ("[]", False)])
def test_typescript_is_followed_through_its_build(broken, rows, written):
    files = {
        "tsconfig.json": tsconfig(outDir="dist", noEmitOnError=True),
        "src/seat.ts": "export const seats = (rows: number[]) => rows.map((row) => encodeURI(row));\n",
        "a.test.js": f'import {{ seats }} from "./dist/seat.js";\nseats({rows});\n',
    }
    result = broken.node(files, "tsc", "node --test").repair()
    assert (result.green, len(result.offers)) == (written, not written)
