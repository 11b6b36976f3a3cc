from tests.ci.broken import tsconfig


def test_only_what_mypy_no_longer_needs_is_removed(broken):
    source = 'a: int = 1  # type: ignore  # in cents\nb: int = "2"  # type: ignore[assignment, misc]\n'
    broken.make({"a.py": source}, "mypy --warn-unused-ignores a.py").repair()
    assert broken.read("a.py") == 'a: int = 1  # in cents\nb: int = "2"  # type: ignore[assignment]\n'


def test_an_error_that_is_no_longer_there_is_no_longer_expected(broken):
    needed = '// @ts-expect-error\nexport const b: number = "2";\n'
    files = {"src/a.ts": "// @ts-expect-error: old types\nexport const a = 1;\n" + needed}
    broken.node({**files, "tsconfig.json": tsconfig(noEmit=True)}, "npx tsc").repair()
    assert broken.read("src/a.ts") == "export const a = 1;\n" + needed
