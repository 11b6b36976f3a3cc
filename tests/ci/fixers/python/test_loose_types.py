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
