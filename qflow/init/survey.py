"""What a repository holds that qflow can work on."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from qflow import config
from qflow.ci.commands.own_tasks import writes
from qflow.ci.commands.plan import CHECKS, CommandKind
from qflow.ci.commands.repo_files import RepoFiles, table
from qflow.ci.commands.steps import TracedStep, trace_job
from qflow.ci.commands.tools import speaks_of_publishing, words_of
from qflow.ci.commands.workflow import WORKFLOW, events_of, read_workflow, runs_on_pull_requests
from qflow.comments.config import Config as PlansConfig
from qflow.comments.repository import PlanRepository as Plans
from qflow.errors import QflowError
from qflow.settings import Settings
from qflow.suites.config import Config as SuitesConfig
from qflow.suites.selection.repository import SuiteRepository as Suites
from qflow.workspace.git import Git

_IN_THE_IMAGE = ("package.json", "pyproject.toml", "setup.py", "setup.cfg", "requirements.txt", "Pipfile")
_CALLS_QFLOW = re.compile(r"(?:uses|run):.*qflow|INPUT_MODE")


class _Toolchain(NamedTuple):
    """One that qflow's image lacks."""

    manifests: tuple[str, ...]
    #: Matches a step of CI that uses it.
    sign: str
    commands: Mapping[str, str]


_TOOLCHAINS = (
    _Toolchain(("Cargo.toml",), r"\bcargo\b", {"lint": "cargo fmt --check", "test": "cargo test", "fix": "cargo fmt"}),
    _Toolchain(
        ("go.mod",),
        r"\bgo\b|gofmt|golangci",
        {"lint": 'test -z "$(gofmt -l .)"', "test": "go test ./...", "fix": "gofmt -w ."},
    ),
    _Toolchain(("pom.xml",), r"\bmvnw?\b", {"test": "mvn --batch-mode verify"}),
    _Toolchain(("build.gradle", "build.gradle.kts", "gradlew"), r"\bgradlew?\b", {"test": "./gradlew check"}),
)


@dataclass(frozen=True)
class Survey:
    #: The names of the workflows that check pull requests.
    ci_workflows: Sequence[str]
    #: Commands for a toolchain that qflow's image lacks.
    commands: Mapping[str, str]
    suites: Sequence[str]
    plans: Sequence[str]
    #: The text of the workflows that already call qflow.
    existing: str


def survey(root: Path) -> Survey:
    git = Git(root)
    if not git.attempt("rev-parse", "--git-dir").ok or git.text("rev-parse", "--show-prefix"):
        raise QflowError(f"{root} is not the top of a git repository", "give the top folder as --root")
    paths = git.paths("ls-files", "-z", "--cached", "--others", "--exclude-standard")
    code = RepoFiles(root, frozenset(paths))
    workflows = sorted(filter(WORKFLOW.fullmatch, paths))
    ours = [path for path in workflows if _CALLS_QFLOW.search(code.text(path))]
    candidates = [path for path in workflows if path not in ours and runs_on_pull_requests(code.yaml(path))]
    checks = {path: _checks(code, path) for path in candidates}
    other = _other_toolchain(code, [command for commands in checks.values() for command in commands])
    checking = [path for path in candidates if checks[path] or (other and _uses(code, path, other))]
    plans = Plans(root, PlansConfig.parse(_section(root, "classify-comments")))
    return Survey(
        ci_workflows=list(dict.fromkeys(str(code.yaml(path).get("name", path)) for path in checking)),
        commands=other.commands if other and checking else {},
        suites=[entry.file for entry in Suites(root, SuitesConfig.of(_section(root, "review-suite"))).entries],
        plans=[path for path in paths if plans.is_plan(path) and plans.read(path)],
        existing="\n".join(map(code.text, ours)),
    )


def _checks(code: RepoFiles, workflow: str) -> list[str]:
    """The commands that check the code. None for a release, a code scan, or a bot that only fixes."""
    steps, content = _outside_publishing_jobs(trace_job(code, read_workflow(code, workflow))), code.yaml(workflow)
    checks = [call for step in steps for call in step.calls if call.kind in CHECKS]
    events, actions = events_of(content), " ".join(step.written.action for step in steps)
    only_builds = all(call.kind is CommandKind.BUILD or call.tool == "tsc" for call in checks)
    title = f"{PurePosixPath(workflow).stem} {content.get('name')}".lower()
    is_named_release = speaks_of_publishing(title)
    checks_little = only_builds or "pull_request" not in events
    is_release = (is_named_release or "release" in events) and checks_little
    is_release |= is_named_release and not _names_ci(title, "build")
    commits = "commit" in actions or "autofix" in actions or any("commit" in step.written.run for step in steps)
    if is_release or (only_builds and "codeql" in actions) or (checks and commits and all(map(writes, checks))):
        return []
    # A test that qflow would not run shows among the commands, and a check inside a mixed task among the calls.
    commands = [each.command for step in steps for each in step.known_commands() if each.kind in CHECKS]
    return commands or [" ".join(call.words) for call in checks] or _named_as_checks(steps, content)


def _outside_publishing_jobs(steps: Sequence[TracedStep]) -> list[TracedStep]:
    """A job that is named for publishing builds and lints only to that end, unless it also tests."""
    testing = {step.written.job.key for step in steps if any(call.kind is CommandKind.TEST for call in step.calls)}
    return [s for s in steps if s.written.job.key in testing or not speaks_of_publishing(s.written.job.name.lower())]


def _named_as_checks(steps: Sequence[TracedStep], content: Mapping[str, object]) -> list[str]:
    """Scripts and remote workflows that cannot be traced. A name is enough to watch one, as nothing is run for it."""
    scripts = [step.written.run for step in steps if any(call.kind is CommandKind.UNKNOWN for call in step.calls)]
    called = [str(table(job).get("uses", "")).rpartition("/")[2] for job in table(content, "jobs").values()]
    return list(filter(_names_ci, scripts + called))


def _names_ci(text: str, *more: str) -> bool:
    return not words_of(text).isdisjoint({"ci", "test", "tests", "lint", "typecheck", *more})


def _other_toolchain(code: RepoFiles, checks: Sequence[str]) -> _Toolchain | None:
    """None if CI has checks that the image can run. A stray package.json beside Cargo.toml gives it none."""
    other = next((each for each in _TOOLCHAINS if not code.paths.isdisjoint(each.manifests)), None)
    if other is None or code.paths.isdisjoint(_IN_THE_IMAGE):
        return other
    return other if all(re.search(other.sign, command) for command in checks) else None


def _uses(code: RepoFiles, workflow: str, toolchain: _Toolchain) -> bool:
    return any(re.search(toolchain.sign, f"{step.run} {step.uses}") for step in read_workflow(code, workflow))


def _section(root: Path, mode: str) -> Mapping[str, object]:
    return config.from_disk(Settings(mode, root)).config
