"""review-suite on the command line."""

import sys
from collections.abc import Mapping

from qflow.errors import QflowError
from qflow.report.console import count, say
from qflow.report.result import Result
from qflow.settings import Settings
from qflow.suites.report.result import ReviewResult
from qflow.suites.review.outcome import SuiteReview
from qflow.suites.review.pipeline import Reviewer, open_project
from qflow.suites.selection.repository import SuiteRepository
from qflow.suites.selection.scope import Scope, parse_scope
from qflow.workspace import files


def run(settings: Settings) -> Result:
    scope = parse_scope(settings.scope, default="all")
    if scope.kind == "diff":
        from qflow.suites.selection.history import local_base, review_of_change
        from qflow.workspace.git import Git

        git = Git(settings.root)
        base = local_base(git, next(iter(scope.arguments), None))
        return _review(review_of_change(git, base, settings, scope), settings)
    project = open_project(settings, scope)
    if scope.kind == "stale":
        from qflow.suites.report.queue import QueueResult
        from qflow.suites.selection.queue import stale_queue

        queue = stale_queue(project, settings)
        if not (settings.triangulate and queue):
            return QueueResult(queue, queue[: project.config.audit_batch])
        scope = Scope("file", (queue[0].entry.file,))
    return _review(Reviewer(project, settings, scope), settings)


def _review(reviewer: Reviewer, settings: Settings) -> Result:
    return ReviewResult(_fix(reviewer, settings) if settings.fix else reviewer.review(), details=settings.details)


def _fix(reviewer: Reviewer, settings: Settings) -> SuiteReview:
    from qflow.suites.fixing.plan import plan_fixes
    from qflow.suites.report.diff import diff_of

    plan = plan_fixes(reviewer, attended=not settings.ci)
    if not plan.files:
        return plan.landed
    fixes = plan.landed.fixes_that_were("applied")
    if settings.ci:
        say(diff_of(fixes))
    else:
        question = f"Write {count(len(fixes), 'fix', 'fixes')} to {count(len(plan.files), 'file')}? [y/N]"
        say(f"{ReviewResult(reviewer.review()).text()}\n\n{diff_of(fixes)}\n\n{question}")
        answer = sys.stdin.readline() if sys.stdin else ""
        if answer.strip().lower() not in ("y", "yes"):
            return plan.held_back("not approved" if answer else "nobody answered: add --ci to write without asking")
    _write(plan.files, reviewer.project)
    return plan.landed


def _write(contents: Mapping[str, bytes], project: SuiteRepository) -> None:
    paths = {name: files.inside(project.root, name) for name in contents}
    for name, path in paths.items():
        if files.read_bytes(path, project.largest_file, name) != project.read(name):
            raise QflowError(f"{name} changed during the review, so nothing was written", "run the command again")
    for name, path in paths.items():
        files.write_atomically(path, contents[name])
