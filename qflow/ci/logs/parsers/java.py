"""javac, alone or under Gradle, and Maven with its compiler and Surefire plugins."""

from collections.abc import Iterator

from qflow.ci.failure import Error, ErrorType
from qflow.ci.logs.parsers.base import COLUMN, LINE, ToolOutput, blocks, each, error, first_line, pattern

_SOURCE = r"(?P<file>(?:/?[A-Za-z]:)?[^\s:][^:\n]*\.(?:java|kt))"
_JAVAC = pattern(rf"^ *{_SOURCE}:{LINE}: (?P<level>error|warning): (?P<message>.*)")
_MAVEN_COMPILER = pattern(rf"^(?:\[ERROR\]|Error:) +{_SOURCE}:\[{LINE}(?:,{COLUMN})?\] (?:error: )?(?P<message>.*)")
_SUREFIRE = pattern(r"^(?:\[ERROR\] )?(?!Tests run)(?P<test>[\w.$]\S*) .*<<< (?:FAILURE|ERROR)!$")
_SUREFIRE_END = pattern(r"^\[(?:INFO|ERROR|WARNING)\]")
_FRAME = pattern(
    r"^[ \t]+at (?!java\.|jdk\.|sun\."
    r"|org\.(?:junit|opentest4j|assertj|hamcrest|mockito|testng|apache|springframework)\.|junit\.)"
    rf"\S+\((?P<file>\w+\.(?:java|kt)):{LINE}\)"
)
_GRADLE_TEST = pattern(
    rf"^(?=.* FAILED$)(?P<test>\S(?>.*? > ).*) FAILED\n +(?P<message>\S+) at (?P<file>\w+\.(?:java|kt)):{LINE}"
)
_GOAL = pattern(
    r"^\[ERROR\] (?P<message>(?:Failed to execute goal|Plugin|.*Non-(?:resolvable|parseable)) .*?)"
    r"(?: -> \[Help \d\])?$"
)


def parse(output: ToolOutput) -> Iterator[Error]:
    text = output.text
    if ".java" not in text and ".kt" not in text:
        return
    warnings_fail = "warnings found and -Werror" in text
    for found in _JAVAC.finditer(text):
        if found["level"] == "error" or warnings_fail:
            yield error(ErrorType.BUILD, "javac", found)
    yield from each(ErrorType.BUILD, "maven", _MAVEN_COMPILER, text)
    yield from each(ErrorType.TEST, "junit", _GRADLE_TEST, text)
    for test, body in blocks(_SUREFIRE, text, _SUREFIRE_END):
        yield error(ErrorType.TEST, "junit", test, _FRAME.search(body), message=first_line(body))


def parse_goal(output: ToolOutput) -> Iterator[Error]:
    return each(ErrorType.BUILD, "maven", _GOAL, output.text)
