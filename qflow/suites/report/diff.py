"""What fixes do to a suite, cell by cell: a CSV's own lines are too long to compare by eye."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from qflow.suites.review.outcome import FixRecord
from qflow.text.diffs import changed_lines


def diff_of(fixes: Sequence[FixRecord]) -> str:
    lines = []
    for file, group in groupby(fixes, lambda fix: fix.before.file):
        lines += [f"--- a/{file}", f"+++ b/{file}", *(line for fix in group for line in hunks(fix))]
    return "\n".join(lines)


def hunks(fix: FixRecord) -> Iterator[str]:
    for column, text in fix.cells.items():
        yield f"@@ {fix.before.id} {column}, line {fix.before.line_of(column)} @@ {fix.rule} {fix.summary}".rstrip()
        yield from changed_lines(fix.before[column].splitlines(), text.splitlines())
