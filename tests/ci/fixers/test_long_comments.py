import pytest

from qflow.ci.evidence.kinds import EvidenceKind

FLAKE8 = "flake8 --max-line-length 40"
WRAPPED = {
    "a sentence flows on": (
        "# Prices are kept in cents, since floats would\n# drift.\n# Ask first.\nA = 1\n",
        "# Prices are kept in cents, since floats\n# would drift.\n# Ask first.\nA = 1\n",
    ),
    "a hanging indent is kept": (
        "# Case one. Prices are all kept in the books of\n#           Ledger, in cents.\n",
        "# Case one. Prices are all kept in the\n#           books of Ledger, in cents.\n",
    ),
    "a list item hangs": (
        "# - prices are kept in cents, never in euros\n# - tax is extra\n",
        "# - prices are kept in cents, never in\n#   euros\n# - tax is extra\n",
    ),
    "a comment after code goes above it": (
        "if True:\r\n    A = 'é#'  # in cents, and never in euros\r\n",
        "if True:\r\n    # in cents, and never in euros\r\n    A = 'é#'\r\n",
    ),
    "a docstring's field hangs": (
        'def f(net):\n    """Adds.\n\n    :param net: the price before any tax is added\n    """\n',
        'def f(net):\n    """Adds.\n\n    :param net: the price before any tax\n        is added\n    """\n',
    ),
}
LEFT = {
    "an address": "# See https://example.test/a/very/long/address/of/a/page for it\n",
    "a directive": "A = 1  # type: ignore[assignment, attr-defined]\n",
    "a string": 'A = """\n# this only looks like a comment, and it is long\n"""\n',
    "an example": 'def f():\n    """\n    >>> f()\n    one two three four five six seven eight nine\n    """\n',
}


@pytest.mark.parametrize(("source", "expected"), WRAPPED.values(), ids=WRAPPED)
def test_long_prose_is_wrapped(broken, source, expected):
    result = broken.make({"a.py": source.encode()}, FLAKE8).repair()
    assert broken.read("a.py") == expected
    assert [fix.evidence for fix in result.fixes] == [EvidenceKind.SAME_PROGRAM]


def test_what_is_not_prose_is_left(broken):
    files = {f"m{number}.py": source.encode() for number, source in enumerate(LEFT.values())}
    result = broken.make(files, FLAKE8).repair()
    assert not broken.changed()
    assert not result.offers


def test_eslint_limits_both_kinds_of_comment(broken):
    source = (
        "/**\n * Prices are kept in cents, since floats drift.\n */\nexport const a = 1; // in cents, never in euros\n"
    )
    config = "export default [{ rules: {\n'max-len': ['error', 40] } }];\n"
    broken.node({"a.js": source, "eslint.config.js": config}, "npx eslint a.js").repair()
    assert broken.read("a.js") == (
        "/**\n * Prices are kept in cents, since\n * floats drift.\n */\n"
        "// in cents, never in euros\nexport const a = 1;\n"
    )


def test_a_docstring_that_is_read_by_the_line_is_not_wrapped_unasked(broken):
    files = {
        "jobs.py": 'def copy():\n    """Copy every order, and then delete the local ones."""\n',
        "notes.py": "# Orders are copied first, and are deleted only after that.\n",
        "cli.py": "import jobs\nHELP = jobs.copy.__doc__.split()\n",
    }
    result = broken.make(files, "flake8 --max-line-length 45").repair()
    assert set(result.files) == {"notes.py"} and [set(offer.files) for offer in result.offers] == [{"jobs.py"}]
