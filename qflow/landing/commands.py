"""The commands that people type in a pull request's comments, and the mode that each is for."""

import re
from dataclasses import dataclass

from qflow.text.markdown import without_code_blocks

_LINE = re.compile(r" {0,3}(?P<tick>`?)/(?:(?P<triage>triage-pr)|qflow)(?![\w/-])(?P<words>.*)", re.IGNORECASE)
_MOST_ARGUMENTS = 100


@dataclass(frozen=True)
class Command:
    #: "approve ci", or else the first word, whether or not qflow knows it.
    verb: str
    #: The words after it, in upper case: the ids to approve, or the number of a pull request.
    arguments: tuple[str, ...] = ()

    @property
    def mode(self) -> str:
        """auto-fix-ci also answers whatever is not understood."""
        if self.verb == "approve" and self.arguments:
            return "review-suite" if re.fullmatch(r"S\d+", self.arguments[0]) else "classify-comments"
        return "classify-comments" if self.verb == "classify" else "auto-fix-ci"

    def __str__(self) -> str:
        return " ".join(["/qflow", self.verb, *(self.arguments if self.verb == "approve" else ())])


def commands_in(body: str) -> list[Command]:
    """Those that start a line. One that is quoted, in a code block or part of a sentence is only being talked about."""
    if "/qflow" not in body.lower() and "/triage-pr" not in body.lower():
        return []
    lines = filter(None, map(_LINE.match, without_code_blocks(body).split("\n")))
    return [_command(line) for line in lines if not (line["tick"] and line["words"].partition("`")[2].strip())]


def command_for(mode: str, body: str) -> Command | None:
    """The comment's first command for a mode. Approvals on several lines are one approval."""
    commands = [command for command in commands_in(body) if command.mode == mode]
    if not commands or commands[0].verb != "approve":
        return next(iter(commands), None)
    ids = (id for command in commands if command.verb == "approve" for id in command.arguments)
    return Command("approve", tuple(dict.fromkeys(ids))[:_MOST_ARGUMENTS])


def _command(line: re.Match[str]) -> Command:
    words = [word for word in re.findall(r"[^\s,.!#`]+", line["words"].upper()) if word != "AND"]
    match ["TRIAGE", *words] if line["triage"] else words:
        case ["APPROVE", "CI", *_]:
            return Command("approve ci")
        case [verb, *arguments]:
            return Command(verb.lower(), tuple(arguments))
    return Command("help")
