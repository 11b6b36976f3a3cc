"""One flow on a stand-in of its own, and what it has done there."""

import re
from collections import Counter
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.standin.github import GitHub


class Trial:
    def __init__(self, github, flow):
        self.github, self.flow, self.repo = github, flow, github.repo
        self.pushed_by_others = []
        self._commits_before = self._commits()
        self._suggested_before = [thread for pull in self.repo.pulls for thread in pull.suggestions]

    def run(self):
        """Runs the job, and holds its report to what has happened by the time that it ends."""
        outcome = self.flow.run()
        assert outcome.status != 3, f"a fault in qflow\n{outcome.stdout}"
        commits = self._commits()
        assert commits >= {*self._commits_before, *self.pushed_by_others}, "a commit was lost"
        assert outcome.outputs.get("commit", "") in {"", *commits}, "the output names a commit that has not landed"
        if any(re.search(self.flow.claim, text) for text in (outcome.summary, *(text for _, text in self._said()))):
            assert self.changes(), "success was reported, and nothing has landed"
        return outcome

    def move_branch(self):
        """Someone pushes to the branch that qflow works on, or starts from if it has made none yet."""
        branch = next((name for name in self.repo.branches if name != "main"), "main")
        self.pushed_by_others.append(self.repo.commit({"NOTES.md": "Later\n"}, "Add notes", branch=branch))

    def effects(self):
        """How many there are of each thing that a job can make."""
        return self.changes() + Counter(place for place, _ in self._said())

    def claims(self):
        return {place for place, text in self._said() if re.search(self.flow.claim, text)}

    def _commits(self):
        return set(self.repo.bare.git("rev-list", "--branches").split())

    def changes(self):
        ours = self._commits() - {*self._commits_before, *self.pushed_by_others}
        reruns = ("re-run" for run in self.repo.runs for _ in run.attempts[1:])
        suggestions = (
            f"suggestion {thread.suggestion!r}"
            for pull in self.repo.pulls
            for thread in pull.suggestions
            if thread not in self._suggested_before
        )
        return Counter([*suggestions, *(f"commit of {self.repo.read(self.flow.file, sha)!r}" for sha in ours), *reruns])

    def _said(self):
        for pull in self.repo.pulls:
            if pull.author == self.github.token.login:
                yield "pull request", pull.body
            for comment in pull.bot_comments:
                yield "answer" if ":answer:" in comment.body else "comment", comment.body
            for number, thread in enumerate(pull.threads, 1):
                yield from ((f"reply in thread {number}", reply.body) for reply in thread.comments[1:])


@contextmanager
def open_trial(scenario):
    with TemporaryDirectory() as folder, closing(GitHub(Path(folder))) as github, ExitStack() as stack:
        yield Trial(github, scenario(github, stack))
