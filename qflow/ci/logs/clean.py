"""Strips time stamps, colour, runner commands and workspace paths from a log."""

import posixpath
import re
from textwrap import indent
from urllib.parse import unquote

from qflow import secrets

LINE_LIMIT = 1000

# `gh run view --log` puts the job and step names before the time.
_TIME = re.compile(r"^(?:[^\t\n]*\t[^\t\n]*\t)?\d{4}-\d\d-\d\dT[\d:.]+Z ?", re.M)
_ESCAPE = re.compile(r"(?:\x1b|\^\[)(?:\[[0-?]*[@-~]|\][^\x07\x1b\n]*(?:\x07|\x1b\\)|\(B)")
_GROUP = re.compile(
    r"^[ \t]*(?:##\[(?:(?:group|endgroup|debug|command)\]|(?:start|end)-action )|::(?:end)?group::).*\n?", re.M
)
_ANNOTATION = re.compile(r"^([ \t]*)##\[(?:error|warning|notice)\]", re.M)
# What a tool prints for the runner, seen when it runs anywhere else.
_COMMAND = re.compile(r"^([ \t]*)::(?:error|warning|notice)\b.*?::(.*)", re.M)
_RUNNER_WORKSPACE = re.compile(r"(?:/home/runner/work|/Users/runner/work|/__w|\b[A-Z]:[\\/]a)[\\/]([\w.-]+)[\\/]\1\b")


def plain(text: str) -> str:
    """Without time stamps, colour, secrets, the padding of a copy from a screen, or the ends of long lines."""
    text = _ESCAPE.sub("", text.replace("\ufeff", "").replace("\xa0", " "))
    # As to the runner, a carriage return ends a line. Secrets go first: half of one would not be recognised.
    text = _TIME.sub("", secrets.mask(text).replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n"))
    return "\n".join(line.rstrip()[:LINE_LIMIT] for line in text.split("\n"))


def without_commands(text: str) -> str:
    """Without the runner's folding marks and the prefixes that problem matchers add."""
    text = _COMMAND.sub(lambda command: indent(unquote(command[2]), command[1]), _GROUP.sub("", text))
    return _ANNOTATION.sub(r"\1", text)


def runner_workspace(text: str) -> str | None:
    """The checkout's directory on a GitHub-hosted runner, if the text mentions it."""
    found = _RUNNER_WORKSPACE.search(text)
    return found[0] if found else None


def without_workspace(text: str, workspace: str, directory: str = "") -> str:
    """Absolute paths inside the workspace, as seen from `directory`, where the tool ran."""
    if directory:
        text = _replace_prefix(text, f"{workspace}/{directory}", "")
    return _replace_prefix(text, workspace, posixpath.relpath("/", f"/{directory}") + "/" if directory else "")


def _replace_prefix(text: str, prefix: str, replacement: str) -> str:
    if not prefix.strip("/"):
        return text
    # On Windows, tools differ in their slashes, in doubling them, and in the drive letter's case.
    folders = "".join(rf"{re.escape(name)}[\\/]{{1,2}}" for name in prefix.strip("/").replace("\\", "/").split("/"))
    start = "/" if prefix.startswith("/") else "/?"
    return re.sub(rf"(?<![\w./-])(?:file://)?{start}{folders}", replacement, text, flags=re.I)
