"""A scratch checkout of one commit: where edits are tried, and from where they are pushed."""

import base64
import os
import re
import shutil
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

from qflow import secrets
from qflow.errors import QflowError
from qflow.workspace.git import Git, GitError, complaint
from qflow.workspace.messages import Trailers, compose
from qflow.workspace.process import Completed
from qflow.workspace.sandbox import in_container, sandbox, scratch_folder
from qflow.workspace.shell import Shell, local_shell

_AUTHOR = (
    ("user.name", "github-actions[bot]"),
    ("user.email", "41898282+github-actions[bot]@users.noreply.github.com"),
)
_PAUSES = (0.0, 0.5, 2.0)
_DENIED = re.compile(r"error: 40[13]|Permission to .* denied|Authentication failed|could not read Username|not found")
_FILE, _EXECUTABLE = "100644", "100755"


class BranchMoved(QflowError):
    """Someone else pushed first. Nothing was overwritten."""


class PushRefused(QflowError):
    """The token or a branch rule does not allow the push."""


@dataclass(frozen=True)
class Remote:
    url: str
    token: str = field(repr=False)
    default_branch: str | None = None

    def git_config(self) -> tuple[tuple[str, str], ...]:
        if not self.token:
            return ()
        credential = base64.b64encode(f"x-access-token:{self.token}".encode()).decode()
        secrets.register(credential)
        return ((f"http.{self.url}.extraHeader", f"Authorization: basic {credential}"),)


