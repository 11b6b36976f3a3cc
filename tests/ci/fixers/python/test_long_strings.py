from qflow.ci.evidence.kinds import EvidenceKind

SPLIT = {
    'A = "prices are kept in cents, never in euros"\n': (
        'A = (\n    "prices are kept in cents, "\n    "never in euros"\n)\n'
    ),
    "print(f'prices are kept in {1 + 1}, never in euros')\r\n": (
        "print(\r\n    f'prices are kept in {1 + 1}, '\r\n    'never in euros'\r\n)\r\n"
    ),
    'print(\n    "prices are kept in cents, never in euros",\n)\n': (
        'print(\n    "prices are kept in cents, "\n    "never in euros",\n)\n'
    ),
}
LEFT = (
    '__about__ = "prices are kept in cents only"\n',
    'A = "https://example.test/a/very/long/address"\n',
    'A = """\nhe said "prices are kept in cents, never in euros"\n"""\n',
)


def test_a_string_that_fits_on_no_line_is_split_between_words(broken):
    files = {f"m{number}.py": source.encode() for number, source in enumerate([*SPLIT, *LEFT])}
    result = broken.make(files, "flake8 --max-line-length 36").repair()
    assert [broken.read(name) for name in files] == [*SPLIT.values(), *LEFT]
    assert {fix.evidence for fix in result.fixes} == {EvidenceKind.SAME_PROGRAM}
