import pytest

from qflow.ci.evidence.kinds import EvidenceKind, Remedy


@pytest.mark.parametrize(
    ("path", "old", "new", "expected"),
    [
        ("a.js", "let a = 1;\n", "const a = 1;\n", EvidenceKind.LINTER),
        ("a.py", "a = not b in c\n", "a = b not in c\n", EvidenceKind.SAME_PROGRAM),
        ("a.py", "a = not b == c\n", "a = b != c\n", EvidenceKind.LINTER),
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
        (
            "a.md",
            "```js\nlet a = f('fs', 1000)\n```\n",
            "```js\nconst a = f('node:fs', 1_000)\n```\n",
            EvidenceKind.LINTER,
        ),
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
        ("a.js", "a.map(function (b) {});", "a.map((b) => {});", EvidenceKind.LINTER),
        ("a.js", "x = { F: function () {} };", "x = { F() {} };", Remedy.TESTS),
        ("a.js", "x = { f: function () { this.a = 1; } };", "x = { f() { this.a = 1; } };", Remedy.TESTS),
        ("a.js", "x = { f: function () { return this.a; } };", "x = { f() { return this.a; } };", Remedy.TESTS),
        ("a.ts", "x = f() as Array<A>;", "x = f() as A[];", EvidenceKind.LINTER),
        ("a.js", "x = html`<p/><p/>`;", "x = html`<p/>\n<p/>`;", Remedy.TESTS),
        ("a.py", "for a in f.readlines(): g()\n", "for a in f: g()\n", Remedy.TESTS),
        ("a.py", "for k, v in d.items(): g(d[k])\n", "for k, v in d.items(): g(v)\n", Remedy.TESTS),
        ("a.py", "x: Optional[int] = 1\n", "x: int | None = 1\n", EvidenceKind.LINTER),
        ("a.py", "@check\ndef f(a: int | float): ...\n", "@check\ndef f(a: float): ...\n", Remedy.TESTS),
        ("a.py", "S = ('to', 'by', 'at')\n", "S = ('at', 'by', 'to')\n", Remedy.TESTS),
        ("a.py", "f()  # noqa: S602 it is a constant here\n", "f()\n", Remedy.APPROVAL),
        ("a.py", "f()  # noqa: S602\ng()  # noqa\n", "f()\ng()\n", EvidenceKind.SAME_PROGRAM),
        ("a.js", "var A = 1;", "const A = 1;", Remedy.TESTS),
        ("a.js", "var a = 1; export { a };", "const a = 1; export { a };", EvidenceKind.LINTER),
        ("a.py", "x = os.path.exists(a)\n", "x = Path(a).exists()\n", Remedy.TESTS),
        ("a.js", "if (a) b['c']({ d: d });", "if (a) { b.c({ d }); }", EvidenceKind.LINTER),
        ("a.js", "export var x = `a`, y = 1000;", "export let x = 'a'; const y = 1_000;", EvidenceKind.LINTER),
        ("a.js", "let x = html`<p>${ a }</p>`;", "const x = html`<p>${a}</p>`;", EvidenceKind.LINTER),
        ("a.ts", "let x: Array<A> = f();", "let x: A[] = f();", EvidenceKind.LINTER),
        ("a.py", "x: List[A] = f()\n", "x: list[A] = f()\n", EvidenceKind.LINTER),
    ],
)
def test_a_linter_cannot_vouch_for_a_new_operation_on_a_value(assess, path, old, new, expected):
    assert assess(path, old, new) is expected


SWAPPED = "if (!a) { first(); } else { second(); }", "if (a) { second(); } else { first(); }"


@pytest.mark.parametrize(
    ("rule", "old", "new"),
    [
        ("operator-assignment", "a = a + 1;", "a += 1;"),
        ("prefer-exponentiation-operator", "x = Math.pow(a, 2);", "x = a ** 2;"),
        ("no-extra-boolean-cast", "if (Boolean(a)) f();", "if (a) f();"),
        ("unicorn/no-negated-condition", *SWAPPED),
        ("unicorn/prefer-number-properties", "x = parseInt(a) || NaN;", "x = Number.parseInt(a) || Number.NaN;"),
        ("unicorn/prefer-string-raw", r"x = '\\d';", r"x = String.raw`\d`;"),
        ("unicorn/throw-new-error", "throw Error(a);", "throw new Error(a);"),
    ],
)
def test_an_exact_rule_vouches_for_its_own_rewrite(assess, rule, old, new):
    assert assess("a.js", old, new, rules=rule) is EvidenceKind.LINTER
    assert assess("a.js", old, new, rules="another-rule") is Remedy.TESTS


@pytest.mark.parametrize(
    ("rules", "old", "new"),
    [
        ("unicorn/explicit-length-check", "x = !props.size;", "x = props.size === 0;"),
        ("unicorn/explicit-length-check", "x = !plank.length;", "x = plank.length === 0;"),
        ("unicorn/no-typeof-undefined", "x = typeof DEBUG === 'undefined';", "x = DEBUG === undefined;"),
        ("@typescript-eslint/prefer-optional-chain", "x = name && name.length;", "x = name?.length;"),
        ("unicorn/prefer-ternary", "if (await a) { x += 1; } else { x += 2; }", "x += (await a) ? 1 : 2;"),
        ("unicorn/no-useless-spread", "for (const a of [...b]) off(a);", "for (const a of b) off(a);"),
        ("unicorn/no-useless-undefined", "x = a.reduce(f, undefined);", "x = a.reduce(f);"),
        ("@typescript-eslint/no-unnecessary-boolean-literal-compare", "x = a.b === true;", "x = a.b;"),
        ("unicorn/throw-new-error", "throw HttpError(a);", "throw new HttpError(a);"),
        ("unicorn/throw-new-error", "throw errors.TypeError(a);", "throw new errors.TypeError(a);"),
        ("operator-assignment", "a = a + b.slice();", "a += [...b];"),
        ("unicorn/no-negated-condition sort-keys", *SWAPPED),
    ],
)
def test_an_exact_rule_vouches_for_nothing_else(assess, rules, old, new):
    assert assess("a.js", old, new, rules=rules) is Remedy.TESTS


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


def test_a_call_may_go_where_its_rule_is_exact(assess):
    assert assess("a.py", "x = '{}'.format(a)\n", "x = f'{a}'\n", rules="UP032") is EvidenceKind.LINTER
