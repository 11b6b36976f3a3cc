"""A hosted repository, with the methods that tests seed it by."""

from functools import cache

from tests.standin.bare import Bare
from tests.standin.records import Issue, Job, Pull, Run


class Repository:
    def __init__(self, hub, full_name, default_branch="main", parent=None):
        self.hub, self.full_name, self.default_branch, self.parent = hub, full_name, default_branch, parent
        self.owner, self.name = full_name.split("/")
        self.id, self.created_at = next(hub.ids), hub.now()
        self.bare = Bare(hub.directory / "git" / f"{full_name}.git", default_branch, parent and parent.bare)
        self.roles = {"maintainer": "admin", "developer": "write"}
        self.issues, self.runs, self.protected = {}, [], set()
        #: The types of the rules that a ruleset puts on every branch, such as "required_signatures".
        self.rules = set()
        self.private = False
        self.allows_drafts = self.allows_actions_to_open_pulls = True
        self.lines = cache(lambda sha, path: (self.read(path, sha) or "").splitlines())
        hub.repos[full_name] = self

    @property
    def url(self):
        return f"{self.hub.api_url}/repos/{self.full_name}"

    @property
    def html_url(self):
        return f"{self.hub.server_url}/{self.full_name}"

    @property
    def pulls(self):
        return [issue for issue in self.issues.values() if isinstance(issue, Pull)]

    @property
    def branches(self):
        heads = {name: sha for name, sha in self.bare.refs().items() if name.startswith("refs/heads/")}
        return {name.removeprefix("refs/heads/"): sha for name, sha in sorted(heads.items())}

    def head(self, branch=None):
        return self.branches.get(branch or self.default_branch)

    def read(self, path, ref=None):
        content = self.bare.read(ref or self.default_branch, path)
        return None if content is None else content.decode()

    def commit(self, files, message="Change files", *, branch=None, by="developer", parents=None):
        """Commit `files` (path to text, bytes, Executable, Symlink, or None to delete). Returns the SHA.

        A new branch starts from the default one. Give `parents` for a merge or a forced push.
        """
        branch = branch or self.default_branch
        parents = parents or list(filter(None, [self.head(branch) or self.head()]))
        with self.hub.lock:
            self.hub.now()
            sha = self.bare.commit(branch, parents, files, message, by, f"{by}@users.example.test", self.hub.clock)
            self.sync_pulls()
        return sha

    def sync_pulls(self):
        for pull in (self.parent or self).pulls:
            if pull.state == "open" and (sha := pull.head_repo.head(pull.branch)):
                pull.repo.bare.set_ref(f"refs/pull/{pull.number}/head", sha)
            else:
                pull.state = "closed"

    def fork(self, owner):
        name = f"{owner}/{self.name}"
        fork = self.hub.repos.get(name) or Repository(self.hub, name, self.default_branch, parent=self)
        fork.bare.set_ref(f"refs/heads/{self.default_branch}", self.head())
        return fork

    def open_issue(self, title="Something is wrong", by="developer", **fields):
        return self._number(Issue, by, title=title, **fields)

    def open_pull(self, files=None, *, branch=None, base=None, title="Change files", by=None, fork=False, **fields):
        """Commit `files` to `branch`, in the author's fork if asked, and open a pull request from it."""
        by = by or ("stranger" if fork else "developer")
        head_repo = self.fork(by) if fork else self
        branch, base = branch or f"feature-{len(self.issues) + 1}", base or self.default_branch
        if files is not None or not head_repo.head(branch):
            parent = head_repo.head(branch) or self.head(base)
            head_repo.commit(files or {}, title, branch=branch, by=by, parents=[parent])
        pull = self._number(Pull, by, title=title, head_repo=head_repo, branch=branch, base=base, **fields)
        self.bare.set_ref(f"refs/pull/{pull.number}/head", head_repo.head(branch))
        return pull

    def _number(self, kind, by, **fields):
        number = len(self.issues) + 1
        self.issues[number] = kind(**self.hub.stamp(by), repo=self, number=number, **fields)
        return self.issues[number]

    def add_run(self, on, log="", *, jobs=None, conclusion="failure", by="developer", **fields):
        """A finished run on the head of a pull request or of a named branch: one job with `log`, or else `jobs`."""
        if isinstance(on, Pull):
            place = {"head_repo": on.head_repo, "branch": on.branch, "sha": on.head}
        else:
            place = {"head_repo": self, "branch": on, "sha": self.head(on), "event": "push"}
        self.runs.append(Run(**self.hub.stamp(by), repo=self, **place | fields))
        return self.runs[-1].add_attempt([Job(log=log, conclusion=conclusion)] if jobs is None else jobs, conclusion)
