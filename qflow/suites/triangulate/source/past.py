"""Which files once had a text: as a gettext catalogue lists them, and as the latest commits show."""

import re
from collections import defaultdict
from collections.abc import Container, Iterator
from pathlib import PurePosixPath
from posixpath import normpath
from typing import NamedTuple

from qflow.suites.triangulate.locations import Folder
from qflow.suites.triangulate.source.catalogs import Message
from qflow.suites.triangulate.source.phrases import SUFFIXES, Code, with_holes
from qflow.workspace.git import Git

# A deployment is seldom further behind, and older removals say little about today's page.
_COMMITS = 30
_LOG = (
    "log",
    "--patch",
    "--first-parent",
    "--relative",
    "--no-textconv",
    "--no-ext-diff",
    "--no-show-signature",
    "--no-color",
    "--no-prefix",
    "--no-renames",
    "--unified=0",
    "--format=%x00%h",
    f"--max-count={_COMMITS}",
    # The oldest commit of a shallow clone seems to add every file.
    "--min-parents=1",
)
_CHANGED_FILE = re.compile(r"^diff --git (\S+) ", re.MULTILINE)
_HUNK = re.compile(r"^@@ \S+ \+(\d+).*", re.MULTILINE)
_LINE = re.compile(r"[0-9]{1,9}")


class Trace(NamedTuple):
    """A record that a file had a text."""

    text: str
    path: str
    line: int
    record: str


def catalogued(catalog: str, message: Message, tree: Folder, known: Container[str]) -> Iterator[Trace]:
    """A catalogue names the files from the folder in which it was extracted, which is one of those above it."""
    for user in message.users:
        name, _, line = user.partition(":")
        paths = (normpath(folder / name) for folder in PurePosixPath(catalog).parents)
        if path := next((path for path in paths if path in known), ""):
            record = f"{tree.name}/{catalog}:{message.line}"
            yield Trace(with_holes(message.key), path, int(line) if _LINE.fullmatch(line) else 0, record)


def committed(tree: Folder, known: Container[str]) -> list[tuple[Trace, set[str]]]:
    """The texts that recent commits took out of a file and put into no other, each with those written over it."""
    patterns = (f"*{suffix}" for suffix in sorted(SUFFIXES))
    log = Git(tree.path).attempt(*_LOG, "--", *patterns, env={"GIT_LITERAL_PATHSPECS": "0"}, timeout=30)
    gainers: dict[str, set[str]] = defaultdict(set)
    removals = []
    for commit in log.stdout.decode(errors="replace").split("\0") if log.ok else ():
        name, *changes = _CHANGED_FILE.split(commit)
        for path, line, before, after in _hunks(changes, known):
            removals += [(Trace(text, path, line, f"commit {name.strip()}"), after) for text in sorted(before - after)]
            for text in after - before:
                gainers[text].add(path)
    return [(trace, after) for trace, after in removals if gainers[trace.text] <= {trace.path}]


def _hunks(changes: list[str], known: Container[str]) -> Iterator[tuple[str, int, set[str], set[str]]]:
    for path, patch in zip(changes[::2], changes[1::2], strict=True):
        hunks = _HUNK.split(patch)[1:] if path in known else []
        for line, hunk in zip(hunks[::2], hunks[1::2], strict=True):
            yield path, int(line), _texts(hunk, "-", path), _texts(hunk, "+", path)


def _texts(hunk: str, sign: str, path: str) -> set[str]:
    lines = (line[1:] for line in hunk.split("\n") if line.startswith(sign))
    code = Code("\n".join(lines), PurePosixPath(path).suffix.lower())
    return {phrase.text for phrase in code.phrases() if phrase.is_shown}
