"""What GitHub remembers. Tests may read these, and set any field."""

import re
from dataclasses import dataclass, field

ACTIONS_BOT = "github-actions[bot]"
SCOPES = ("actions", "checks", "contents", "issues", "pull-requests", "security-events", "statuses")


@dataclass
class Token:
    value: str
    login: str
    permissions: dict

    @property
    def is_installation(self):
        return self.login.endswith("[bot]")

    def allows(self, scope, level):
        return self.permissions.get(scope) in (level, "write")


@dataclass(eq=False, kw_only=True)
class Record:
    id: int
    author: str
    created_at: str
    updated_at: str


@dataclass(eq=False, kw_only=True)
class Reaction(Record):
    content: str


@dataclass(eq=False, kw_only=True)
class Comment(Record):
    issue: object = field(repr=False)
    body: str
    reactions: list = field(default_factory=list)
    editor: str | None = None
    previous_body: str = ""

    def react(self, content="+1", by="maintainer"):
        self.reactions.append(Reaction(**self.issue.repo.hub.stamp(by), content=content))
        return self.reactions[-1]

    def edit(self, body, by=None):
        self.previous_body, self.body = self.body, body
        self.editor, self.updated_at = by or self.author, self.issue.repo.hub.now()


@dataclass(eq=False, kw_only=True)
class Review(Record):
    pull: object = field(repr=False)
    body: str
    state: str
    commit: str


@dataclass(eq=False, kw_only=True)
class ReviewComment(Comment):
    thread: object = field(repr=False)
    review: Review = field(repr=False)


@dataclass(eq=False, kw_only=True)
class Thread:
    id: int
    pull: object = field(repr=False)
    path: str
    commit: str
    original_line: int | None
    original_start_line: int | None
    side: str = "RIGHT"
    resolved: bool = False
    comments: list = field(default_factory=list)

    def reply(self, body, by="maintainer", review=None):
        review = review or self.pull.add_review(by=by)
        stamp = self.pull.repo.hub.stamp(by)
        self.comments.append(ReviewComment(**stamp, issue=self.pull, body=body, thread=self, review=review))
        return self.comments[-1]

    def position(self):
        """(start line, line) at the pull request's head: moved by edits above, and None once its lines change."""
        first, last = self.original_start_line or self.original_line, self.original_line
        if last is None or self.commit == self.pull.head:
            return self.original_start_line, last
        shift = 0
        for line in self.pull.repo.bare.git("diff", "-U0", self.commit, self.pull.head, "--", self.path).split("\n"):
            if line.startswith("@@"):
                (start, removed), (_, added) = (_span(word) for word in line.split()[1:3])
                if start + max(removed, 1) <= first:
                    shift += added - removed
                elif start + (not removed) <= last:
                    return None, None
        return self.original_start_line and first + shift, last + shift

    @property
    def outdated(self):
        return self.original_line is not None and self.position()[1] is None

    @property
    def suggestion(self):
        """The text of the first comment's suggestion block, if it has one."""
        found = re.search(r"(?ms)^(`{3,})suggestion\n(.*?)^\1$", self.comments[0].body)
        return found and found[2]

    def accept(self, by="maintainer"):
        """Press "Commit suggestion"."""
        (start, last), lines = self.position(), self.pull.read(self.path).splitlines(keepends=True)
        lines[(start or last) - 1 : last] = [self.suggestion]
        self.resolved = True
        return self.pull.push({self.path: "".join(lines)}, f"Update {self.path}", by)

    def diff_hunk(self):
        lines = self.pull.repo.lines(self.commit, self.path)[: self.original_line or 0]
        return "\n".join([f"@@ -0,0 +1,{len(lines)} @@", *(f"+{line}" for line in lines)]) if lines else ""


def _span(word):
    start, _, count = word[1:].partition(",")
    return int(start), int(count or 1)


