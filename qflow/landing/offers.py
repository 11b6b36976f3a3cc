"""Offers edits on a pull request: as suggestions in one review where GitHub allows, and otherwise as diffs."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from qflow.github import reviews
from qflow.github.comments import is_ours
from qflow.github.errors import ApiError
from qflow.github.event import MARKER
from qflow.github.pulls import PullRequest
from qflow.github.reviews import LineComment, Thread
from qflow.job import Job
from qflow.landing.branch import Landing
from qflow.landing.suggestions import Suggestion, parts_of
from qflow.report.console import count
from qflow.report.markdown import Block, Bullets, Fold, code, fenced, link, prose
from qflow.text.diffs import file_diff

# GitHub fails reviews that have many more.
MOST_SUGGESTIONS = 30
_WITHDRAWN = "**This suggestion no longer applies.** The change has been made, or is not needed now."


@dataclass(frozen=True)
class OfferedEdit:
    #: What it does and why it is only offered, as plain sentences in which backticks mark code.
    summary: str
    reason: str
    #: Each file's content without the edit, and with it.
    files: Mapping[str, tuple[bytes, bytes]]
    #: The command that applies it, if one does.
    approval: str = ""

    @property
    def described(self) -> str:
        return " ".join(filter(None, [prose(self.summary), prose(self.reason)]))

    @property
    def diff(self) -> str:
        sides = ((path, [side.decode(errors="replace") for side in pair]) for path, pair in self.files.items())
        return "".join(file_diff(path, old, new) for path, (old, new) in sides)


@dataclass
class Offers:
    """How edits were offered, for the mode's report."""

    #: Those that are suggestions from end to end.
    suggested: list[OfferedEdit] = field(default_factory=list)
    others: list[OfferedEdit] = field(default_factory=list)
    suggestions: int = 0
    url: str = ""

    @property
    def note(self) -> str:
        counted = link(count(self.suggestions, "suggestion"), self.url)
        return f"qflow left {counted} on the changed lines, to accept with one click." if self.suggestions else ""

    def blocks(self) -> list[Block]:
        """For a report that does not show its edits itself."""
        items = [
            f"{edit.described}{f' To apply it: {code(edit.approval)}' * bool(edit.approval)}\n"
            + fenced(edit.diff, "diff", 3000)
            for edit in self.others
        ]
        title = f"{count(len(items), 'edit')} offered as {'a diff' if len(items) == 1 else 'diffs'}"
        return [self.note, Fold(title, [Bullets(items)] if items else [])]


def offer(
    landing: Landing, edits: Sequence[OfferedEdit], group: str = "", threads: Sequence[Thread] | None = None
) -> Offers:
    """Make the review show these edits, and mark the earlier suggestions of this `group` that are not among them.

    Call it after `landing.write`. `threads` spares a request if the caller has just read them.
    """
    job, pull = landing.job, landing.pull
    if pull is None or not (job.posts and job.inputs.suggest and pull.is_open):
        return Offers(others=list(edits))
    parts = _parts(landing, pull, edits)
    review = _SuggestionReview(job, pull, group, threads)
    shown: set[Suggestion] = set()
    with job.warning_if_forbidden(pull):
        wanted = {part: edit for edit, own in zip(edits, parts, strict=True) for part in own if part}
        shown = review.show(dict(list(wanted.items())[:MOST_SUGGESTIONS]), landing.commit or landing.checkout.sha)
    offers = Offers(suggestions=len(shown), url=f"{pull.url}/files")
    for edit, own in zip(edits, parts, strict=True):
        (offers.suggested if own and shown.issuperset(own) else offers.others).append(edit)
    return offers


def withdraw_all(job: Job, pull: PullRequest) -> None:
    if job.posts:
        with job.warning_if_forbidden(pull):
            _SuggestionReview(job, pull, "", None).show({}, pull.head_sha)


