"""Splices that remove code, and several patches to one file."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from qflow.ci.fixers.failing_check import FailingCheck
from qflow.ci.fixers.patch import Patch
from qflow.text.splices import Splice, spliced


def apply(content: bytes, edits: Iterable[Splice]) -> bytes:
    """New lines end as the file's own do."""
    return spliced(content, edits, "\r\n" if b"\r\n" in content else "\n")


def remove_statement(content: bytes, start: int, end: int) -> Splice:
    """Takes the line too if nothing else is on it, and the blank lines that would be left at the top or doubled."""
    line_start = content.rfind(b"\n", 0, start) + 1
    line_end = content.find(b"\n", end) + 1 or len(content)
    if content[line_start:start].strip(b" \t\xef\xbb\xbf") or content[end:line_end].strip():
        return Splice(start, end + len(content[end:line_end]) - len(content[end:line_end].lstrip(b"; \t")))
    line_start = line_start or start
    while not content[:line_start].strip(b"\xef\xbb\xbf") or content[:line_start].endswith((b"\n\n", b"\n\r\n")):
        following = content.find(b"\n", line_end) + 1
        if not following or content[line_end:following].strip():
            break
        line_end = following
        if line_start > 3:
            break
    return Splice(line_start, line_end)


def remove_item(spans: Sequence[tuple[int, int]], index: int) -> Splice:
    """Takes one item of a list of several, with its comma."""
    if index + 1 < len(spans):
        return Splice(spans[index][0], spans[index + 1][0])
    return Splice(spans[index - 1][1], spans[index][1])


class FileDraft:
    """Several patches to one file, all worked out from the same content. One that collides waits for the next round."""

    def __init__(self, failing: FailingCheck, path: str) -> None:
        self.failing, self.path = failing, path
        self.content = failing.project.read(path)
        self._taken: list[Splice] = []

    def choose(self, candidates: Sequence[tuple[Patch, Sequence[Splice]]]) -> bool:
        if any(_collide(edit, taken) for _, edits in candidates for edit in edits for taken in self._taken):
            return False
        versions = [apply(self.content, [*self._taken, *edits]) for _, edits in candidates]
        patches = [
            replace(patch, files={self.path: text}) for (patch, _), text in zip(candidates, versions, strict=True)
        ]
        if not self.failing.choose(patches):
            return False
        self._taken += candidates[versions.index(self.failing.project.read(self.path))][1]
        return True

    def offer(self, patch: Patch, edits: Sequence[Splice]) -> bool:
        return bool(edits) and self.choose([(patch, edits)])


def _collide(one: Splice, other: Splice) -> bool:
    return one.start == other.start or one.overlaps(other)
