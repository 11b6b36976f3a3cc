"""In new text, "…" stands for old text that stays."""

import re

from qflow.comments.edits.plan_edit import Undetermined
from qflow.text.diffs import differences

ELLIPSIS = re.compile(r" ?\[?(?:\.{3}|…)\]? ?")
_PIECE = re.compile(r"…|\w+|\s+|.", re.DOTALL)


def has_gaps(new: str, old: str) -> bool:
    return len(ELLIPSIS.findall(new)) > len(ELLIPSIS.findall(old))


def filled(new: str, old: str) -> str:
    """The new text with each gap filled. The words on both sides of a gap must be the old text's own."""
    before, after = _PIECE.findall(old), _PIECE.findall(ELLIPSIS.sub("…", new))
    kept = list(after)
    for difference in differences(_solid(before), _solid(after)):
        if "…" in after[difference.new]:
            if after[difference.new] != ["…"]:
                raise Undetermined("it is not clear which text its “…” stands for")
            kept[difference.new.start] = "".join(before[difference.old])
    return "".join(kept)


def _solid(pieces: list[str]) -> list[str]:
    """A space is told by the word before it, so that it matches no space but its own."""
    return [pieces[at - 1] + piece if piece.isspace() else piece for at, piece in enumerate(pieces)]
