"""Small repositories whose commands are read, but never run."""

from qflow.ci.commands.planner import learn
from qflow.ci.commands.repo_files import RepoFiles
from qflow.ci.failure import Error, ErrorType, FailedStep, Failure
from tests.ci.broken import write

CI = ".github/workflows/ci.yml"


def project(root, files):
    write(root, files)
    return RepoFiles(root, frozenset(files))


def plan_of(root, files, command="", commands=None, job="", tool="unknown", file=None, timings=None):
    """The plan, and the commands behind the one failed step."""
    error = Error(ErrorType.BUILD if tool in ("unknown", "python") else ErrorType.LINT, tool, "failed", file)
    failure = Failure((FailedStep(command, (error,), job=job),), timings or {})
    plan = learn(project(root, files), failure, None, commands or {})
    return plan, list(plan.behind[failure.steps[0]])


def runnable(commands):
    return [command.command for command in commands if not command.obstacle]
