"""The repository's own fixers, run with the options that CI checks with. Only files with errors keep their changes."""

from dataclasses import dataclass, replace
from functools import partial

from qflow.ci.commands.plan import CommandKind, ToolCall
from qflow.ci.failure import ErrorType
from qflow.ci.fixers.failing_check import FailingCheck
from qflow.ci.fixers.patch import Patch


@dataclass(frozen=True)
class FixOptions:
    add: str = ""
    # Options that stop it from writing, or let it write more than is safe.
    remove: str = ""
    unsafe: str = ""
    # Other linters whose findings it cures.
    helps: str = ""


STYLE = "flake8 pycodestyle pylint ruff"
FIXERS = {
    "eslint": FixOptions("--fix", "--fix --fix-dry-run --cache"),
    "next": FixOptions("--fix", "--fix"),
    "oxlint": FixOptions("--fix", "--fix", "--fix-suggestions"),
    "stylelint": FixOptions("--fix", "--fix"),
    "standard": FixOptions("--fix", "--fix"),
    "xo": FixOptions("--fix", "--fix"),
    "markdownlint": FixOptions("--fix", "--fix"),
    "markdownlint-cli2": FixOptions("--fix", "--fix"),
    "biome": FixOptions("--write", "--write --fix --unsafe --apply --apply-unsafe", "--unsafe"),
    "prettier": FixOptions("--write", "--check -c --list-different -l --write -w --cache", helps="eslint"),
    "ruff": FixOptions(
        "--fix --no-unsafe-fixes", "--fix --no-fix --diff --unsafe-fixes --no-unsafe-fixes", "--unsafe-fixes"
    ),
    "ruff-format": FixOptions("", "--check --diff", helps=STYLE),
    "black": FixOptions("", "--check --diff", helps=STYLE),
    "isort": FixOptions("", "--check --check-only -c --diff --df", helps="flake8 pylint"),
    "autopep8": FixOptions("--in-place --recursive", "--diff -d --exit-code --in-place -i --recursive -r", helps=STYLE),
    "yapf": FixOptions("--in-place", "--diff -d --quiet -q --in-place -i", helps=STYLE),
    "autoflake": FixOptions("--in-place --recursive", "--check -c --check-diff -cd --in-place -i", helps="flake8"),
    "pre-commit": FixOptions(),
    "prek": FixOptions(),
}


def fix_safely(failing: FailingCheck) -> None:
    own = [call for call in failing.check.calls if call.tool in FIXERS]
    reporters = {error.tool for error in failing.errors} | {call.tool for call in failing.check.calls}
    others = [call for call in (*failing.plan.calls, *failing.plan.fixers) if call.tool in FIXERS]
    helpers = [call for call in others if reporters.intersection(FIXERS[call.tool].helps.split())]
    for call in dict.fromkeys([*own, *helpers]):
        if _keep(failing, call.tool, _writing(call).script, call.directory):
            return


def fix_unsafely(failing: FailingCheck) -> None:
    for call in failing.check.calls:
        if call.tool in FIXERS and (option := FIXERS[call.tool].unsafe):
            writing = _writing(call)
            args = (*(arg for arg in writing.args if arg != "--no-unsafe-fixes"), option)
            risk = f"{call.tool} marks this fix as unsafe"
            _keep(failing, f"{call.tool} {option}", replace(writing, args=args).script, call.directory, risk)


def fix_as_configured(failing: FailingCheck) -> None:
    """The config's fix commands, and a check that fails by rewriting files."""
    scripts = [(script, "") for script in failing.environment.request.config.commands.get("fix", ())]
    if failing.check.must_not_write and failing.check.kind is CommandKind.LINT:
        scripts.append((failing.check.script, failing.check.directory))
    for script, directory in scripts:
        if _keep(failing, script.splitlines()[-1], script, directory, lint_only=False):
            return


def _writing(call: ToolCall) -> ToolCall:
    fixer = FIXERS[call.tool]
    args = [arg for arg in call.args if arg not in fixer.remove.split()]
    if call.tool == "biome":
        args = ["check" if arg == "ci" else arg for arg in args]
    return replace(call, args=(*args, *fixer.add.split()))


def _keep(
    failing: FailingCheck, name: str, script: str, directory: str, risk: str = "", lint_only: bool = True
) -> bool:
    errors = [error for error in failing.errors if error.type is ErrorType.LINT or not lint_only]
    if not errors:
        return False
    by_file = failing.by_file()
    # A hook or an unknown tool may fail without naming a file in a way that we can read.
    vague = tuple(error for error in errors if error.file not in failing.project.paths)
    written = {path: new for path, new in failing.try_out(script, directory).items() if path in failing.project.paths}
    patch = partial(Patch, risk=risk, regenerates=not lint_only)
    taken = [
        failing.sink.take(patch(f"{name} {path}", f"Run `{name}` on {path}", tuple(by_file[path]), {path: new}))
        for path, new in written.items()
        if path in by_file
    ]
    others = {path: new for path, new in written.items() if path not in by_file}
    if vague and others and not any(taken):
        named = {path: new for path, new in others.items() if path.rpartition("/")[2] in failing.output}
        return failing.sink.take(patch(name, f"Run `{name}`", vague, named or others))
    return any(taken)
