"""The command for a tool that a log names, where the step that ran it is hidden in another party's code."""

import posixpath
import shlex

from qflow.ci.commands.own_tasks import task_running
from qflow.ci.commands.plan import listed
from qflow.ci.commands.repo_files import RepoFiles
from qflow.ci.commands.workflow import WorkflowJob, WorkflowStep
from qflow.ci.failure import FailedStep

# Each is given the files with errors.
_PYTHON = {
    "ruff": "ruff check",
    "ruff-format": "ruff format --check",
    "black": "black --check",
    "isort": "isort --check-only",
    **{name: name for name in listed("flake8 pyflakes pylint mypy pyright codespell typos yamllint")},
}
_NODE = {"prettier": "prettier --check", "biome": "biome ci"}
_NODE |= {name: name for name in listed("eslint stylelint xo standard oxlint markdownlint")}
_WHOLE_PROJECT = {"tsc": "tsc --noEmit", "pytest": "python -m pytest", "jest": "jest", "vitest": "vitest run"}
_MOST_FILES = 200


def steps_for(project: RepoFiles, failed: FailedStep, job: WorkflowJob) -> list[WorkflowStep]:
    steps = []
    for tool in dict.fromkeys(error.tool for error in failed.errors):
        named = dict.fromkeys(error.file for error in failed.errors if error.tool == tool and error.file)
        files = [file for file in named if file in project.paths][:_MOST_FILES]
        manifest = files and tool not in _PYTHON and project.nearest(posixpath.dirname(files[0]), "package.json")
        directory = posixpath.dirname(manifest or "")
        command = (_PYTHON | _NODE).get(tool)
        given = shlex.join(f"./{posixpath.relpath(file, directory or '.')}" for file in files)
        script = task_running(project, tool, directory) or (command and f"{command} {given or '.'}")
        if tool in _PYTHON:
            steps.append(WorkflowStep(job, f"pip install {_PYTHON[tool].split()[0]}"))
        if script := script or _WHOLE_PROJECT.get(tool):
            steps.append(WorkflowStep(job, script, directory=directory))
    return steps
