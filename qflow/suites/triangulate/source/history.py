"""The one question that triangulation puts to git: which commits took a text out of a file, and put in what?"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from qflow.suites.triangulate.locations import Folder
from qflow.suites.triangulate.source import catalogs, extractors
from qflow.workspace.git import Git

_OPTIONS = """--patch --unified=0 --relative --no-prefix --no-renames --no-textconv --no-ext-diff --no-show-signature
    --no-color --format=%x00%h --first-parent"""
_PATTERNS = sorted(f"*{suffix}" for suffix in extractors.SUFFIXES | catalogs.SUFFIXES)
# A deployment is seldom further behind its source. The oldest commit of a shallow clone seems to add every file.
_RECENT = ("--max-count=30", "--min-parents=1", "--", *_PATTERNS)
_MARKS_AROUND_A_TEXT = ("\"'`>}=:\n", "\"'`<{\n")


class CommittedHunk(NamedTuple):
    commit: str
    path: str
    removed: str
    added: str

    def gain(self, text: str) -> int:
        """How many more times the text stands whole after the commit than before it."""
        return _count(text, self.added) - _count(text, self.removed) if text else 0


def has_history(folder: Folder) -> bool:
    return bool(_hunks(folder, *_RECENT))


def recent_removals(text: str, folder: Folder) -> list[CommittedHunk]:
    """A text that the same commits also put somewhere has only moved."""
    hunks = [each for each in _hunks(folder, *_RECENT) if text in each.removed or text in each.added]
    return [] if any(each.gain(text) > 0 for each in hunks) else [each for each in hunks if each.gain(text) < 0]


def last_removal(text: str, folder: Folder, path: str) -> CommittedHunk | None:
    """However long ago."""
    return next((each for each in edits_of(text, folder, path) if each.gain(text) < 0), None)


def edits_of(text: str, folder: Folder, path: str) -> list[CommittedHunk]:
    """The hunks of the last few commits that changed how often the file has the text."""
    return _hunks(folder, "--max-count=5", f"-S{text}", "--", f":(literal){path}")


@lru_cache(maxsize=256)
def _hunks(folder: Folder, *selection: str) -> list[CommittedHunk]:
    """Empty if the folder is in no repository."""
    log = Git(folder.path).attempt("log", *_OPTIONS.split(), *selection, env={"GIT_LITERAL_PATHSPECS": "0"}, timeout=30)
    return [hunk for commit in log.stdout.decode(errors="replace").split("\0") for hunk in _hunks_of(commit)]


def _hunks_of(log_entry: str) -> Iterator[CommittedHunk]:
    commit, *patches = log_entry.split("\ndiff --git ")
    for patch in patches:
        header, *hunks = patch.split("\n@@")
        path = header.rpartition("\n+++ ")[2].rstrip("\t")
        for lines in (hunk.split("\n")[1:] for hunk in hunks):
            removed, added = ("\n".join(line[1:] for line in lines if line[:1] == sign) for sign in "-+")
            yield CommittedHunk(commit.strip(), path, removed, added)


def _count(text: str, code: str) -> int:
    pieces = f"\n{code}\n".split(text)
    opening, closing = _MARKS_AROUND_A_TEXT
    return sum(
        before.rstrip(" \t")[-1:] in opening and after.lstrip(" \t\r.:!")[:1] in closing
        for before, after in pairwise(pieces)
    )
