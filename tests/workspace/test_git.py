import subprocess

import pytest

from qflow.workspace.git import Git, GitError
from tests.ci.broken import write

COMMIT = "git init -q; git add -A; git -c user.name=t -c user.email=t@example.test commit -qm start"


def test_files_are_read_from_a_commit_through_links_and_from_a_subfolder(tmp_path):
    write(tmp_path, {"api/a.txt": "one", "api/deep/b.txt": ""})
    subprocess.run(["sh", "-ec", f"ln -s a.txt api/link; {COMMIT}; echo two > api/a.txt"], cwd=tmp_path, check=True)
    git = Git(tmp_path / "api")
    assert dict(git.read_all("HEAD", ["gone", "deep", "link", "a\nb", "a.txt"])) == {"link": b"one", "a.txt": b"one"}
    assert (git.read("HEAD", "a.txt"), git.read("HEAD", "gone")) == (b"one", None)


def test_a_failure_gives_gits_reason_or_says_that_git_is_missing(tmp_path, monkeypatch):
    with pytest.raises(GitError, match="git log failed: fatal: not a git repository"):
        Git(tmp_path, tmp_path / "none").run("log")
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(GitError, match="cannot run git"):
        Git(tmp_path).run("log")
