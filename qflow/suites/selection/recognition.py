"""Whether a file that nothing declares is a suite. A false one fails the gate, so a document must show that it is."""

import re
from pathlib import PurePosixPath

from qflow.suites.cases import Column, Suite, SuiteFormat
from qflow.suites.reading.header import TOO_WIDE
from qflow.suites.reading.reader import is_markdown, is_table, may_be_suite
from qflow.text.words import split_camel_case, stem, vocabulary, words

_USUAL_FOLDER = "regression/suites/"
_SUITE_WORD_STARTS = tuple(vocabulary("test case suite qa uat scenario regression manual caso prueba тест"))
_UNSPACED_SUITE_WORDS = vocabulary("测试 用例 テスト")
# These may list steps and results too.
_OTHER_FOLDERS = vocabulary("bug defect template report evidence fixture testdata stps")
_OTHER_DOCUMENTS = _OTHER_FOLDERS | vocabulary("plan stp readme prompt guide skill")
_NAMES_CASES = re.compile(r"test.?cases|manual.?test|(?:qa|test).?checklist|casos.de|тест.кейс|测试用例", re.IGNORECASE)


def is_candidate(file: str) -> bool:
    """Whether it is worth reading: any CSV, and a document or a workbook by its path."""
    return is_table(file) or (may_be_suite(file) and _is_named_like_a_suite(file))


def looks_like_suite(table: Suite) -> bool:
    if is_table(table.file) and table.file.startswith(_USUAL_FOLDER):
        return True
    if table.header_flaw and table.header_flaw.message == TOO_WIDE:
        return True
    columns = table.header.keys()
    if table.format is not SuiteFormat.OWN:
        return {Column.TITLE, Column.STEPS} <= columns
    if any(name.lower().startswith(("bug", "defect")) for name in (table.entry.name, *table.header.values())):
        return False
    path = PurePosixPath(table.file)
    # A checklist has no column for steps or for results, so its name must say that it holds cases.
    if len(table.cases) > 1 and _NAMES_CASES.search(path.stem):
        return True
    # With enough guessing, any document has steps and results.
    is_marked = table.is_marked_as_cases or any(map(_NAMES_CASES.search, path.parts[-2:]))
    if is_markdown(table.file) and not is_marked:
        return False
    is_named = Column.TITLE in columns or _is_named_like_a_suite(table.file)
    return {Column.STEPS, Column.ASSERTIONS} <= columns and is_named


def _is_named_like_a_suite(file: str) -> bool:
    path = PurePosixPath(file)
    if _has_any(path.stem, _OTHER_DOCUMENTS):
        return False
    # The name nearest to the file decides: `reports/test-cases/` holds cases, and `test-cases/reports/` does not.
    for name in (path.stem, *reversed(path.parent.parts)):
        if _NAMES_CASES.search(name):
            return True
        if _has_any(name, _OTHER_FOLDERS):
            return False
    is_spelled_out = any(word.startswith(_SUITE_WORD_STARTS) for word in words(split_camel_case(file)))
    return is_spelled_out or any(word in file for word in _UNSPACED_SUITE_WORDS)


def _has_any(name: str, listed: frozenset[str]) -> bool:
    return not set(map(stem, words(split_camel_case(name)))).isdisjoint(map(stem, listed))
