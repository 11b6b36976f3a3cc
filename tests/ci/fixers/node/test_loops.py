import pytest

from qflow.ci.fixers.node.loops import _as_loop
from qflow.ci.fixers.node.syntax import parse

CONFIG = """
const rule = { create: (c) => ({ "Identifier[name=forEach]": (node) => c.report({ node, message: "no" }) }) };
export default [{ plugins: { x: { rules: { "array-foreach": rule } } }, rules: { "x/array-foreach": "error" } }];
"""


@pytest.mark.parametrize(
    ("call", "loop"),
    [
        ("a.b.forEach(({ c }: T) => { f(c) })", "for (const { c } of a.b) { f(c) }"),
        ("a.forEach(x => f(x))", "for (const x of a) { f(x) }"),
        ("a.forEach((x, i) => f(x, i))", ""),
        ("a.forEach(x => { if (x) return; f(x) })", ""),
        ("a.forEach(async x => f(x))", ""),
        ("a?.forEach(x => f(x))", ""),
        ("a.forEach(f)", ""),
    ],
)
def test_only_plain_callbacks_become_loops(call, loop):
    assert _as_loop(parse("a.ts", call.encode()).children[0].children[0]) == loop


def test_an_approved_loop_is_written(broken):
    broken.node({"eslint.config.js": CONFIG, "a.js": "[1].forEach((n) => f(n));\n"}, "eslint a.js")
    assert broken.repair(approved=True).green and broken.read("a.js") == "for (const n of [1]) { f(n) }\n"
