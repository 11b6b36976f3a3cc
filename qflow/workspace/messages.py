"""Commit messages in which foreign text stays text, and the trailers that they carry."""

import re
from collections.abc import Sequence

from qflow.report.console import clip

Trailers = Sequence[tuple[str, str]]

_MOST_LINES = 100
_LONGEST_LINE = 300
# GitHub acts on these in a commit message: it skips CI, notifies people and closes issues.
_ACTIVE = re.compile(
    r"\[(?=(?:skip[ -]|no |ci skip|actions skip))|(?<!\w)@(?=\w)|#(?=\d)|\bGH-(?=\d)|/(?=(?:issues|pull)/\d)", re.I
)
_TRAILER = re.compile(r"([A-Za-z][\w-]*): (.*)")


def compose(subject: str, changes: Sequence[str] = (), trailers: Trailers = ()) -> str:
    """A subject, a list of what changed, and trailers. No line of the list can pass for a trailer."""
    lines = [f"- {inert(change)}" for change in changes[:_MOST_LINES]]
    if len(changes) > _MOST_LINES:
        lines.append(f"- and {len(changes) - _MOST_LINES} more")
    footer = [f"{key}: {' '.join(value.split())}" for key, value in trailers]
    return "\n\n".join(filter(None, [inert(subject), "\n".join(lines), "\n".join(footer)])) + "\n"


def read_trailers(message: str) -> list[tuple[str, str]]:
    """Every `Key: value` line below the subject, so that trailers survive a message that was added to."""
    return [(found[1], found[2].strip()) for line in message.split("\n")[1:] if (found := _TRAILER.match(line))]


def inert(text: str) -> str:
    return _ACTIVE.sub("\\g<0>\u200b", " ".join(clip(text, _LONGEST_LINE).replace("\0", " ").split()))
