import pytest

from qflow.ci.evidence.kinds import EvidenceKind

RUFF = "ruff check --select F,B007 ."
SOURCE = """\
import tempfile


def export(rows):
    retries = 3  # for now
    {} = tempfile.TemporaryDirectory()
    try:
        return rows[0]
    except (IndexError, KeyError) as error:
        return None
"""


@pytest.mark.parametrize(("linter", "name"), [("flake8", "_"), ("pyflakes .", "_"), (RUFF, "_folder")])
def test_a_constant_goes_and_any_other_value_keeps_its_life(broken, linter, name):
    result = broken.make({"a.py": SOURCE.format("folder")}, linter).repair()
    expected = SOURCE.format(name).replace("    retries = 3  # for now\n", "").replace(" as error", "")
    assert broken.read("a.py") == expected
    assert not result.offers


def test_loop_and_with_targets_are_marked(broken):
    source = "def f(lock):\n    with lock as {0}held:\n        for {0}turn in range(3):\n            print()\n"
    result = broken.make({"a.py": source.format("")}, RUFF).repair()
    assert broken.read("a.py") == source.format("_")
    assert {fix.evidence for fix in result.fixes} == {EvidenceKind.SAME_PROGRAM}


def test_a_variable_that_may_matter_is_only_offered(broken):
    files = {
        "query.py": "def f(table):\n    limit = 3\n    return table.query('price < @limit')\n",
        "frame.py": "def f(text):\n    limit = 3\n    return eval(text)\n",
        "state.py": "ready = False\n\n\ndef start():\n    ready = True\n    print()\n",
        "closure.py": "def f():\n    n = 0\n\n    def g():\n        n = 1\n        g()\n    return n\n",
        "field.py": "class A:\n    def __init__(self):\n        n = 0\n        print(self.n)\n",
        "translated.py": "from texts import _\n\n\ndef f(make):\n    folder = (make())\n    return _('Hi')\n",
    }
    result = broken.make(files, "flake8").repair()
    assert not broken.changed()
    offered = {path: new for offer in result.offers for path, new in offer.files.items()}
    assert offered.keys() == files.keys()
    assert b"\n    (make())\n" in offered["translated.py"]


def test_it_stays_beside_a_name_that_may_be_meant_for_it(broken):
    broken.make({"a.py": "def f():\n    total = 3\n    return amount\n"}, "flake8").repair(approved=True)
    assert not broken.changed()
