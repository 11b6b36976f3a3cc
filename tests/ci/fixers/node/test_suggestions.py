import pytest

CONFIG = {"eslint.config.js": "export default [{ rules: { 'no-useless-escape': 'error', eqeqeq: 'error' } }];\n"}


def test_a_needless_escape_goes_unless_a_pattern_may_have_needed_it(broken):
    source = "\ufeffexport const a = ['🛒', /{0}#/, '{0}\"'];\nexport const b = RegExp('\\d');\n"
    result = broken.node({"a.js": source.format("\\").encode(), **CONFIG}, "npx eslint -f stylish a.js").repair()
    assert broken.read("a.js") == source.format("")
    assert any(b"'\\\\d'" in offer.files["a.js"] for offer in result.offers)


def test_other_suggestions_wait_for_approval(broken):
    result = broken.node({"a.js": "export const same = (a, b) => a == b;\n", **CONFIG}, "npx eslint a.js").repair()
    assert not broken.changed()
    assert "ESLint only suggests" in result.offers[0].reason
    broken.repair(approved=True)
    assert broken.read("a.js") == "export const same = (a, b) => a === b;\n"


@pytest.mark.parametrize(
    ("linter", "expected"),
    [("standard", "export const name = 'shop'\n"), ("xo", "export const name = 'shop';\n")],
)
def test_linters_built_on_eslint_are_cured_like_it(broken, linter, expected):
    broken.node({"a.js": 'const unused = 1\nexport const name  = "shop"\n'}, f"npx {linter} a.js").repair()
    assert broken.read("a.js") == expected
