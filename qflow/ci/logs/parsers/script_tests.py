"""Bun's test runner, and AVA."""

from collections.abc import Iterator

from qflow.ci.failure import Error, ErrorType
from qflow.ci.logs.parsers.base import LINE, ToolOutput, blocks, error, first_line, pattern
from qflow.ci.logs.parsers.frames import explanation, javascript_frame

_BUN_RESULT = pattern(
    r"^(?:(?P<failed>\(fail\)|✗)|\((?:pass|skip|todo)\)|✓) (?P<test>.+?)(?: \[[\d.]+m?s\])?$(?:\n  \^ (?P<why>.*))?"
)
_BUN_THROWN = pattern(r"^(?:error: |(?=\w*Error: ))")
_BUN_UNHANDLED = pattern(r"^# Unhandled error between tests\n-+$")
_BUN_RULE = pattern(r"^-{20,}$")
_BUN_IMPORTER = pattern(r""" from ['"](?P<file>[^'"\n]+)['"]$""")
_AVA_FAILED = pattern(r"^  ✘ \[fail\]: (?P<test>.+)")
_AVA_REPORT = pattern(rf"^  (?P<test>\S.*)\n\n  (?P<file>\S+\.[cm]?[jt]sx?):{LINE}\n\n(?:   .*\n)+\n  (?P<message>.*)")


def parse_bun(output: ToolOutput) -> Iterator[Error]:
    """Bun prints a test's error before its result, and lists the failed tests again at the end."""
    if "bun test v" not in output.text and "(fail) " not in output.text:
        return
    seen, start = set(), 0
    for result in _BUN_RESULT.finditer(output.text):
        printed, start = output.text[start : result.start()].rpartition("\n-------")[2], result.end()
        thrown = _thrown(printed)
        if result["failed"] and (thrown or result["test"] not in seen):
            seen.add(result["test"])
            message = result["why"] or first_line(thrown) or "Failed"
            place = javascript_frame(thrown)
            yield error(ErrorType.TEST, "bun-test", result, place, message=message, detail=explanation(thrown))
    for _, body in blocks(_BUN_UNHANDLED, output.text, _BUN_RULE):
        thrown = _thrown(body) or body
        yield error(
            ErrorType.TEST,
            "bun-test",
            javascript_frame(thrown) or _BUN_IMPORTER.search(thrown),
            message=first_line(thrown),
        )


def _thrown(printed: str) -> str:
    """The last error: those before it were only logged."""
    return "".join(printed[found.end() :] for found in list(_BUN_THROWN.finditer(printed))[-1:])


def parse_ava(output: ToolOutput) -> Iterator[Error]:
    failed = _AVA_FAILED.findall(output.text) if "✘ [fail]" in output.text else []
    reports = {found["test"]: found for found in _AVA_REPORT.finditer(output.text)} if failed else {}
    for test in failed:
        # The result's line has the start of the message after the title.
        report = reports.get(test) or next((found for title, found in reports.items() if test.startswith(title)), None)
        yield error(ErrorType.TEST, "ava", {"test": test, "message": "Failed"}, report)
