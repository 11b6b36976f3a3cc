import pytest

from qflow.ci.fixers.node.syntax import exports, imports, parse, read_jsonc


@pytest.mark.parametrize(
    ("source", "names"),
    [
        ("exports.a = 1; module.exports.b = 2; other = 3;", {"a", "b"}),
        ("module.exports = { a, 'b': 1, c() {} };", {"a", "b", "c"}),
        ("export { a as b }; export const c = 1, d = 2; export default 3;", {"b", "c", "d", "default"}),
        ("module.exports = make();", None),
        ("export * from './a';", None),
    ],
)
def test_exports_are_listed_only_if_all_can_be_told(source, names):
    assert exports(parse("a.js", source.encode())) == names


def test_a_require_names_what_it_takes():
    (found,) = imports(parse("a.js", b"const { a, b: c, ...rest } = require('./m'); require(name);"))
    assert (found.specifier, found.names) == ("./m", {"a", "b"})


@pytest.mark.parametrize(("source", "value"), [(b'{"a": [1,], /* b */}', {"a": [1]}), (b"{a: 1}", {})])
def test_json_with_comments(source, value):
    assert read_jsonc(source) == value
