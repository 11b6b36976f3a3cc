"""What well-known actions do, as commands."""

import shlex
from collections.abc import Mapping
from dataclasses import dataclass

from qflow.ci.commands.manifests import node_install
from qflow.ci.commands.repo_files import RepoFiles
from qflow.ci.commands.workflow import WorkflowStep

# Actions that run tests in a way that no command can repeat.
TEST_ACTIONS = ("cypress-io/github-action", "reactivecircus/android-emulator-runner", "coactions/setup-xvfb")


@dataclass(frozen=True)
class _CheckingAction:
    # Its first word is the Python package to install, unless it is `npx`.
    command: str
    # Inputs whose words follow the command, with their defaults.
    arguments: Mapping[str, str]
    # Inputs that are passed as the option of the same name.
    options: tuple[str, ...] = ()


_RUFF = _CheckingAction("ruff", {"args": "check", "src": "."})
_CHECKING = {
    "astral-sh/ruff-action": _RUFF,
    "chartboost/ruff-action": _RUFF,
    "psf/black": _CheckingAction("black", {"options": "--check --diff", "src": "."}),
    "isort/isort-action": _CheckingAction("isort", {"configuration": "--check-only", "sort-paths": "."}),
    "pre-commit/action": _CheckingAction("pre-commit run", {"extra_args": "--all-files"}),
    "j178/prek-action": _CheckingAction("prek run", {"extra-args": "--all-files"}),
    "jakebailey/pyright-action": _CheckingAction("pyright", {"extra-args": ""}),
    "py-actions/flake8": _CheckingAction("flake8", {"args": "", "path": "."}, ("ignore", "exclude", "max-line-length")),
    "codespell-project/actions-codespell": _CheckingAction(
        "codespell", {"path": ""}, ("skip", "builtin", "exclude_file", "ignore_words_list", "ignore_words_file")
    ),
    "crate-ci/typos": _CheckingAction("typos", {"files": "."}, ("config",)),
    "davidanson/markdownlint-cli2-action": _CheckingAction(
        "npx --yes markdownlint-cli2", {"globs": "*.{md,markdown}"}, ("config",)
    ),
}


def as_script(project: RepoFiles, step: WorkflowStep) -> str:
    """The commands behind well-known actions that check or install."""
    given = step.inputs
    if known := _CHECKING.get(step.action):
        return _check(known, given)
    match step.action:
        case "pnpm/action-setup" if given.get("run_install", "false") not in ("false", "null", ""):
            return "pnpm install"
        case "pnpm/setup" if given.get("install") != "false":
            return "pnpm install"
        # setup-biome provides the version that the project depends on.
        case "bahmutov/npm-install" | "biomejs/setup-biome" if "" in project.packages:
            return node_install(project)
    return ""


def _check(action: _CheckingAction, given: Mapping[str, str]) -> str:
    flags = {name: "--" + name.replace("words_file", "words").replace("_", "-") for name in action.options}
    words = [shlex.join((flag, given[name])) for name, flag in flags.items() if given.get(name)]
    for name, default in action.arguments.items():
        values = given.get(name, default).split()
        words += map(shlex.quote, values) if name == "globs" else values
    package, version = action.command.split()[0], given.get("version", "").lstrip("v")
    pin = "" if version in ("", "latest") else f"=={version}" if version[0].isdigit() else version
    install = "" if package == "npx" else f"python -m pip install {shlex.quote(package + pin)}\n"
    return install + " ".join([action.command, *words])