@dataclass(eq=False, kw_only=True)
class Issue(Record):
    repo: object = field(repr=False)
    number: int
    title: str
    body: str | None = None
    state: str = "open"
    labels: list = field(default_factory=list)
    comments: list = field(default_factory=list)

    def add_comment(self, body, by="maintainer"):
        self.comments.append(Comment(**self.repo.hub.stamp(by), issue=self, body=body))
        return self.comments[-1]

    @property
    def bot_comments(self):
        return [comment for comment in self.comments if comment.author == self.repo.hub.token.login]


@dataclass(eq=False, kw_only=True)
class Pull(Issue):
    head_repo: object = field(repr=False)
    branch: str
    base: str
    draft: bool = False
    merged: bool = False
    reviews: list = field(default_factory=list)
    threads: list = field(default_factory=list)

    @property
    def head(self):
        return self.repo.bare.refs()[f"refs/pull/{self.number}/head"]

    @property
    def base_sha(self):
        return self.repo.head(self.base)

    def push(self, files, message="Change files", by=None):
        return self.head_repo.commit(files, message, branch=self.branch, by=by or self.author)

    def commits(self):
        return self.repo.bare.log(f"{self.base_sha}..{self.head}")

    def read(self, path):
        return self.repo.read(path, self.head)

    def merge_commit(self):
        """Refresh refs/pull/N/merge. None if the pull request conflicts."""
        if sha := self.repo.bare.merge(self.base_sha, self.head):
            self.repo.bare.set_ref(f"refs/pull/{self.number}/merge", sha)
        return sha

    def add_review(self, body="", state="COMMENTED", by="maintainer"):
        self.reviews.append(Review(**self.repo.hub.stamp(by), pull=self, body=body, state=state, commit=self.head))
        return self.reviews[-1]

    def add_thread(self, path, line, body, *, start_line=None, by="maintainer", review=None, **fields):
        """A review comment on the present head; on the whole file if `line` is None."""
        place = {"path": path, "commit": self.head, "original_line": line, "original_start_line": start_line}
        self.threads.append(Thread(id=next(self.repo.hub.ids), pull=self, **place | fields))
        self.threads[-1].reply(body, by, review)
        return self.threads[-1]

    @property
    def suggestions(self):
        """The bot's threads that have a suggestion to accept."""
        ours = [thread for thread in self.threads if thread.comments[0].author == self.repo.hub.token.login]
        return [thread for thread in ours if thread.suggestion is not None and not thread.outdated]

    @property
    def review_comments(self):
        return sorted((comment for thread in self.threads for comment in thread.comments), key=lambda each: each.id)


@dataclass(kw_only=True)
class Job:
    name: str = "test"
    log: str | bytes | None = ""
    """None once it has expired."""
    conclusion: str | None = "failure"
    steps: dict | None = None
    """Name to conclusion. By default one step, which ends as the job does."""
    labels: tuple = ("ubuntu-latest",)
    annotations: tuple = ()
    """A job that timed out is cancelled, and only an annotation says why."""
    id: int = 0


@dataclass(eq=False, kw_only=True)
class Attempt:
    jobs: list
    conclusion: str | None
    started_at: str


@dataclass(eq=False, kw_only=True)
class Run(Record):
    repo: object = field(repr=False)
    head_repo: object = field(repr=False)
    branch: str
    sha: str
    name: str = "CI"
    #: The workflow's `run-name:`, which takes the place of its name in the run.
    title: str | None = None
    path: str = ".github/workflows/ci.yml"
    event: str = "pull_request"
    attempts: list = field(default_factory=list)

    def add_attempt(self, jobs=(), conclusion="failure"):
        """An attempt with no conclusion is still queued, and the next one takes its place."""
        hub = self.repo.hub
        if self.attempts and self.attempts[-1].conclusion is None:
            self.attempts.pop()
        numbered = [Job(**vars(job) | {"id": next(hub.ids)}) for job in jobs]
        self.updated_at = hub.now()
        self.attempts.append(Attempt(jobs=numbered, conclusion=conclusion, started_at=self.updated_at))
        return self
