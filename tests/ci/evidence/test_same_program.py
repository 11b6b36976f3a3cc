import pytest
from hypothesis import given
from hypothesis import strategies as st

from qflow.ci.evidence.same_program import same_program


@pytest.mark.parametrize(
    ("path", "old", "new"),
    [
        ("a.py", "x = ( u'a' )  # teh\r\n", 'x = "a"  # the\n'),
        ("a.py", 'def f():\n    """Teh sum."""\n', 'def f():\n    """\n    The sum.\n    """\n'),
        ("a.ts", "const f = (x) => (x + 'it\\'s')", 'const f = x => x + "it\'s";\n'),
        ("a.py", 'def f():\n """teh"""\nRow.__doc__ = "A"', 'def f():\n """the"""\nRow.__doc__ = "A"'),
        ("a.ts", "export { b, a };", "export {\n  a,\n  b,\n};"),
        ("a.tsx", "<p>one two</p>", "(<p>\n  one\n  two\n</p>);"),
        ("a.js", "x = { 'a': 0XFF, b: 1.50 }", "x = { a: 0xff, b: 1.5 }"),
        ("a.json", '{"a":[1,2]}', '{\n  "a": [1, 2]\n}\n'),
        ("tsconfig.json", '{"a":1, // why\n}', '{\n  "a": 1 // why\n}\n'),
        ("a.yml", "a: ['x',   1]", 'a:\n  - "x"\n  - 1\n'),
        ("package.json", '{"type":1,"dependencies":{"b":1,"a":1}}', '{"dependencies":{"a":1,"b":1},"type":1}'),
        ("a.toml", "a=[1,2]", "a = [1, 2]\n"),
        ("a.sh", "if x;then  y; fi # teh", "if x; then\n  y\nfi # the\n"),
        ("a.md", "* Teh `x`\n* b", "- The `x`\n- b\n"),
    ],
)
def test_layout_comments_and_prose_leave_the_program(path, old, new):
    assert same_program(path, old.encode(), new.encode())


@pytest.mark.parametrize(
    ("path", "old", "new"),
    [
        ("a.py", "x = 'teh'", "x = 'the'"),
        ("a.py", '"""Usage: run --teh"""\nparse(__doc__)', '"""Usage: run --the"""\nparse(__doc__)'),
        ("a.py", '"""-v  Loud"""\nparse(__doc__)', '"""-v Loud"""\nparse(__doc__)'),
        ("a.py", 'def p_sum(p):\n """a : b c"""', 'def p_sum(p):\n """a : b\n c"""'),
        ("a.py", 'def f():\n """teh"""\nshow(f.__doc__)', 'def f():\n """the"""\nshow(f.__doc__)'),
        ("a.py", '""">>> teh()"""', '""">>> the()"""'),
        ("a.py", "#!/bin/python2\n", "#!/bin/python3\n"),
        ("a.py", "x = (", "x =  ("),
        ("a.py", "import b, a", "import a, b"),
        ("a.js", "function f() { return\n1 }", "function f() { return 1 }"),
        ("a.json", '{"a":1}', '{"a":true}'),
        ("a.js", "[, b] = x", "[b] = x"),
        ("a.js", "(a?.b).c", "a?.b.c"),
        ("a.js", "(a + b) * c", "a + b * c"),
        ("a.jsx", "/** @jsx h */\n<p />", "<p />"),
        ("a.jsx", "<p>a <b /></p>", "<p>a\n<b /></p>"),
        ("a.js", "x = `a  b`", "x = `a b`"),
        ("a.json", '{"a":1,"b":2}', '{"b":2,"a":1}'),
        ("package.json", '{"exports":{"node":1,"default":2}}', '{"exports":{"default":2,"node":1}}'),
        ("a.yml", "a: '1'", "a: 1"),
        ("a.sh", 'echo "a  b"', 'echo "a b"'),
        ("a.md", "Run `teh`", "Run `the`"),
        ("a.md", "[a](teh.md)", "[a](the.md)"),
        ("a.md", "---\nslug: teh\n---\n", "---\nslug: the\n---\n"),
        ("a.unknown", "a ", "a"),
    ],
)
def test_anything_else_does_not(path, old, new):
    assert not same_program(path, old.encode(), new.encode())


@given(st.sampled_from(["a.py", "a.tsx", "a.json", "a.yml", "a.toml", "a.sh", "a.md"]), st.binary(), st.text())
def test_any_content_gets_an_answer_that_holds_both_ways(path, one, other):
    assert same_program(path, one, other.encode()) == same_program(path, other.encode(), one)


@pytest.mark.parametrize(("text", "same"), [('>>> print("a ")\n    a \n', True), (">>> print('a ')\n    a\n", False)])
def test_the_output_of_an_example_counts_to_its_last_space(text, same):
    old, new = (f"def f():\n    '''\n    {each}    '''\n".encode() for each in (">>> print( 'a ' )\n    a \n", text))
    assert same_program("a.py", old, new) is same
