from qflow.ci.evidence.kinds import EvidenceKind

RUFF = "ruff check --select E402 ."
PRICES = {"prices.py": "RATE = 20\n"}


def test_imports_move_above_plain_definitions(broken):
    head, rest = '"""Shop."""\n\nimport logging\n', "\nprint(log, RATE, json)\n"
    code, imports = (
        "\n# One for the module.\nlog = logging.getLogger()\n",
        "\nimport json\nfrom prices import (\n    RATE,\n)\n",
    )
    result = broken.make({"a.py": head + code + imports + rest, **PRICES}, RUFF).repair()
    assert broken.read("a.py") == head + imports + code + rest
    assert [fix.evidence for fix in result.fixes] == [EvidenceKind.INERT_IMPORT]


def test_a_standard_import_may_pass_any_code(broken):
    broken.make({"a.py": b"#!/bin/python\r\nprint()\r\nimport json\r\nprint(json)"}, RUFF).repair()
    assert broken.read("a.py") == "#!/bin/python\r\nimport json\r\n\r\nprint()\r\nprint(json)"


def test_an_import_never_moves_above_its_set_up(broken):
    source = "import os\n\nos.chdir('data')\n\nimport prices\n\nprint(prices)\n"
    result = broken.make({"a.py": source, **PRICES}, "flake8").repair(approved=True)
    assert not broken.changed()
    assert "may rely on line 3" in result.held[0].reason