def _parts(landing: Landing, pull: PullRequest, edits: Sequence[OfferedEdit]) -> list[list[Suggestion | None]]:
    """One line outside the pull request's diff would fail the whole review."""
    paths = {path for edit in edits for path in edit.files}
    if not paths:
        return [[] for _ in edits]
    checkout = landing.checkout
    hunks = checkout.diff_hunks(landing.job.merge_base(pull.base_ref, checkout.sha), landing.tree, paths)
    current = {path: checkout.git.read(landing.tree, path) or b"" for path in hunks}

    def in_diff(part: Suggestion | None) -> bool:
        return part is not None and any(part.first in hunk and part.last in hunk for hunk in hunks.get(part.path, ()))

    return [
        [part if in_diff(part) else None for part in parts_of(edit.files, current)] if hunks.keys() & edit.files else []
        for edit in edits
    ]


def _is_on_a_lookalike(thread: Thread, suggestion: Suggestion) -> bool:
    return not thread.is_outdated and thread.line in suggestion.lookalikes


class _SuggestionReview:
    """Each of our suggestions starts with a marker that names its group and its digest."""

    def __init__(self, job: Job, pull: PullRequest, group: str, threads: Sequence[Thread] | None) -> None:
        self._github, self._number = job.github, pull.number
        self._prefix = f"{MARKER}{job.inputs.mode}:suggestion:{group}"
        self._threads = threads

    def show(self, wanted: Mapping[Suggestion, OfferedEdit], commit: str) -> set[Suggestion]:
        """Returns those that can be accepted."""
        posted = self._posted(self._threads)
        shown, new = set(), {}
        # Equal edits in several places: those whose line has a thread claim it first.
        for suggestion in sorted(wanted, key=lambda one: all(each.line != one.last for each in posted[one.digest])):
            body = f"{self._marker(suggestion.digest)}\n{wanted[suggestion].described}\n\n{suggestion.block}"
            # A thread's line may lag behind a push, but one on a lookalike would change the wrong place.
            threads = [each for each in posted[suggestion.digest] if not _is_on_a_lookalike(each, suggestion)]
            if not threads:
                new[suggestion] = LineComment(suggestion.path, suggestion.first, suggestion.last, body)
                continue
            thread = min(threads, key=lambda each: (each.is_outdated, each.line != suggestion.last))
            posted[suggestion.digest].remove(thread)
            # One that a person has resolved, or whose lines they have changed and changed back, is not repeated.
            if not (thread.is_outdated or thread.is_resolved):
                shown.add(suggestion)
                self._edit(thread, body)
        for digest, threads in posted.items():
            for thread in threads:
                self._edit(thread, f"{self._marker(digest)}\n{_WITHDRAWN}")
        return shown | new.keys() if new and self._post(new, commit) else shown

    def _post(self, new: Mapping[Suggestion, LineComment], commit: str) -> bool:
        def landed() -> bool | None:
            posted = self._posted()
            return all(any(each.line == one.last for each in posted[one.digest]) for one in new) or None

        try:
            reviews.post(self._github, self._number, commit, list(new.values()), landed)
        except ApiError as error:
            # The branch was rewritten meanwhile, or GitHub shows no diff for a file this large.
            if error.status == 422:
                return False
            raise
        # Two runs at once may each have posted. Both keep the oldest.
        for threads in self._posted().values():
            oldest = {thread.line: thread for thread in reversed(threads) if not thread.is_outdated}
            for thread in threads:
                if oldest.get(thread.line, thread) is not thread and not thread.is_outdated:
                    reviews.change_comment(self._github, thread.remarks[0].id, None)
        return True

    def _edit(self, thread: Thread, body: str) -> None:
        if thread.remarks[0].body != body:
            reviews.change_comment(self._github, thread.remarks[0].id, body)

    def _marker(self, digest: str) -> str:
        return f"{self._prefix}:{digest} -->"

    def _posted(self, threads: Iterable[Thread] | None = None) -> defaultdict[str, list[Thread]]:
        """Oldest first, by digest."""
        found = defaultdict(list)
        listed = reviews.fetch(self._github, self._number)[0] if threads is None else threads
        for thread in sorted(listed, key=lambda each: each.remarks[0].id):
            first = thread.remarks[0]
            if first.body.startswith(self._prefix) and is_ours(self._github, first.author):
                found[first.body.partition(" -->")[0].rpartition(":")[2]].append(thread)
        return found
