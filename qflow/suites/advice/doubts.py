"""The lines and pairs of cases on which a rule's pattern cannot decide either way."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rapidfuzz import fuzz, process

from qflow.suites.cases import Case, Column, Suite
from qflow.suites.reading.recovery import CASE_ID
from qflow.suites.script import Line, assertions
from qflow.suites.script.prose import quotations

_ORDER = re.compile(rf"\b(?!BL-|ECL-){CASE_ID}\b|(?i:\b(?:previous|prior|earlier|preceding|above)\b)")
_FIGURE = re.compile(r"[$€£]\s?\d|\b\d+[.,]\d\d\b|\b\d{2,} [a-z]+s\b")
_ALIKE = 80
# Each case is compared with this many before it, which keeps the cost linear.
_WINDOW = 100


class OpenQuestion(NamedTuple):
    rule: str
    case: Case
    column: Column
    text: str
    other: Case | None = None


def doubts_in(suite: Suite) -> Iterator[OpenQuestion]:
    cases = [case for case in suite.cases if case.is_whole]
    yield from _near_duplicates(cases)
    for case in cases if suite.is_enriched else ():
        for text in case[Column.PRECONDITIONS].splitlines():
            if _ORDER.search(text) and "state from" not in text.lower():
                yield OpenQuestion("C-008", case, Column.PRECONDITIONS, text)
        for line in assertions(case):
            if _FIGURE.search(line.text):
                yield OpenQuestion("DV-016", case, Column.ASSERTIONS, line.text)
            if _quotes_unsourced_sentence(line):
                yield OpenQuestion("GRD-002", case, Column.ASSERTIONS, line.text)


def _quotes_unsourced_sentence(line: Line) -> bool:
    is_sentence = any(len(quotation.split()) > 2 for quotation in quotations(line.text))
    return is_sentence and line.provenance not in ("DOC", "OBSERVED")


def _near_duplicates(cases: Sequence[Case]) -> Iterator[OpenQuestion]:
    texts = [f"{case.title}\n{case[Column.STEPS][:2_000]}".lower() for case in cases]
    for index, case in enumerate(cases):
        first = max(index - _WINDOW, 0)
        if nearest := process.extractOne(texts[index], texts[first:index], scorer=fuzz.ratio, score_cutoff=_ALIKE):
            yield OpenQuestion("DUP-001", case, Column.TITLE, case.title, cases[first + nearest[2]])
