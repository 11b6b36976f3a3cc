"""The repository's own fixers, run with the options that CI checks with. Only files with errors keep their changes."""

from dataclasses import dataclass, replace
from functools import partial

from qflow.ci.commands.plan import CommandKind, ToolCall
from qflow.ci.fixers.case import Case
from qflow.ci.fixers.patch import Patch
from qflow.ci.model import ErrorType


@dataclass(frozen=True)
class Fixer:
    add: str = ""
    # Options that stop it from writing, or let it write more than is safe.
    remove: str = ""
    unsafe: str = ""
    # Other linters whose findings it cures.
    helps: str = ""


STYLE = "flake8 pycodestyle pylint ruff"
FIXERS = {
    "eslint": Fixer("--fix", "--fix --fix-dry-run --cache"),
    "next": Fixer("--fix", "--fix"),
    "oxlint": Fixer("--fix", "--fix", "--fix-suggestions"),
    "stylelint": Fixer("--fix", "--fix"),
    "standard": Fixer("--fix", "--fix"),
    "xo": Fixer("--fix", "--fix"),
    "markdownlint": Fixer("--fix", "--fix"),
    "markdownlint-cli2": Fixer("--fix", "--fix"),
    "biome": Fixer("--write", "--write --fix --unsafe --apply --apply-unsafe", "--unsafe"),
    "prettier": Fixer("--write", "--check -c --list-different -l --write -w --cache", helps="eslint"),
    "ruff": Fixer(
        "--fix --no-unsafe-fixes", "--fix --no-fix --diff --unsafe-fixes --no-unsafe-fixes", "--unsafe-fixes"
    ),
    "ruff-format": Fixer("", "--check --diff", helps=STYLE),
    "black": Fixer("", "--check --diff", helps=STYLE),
    "isort": Fixer("", "--check --check-only -c --diff --df", helps="flake8 pylint"),
    "autopep8": Fixer("--in-place --recursive", "--diff -d --exit-code --in-place -i --recursive -r", helps=STYLE),
    "yapf": Fixer("--in-place", "--diff -d --quiet -q --in-place -i", helps=STYLE),
    "autoflake": Fixer("--in-place --recursive", "--check -c --check-diff -cd --in-place -i", helps="flake8"),
    "pre-commit": Fixer(),
    "prek": Fixer(),
}


def fix_safely(case: Case) -> None:
    own = [call for call in case.check.calls if call.tool in FIXERS]
    reporters = {error.tool for error in case.errors} | {call.tool for call in case.check.calls}
    others = [call for call in (*case.plan.calls, *case.plan.fixers) if call.tool in FIXERS]
    helpers = [call for call in others if reporters.intersection(FIXERS[call.tool].helps.split())]
    for call in dict.fromkeys([*own, *helpers]):
        if _keep(case, call.tool, _writing(call).script, call.directory):
            return


def fix_unsafely(case: Case) -> None:
    for call in case.check.calls:
        if call.tool in FIXERS and (option := FIXERS[call.tool].unsafe):
            writing = _writing(call)
            args = (*(arg for arg in writing.args if arg != "--no-unsafe-fixes"), option)
            risk = f"{call.tool} marks this fix as unsafe"
            _keep(case, f"{call.tool} {option}", replace(writing, args=args).script, call.directory, risk)


def fix_as_configured(case: Case) -> None:
    """The config's fix commands, and a check that fails by rewriting files."""
    scripts = [(script, "") for script in case.environment.request.config.commands.get("fix", ())]
    if case.check.must_not_write and case.check.kind is CommandKind.LINT:
        scripts.append((case.check.script, case.check.directory))
    for script, directory in scripts:
        if _keep(case, script.splitlines()[-1], script, directory, lint_only=False):
            return


def _writing(call: ToolCall) -> ToolCall:
    fixer = FIXERS[call.tool]
    args = [arg for arg in call.args if arg not in fixer.remove.split()]
    if call.tool == "biome":
        args = ["check" if arg == "ci" else arg for arg in args]
    return replace(call, args=(*args, *fixer.add.split()))


def _keep(case: Case, name: str, script: str, directory: str, risk: str = "", lint_only: bool = True) -> bool:
    errors = [error for error in case.errors if error.type is ErrorType.LINT or not lint_only]
    if not errors:
        return False
    by_file = case.by_file()
    # A hook or an unknown tool may fail without naming a file in a way that we can read.
    vague = tuple(error for error in errors if error.file not in case.project.paths)
    written = {path: new for path, new in case.try_out(script, directory).items() if path in case.project.paths}
    patch = partial(Patch, risk=risk, regenerates=not lint_only)
    taken = [
        case.desk.take(patch(f"{name} {path}", f"Run `{name}` on {path}", tuple(by_file[path]), {path: new}))
        for path, new in written.items()
        if path in by_file
    ]
    others = {path: new for path, new in written.items() if path not in by_file}
    if vague and others and not any(taken):
        named = {path: new for path, new in others.items() if path.rpartition("/")[2] in case.output}
        return case.desk.take(patch(name, f"Run `{name}`", vague, named or others))
    return any(taken)
