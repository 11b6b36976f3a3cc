"""How comments refer to each other: replies, and "same as above"."""

import re
from collections import defaultdict
from collections.abc import Sequence

from qflow.comments.classification import CommentId, PlanComment
from qflow.comments.classify.phrases import spoken
from qflow.text.words import content_words

_DITTO = re.compile(
    r"^\W{0,4}(?:(?:nit|and|also|the)\W{1,2})?(?:ditto|idem|likewise|similarly|again(?=\W*$| here)"
    r"|same(?=\W*$|[,.:;]| [-—–(]| (?:here|again|for|goes|applies|with|on|in this|thing|issue|problem|comment|question"
    r"|remark|concern|nit|deal|story|fix|point|request|reason))"
    r"|(?:here|this(?: one| line| row)?) (?:too|as well|also)|(?<=and )(?:here|this(?: one)?)(?=\W*$)|(?<=also )here"
    r"|as (?:above|before)|(?:for )?consistency(?=\W*$))"
    r"|\b(?:same(?: \w+)? as|see|as in) (?:the |my |on )?(?:above|before|line \d+|(?:comment|one|note) above"
    r"|(?:previous|last|earlier) (?:comment|one|note))|\bditto\b"
)
_POINTING_WORDS = content_words(
    "above again applies box case comment entry goal goes issue item line problem row same scenario thing well"
)


def replies_by_thread(comments: Sequence[PlanComment]) -> dict[CommentId, list[PlanComment]]:
    """Replies by the id of the comment that opened their thread, also when they answer another reply."""
    openers: dict[str, CommentId] = {str(each.id): each.id for each in comments if each.in_reply_to is None}
    threads = defaultdict(list)
    for comment in comments:
        if comment.in_reply_to is not None and str(comment.in_reply_to) in openers:
            opener = openers[str(comment.id)] = openers[str(comment.in_reply_to)]
            threads[opener].append(comment)
    return threads


def is_ditto(prose: str) -> bool:
    return bool(_DITTO.search(spoken(prose)))


def adds_to_ditto(prose: str) -> bool:
    """Whether the comment says anything besides pointing back."""
    return bool(content_words(_DITTO.sub(" ", spoken(prose))) - _POINTING_WORDS)


class EarlierRequests:
    """The requests made so far, for a later comment to point back at."""

    def __init__(self) -> None:
        self._latest: dict[tuple[object, ...], int] = {}

    def add(self, position: int, comment: PlanComment) -> None:
        for key in (("author", comment.author), ("file", comment.path), (comment.path, comment.line)):
            self._latest[key] = position

    def meant_by(self, comment: PlanComment, prose: str) -> int | None:
        """The comment on a line that it names, else its author's previous one, else the previous one on its file."""
        if named := re.search(r"\b(?:as|see|in) (?:on )?line (\d{1,6})\b", spoken(prose)):
            return self._latest.get((comment.path, int(named[1])))
        return self._latest.get(("author", comment.author), self._latest.get(("file", comment.path)))
