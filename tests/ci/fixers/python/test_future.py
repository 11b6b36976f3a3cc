IMPORT = "from __future__ import annotations\n\n"
NODE = "class Node:\n    def copy(self) -> Node:\n        return self\n"


def test_a_class_may_name_itself(broken):
    test = "from tree import Node\n\n\ndef test_copy():\n    assert Node().copy()\n"
    broken.make({"tree.py": NODE, "test_tree.py": test}, "python -m pytest").repair()
    assert broken.read("tree.py") == IMPORT + "\n" + NODE


def test_new_syntax_waits_for_approval_where_a_library_may_evaluate_it(broken):
    plain = "def find(name: str | None):\n    return name\n"
    model = "from pydantic import BaseModel\n\n\nclass Order(BaseModel):\n    note: str | None\n"
    linter = "ruff check --target-version py39 --select FA102 ."
    result = broken.make({"find.py": plain, "order.py": model}, linter).repair()
    assert broken.changed() == {"find.py"}
    assert broken.read("find.py") == IMPORT + "\n" + plain
    assert {path for offer in result.offers for path in offer.files} == {"order.py"}


def test_a_name_that_is_nowhere_is_not_hidden(broken):
    files = {"tree.py": "def grow(seed: Acorn):\n    pass\n", "test_tree.py": "import tree\n"}
    broken.make(files, "python -m pytest").repair(approved=True)
    assert not broken.changed()
