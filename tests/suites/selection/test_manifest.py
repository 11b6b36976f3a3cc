import json

import pytest

from qflow.errors import QflowError
from qflow.suites.selection.manifest import parse_manifest

CART = {"id": "010", "file": "suites\\cart.csv", "tags": ["smoke"], "layer": "frontend"}


def parse(document):
    return parse_manifest(json.dumps(document).encode(), "suites.json")


@pytest.mark.parametrize(
    ("selection", "runs"),
    [
        (["010"], True),
        (["020"], False),
        ({"all": True}, True),
        ({"all": True, "exclude": "010"}, False),
        ({"where": {"tag": "smoke", "layer": ["frontend", "api"]}}, True),
        ({"where": {"tagAny": ["smoke", "nightly"], "layer": "backend"}}, False),
        ({"where": {"colour": "red"}}, False),
    ],
)
def test_a_selection_runs_the_suites_that_it_names_or_describes(selection, runs):
    manifest = parse({"suites": [CART], "selections": {"daily": selection}})
    [entry] = manifest.entries
    assert entry.file == "suites/cart.csv"
    assert manifest.selections_running(entry) == ["daily"] * runs


@pytest.mark.parametrize(
    ("document", "cause"),
    [
        ([CART], "has no `suites` list"),
        ({"suites": [CART, {"id": "020"}]}, "suite 2 in suites.json has no `file`"),
        ({"suites": [CART | {"testCount": 10**12}]}, "impossible `testCount`"),
    ],
)
def test_a_broken_manifest_names_its_fault(document, cause):
    with pytest.raises(QflowError, match=cause):
        parse(document)
