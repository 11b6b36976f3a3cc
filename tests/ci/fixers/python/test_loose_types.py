SOURCE = """\
import json
{}

def load(text: str, sizes: list[dict{}]) -> int:
    return {}
"""


def test_any_is_spelt_out_only_on_approval(broken):
    before = SOURCE.format("", "", "json.loads(text)")
    result = broken.make({"a.py": before}, "mypy --strict a.py").repair()
    assert (broken.read("a.py"), len(result.offers)) == (before, 2)
    broken.repair(approved=True)
    assert broken.read("a.py") == SOURCE.format(
        "from typing import Any, cast\n", "[Any, Any]", 'cast("int", json.loads(text))'
    )


def test_a_built_in_generic_is_quoted_for_an_old_python(broken):
    files = {"a.py": "def size(ids: set) -> int:\n    return len(ids)\n"}
    broken.make({**files, "pyproject.toml": '[project]\nrequires-python = ">=3.8"\n'}, "mypy --strict a.py")
    broken.repair(approved=True)
    assert 'def size(ids: "set[Any]") -> int:' in broken.read("a.py")
