"""How comments refer to each other: replies, and "same as above"."""

from collections import defaultdict
from collections.abc import Sequence

from qflow.comments.classification import CommentId, PlanComment
from qflow.comments.grammar.english import prose_of


def replies_by_thread(comments: Sequence[PlanComment]) -> dict[CommentId, list[PlanComment]]:
    """Replies by the id of the comment that opened their thread, also when they answer another reply."""
    openers: dict[str, CommentId] = {str(each.id): each.id for each in comments if each.in_reply_to is None}
    threads = defaultdict(list)
    for comment in comments:
        if comment.in_reply_to is not None and str(comment.in_reply_to) in openers:
            opener = openers[str(comment.id)] = openers[str(comment.in_reply_to)]
            threads[opener].append(comment)
    return threads


def is_ditto(text: str) -> bool:
    prose = prose_of(text)
    if prose.says("DITTO"):
        return True
    opening = next((at for at in prose.whole if prose.is_wordlike(at) and not prose.has("COURTESY", at)), 0)
    ends = (end for end, _ in prose.matcher.at("SHORT_DITTO", opening))
    return any(end == len(prose.tokens) or prose.has("PAUSE", end) for end in ends)


def adds_to_ditto(text: str) -> bool:
    """Whether the comment says anything besides pointing back."""
    return not prose_of(text).is_only("DITTO", "SHORT_DITTO", "COURTESY", "FIX_IT", "JOINT", "UNIT", "THE")


def agrees(reply: str) -> bool:
    """A reply that does not plainly agree may be a reason to leave the edit."""
    prose = prose_of(reply)
    return prose.is_only("COURTESY", "PING") or (prose.has("AGREEMENT", 0) and not prose.says("OBJECTION"))


class EarlierRequests:
    """The requests made so far, for a later comment to point back at."""

    def __init__(self) -> None:
        self._latest: dict[tuple[object, ...], int] = {}

    def add(self, position: int, comment: PlanComment) -> None:
        for key in (("author", comment.author), ("file", comment.path), (comment.path, comment.line)):
            self._latest[key] = position

    def meant_by(self, comment: PlanComment, prose: str) -> int | None:
        """The comment on a line that it names, else its author's previous one, else the previous one on its file."""
        said = prose_of(prose)
        for _, slots in said.find("DITTO"):
            if isinstance(place := dict(slots).get("line"), range) and said.read(place).isdecimal():
                return self._latest.get((comment.path, int(said.read(place))))
        return self._latest.get(("author", comment.author), self._latest.get(("file", comment.path)))
