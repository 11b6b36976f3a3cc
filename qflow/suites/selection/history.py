"""Asks git what a change did to the suites."""

import os
from collections.abc import Sequence
from contextlib import suppress
from fnmatch import fnmatchcase
from pathlib import PurePosixPath

from qflow import config
from qflow.errors import QflowError
from qflow.settings import Settings
from qflow.suites.cases import Suite
from qflow.suites.config import Config
from qflow.suites.reading.reader import is_table
from qflow.suites.reading.text import decode
from qflow.suites.references.changed import ChangedReferences
from qflow.suites.review.pipeline import Reviewer, open_project
from qflow.suites.selection.baseline import Baseline
from qflow.suites.selection.manifest import parse_manifest
from qflow.suites.selection.recognition import is_candidate, looks_like_suite
from qflow.suites.selection.repository import DEFAULT_MANIFEST, SuiteRepository, matching
from qflow.suites.selection.scope import Scope
from qflow.text.words import vocabulary, words
from qflow.workspace.git import Git

_SUITE_FOLDERS = vocabulary("suite suites testsuites testcases")
_USUAL_BASES = ("origin/HEAD", "origin/main", "origin/master", "main", "master")


def review_of_change(git: Git, base: str, settings: Settings, scope: Scope, tip: str | None = None) -> Reviewer:
    """The change is from the commit `base` to the working tree. `tip` is where the base branch is by now."""
    agreed = _config_at(git, base, settings)
    old_names, removed = _changed_files(git, base)
    new_names = {old: name for name, old in old_names.items() if old}
    references = ChangedReferences(git, tip or base, Config.of(settings.config), new_names)
    project = open_project(settings, scope, agreed, references)
    return Reviewer(project, settings, scope, _changed_suites(git, base, project, agreed, old_names, removed))


def _changed_suites(
    git: Git, base: str, project: SuiteRepository, agreed: Config, old_names: dict[str, str | None], removed: list[str]
) -> Baseline:
    """A file is a suite if it is one on either side, so that a change cannot hide what it touches."""
    listed = _listed_at(git, base, agreed) | matching(project.root, agreed.suites)
    # A suite that is deleted, but left in the manifest, is a fault of the change.
    old_names = old_names | {name: name for name in removed if project.is_declared(name)}
    named = {
        name
        for name, old in old_names.items()
        if name in listed or project.is_suite(name) or (old and _was_listed(old, listed, agreed))
    }
    # Cases that move out of a deleted suite bring their old findings with them.
    before = {
        name: project.parse(content, name, saved_as=old)
        for name, old in (old_names | {name: name for name in removed}).items()
        if old
        and (name in named or is_candidate(old))
        and (content := git.read(base, old))
        and len(content) <= project.largest_file
    }
    if not agreed.suites:
        tables = [project.suite(name) for name in old_names if is_candidate(name)]
        named |= {table.file for table in (*tables, *before.values()) if looks_like_suite(table)} & old_names.keys()
        named |= {table.file for table in tables if _may_hide_a_suite(table, project)}
    kept = {name: suite for name, suite in before.items() if name in named or name not in old_names}
    gone = [suite for name, suite in kept.items() if name not in old_names and looks_like_suite(suite)]
    for name in named:
        if earlier := kept.get(name) or _origin_of(project.suite(name), gone):
            project.hold(name, earlier)
    return Baseline([project.suite(name) for name in sorted(named)], list(kept.values()))


def _was_listed(file: str, listed: set[str], agreed: Config) -> bool:
    return file in listed or any(fnmatchcase(file, glob.replace("**/", "*")) for glob in agreed.suites)


def _origin_of(suite: Suite, gone: Sequence[Suite]) -> Suite | None:
    """The deleted suite that had most of these cases. Git misses a rename that also rewrites every line."""
    cases = {(case.id, case.title) for case in suite.cases}
    return next((old for old in gone if 2 * sum((c.id, c.title) in cases for c in old.cases) > len(old.cases)), None)


def _may_hide_a_suite(table: Suite, project: SuiteRepository) -> bool:
    """Whether a file gives no sign of what it holds, and lies where suites do."""
    if table.header:
        return False
    try:
        content = project.read(table.file)
    except QflowError:
        is_opaque = is_table(table.file)
    else:
        is_opaque = content.startswith(b"version https://git-lfs") or (is_table(table.file) and _is_garbled(content))
    if not is_opaque:
        return False
    folder = PurePosixPath(table.file).parent
    beside = ((folder / path.name).as_posix() for path in (project.root / folder).iterdir())
    return not _SUITE_FOLDERS.isdisjoint(words(str(folder))) or any(map(project.is_suite, beside))


def _is_garbled(content: bytes) -> bool:
    decoded = decode(content)
    return bool(content.strip()) and not (decoded and "".join(decoded.text[:200].split()).isprintable())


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
