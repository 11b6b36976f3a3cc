"""Tells the rows and findings that a change brings from those that were there before."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from functools import cached_property

from qflow.suites.cases import Case, Column, ReadError, Suite, SuiteFormat
from qflow.suites.findings import CoverageGap, Finding, TechniqueGap

_STRICTNESS = (SuiteFormat.OWN, SuiteFormat.LEGACY, SuiteFormat.ENRICHED)
_SIMILAR = 0.6
# No rule looks for faults in these.
_UNCHECKED_COLUMNS = (Column.TYPE, Column.ESTIMATE)
_NUMBER = re.compile(r"\d+")


class Baseline:
    def __init__(self, changed: Sequence[Suite], before: Sequence[Suite]) -> None:
        self.changed = changed
        # The same suites at the merge base, under their new names, and those that the change deletes.
        self.before = before

    def changed_rows(self, suite: Suite) -> Suite:
        old = self._old_rows.get(suite.file, set())
        seen, cases = set(), []
        for case in suite.cases:
            # A pasted copy of an old row is a change too.
            if (row := _row(case)) not in old or row in seen:
                cases.append(case)
            seen.add(row)
        return replace(suite, cases=tuple(cases))

    def mark(self, findings: Sequence[Finding], old_findings: Sequence[Finding]) -> list[Finding]:
        """The findings, each saying whether the change introduced it. An old finding excuses only one new one."""
        old: dict[object, list[Finding]] = defaultdict(list)
        for finding in old_findings:
            old[_identity(finding)].append(finding)
        # Nobody can tell what the change did to a file that cannot be read.
        unread = {suite.file for suite in self.changed if suite.header_flaw and not suite.cases}
        marked = []
        for finding in findings:
            candidates = sorted(old[_identity(finding)], key=lambda other: other.file != finding.file)
            if earlier := next((other for other in candidates if _covers(other, finding)), None):
                old[_identity(finding)].remove(earlier)
            marked.append(finding._replace(introduced=earlier is None or finding.file in unread))
        return marked

    def mark_by_text(self, finding: Finding) -> Finding:
        """For a live finding, which cannot be sought at the base: it is old if the text that it is about is."""
        was_there = any(
            finding.text in cell.text for case in self._old_cases[finding.case] for cell in case.cells.values()
        )
        return finding._replace(introduced=not was_there)

    @cached_property
    def _old_rows(self) -> dict[str, set[object]]:
        return {suite.file: set(map(_row, suite.cases)) for suite in self.before}

    @cached_property
    def _old_cases(self) -> dict[str, list[Case]]:
        cases = defaultdict(list)
        for case in (case for suite in self.before for case in suite.cases):
            cases[case.id].append(case)
        return cases


def held_to(earlier: Suite, suite: Suite) -> Suite:
    """The suite under the rules that applied to its earlier version, which a new header or format cannot turn off."""
    used = (column for column in earlier.header if not all(case.is_blank(column) for case in earlier.cases))
    lost = [earlier.header[column] for column in used if column not in (*suite.header, *_UNCHECKED_COLUMNS)]
    if lost and suite.cases:
        message = f"the change removes {', '.join(lost)} from the header, so they can no longer be reviewed"
        fix = "restore the columns, or first merge a waiver of S-001 for this file"
        suite = replace(suite, header_flaw=ReadError(1, message, fix))
    if earlier.header and _STRICTNESS.index(suite.format) < _STRICTNESS.index(earlier.format):
        cases = tuple(replace(case, format=earlier.format, memo={}) for case in suite.cases)
        suite = replace(suite, format=earlier.format, cases=cases)
    return replace(suite, is_english=True) if earlier.cases and earlier.is_english and not suite.is_english else suite


def _row(case: Case) -> object:
    return case.damaged, frozenset((column, cell.text) for column, cell in case.cells.items() if cell.text)


def _identity(finding: Finding) -> object:
    """What stays the same when lines shift, counts change or a case moves to another suite."""
    if isinstance(finding.detail, CoverageGap):
        return finding.rule, finding.file, finding.detail.id
    if isinstance(finding.detail, TechniqueGap):
        return finding.rule, finding.file, finding.detail.group
    if finding.case_line:
        return finding.rule, finding.case
    return finding.rule, finding.file, _NUMBER.sub("", finding.message)


def _covers(old: Finding, new: Finding) -> bool:
    """Whether each occurrence in `new` was in `old`, as it is or reworded."""
    if new.severity > old.severity or len(new.repeats) > len(old.repeats):
        return False
    if not new.repeats and old.file == new.file and old.message == new.message:
        return True
    old_texts, new_texts = ({finding.text, *(text for _, text in finding.repeats)} for finding in (old, new))
    reworded = list(old_texts - new_texts)[:20]
    return all(
        any(SequenceMatcher(None, before, text, autojunk=False).ratio() >= _SIMILAR for before in reworded)
        for text in new_texts - old_texts
    )
