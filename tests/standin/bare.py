"""A real bare git repository."""

import os
import subprocess
import threading
import time
from dataclasses import dataclass
from pathlib import Path

ENVIRONMENT = {"PATH": os.environ["PATH"], "GIT_CONFIG_NOSYSTEM": "1", "GIT_CONFIG_GLOBAL": os.devnull}
CONFIG = """\
[core]
bare = true
quotePath = false
[user]
name = GitHub
email = noreply@github.example.test
[uploadpack]
allowAnySHA1InWant = true
allowFilter = true
[receive]
autogc = false
hideRefs = refs/pull
"""
PRE_RECEIVE = """\
#!/bin/sh
while read -r old new ref; do
    case " $PROTECTED " in *" ${ref#refs/heads/} "*)
        echo "error: GH006: Protected branch update failed for $ref."; exit 1
    esac
    case $new in *[!0]*) ;; *) continue ;; esac
    if [ -z "$MAY_EDIT_WORKFLOWS" ] && [ -n "$(git rev-list "$new" --not --all -- .github/workflows)" ]; then
        echo 'refusing to allow a GitHub App to create or update workflow without `workflows` permission'; exit 1
    fi
done
"""


class Executable(str):
    """The text of a file that has the executable bit."""


class Symlink(str):
    """The target of a symbolic link."""


class Submodule(str):
    """The commit of another repository."""


@dataclass(frozen=True)
class Commit:
    sha: str
    tree: str
    parents: tuple
    author: str
    email: str
    date: str
    message: str

    @property
    def trailers(self):
        return dict(line.split(": ", 1) for line in self.message.split("\n\n")[-1].splitlines() if ": " in line)


def git(directory, *arguments, stdin=None, check=True, env=None):
    environment = ENVIRONMENT | (env or {})
    done = subprocess.run(["git", *arguments], cwd=directory, env=environment, input=stdin, capture_output=True)
    assert not (check and done.returncode), f"git {arguments}: {done.stderr.decode()}"
    return None if done.returncode else done.stdout


def files_in(directory):
    """A directory as the dict of files that a commit takes."""
    paths = [path for path in Path(directory).rglob("*") if path.is_file()]
    return {path.relative_to(directory).as_posix(): path.read_bytes() for path in paths}


def _data(content):
    content = content if isinstance(content, bytes) else content.encode()
    return b"data %d\n%s\n" % (len(content), content)


def _change(path, content):
    quoted = '"{}"'.format("".join(f"\\{byte:03o}" for byte in path.encode()))
    if content is None:
        return f"D {quoted}\n".encode()
    if isinstance(content, Submodule):
        return f"M 160000 {content} {quoted}\n".encode()
    mode = {Executable: 100755, Symlink: 120000}.get(type(content), 100644)
    return f"M {mode} inline {quoted}\n".encode() + _data(content)


class Bare:
    def __init__(self, path, default_branch, shares_objects_with=None):
        self.path = path
        for folder in ("refs/heads", "hooks"):
            (path / folder).mkdir(parents=True)
        if shares_objects_with:
            (path / "objects").symlink_to(shares_objects_with.path / "objects")
        else:
            (path / "objects").mkdir()
        (path / "HEAD").write_text(f"ref: refs/heads/{default_branch}\n")
        (path / "config").write_text(CONFIG)
        (path / "hooks/pre-receive").write_text(PRE_RECEIVE)
        (path / "hooks/pre-receive").chmod(0o755)

    def git(self, *arguments, check=True):
        output = git(self.path, *arguments, check=check)
        return None if output is None else output.decode(errors="replace").rstrip("\n")

    def refs(self):
        """Read from the files, which are never packed here, because a process for each look-up would slow tests."""
        return {name: text.decode().strip() for name, text in _under(self.path, "refs").items()}

    def set_ref(self, name, sha):
        (self.path / name).parent.mkdir(parents=True, exist_ok=True)
        # Requests are served on several threads at once.
        draft = self.path / f"new-ref-{threading.get_ident()}"
        draft.write_text(f"{sha}\n")
        draft.replace(self.path / name)

    def resolve(self, ref):
        known = self.refs().get(f"refs/heads/{ref}")
        return known or self.git("rev-parse", "--verify", "--end-of-options", f"{ref}^{{commit}}", check=False)

    def commit(self, branch, parents, files, message, author, email, seconds=1_700_000_000):
        head = f"commit refs/heads/{branch}\ncommitter {author} <{email}> {seconds} +0000\n".encode()
        lineage = "".join(f"{word} {sha}\n" for word, sha in zip(("from", "merge"), parents, strict=False)).encode()
        changes = b"".join(_change(path, content) for path, content in files.items())
        git(self.path, "fast-import", "--quiet", "--force", stdin=head + _data(message) + lineage + changes)
        return self.resolve(branch)

    def log(self, *revisions):
        """Oldest first."""
        text = self.git("log", "-z", "--reverse", "--format=%H%n%T%n%P%n%an%n%ae%n%at%n%B", *revisions)
        rows = [record.split("\n", 6) for record in text.split("\0") if record]
        return [
            Commit(sha, tree, tuple(parents.split()), author, email, timestamp(int(date)), message.rstrip("\n"))
            for sha, tree, parents, author, email, date, message in rows
        ]

    def read(self, ref, path):
        return self.blob(f"{ref}:{path}")

    def blob(self, name):
        return git(self.path, "cat-file", "blob", name, check=False)

    def merge(self, base, head):
        """The test merge of a pull request, or None if it conflicts."""
        tree = self.git("merge-tree", "--write-tree", base, head, check=False)
        return tree and self.git("commit-tree", tree, "-p", base, "-p", head, "-m", f"Merge {head} into {base}")


def _under(root, folder):
    return {f"{folder}/{name}": text for name, text in files_in(root / folder).items() if not name.endswith(".lock")}


def timestamp(seconds):
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(seconds))
