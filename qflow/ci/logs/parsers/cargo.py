"""rustc, Clippy, cargo test and nextest."""

import re
from collections.abc import Iterator

from qflow.ci.failure import Error, ErrorType
from qflow.ci.logs.parsers.base import COLUMN, LINE, ToolOutput, blocks, error, first_line, pattern

_DIAGNOSTIC = pattern(r"^(?P<level>error|warning)(?:\[(?P<code>E\d+)\])?: (?P<message>.*)")
_PLACE = re.compile(rf"(?:\n.*){{0,3}}?\n *--> (?P<file>.+\.(?:rs|toml)):{LINE}:{COLUMN}")
_CLIPPY = re.compile(r"rust-clippy/\S+#(?P<code>\w+)")
_TEST = pattern(r"^---- (?P<test>.+) stdout ----$")
_TESTS_END = pattern(r"^failures:$")
_PANIC = pattern(
    rf"(?:thread '(?P<thread>.*?)' (?:\(\d+\) )?)?panicked at (?:'.*', )?(?P<file>\S+\.rs):{LINE}:{COLUMN}"
    r"(?::\n(?P<indent> *)(?P<message>.*)(?P<detail>(?:\n(?P=indent) +\S.*)*))?"
)
_NEXTEST = pattern(r"^ *(?:FAIL|TIMEOUT|SIG[A-Z]+|ABORT) \[[ \d.>]+s\] (?:\([ \d/]+\) )?\S+ +(?P<test>\S.*)")


def parse(output: ToolOutput) -> Iterator[Error]:
    text = output.text
    if ".rs" in text or "Cargo.toml" in text:
        yield from _diagnostics(output)
    panics = {found["thread"]: found for found in _PANIC.finditer(text)} if "panicked at" in text else {}
    for name in dict.fromkeys(_NEXTEST.findall(text)):
        yield error(ErrorType.TEST, "cargo-test", {"test": name, "message": "Failed"}, panics.get(name))
    for test, body in blocks(_TEST, text, _TESTS_END):
        yield error(ErrorType.TEST, "cargo-test", test, {"message": first_line(body)}, _PANIC.search(body))


def _diagnostics(output: ToolOutput) -> Iterator[Error]:
    for heading, body in blocks(_DIAGNOSTIC, output.text):
        if heading["level"] == "error" and (place := _PLACE.match(body)):
            lint = _CLIPPY.search(body)
            if lint or ("clippy" in output.command and not heading["code"]):
                yield error(ErrorType.LINT, "clippy", heading, place, lint)
            else:
                yield error(ErrorType.BUILD, "cargo", heading, place)