class Checkout:
    def __init__(self, folder: Path, remote: Remote, sha: str, verbatim: bool = False) -> None:
        """`verbatim` gives each file the text that was committed, whatever .gitattributes asks for."""
        self.root = folder / "repo"
        self.sha = sha
        self._private = folder / "private"
        self._remote = remote
        self._private.mkdir(mode=0o700)
        self.root.mkdir()
        self.git = Git(self.root, config=(*_AUTHOR, *remote.git_config()), isolated=True)
        self.git.run("init", "--quiet", "--template=")
        if verbatim:
            (self.root / ".git/info").mkdir(exist_ok=True)
            (self.root / ".git/info/attributes").write_text("* !working-tree-encoding -ident\n")
        self._fetched: set[str] = set()
        self.fetch(sha)
        self.git.run("checkout", "--quiet", "--detach", sha)

    def fetch(self, sha: str, depth: int = 1) -> None:
        """Make a commit, and `depth - 1` generations of its parents, available to `git`."""
        if not re.fullmatch(r"[0-9a-f]{40,64}", sha):
            raise GitError(f"{sha!r} is not a commit id", "give the full id")
        if sha not in self._fetched or depth > 1:
            self._ask_remote("fetch", "--quiet", "--no-tags", f"--depth={depth}", self._remote.url, sha)
            self._fetched.add(sha)

    def remote_head(self, branch: str) -> str | None:
        ref = f"refs/heads/{branch}"
        return self.remote_refs(ref).get(ref)

    def remote_refs(self, pattern: str) -> dict[str, str]:
        """The commit of each of the remote's refs that matches, by the ref's full name."""
        listing = self._ask_remote("ls-remote", self._remote.url, pattern).stdout.decode(errors="replace")
        return {ref: sha for sha, _, ref in (line.partition("\t") for line in listing.splitlines())}

    @contextmanager
    def shell(self) -> Iterator[Shell]:
        """Hand the tree to the repository's code. Our git then uses a copy of `.git` that this code cannot reach."""
        if self.git.git_dir is None:
            shutil.copytree(self.root / ".git", self._private / "git")
            self.git = replace(self.git, git_dir=self._private / "git")
        with sandbox(self.root) if in_container() else local_shell(self.root) as shell:
            yield shell

    def commit(
        self, files: Mapping[str, bytes | None], subject: str, changes: Sequence[str] = (), trailers: Trailers = ()
    ) -> str:
        message = compose(subject, changes, trailers).encode()
        sha = self.git.text("commit-tree", self.tree_with(files), "-p", self.sha, input=message)
        self._fetched.add(sha)
        return sha

    def tree_with(self, files: Mapping[str, bytes | None]) -> str:
        """The checkout's commit's tree, with exactly these contents (None deletes)."""
        index = {"GIT_INDEX_FILE": str(self._private / "index")}
        self.git.run("read-tree", self.sha, env=index)
        listing = self.git.paths("ls-tree", "-r", "-z", self.sha)
        modes = {name: entry[:6] for entry, name in (line.split("\t", 1) for line in listing)}
        entries = b"".join(self._entry(name, content, modes.get(name, _FILE)) for name, content in files.items())
        self.git.run("update-index", "-z", "--index-info", input=entries, env=index)
        return self.git.text("write-tree", env=index)

    def push(self, sha: str, branch: str, expected: str | None) -> None:
        """Move `branch` forward from `expected` (None: create it) to `sha`, only if nobody else has moved it."""
        if branch == self._remote.default_branch:
            raise PushRefused(f"qflow never pushes to the default branch, {branch}", "open a pull request from another")
        if expected and not self.git.attempt("merge-base", "--is-ancestor", expected, sha).ok:
            raise BranchMoved(f"pushing would drop commits from {branch}", "run again on its new head")
        ref = f"refs/heads/{branch}"
        for pause in _PAUSES:
            time.sleep(pause)
            # The commit descends from `expected`, so the lease only compares and swaps: it discards nothing.
            lease = f"--force-with-lease={ref}:{expected or ''}"
            done = self.git.attempt("push", "--no-verify", lease, self._remote.url, f"{sha}:{ref}")
            # A push can land and still report failure.
            if done.ok or (head := self.remote_head(branch)) == sha:
                return
            if head != expected:
                raise BranchMoved(
                    f"{branch} moved while qflow worked, so nothing was pushed", "run again on its new head"
                )
            _raise_if_refused(branch, complaint(done))
        raise GitError(f"cannot push to {branch}: {complaint(done)}", "run the job again")

    def _entry(self, name: str, content: bytes | None, mode: str) -> bytes:
        parts = name.lower().split("/")
        if (
            parts[:2] == [".github", "workflows"]
            or {"", ".", "..", ".git"} & set(parts)
            or mode not in (_FILE, _EXECUTABLE)
        ):
            raise QflowError(f"qflow does not commit {name}", "change workflows, links and submodules by hand")
        if content is None:
            return os.fsencode(f"0 {'0' * len(self.sha)}\t{name}\0")
        # With its path, the file gets the line ends that .gitattributes asks for, as under `git add`.
        blob = self.git.text("hash-object", "-w", "--stdin", f"--path={name}", input=content)
        return os.fsencode(f"{mode} {blob}\t{name}\0")

    def _ask_remote(self, *arguments: str) -> Completed:
        for pause in _PAUSES:
            time.sleep(pause)
            done = self.git.attempt(*arguments)
            if done.ok:
                return done
            if _DENIED.search(reason := complaint(done)):
                raise GitError(
                    f"cannot read the repository: {reason}", "add `contents: read` to this job's permissions"
                )
            if "not our ref" in reason:
                break
        raise GitError(f"git {arguments[0]} failed: {reason}", "run the job again")


def _raise_if_refused(branch: str, reason: str) -> None:
    if _DENIED.search(reason):
        raise PushRefused(f"the token may not push to {branch}", "add `contents: write` to this job's permissions")
    if "remote rejected" in reason:
        raise PushRefused(f"GitHub refused the push to {branch}: {reason}", "let this token past the branch's rules")


@contextmanager
def open_checkout(remote: Remote, sha: str, verbatim: bool = False) -> Iterator[Checkout]:
    with tempfile.TemporaryDirectory(prefix="qflow-", dir=scratch_folder(), ignore_cleanup_errors=True) as name:
        folder = Path(name).resolve()
        if in_container():
            folder.chmod(0o755)
        yield Checkout(folder, remote, sha, verbatim)
