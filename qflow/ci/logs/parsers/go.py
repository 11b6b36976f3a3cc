"""The Go compiler, go vet, golangci-lint and go test."""

import re
from collections.abc import Iterator

from qflow.ci.failure import Error, ErrorType
from qflow.ci.logs.parsers.base import COLUMN, INDENTED, LINE, ToolOutput, blocks, error, first_line, pattern
from qflow.ci.logs.parsers.frames import first_in_project

_PROBLEM = pattern(
    rf"^(?P<vet>vet: )?(?P<file>(?:[A-Za-z]:)?[^\s:]+\.go):{LINE}(?::{COLUMN})?: (?P<message>.*){INDENTED}"
)
_LINTER = re.compile(r" \((?P<code>[a-z][a-z\d]+)\)$")
_EVENT = pattern(r"^ *(?:--- (?P<result>FAIL|PASS|SKIP):|=== (?:RUN|CONT|NAME|PAUSE)) +(?P<test>\S+).*")
_END = pattern(r"^(?:FAIL|ok|PASS)\b")
_STANDARD_LIBRARY = (*(f"/src/{name}/" for name in ("runtime", "testing", "reflect", "sync", "internal")), "_testmain")
_LOGGED = pattern(
    rf"^ +(?P<file>[^\s:]+\.go):{LINE}: ?(?P<message>.*)(?P<detail>(?:\n {{8,}}(?!\S+\.go:\d+: )\s*\S.*)*)"
)
_PANIC = pattern(r"^(?P<message>panic: .*)")
_FRAME = pattern(rf"^\t(?P<file>\S+\.go):{LINE}")


def parse(output: ToolOutput) -> Iterator[Error]:
    text = output.text
    if ".go" in text or "--- FAIL" in text:
        yield from _problems(output)
        yield from _tests(text)


def _problems(output: ToolOutput) -> Iterator[Error]:
    vetting = any(sign in f"{output.command}\n{output.text}" for sign in ("\n# [", "go vet", "staticcheck"))
    linting = "golangci" in output.command or "golangci" in output.text
    for found in _PROBLEM.finditer(output.text):
        if linting:
            yield error(ErrorType.LINT, "golangci-lint", found, _LINTER.search(found["message"]))
        elif vetting or found["vet"]:
            yield error(ErrorType.LINT, "go-vet", found)
        else:
            yield error(ErrorType.BUILD, "go", found)


def _tests(text: str) -> Iterator[Error]:
    """With -v a test's lines come before its result, and otherwise after it."""
    printed: dict[str, list[str]] = {}
    failed = []
    for event, body in blocks(_EVENT, text, _END):
        printed.setdefault(event["test"], []).append(body)
        failed += [event["test"]] if event["result"] == "FAIL" else []
    parents = {test.rpartition("/")[0] for test in failed}
    for test in dict.fromkeys(failed):
        body = "".join(printed[test])
        errors = [
            error(ErrorType.TEST, "go-test", {"message": first_line(found["detail"])}, found, test=test)
            for found in _LOGGED.finditer(body)
        ]
        if panic := _PANIC.search(body):
            frames = (frame for frame in _FRAME.finditer(body) if not any(map(frame["file"].count, _STANDARD_LIBRARY)))
            errors.append(error(ErrorType.TEST, "go-test", panic, first_in_project(frames), test=test))
        yield from errors or (
            [] if test in parents else [error(ErrorType.TEST, "go-test", message="Failed", test=test)]
        )
