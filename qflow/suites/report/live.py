"""What a live run saw, for the terminal and for Markdown."""

from collections import Counter
from collections.abc import Iterator

from qflow.report.console import count
from qflow.report.markdown import Block, Bullets, Fold, Table, code, escape
from qflow.suites.cases import Case
from qflow.suites.observations import LiveCheck, LiveResult, Verification

_QUIET = (LiveResult.VERIFIED, LiveResult.UNCHECKED)


def lead_line(live: Verification) -> str:
    results = Counter(each.result for each in live.assertions)
    checked = results.total() - results[LiveResult.UNCHECKED]
    split = f": {results[LiveResult.VERIFIED]:,} verified, {results[LiveResult.CHANGED]:,} changed" if checked else ""
    why = f" Nothing could be checked live: {live.failure}." if live.failure else ""
    return f"{checked:,} of {count(results.total(), 'assertion')} checked{split}.{why}"


def _totals(live: Verification) -> list[str]:
    statuses = Counter(status for _, status in live.statuses)
    return [
        "Cases: " + ", ".join(f"{statuses[status]:,} {status.lower()}" for status in LiveResult if statuses[status]),
        f"Pages visited: {live.pages}, elements checked: {live.elements}, flows walked: {live.flows}",
    ]


def _cases(live: Verification) -> Iterator[tuple[Case, LiveResult, str, list[LiveCheck]]]:
    """Each case with its status, its share of checked assertions, and the rows that say why it is not verified."""
    every = Counter(each.case for each in live.assertions)
    checked = Counter(each.case for each in live.assertions if each.result is not LiveResult.UNCHECKED)
    rows: dict[Case, list[LiveCheck]] = {}
    for check in live.checks:
        if check.result is not LiveResult.VERIFIED and not check.notes.startswith("not reached"):
            rows.setdefault(check.case, []).append(check)
    for case, status in live.statuses:
        yield case, status, f"{checked[case]} of {every[case]}", rows.get(case, [])


def live_lines(live: Verification) -> Iterator[str]:
    yield "Environment verification"
    for case, status, share, rows in _cases(live):
        yield f"  {status:9} {case.id} ({share} checked)"
        for row in rows:
            yield f"            {row.check}: {row.notes}" + (f" ({row.screenshot})" if row.screenshot else "")
    yield from (f"  {line}" for line in (*live.notes, *_totals(live)))


def live_blocks(live: Verification) -> Iterator[Block]:
    headers = ("Case ID", "URL", "Check", "Result", "Screenshot", "Notes")
    rows = [
        (escape(row.case.id), code(row.url), escape(row.check), row.result, code(row.screenshot), escape(row.notes))
        for row in live.checks
    ]
    statuses = [
        (escape(case.id), status, share, escape(why[0].notes) if why else "")
        for case, status, share, why in _cases(live)
    ]
    yield "### Environment Verification"
    yield from (f"> {escape(note)}" for note in live.notes)
    yield Table(headers, [row for row in rows if row[3] not in _QUIET])
    yield Bullets(_totals(live))
    yield Fold("Status of each case", [Table(("Case ID", "Status", "Assertions checked", "Why"), statuses)])
    yield Fold("Verified and unchecked", [Table(headers, [row for row in rows if row[3] in _QUIET])])
