"""What a job's checkout brings beside the tracked files: submodules, and the files that Git LFS stores."""

from collections.abc import Iterable
from dataclasses import dataclass
from fnmatch import fnmatchcase

from qflow.ci.commands.repo_files import RepoFiles, join
from qflow.ci.commands.workflow import WorkflowStep


@dataclass(frozen=True)
class CheckoutExtras:
    submodules: bool = False
    recursive: bool = False
    lfs: bool = False


def checkout_extras(steps: Iterable[WorkflowStep]) -> CheckoutExtras:
    steps = list(steps)
    given = [step.inputs for step in steps if step.action == "actions/checkout" and "repository" not in step.inputs]
    modes = {inputs.get("submodules", "").lower() for inputs in given}
    by_hand = [line for step in steps for line in step.run.splitlines() if "git submodule update" in line]
    recursive = "recursive" in modes or any("--recursive" in line for line in by_hand)
    lfs = any(inputs.get("lfs", "").lower() == "true" for inputs in given) or any(
        "git lfs pull" in s.run for s in steps
    )
    return CheckoutExtras(recursive or "true" in modes or bool(by_hand), recursive, lfs)


def missing_files(project: RepoFiles, steps: Iterable[WorkflowStep]) -> str:
    """What the job had and this working tree lacks, as the doubt about a command that fails."""
    extras = checkout_extras(steps)
    declared = (line.partition("=") for line in project.text(".gitmodules").splitlines() if extras.submodules)
    for path in (join(value.strip()) for key, _, value in declared if key.strip() == "path"):
        if not path.startswith(("/", "..")) and not any((project.root / path).glob("*")):
            return f"it seems to need the submodule {path}"
    stored = [line.split()[0] for line in project.text(".gitattributes").splitlines() if "filter=lfs" in line]
    for pattern in stored if extras.lfs else ():
        path = next((path for path in project.paths if fnmatchcase(path, "*" + pattern.lstrip("/"))), "")
        if project.read(path).startswith(b"version https://git-lfs"):
            return "it seems to need the files that Git LFS stores"
    return ""
