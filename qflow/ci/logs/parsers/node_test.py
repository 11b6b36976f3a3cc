"""Node's own test runner, in its TAP and spec formats, and the TAP of tap and tape."""

from collections.abc import Iterator

from qflow.ci.failure import Error, ErrorType
from qflow.ci.logs.parsers.base import COLUMN, LINE, ToolOutput, blocks, error, first_line, pattern
from qflow.ci.logs.parsers.frames import explanation, javascript_frame
from qflow.ci.logs.parsers.node import crash_fields

_TAP_RESULT = pattern(r"^(?P<indent> *)(?P<failed>not )?ok \d+ (?:- )?(?P<test>.*?)(?: # time=.*)?\n(?= +---$)")
_TAP_END = pattern(r"^ +\.\.\.$")
_TAP_LOCATION = pattern(rf"^ +location: '(?P<file>.+):{LINE}:{COLUMN}'")
_TAP_MESSAGE = pattern(r"^ +error: (?:\|-?\n +|['\"`])?(?P<message>.*?)['\"`]?$")
_TAP_STACK = pattern(r"^ +stack: [|>]-?\n")
_TAP_FILE = pattern(r"^# Subtest: (?P<file>\S+\.[cm]?[jt]sx?)$")
_TAP_COMMENT = pattern(r"^# (.*)")
_SPEC_LIST = pattern(r"^(?:✖ failing|Failed) tests:$")
_SPEC_FAILURE = pattern(rf"^(?:test at (?P<file>.+):{LINE}:{COLUMN}\n)?✖ (?P<test>.+?)(?: \([\d.]+m?s\))?$")
_SPEC_RESULT = pattern(r"^[✖✔▶] (?P<test>.+?)(?: \([\d.]+m?s\))?$")
_NOT_ITS_OWN_FAULT = ("'subtestsFailed'", "'cancelledByParent'")
_FILE_FAILED = "test failed"


def parse(output: ToolOutput) -> Iterator[Error]:
    if "not ok " in output.text:
        yield from _tap(output.text)
    if listing := _SPEC_LIST.search(output.text):
        yield from _spec(output.text[: listing.start()], output.text[listing.end() :])


def _tap(text: str) -> Iterator[Error]:
    previous_end, failed_depth, file = 0, 0, None
    for result, body in blocks(_TAP_RESULT, text, _TAP_END):
        printed, previous_end = text[previous_end : result.start()], result.end()
        file = [file, *_TAP_FILE.findall(printed)][-1]
        if not result["failed"] or "# TODO" in result["test"] or any(cause in body for cause in _NOT_ITS_OWN_FAULT):
            continue
        stack = "".join(body for _, body in blocks(_TAP_STACK, body)).split("\n")
        frame = javascript_frame("".join(f"at {line.strip().removeprefix('at ')}\n" for line in stack))
        said, depth = _TAP_MESSAGE.search(body), len(result["indent"])
        if said and said["message"] == _FILE_FAILED:
            yield _crashed_file(result["test"], "\n".join(_TAP_COMMENT.findall(printed)))
        elif " duration_ms: " in body:
            yield error(ErrorType.TEST, "node-test", result, said, frame or _TAP_LOCATION.search(body))
        # tap names a failed assertion, and then each test around it.
        elif frame or depth >= failed_depth:
            message = _FILE_FAILED if result["test"] == file else result["test"]
            yield error(ErrorType.TEST, "tap", result, {"file": file, "message": message}, frame)
        failed_depth = depth


def _spec(progress: str, listing: str) -> Iterator[Error]:
    printed, previous_end = {}, 0
    for result in _SPEC_RESULT.finditer(progress):
        printed[result["test"]], previous_end = progress[previous_end : result.start()], result.end()
    for failure, body in blocks(_SPEC_FAILURE, listing):
        message = first_line(body).strip("'")
        if message == _FILE_FAILED:
            yield _crashed_file(failure["test"], printed.get(failure["test"], ""))
        elif "before its parent" not in message and "s) # " not in failure[0]:
            frame = javascript_frame(body)
            yield error(ErrorType.TEST, "node-test", failure, frame, message=message, detail=explanation(body))


def _crashed_file(file: str, printed: str) -> Error:
    """The runner says only that the file failed. The reason is in what it printed before."""
    return error(ErrorType.TEST, "node-test", {"file": file, "message": _FILE_FAILED}, crash_fields(printed))
