"""What is timed: for each feature and size, the files, the command, and the same work as an event."""

import json
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

import django

from benchmarks import inputs
from tests.comments.samples import sample
from tests.standin.bare import files_in
from tests.suites.live.django_admin.site import HERE


@dataclass(frozen=True)
class Work:
    files: dict
    #: The command line's arguments; the first is the mode.
    command: list | None
    #: Given the stand-in and a pull request that adds the files, the event to run the action on.
    event: Callable
    inputs: dict
    #: Given the JSON result, whether the work was really done.
    done: Callable
    #: Files for the command line alone.
    local_files: dict = field(default_factory=dict)
    live: bool = False


def opened(github, pull):
    return github.events.pull_request(pull)


def idle(_):
    def green(github, pull):
        return github.events.workflow_run(github.repo.add_run(pull, conclusion="success"))

    return Work({"a.txt": ""}, None, green, {"mode": "auto-fix-ci"}, lambda result: result["skipped"])


def suites(count, fix=False):
    command = ["review-suite", "all", "--fail-on", "never", *(["--fix", "--ci"] if fix else [])]
    given = {"mode": "review-suite", "scope": "all", "fail-on": "never", "fix": fix}
    return Work(inputs.suites(count), command, opened, given, lambda result: result["cases"] == count * 32)


def live(_, triangulate=False):
    templates = files_in(Path(django.__file__).parent / "contrib/admin/templates")
    files = {f"app/{name}": content for name, content in templates.items()} | files_in(HERE / "docs")
    files = {"suites/010-admin.csv": (HERE / "suite.csv").read_text(), "docs/guide.md": files.pop("guide.md"), **files}
    given = {"mode": "review-suite", "scope": "all", "fail-on": "never", "verify": True}
    command = ["review-suite", "all", "--fail-on", "never", "--verify"]
    if triangulate:
        given |= {"triangulate": True, "docs": "docs", "source": "app"}
        command += ["--triangulate", "--docs", "docs", "--source", "app"]
    return Work(files, command, opened, given, lambda result: result["verification"]["checks"], live=True)


def comments(count, fix=False):
    files, remarks = inputs.review(count)

    def reviewed(github, pull):
        review = pull.add_review()
        for remark in remarks:
            pull.add_thread(remark["path"], remark["line"], remark["body"], review=review)
        return github.events.review(review)

    return Work(
        files,
        ["classify-comments", "comments.json", *(["--fix"] if fix else [])],
        reviewed,
        {"mode": "classify-comments", "fix": fix},
        lambda result: len(result["comments"]) >= count and any(each["applied"] for each in result["comments"]) == fix,
        {"comments.json": json.dumps({"comments": remarks})},
    )


def plans(count):
    files = {f"stps/export-{number}-stp.md": sample() for number in range(count)}
    return Work(
        files, ["review-plan", *files], opened, {"mode": "classify-comments"}, lambda result: result["findings"]
    )


def failure(files, log, dry_run, done):
    def failed(github, pull):
        return github.events.workflow_run(github.repo.add_run(pull, log))

    command = ["auto-fix-ci", "--log", "ci.log", *(["--dry-run"] if dry_run else [])]
    return Work(files, command, failed, {"mode": "auto-fix-ci", "dry-run": dry_run}, done, {"ci.log": log})


def log(megabytes):
    return failure({"a.txt": ""}, inputs.long_log(megabytes), True, lambda result: result["errors"][0]["line"] == 12)


def repair(modules):
    return failure(*inputs.broken_project(modules), False, lambda result: result["outcome"] == "fixed")


#: By name: the maker, the unit of size, and the usual size with ten times that. A live run has fixed budgets.
FEATURES = {
    "nothing to do": (idle, "event", [1]),
    "review-suite": (suites, "suites", [1, 45, 450]),
    "review-suite fix": (lambda size: suites(size, fix=True), "suites", [45, 450]),
    "review-suite verify": (live, "suite", [1]),
    "review-suite triangulate": (lambda size: live(size, triangulate=True), "suite", [1]),
    "classify-comments": (comments, "comments", [200, 2000]),
    "classify-comments fix": (lambda size: comments(size, fix=True), "comments", [20, 200]),
    "review-plan": (plans, "plans", [1, 20]),
    "auto-fix-ci dry run": (log, "MB of log", [20, 200]),
    "auto-fix-ci repair": (repair, "files", [5, 50]),
}
