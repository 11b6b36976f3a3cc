"""Small repositories whose commands are read, but never run."""

from qflow.ci.commands.planner import learn, steps_behind
from qflow.ci.commands.repo_files import RepoFiles
from qflow.ci.failure import Error, ErrorType, FailedStep, Failure
from tests.ci.broken import write

CI = ".github/workflows/ci.yml"


def project(root, files):
    write(root, files)
    return RepoFiles(root, frozenset(files))


def plan_of(root, files, command="", commands=None, job=""):
    failure = Failure((FailedStep(command, (Error(ErrorType.BUILD, "unknown", "failed"),), job=job),))
    plan = learn(project(root, files), failure, None, commands or {})
    return plan, steps_behind(failure.steps[0], plan)
