"""Asks git what a change did to the suites."""

import os
from contextlib import suppress

from qflow import config
from qflow.errors import QflowError
from qflow.settings import Settings
from qflow.suites.config import Config
from qflow.suites.reading.reader import is_table
from qflow.suites.review.pipeline import Reviewer, open_project
from qflow.suites.selection.baseline import Baseline
from qflow.suites.selection.manifest import parse_manifest
from qflow.suites.selection.repository import DEFAULT_MANIFEST, SuiteRepository, looks_like_suite, matching
from qflow.suites.selection.scope import Scope
from qflow.workspace.git import Git

_USUAL_BASES = ("origin/HEAD", "origin/main", "origin/master", "main", "master")


def review_of_change(git: Git, base: str, settings: Settings, scope: Scope) -> Reviewer:
    """The change is from the commit `base` to the working tree."""
    agreed = _config_at(git, base, settings)
    project = open_project(settings, scope, agreed)
    return Reviewer(project, settings, scope, _changed_suites(git, base, project, agreed))


def _changed_suites(git: Git, base: str, project: SuiteRepository, agreed: Config) -> Baseline:
    """A file is a suite if it is one on either side, so that a change cannot hide what it touches."""
    old_names, removed = _changed_files(git, base)
    listed = _listed_at(git, base, agreed) | matching(project.root, agreed.suites)
    # A suite that is deleted, but left in the manifest, is a fault of the change.
    old_names |= {name: name for name in removed if project.is_declared(name)}
    named = {name for name in old_names if name in listed or project.is_suite(name)}
    # Cases that move out of a deleted suite bring their old findings with them.
    before = {
        name: project.parse(content, name)
        for name, old in (old_names | {name: name for name in removed}).items()
        if old
        and (name in named or is_table(name))
        and (content := git.read(base, old))
        and len(content) <= project.largest_file
    }
    if not agreed.suites:
        tables = [project.suite(name) for name in old_names if is_table(name)]
        named |= {table.file for table in (*tables, *before.values()) if looks_like_suite(table)} & old_names.keys()
    kept = [suite for name, suite in before.items() if name in named or name not in old_names]
    return Baseline([project.suite(name) for name in sorted(named)], kept)


def _changed_files(git: Git, base: str) -> tuple[dict[str, str | None], list[str]]:
    """Each file that differs from `base`, with its name there if it has one; and the files that are gone."""
    listing = iter(
        git.paths("diff", "--name-status", "--find-renames", "--relative", "--no-ext-diff", "-z", base, "--")
    )
    # Under pre-commit, a file that was never added is no part of the commit, and must not block it.
    untracked = [] if os.environ.get("PRE_COMMIT") else git.paths("ls-files", "--others", "--exclude-standard", "-z")
    old_names: dict[str, str | None] = dict.fromkeys(untracked)
    removed = []
    for status in listing:
        old = next(listing)
        if status == "D":
            removed.append(old)
        else:
            old_names[next(listing) if status[0] in "RC" else old] = None if status == "A" else old
    return old_names, removed


def _config_at(git: Git, base: str, settings: Settings) -> Config:
    """The defaults if the file was broken there, which the change may be mending."""
    with suppress(QflowError):
        return Config.of(
            config.parse(git.read(base, settings.config_path), settings.config_path).get(settings.mode, {})
        )
    return Config()


def _listed_at(git: Git, base: str, agreed: Config) -> set[str]:
    path = agreed.manifest or DEFAULT_MANIFEST
    with suppress(QflowError):
        return {entry.file for entry in parse_manifest(git.read(base, path) or b"", path).entries}
    return set()


def local_base(git: Git, wanted: str | None) -> str:
    """Where this branch left its base. A shallow clone is deepened until that commit is in it."""
    if not git.attempt("rev-parse", "--git-dir").ok:
        raise QflowError("the scope `diff` needs a git repository", "use `all` or `file PATH` instead")
    if not git.attempt("rev-parse", "--verify", "--quiet", "HEAD").ok:
        # Before the first commit everything is new, so the base is the empty tree.
        return git.text("hash-object", "-t", "tree", "--stdin", input=b"")
    wanted = wanted or os.environ.get("GITHUB_BASE_REF")
    if wanted and wanted.startswith("-"):
        raise QflowError(f"`{wanted}` is not a branch or commit", "name the base, as in `diff main`")
    names = (wanted, f"origin/{wanted}") if wanted else _USUAL_BASES
    if base := _merge_base(git, names):
        return base
    if git.text("rev-parse", "--is-shallow-repository") == "true":
        return _fetched_base(git, wanted)
    if wanted:
        raise QflowError(
            f"`{wanted}` is no branch or commit that shares history with HEAD", "fetch it, or name another"
        )
    return git.text("rev-parse", "HEAD")


def _merge_base(git: Git, names: tuple[str, ...]) -> str | None:
    for name in names:
        if (found := git.attempt("merge-base", name, "HEAD")).ok:
            return found.stdout.decode().strip()
    return None


def _fetched_base(git: Git, wanted: str | None) -> str:
    head = git.text("rev-parse", "HEAD")
    for depth in ("--depth=100", "--unshallow"):
        fetched = git.attempt(
            "fetch", "--quiet", "--no-tags", depth, "origin", (wanted or "HEAD").removeprefix("origin/")
        )
        git.attempt("fetch", "--quiet", "--no-tags", "--no-write-fetch-head", depth, "origin", head)
        if fetched.ok and (base := _merge_base(git, ("FETCH_HEAD",))):
            return base
    raise QflowError(
        "this clone is shallow, and its merge base could not be fetched",
        "run `git fetch --unshallow`, or use `diff HEAD` for uncommitted changes alone",
    )
