"""Takes back a commit of qflow's, with a new commit."""

from dataclasses import replace

from qflow.ci import attempts, regression
from qflow.ci.attempts import Attempt
from qflow.ci.hosted import page
from qflow.ci.hosted.context import PullContext
from qflow.ci.hosted.failed_run import FailedRun, read_failure
from qflow.ci.logs.paths import locate_all
from qflow.ci.report.result import CiResult
from qflow.errors import QflowError
from qflow.github import pulls, runs
from qflow.github.runs import Run
from qflow.landing.branch import Landing, NewCommit, land_on_pull
from qflow.report.markdown import escape
from qflow.workspace.messages import Trailers


class CannotRevert(QflowError):
    pass


def if_worse(context: PullContext, failed_run: FailedRun) -> CiResult | None:
    run = failed_run.run
    attempt = context.history.at(run.head_sha)
    if not context.config.rollback or attempt is None or not (reason := _worse(context, failed_run, attempt)):
        return None
    said = f"qflow's commit {context.commit_link(run.head_sha)} made CI worse: {escape(reason)}."
    if not context.job.posts:
        return page.unpublished(context.job, run, page.noted(failed_run.analysis, said))
    try:
        commit = revert(context, attempt, f"CI got worse: {reason}", [(attempts.RUN, str(run.id))])
    except CannotRevert as error:
        context.job.warnings.append(error)
        note = f"{said} Please revert it; qflow could not, because {escape(error.cause)}."
        return page.publish(context, run, page.noted(failed_run.analysis, note), finished=False)
    note = (
        f"{said} It is reverted in {context.commit_link(commit)}, and qflow will not make that fix again on this pull "
        "request. The errors below are those of the reverted commit; the earlier failure is back."
    )
    return page.publish(context, run, page.noted(replace(failed_run.analysis, reverted=True), note), commit)


def revert(context: PullContext, attempt: Attempt, reason: str, trailers: Trailers) -> str:
    sha = attempt.commit.sha
    if not attempt.is_alone:
        raise CannotRevert(f"{sha[:7]} was squashed with other work", "undo the change by hand")

    def work(landing: Landing) -> str:
        checkout = landing.checkout
        checkout.fetch(sha, depth=2)
        if not checkout.git.attempt("revert", "--no-commit", sha).ok:
            raise CannotRevert(f"later commits change the same lines as {sha[:7]}", f"run `git revert {sha[:7]}`")
        tree = checkout.git.text("write-tree")
        names = checkout.git.paths("diff", "--name-only", "--no-renames", "-z", checkout.sha, tree)
        if not names:
            raise CannotRevert(f"the changes of {sha[:7]} are already gone", "nothing needs doing")
        marks = [(attempts.REVERTS, sha), (attempts.FORBIDS, " ".join(sorted(attempt.fingerprints))), *trailers]
        files = {name: checkout.git.read(tree, name) for name in names}
        listing = checkout.git.paths("ls-tree", "-z", tree, "--", *names)
        executable = {line.partition("\t")[2]: line.startswith("100755") for line in listing}
        subject, is_asked = f"revert: undo auto-fix {sha[:7]}", attempts.COMMAND in dict(trailers)
        if not (commit := landing.write(NewCommit(files, subject, [reason], marks, executable, is_asked))):
            raise CannotRevert(landing.obstacle, f"run `git revert {sha[:7]}`")
        return commit

    commit = land_on_pull(context.job, context.pull, work, follows=lambda head: False)
    context.state = replace(context.state, forbidden=tuple(sorted(context.forbidden | attempt.fingerprints)))
    return commit


def _worse(context: PullContext, failed_run: FailedRun, attempt: Attempt) -> str | None:
    if not attempt.is_alone:
        return None
    on_parent = runs.latest_on(context.github, attempt.commit.parents[0])
    earlier = next((run for run in on_parent if run.workflow == failed_run.run.workflow), None)
    if earlier is None:
        return None
    jobs, failure = runs.jobs(context.github, earlier), failed_run.failure.without_flakes()
    before = read_failure(context.github, earlier, jobs)
    reason = regression.newly_failing(jobs, failed_run.jobs, failure)
    reason = reason or regression.more_errors(before, failure, attempt.remaining)
    if reason and (earlier.event != failed_run.run.event or _base_has_moved(context, earlier, attempt)):
        # The two runs then differ by more than the fix, so it takes the blame only for files that it alone changed.
        known = {(error.file, error.message) for error in before.errors}
        new = [error for error in failure.errors if (error.file, error.message) not in known]
        changed = pulls.files_of_commit(context.github, attempt.commit.sha)
        blamed = changed & {error.file for error in locate_all(new, failed_run.analysis.files)}
        if not blamed or pulls.has_changed_all(context.github, context.pull.base_ref, attempt.commit.sha, blamed):
            return None
    return reason


def _base_has_moved(context: PullContext, earlier: Run, attempt: Attempt) -> bool:
    """A pull request's run tests its merge with the base as that was when the run was created."""
    if earlier.event != "pull_request" or not (base := pulls.find_commit(context.github, context.pull.base_ref)):
        return False
    return base.date > earlier.created_at or any(sha != base.sha for sha in attempt.commit.trailers(attempts.BASE))
