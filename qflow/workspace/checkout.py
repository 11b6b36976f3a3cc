"""A scratch checkout of one commit: where edits are tried, and made into a tree."""

import base64
import os
import re
import shutil
import tempfile
import time
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from qflow import secrets
from qflow.errors import QflowError
from qflow.workspace import lfs
from qflow.workspace.git import Git, GitError, complaint
from qflow.workspace.process import Completed
from qflow.workspace.sandbox import in_container, sandbox, scratch_folder
from qflow.workspace.shell import Shell, local_shell

# For merges and reverts that never leave the checkout.
_AUTHOR = (("user.name", "qflow"), ("user.email", "qflow@localhost"))
_PAUSES = (0.0, 0.5, 2.0)
_DENIED = re.compile(r"error: 40[13]|Permission to .* denied|Authentication failed|could not read Username|not found")
_FILE, _EXECUTABLE = "100644", "100755"
_HUNK = re.compile(rb"^@@ \S+ \+(\d+)(?:,(\d+))?", re.MULTILINE)


class TreeEntry(NamedTuple):
    path: str
    mode: str
    #: None deletes the file.
    content: bytes | None


@dataclass(frozen=True)
class Remote:
    url: str
    token: str = field(repr=False)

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
        # Set-up scripts link their hooks into it.
        (self.root / ".git/hooks").mkdir()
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

    def add_submodules(self, recursive: bool) -> None:
        """Those that anyone may read. The pull request chooses their addresses, so they are not sent the token."""
        server = urlsplit(self._remote.url)
        settings = {
            "remote.origin.url": self._remote.url,
            f"url.{server.scheme}://{server.netloc}/.insteadOf": f"git@{server.hostname}:",
            "protocol.allow": "never",
            "protocol.https.allow": "always",
            f"protocol.{server.scheme}.allow": "always",
        }
        anonymous = replace(self.git, config=tuple(settings.items()))
        anonymous.run("submodule", "update", "--init", "--checkout", "--depth=1", *["--recursive"] * recursive)

    def add_lfs_files(self) -> None:
        found = self.git.attempt("grep", "-lzF", lfs.POINTER.decode()).stdout
        lfs.download(self.root, os.fsdecode(found).split("\0")[:-1], self._remote.url, self._remote.token)

    @contextmanager
    def shell(self) -> Iterator[Shell]:
        """Hand the tree to the repository's code. Our git then uses a copy of `.git` that this code cannot reach."""
        if self.git.git_dir is None:
            shutil.copytree(self.root / ".git", self._private / "git")
            self.git = replace(self.git, git_dir=self._private / "git")
        with sandbox(self.root) if in_container() else local_shell(self.root) as shell:
            yield shell

    def original(self, name: str) -> bytes:
        """A file as it was checked out, whatever has been done to it since. Empty if there was none."""
        done = self.git.attempt("cat-file", "--filters", f"{self.sha}:{name}")
        return done.stdout if done.ok else b""

    def entries(self, files: Mapping[str, bytes | None], executable: Mapping[str, bool]) -> list[TreeEntry]:
        """Files of the working tree as git is to store them. They keep their modes, unless `executable` says."""
        rows = (line.split("\t", 1) for line in self.git.paths("ls-tree", "-r", "-z", self.sha))
        modes = {name: about[:6] for about, name in rows}
        entries = []
        for name in {**files, **executable}:
            parts, mode = name.lower().split("/"), modes.get(name, _FILE)
            is_forbidden = parts[:2] == [".github", "workflows"] or {"", ".", "..", ".git"} & set(parts)
            if is_forbidden or mode not in (_FILE, _EXECUTABLE):
                raise QflowError(f"qflow does not commit {name}", "change workflows, links and submodules by hand")
            if name in executable:
                mode = _EXECUTABLE if executable[name] else _FILE
            content = self._stored(name, files[name]) if name in files else self.git.read(self.sha, name)
            entries.append(TreeEntry(name, mode, content))
        return entries

    def tree_with(self, entries: Sequence[TreeEntry]) -> str:
        """The tree of the checkout's commit, with these entries."""

        def line(entry: TreeEntry) -> bytes:
            if entry.content is None:
                return os.fsencode(f"0 {'0' * len(self.sha)}\t{entry.path}\0")
            blob = self.git.text("hash-object", "-w", "--stdin", input=entry.content)
            return os.fsencode(f"{entry.mode} {blob}\t{entry.path}\0")

        index = {"GIT_INDEX_FILE": str(self._private / "index")}
        self.git.run("read-tree", self.sha, env=index)
        self.git.run("update-index", "-z", "--index-info", input=b"".join(map(line, entries)), env=index)
        return self.git.text("write-tree", env=index)

    def diff_hunks(self, base: str, tree: str, paths: Collection[str]) -> dict[str, list[range]]:
        """For those of `paths` that differ from `base`, the lines that the diff shows, as GitHub's does."""
        self.fetch(base)
        fields = iter(self.git.paths("diff", "-z", "-M", "--name-status", base, tree))
        hunks = {}
        for status in fields:
            names = [next(fields) for _ in range(2 if status.startswith("R") else 1)]
            if names[-1] in paths:
                headers = _HUNK.findall(self.git.run("diff", "-M", "-U3", base, tree, "--", *names))
                hunks[names[-1]] = [range(int(start), int(start) + int(size or 1)) for start, size in headers]
        return hunks

    def _stored(self, name: str, content: bytes | None) -> bytes | None:
        """Undoes what .gitattributes did to the file on its way into the working tree, and nothing else."""
        committed = self.git.read(self.sha, name)
        if committed is not None and committed.startswith(lfs.POINTER):
            raise QflowError(f"qflow does not commit {name}, which is in Git LFS", "change it by hand")
        if content is None:
            return None
        if committed is not None and committed == self.original(name):
            return content
        return self.git.run(
            "cat-file", "blob", self.git.text("hash-object", "-w", "--stdin", f"--path={name}", input=content)
        )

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


@contextmanager
def open_checkout(remote: Remote, sha: str, verbatim: bool = False) -> Iterator[Checkout]:
    with tempfile.TemporaryDirectory(prefix="qflow-", dir=scratch_folder(), ignore_cleanup_errors=True) as name:
        folder = Path(name).resolve()
        if in_container():
            folder.chmod(0o755)
        yield Checkout(folder, remote, sha, verbatim)
