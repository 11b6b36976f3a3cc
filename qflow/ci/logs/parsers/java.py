"""javac, alone or under Gradle, and Maven with its compiler and Surefire plugins."""

from collections.abc import Iterator

from qflow.ci.failure import Error, ErrorType
from qflow.ci.logs.parsers.base import LINE, ToolOutput, blocks, error, first_line, pattern

_SOURCE = r"(?P<file>(?:/?[A-Za-z]:)?[^\s:][^:\n]*\.(?:java|kt))"
_JAVAC = pattern(rf"^ *{_SOURCE}:{LINE}: (?P<level>error|warning): (?P<message>.*)")
_SUREFIRE = pattern(r"^(?:\[ERROR\] )?(?!Tests run)(?P<test>[\w.$]\S*) .*<<< (?:FAILURE|ERROR)!$")
_SUREFIRE_END = pattern(r"^\[(?:INFO|ERROR|WARNING)\]")
_FRAME = pattern(
    r"^[ \t]+at (?!java\.|jdk\.|sun\."
    r"|org\.(?:junit|opentest4j|assertj|hamcrest|mockito|testng|apache|springframework)\.|junit\.)"
    rf"\S+\((?P<file>\w+\.(?:java|kt)):{LINE}\)"
)


def parse(output: ToolOutput) -> Iterator[Error]:
    text = output.text
    if ".java" not in text and ".kt" not in text:
        return
    warnings_fail = "warnings found and -Werror" in text
    for found in _JAVAC.finditer(text):
        if found["level"] == "error" or warnings_fail:
            yield error(ErrorType.BUILD, "javac", found)
    for test, body in blocks(_SUREFIRE, text, _SUREFIRE_END):
        yield error(ErrorType.TEST, "junit", test, _FRAME.search(body), message=first_line(body))
