import pytest

from qflow.ci.evidence.kinds import EvidenceKind, Remedy


@pytest.mark.parametrize(
    ("path", "old", "new", "expected"),
    [
        ("a.js", "let a = 1;\n", "const a = 1;\n", EvidenceKind.LINTER),
        ("a.py", "a = not b in c\n", "a = b not in c\n", EvidenceKind.LINTER),
        ("a.js", "x = { b: f(), a: g() };\n", "x = { a: g(), b: f() };\n", Remedy.TESTS),
        ("a.css", "a{color:red}", "a {\n  color: red;\n}\n", EvidenceKind.LINTER),
        ("a.css", "a { margin-top: 1px; margin: 0 }", "a { margin: 0; margin-top: 1px }", Remedy.TESTS),
        ("a.vue", "<script>\nimport A from 'a'\n</script>", "<script>\n</script>", Remedy.TESTS),
        ("a.vue", "<p>{{a}}</p>", "<p>{{ a }}</p>", EvidenceKind.LINTER),
        ("pod.yaml", "image: {{ .Values.tag }}\n", "image: { { .Values.tag } }\n", Remedy.APPROVAL),
        ("templates/a.js", "{{ setup }}\n", "{\n  {\n    setup;\n  }\n}\n", Remedy.APPROVAL),
        ("action.yml", "run:   ${{ inputs.a }}\n", "run: ${{ inputs.a }}\n", EvidenceKind.SAME_PROGRAM),
        ("a.md", "!!! note\n    Read this.\n", "!!! note\nRead this.\n", Remedy.APPROVAL),
        ("a.md", "```js\n{ port: pick() }\n```\n", "```js\n{ pick() }\n```\n", Remedy.APPROVAL),
        ("a.md", "```js\nf(a => 1)\n```\n", "```js\nf((a) => 1);\n```\n", EvidenceKind.LINTER),
        ("setup.cfg", "[a] \nb = 1", "[a]\nb = 1\n", EvidenceKind.LINTER),
        ("fix.patch", "+a \n", "+a\n", Remedy.TESTS),
        ("page.html", "<b>a</b><i>b</i>", "<b>a</b>\n<i>b</i>", Remedy.TESTS),
        ("tests/signed.json", '{"a":1}', '{ "a": 1 }', Remedy.TESTS),
        ("new.py", "import os\ndef f[T]( a ): $\n", "import os\ndef f[T](a): $\n", EvidenceKind.LINTER),
        ("new.py", "import hooks\ndef f[T](a): $\n", "def f[T](a): $\n", Remedy.TESTS),
    ],
)
def test_a_linter_vouches_only_for_what_keeps_the_loading_the_order_and_the_language(assess, path, old, new, expected):
    assert assess(path, old, new) is expected


@pytest.mark.parametrize(
    ("path", "old", "new", "expected"),
    [
        ("a.js", "x = a.slice();", "x = [...a];", Remedy.TESTS),
        ("a.js", "x = a[a.length - 1];", "x = a.at(-1);", Remedy.TESTS),
        ("a.js", "x = a.innerText;", "x = a.textContent;", Remedy.TESTS),
        ("a.js", "x = null;", "x = undefined;", Remedy.TESTS),
        ("a.js", "x = 'a' + b;", "x = `a${b}`;", Remedy.TESTS),
        ("a.js", "f(function () {});", "f(() => {});", Remedy.TESTS),
        ("a.js", "x = { f: function () {} };", "x = { f() {} };", Remedy.TESTS),
        ("a.js", "x = html`<p/><p/>`;", "x = html`<p/>\n<p/>`;", Remedy.TESTS),
        ("a.py", "x = os.path.exists(a)\n", "x = Path(a).exists()\n", Remedy.TESTS),
        ("a.js", "if (a) b['c']({ d: d });", "if (a) { b.c({ d }); }", EvidenceKind.LINTER),
        ("a.js", "var x = `a`, y = 1000;", "let x = 'a'; const y = 1_000;", EvidenceKind.LINTER),
        ("a.js", "let x = html`<p>${ a }</p>`;", "const x = html`<p>${a}</p>`;", EvidenceKind.LINTER),
        ("a.ts", "let x: Array<A> = f();", "let x: A[] = f();", EvidenceKind.LINTER),
        ("a.py", "x: List[A] = '{}'.format(f())\n", "x: list[A] = f'{f()}'\n", EvidenceKind.LINTER),
    ],
)
def test_a_linter_cannot_vouch_for_a_new_operation_on_a_value(assess, path, old, new, expected):
    assert assess(path, old, new) is expected


@pytest.mark.parametrize(("wrapper", "expected"), [("", Remedy.TESTS), ("@dataclass\n", Remedy.THOROUGH_TESTS)])
def test_loading_a_file_says_nothing_of_code_that_reads_its_annotations(assess, wrapper, expected):
    old = f"{wrapper}class Row:\n    count: int\n"
    assert assess("a.py", old, f"from __future__ import annotations\n{old}") is expected


def test_without_a_linters_word_a_change_of_code_needs_tests(assess):
    assert assess("a.js", "let a = 1;\n", "const a = 1;\n", claim=None) is Remedy.TESTS


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("tests/report.md", Remedy.TESTS),
        ("report.golden.md", Remedy.TESTS),
        ("tests/README.md", EvidenceKind.SAME_PROGRAM),
    ],
)
def test_a_document_among_the_tests_may_be_their_expected_output(assess, path, expected):
    assert assess(path, "* oats\n", "- oats\n") is expected


def test_a_fixer_s_own_claim_does_not_cover_a_test_s_data(assess):
    claim = EvidenceKind.SAME_PROGRAM
    assert assess("fixtures/a.py", "# teh\n", "# the\n", claim=claim) is Remedy.TESTS
