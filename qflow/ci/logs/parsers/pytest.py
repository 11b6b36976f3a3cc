"""pytest's failures and errors, in every traceback style."""

import re
from collections.abc import Iterator

from qflow.ci.failure import Error, ErrorType
from qflow.ci.logs.parsers.base import LINE, PYTHON_FILE, ToolOutput, blocks, each, error, first_line, pattern
from qflow.ci.logs.parsers.frames import first_in_project, python_frame

_PART = pattern(r"^=+ (?P<title>.+) =+$")
_FAILURE = pattern(r"^_+ (?:ERROR (?:at \w+ of|(?P<collecting>collecting)) )?(?P<test>(?!_ ).+?) _+$")
_CAPTURED = pattern(r"^-+ (?:Captured|coverage:|generated) ")
_FRAME = pattern(
    rf"^(?:E +File \")?(?P<file>(?:[A-Za-z]:)?[^\s:\"][^:\n\"]*\.\w+)(?::|\", line ){LINE}(?:: (?:in \S+|[\w.]*)|:)?$"
)
_SAID = pattern(r"(?:^E(?: .*)?\n)+")
_EXCEPTION = pattern(r"^ *(?P<message>[\w.]*(?:Error|Exception|Failed)\b.*)")
_ONE_LINE = pattern(rf"^{PYTHON_FILE}:{LINE}: (?P<message>.+)")
_SUMMARY = pattern(
    r"^(?:FAILED|ERROR) (?P<file>[^\s:]+\.py)(?:::(?P<test>[^\s\[]+(?:\[.*?\])?))?(?: - (?P<message>.*))?$"
)
_CONFTEST = pattern(r"^ImportError while loading conftest '(?P<file>.+)'\.$")


def parse(output: ToolOutput) -> Iterator[Error]:
    text = output.text
    explained = []
    for part, body in blocks(_PART, text):
        if part["title"] in ("FAILURES", "ERRORS"):
            explained += _part(body)
    explained += [_failure(heading, body) for heading, body in blocks(_CONFTEST, text)]
    yield from explained
    if not explained:
        yield from (error(ErrorType.TEST, "pytest", {"message": "Failed"}, found) for found in _SUMMARY.finditer(text))


def _part(text: str) -> list[Error]:
    failures = [_failure(heading, body) for heading, body in blocks(_FAILURE, text, _CAPTURED)]
    return failures or list(each(ErrorType.TEST, "pytest", _ONE_LINE, text))


def _failure(heading: re.Match[str], body: str) -> Error:
    named = heading.groupdict()
    subject = {"file": named["test"]} if named.get("collecting") else named
    place = first_in_project(reversed(list(_FRAME.finditer(body)))) or python_frame(body)
    last_said = "".join(_SAID.findall(body + "\n")[-1:])
    said = "\n".join(line[1:] for line in last_said.split("\n"))
    # A syntax error quotes the source before it names itself.
    named_later = _EXCEPTION.findall(said or body) if not said or first_line(said).startswith("File ") else []
    message = named_later[-1] if named_later else first_line(said or body)
    return error(ErrorType.TEST, "pytest", subject, place, message=message, detail=said.partition("\n")[2])
