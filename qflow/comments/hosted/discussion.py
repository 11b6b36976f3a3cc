"""Everything that was said on a pull request, as comments to classify."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath

from qflow.comments.classification import CommentId, PlanComment
from qflow.comments.edits.anchor import Anchor, anchor_in_hunk
from qflow.github import reviews
from qflow.github.comments import is_ours
from qflow.github.event import MARKER
from qflow.github.pulls import PullRequest
from qflow.github.reviews import Remark, Thread
from qflow.job import Job
from qflow.landing.commands import commands_in

REPLY_KEY = "classify-comments:fixed"


@dataclass
class Discussion:
    comments: list[PlanComment] = field(default_factory=list)
    anchors: dict[CommentId, Anchor] = field(default_factory=dict)
    urls: dict[CommentId, str] = field(default_factory=dict)
    # The first comments of threads, by whether qflow has replied there that it made their edit.
    answered: dict[CommentId, bool] = field(default_factory=dict)
    threads: Sequence[Thread] = ()
    # Whatever holds a command, wherever it was typed.
    commands: list[Remark] = field(default_factory=list)

    def add(self, remark: Remark, place: PlanComment) -> None:
        if remark.body.startswith(MARKER):
            return
        if commands_in(remark.body):
            self.commands.append(remark)
        else:
            resolved = place.resolved or remark.is_withdrawn
            self.comments.append(
                replace(place, id=remark.id, body=remark.body, author=remark.author, resolved=resolved)
            )
            self.urls[remark.id] = remark.url


def gather(job: Job, pull: PullRequest, plans: Sequence[str], changed: Sequence[str]) -> Discussion:
    threads, general = reviews.fetch(job.github, pull.number)
    general += [Remark(one.id, one.url, one.author, one.body, False) for one in job.conversation(pull).comments()]
    discussion = Discussion(threads=threads)
    for thread in threads:
        if thread.remarks[0].body.startswith(MARKER):
            # A reply to qflow's own suggestion is about that, and is no review of the plan.
            discussion.commands += thread.remarks[1:]
        elif thread.path in plans:
            _add_thread(job, discussion, thread)
    for remark in general:
        named = [path for path in plans if PurePosixPath(path).name in remark.body]
        about = named or changed
        discussion.add(remark, PlanComment(0, "", path=about[0] if len(about) == 1 else None))
    return discussion


def _add_thread(job: Job, discussion: Discussion, thread: Thread) -> None:
    first, *replies = thread.remarks
    place = PlanComment(0, "", path=thread.path, line=thread.line, start_line=thread.start_line)
    place = replace(place, resolved=thread.is_resolved, outdated=thread.is_outdated)
    discussion.add(first, place)
    discussion.anchors[first.id] = anchor_in_hunk(thread.hunk)
    marked = (reply for reply in replies if reply.body.startswith(reviews.reply_marker(REPLY_KEY)))
    discussion.answered[first.id] = any(is_ours(job.github, reply.author) for reply in marked)
    for reply in replies:
        discussion.add(reply, replace(place, in_reply_to=first.id))
