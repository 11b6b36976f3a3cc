"""What differs between two versions of a text."""

from collections.abc import Hashable, Iterator, Sequence
from difflib import SequenceMatcher, unified_diff
from io import StringIO
from typing import NamedTuple

# Beyond this, the commonest elements anchor no match, which keeps a long file quick.
_EXACT_UP_TO = 1_000


class Difference(NamedTuple):
    """`old[self.old]` gives way to `new[self.new]`. Either may be empty."""

    old: slice
    new: slice


def differences(old: Sequence[Hashable], new: Sequence[Hashable]) -> list[Difference]:
    """Of lines, words or characters."""
    # The matcher's time is quadratic, and most edits are small.
    head = _common(old, new)
    tail = _common(old[head:][::-1], new[head:][::-1])
    matcher = SequenceMatcher(
        None, old[head : len(old) - tail], new[head : len(new) - tail], autojunk=len(new) > _EXACT_UP_TO
    )
    changes = ([head + index for index in ends] for tag, *ends in matcher.get_opcodes() if tag != "equal")
    return [Difference(slice(a, b), slice(c, d)) for a, b, c, d in changes]


def _common(old: Sequence[Hashable], new: Sequence[Hashable]) -> int:
    return next((index for index, (a, b) in enumerate(zip(old, new, strict=False)) if a != b), min(len(old), len(new)))


def changed_lines(old: Sequence[str], new: Sequence[str]) -> Iterator[str]:
    """The lines that go, after "-", and those that come, after "+"."""
    for difference in differences(old, new):
        yield from (f"-{line}" for line in old[difference.old])
        yield from (f"+{line}" for line in new[difference.new])


def file_diff(path: str, old: str, new: str) -> str:
    """A unified diff that `git apply` takes."""
    before, after = (StringIO(side, newline="\n").readlines() for side in (old, new))
    lines = unified_diff(before, after, f"a/{path}", f"b/{path}")
    return "".join(line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n" for line in lines)
