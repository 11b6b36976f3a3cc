"""scripts/release, against a real remote."""

import subprocess

import pytest
import yaml

from tests.standin.bare import ENVIRONMENT, Bare, git
from tests.standin.runner import PROJECT

IMAGE = f"registry.example.test/acme/qflow@sha256:{'a' * 64}"
ACTION = (PROJECT / "action.yml").read_text()


@pytest.fixture
def remote(tmp_path):
    return Bare(tmp_path / "remote.git", "main")


@pytest.fixture
def release(remote, tmp_path_factory):
    def run(version, *arguments, action=ACTION, workflow="on: push\n", meanwhile=lambda: None):
        files = {
            ".github/workflows/ci.yml": workflow,
            "action.yml": action,
            "qflow/__init__.py": f'__version__ = "{version}"\n',
        }
        remote.commit("main", list(filter(None, [remote.resolve("main")])), files, version, "Dev", "dev@example.test")
        clone = tmp_path_factory.mktemp("clone")
        git(clone, "clone", str(remote.path), ".")
        meanwhile()
        command = [PROJECT / "scripts/release", *arguments]
        return subprocess.run(command, cwd=clone, env=ENVIRONMENT, capture_output=True, text=True)

    return run


def image_at(remote, ref):
    return yaml.safe_load(remote.read(ref, "action.yml"))["runs"]["image"]


def test_tags_run_the_image_by_digest_and_the_branch_still_builds(remote, release):
    assert release("1.9.0", "version").stdout == "1.9.0\n"
    release("1.9.0", "tag", IMAGE)
    newer = IMAGE.replace("a" * 64, "b" * 64)
    release("1.10.0", "tag", newer)
    images = [image_at(remote, ref) for ref in ("v1.9.0", "v1.10.0", "v1", "main")]
    assert images == [f"docker://{IMAGE}", f"docker://{newer}", f"docker://{newer}", "Dockerfile"]
    assert remote.git("diff", "--numstat", "main", "v1") == "1\t1\taction.yml"
    assert remote.resolve("v1^") == remote.resolve("main")


def test_a_new_major_version_leaves_the_old_tag(remote, release):
    release("1.0.0", "tag", IMAGE)
    release("2.0.0", "tag", IMAGE)
    assert remote.resolve("v1") == remote.resolve("v1.0.0") != remote.resolve("v2") == remote.resolve("v2.0.0")


@pytest.mark.parametrize(
    ("version", "image", "action", "cause"),
    [
        ("1.2.0", IMAGE, ACTION, "v1.2.0 is already released"),
        ("1.1.5", IMAGE, ACTION, "v1.2.0 is already released"),
        ("1.3", IMAGE, ACTION, "holds no version"),
        ("1.3.0", "registry.example.test/acme/qflow:1.3.0", ACTION, "not an image pinned by digest"),
        ("1.3.0", IMAGE, "runs:\n  image: other\n", "does not build from the Dockerfile"),
    ],
    ids=["same", "older", "no version", "no digest", "already pinned"],
)
def test_a_wrong_release_moves_no_tag(remote, release, version, image, action, cause):
    release("1.2.0", "tag", IMAGE)
    tags = remote.git("show-ref", "--tags")
    refused = release(version, "tag", image, action=action)
    assert (refused.returncode, remote.git("show-ref", "--tags")) == (2, tags)
    assert cause in refused.stderr


@pytest.fixture
def guarded(remote):
    """As GitHub treats a job's token: a tag keeps its workflows, and a new one has the branch's."""
    hook = remote.path / "hooks/pre-receive"
    hook.parent.mkdir(exist_ok=True)
    hook.write_text(
        """#!/bin/sh
while read -r old new _; do
    case $new in 0000000*) continue ;; esac
    case $old in 0000000*) old=main ;; esac
    git diff --quiet "$old" "$new" -- .github/workflows ||
        { echo 'refusing to allow a GitHub App to create or update workflow'; exit 1; }
done
"""
    )
    hook.chmod(0o755)


def test_the_major_tag_moves_across_a_change_of_workflows(remote, release, guarded):
    release("1.0.0", "tag", IMAGE)
    assert release("1.1.0", "tag", IMAGE, workflow="on: pull_request\n").returncode == 0
    assert remote.resolve("v1") == remote.resolve("v1.1.0") != remote.resolve("v1.0.0")


def test_workflows_that_change_during_a_release_stop_it(remote, release, guarded):
    def change():
        files = {".github/workflows/ci.yml": "on: pull_request\n"}
        remote.commit("main", [remote.resolve("main")], files, "Change CI", "Dev", "dev@example.test")

    release("1.0.0", "tag", IMAGE)
    tags = remote.git("show-ref", "--tags")
    refused = release("1.1.0", "tag", IMAGE, meanwhile=change)
    assert "run the Release workflow again" in refused.stderr and remote.git("show-ref", "--tags") == tags
