"""The repository's own fixers, run with the options that CI checks with. Only files with errors keep their changes."""

import re
from dataclasses import dataclass, replace
from itertools import islice

from qflow.ci.commands.plan import CiCommand, CommandKind, ToolCall, listed
from qflow.ci.evidence.assess import apart_from_imports
from qflow.ci.evidence.kinds import EvidenceKind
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
    # Whether it calls its own fixes safe.
    vouches: bool = True


_MOST_TASKS = 2
# The rules that another tool's fixer may satisfy.
_STYLE_CODES = listed("E1 E2 E3 E4 E5 E7 W I Q COM C03 C04 F401 prettier")
# pre-commit hooks whose fixes are meant to be safe. What any other writes needs evidence of another kind.
_SAFE_HOOKS = listed(
    "add-trailing-comma autoflake biome black double-quote-string-fixer end-of-file-fixer eslint isort markdownlint "
    "mdformat mixed-line-ending prettier pycln pyupgrade reorder-python-imports ruff stylelint trailing-whitespace"
)
_WRITING_HOOK = re.compile(r"- hook id: (\S+)\n(?:- .*\n)*?- files were modified")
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
    reporters = {error.tool for error in failing.errors}
    # Some tools report under another's name, as `next lint` and pre-commit's hooks do.
    makers = own if reporters - {call.tool for call in failing.check.calls} else []
    known = [call for call in (*own, *failing.plan.calls, *failing.plan.fixers) if call.tool in FIXERS]
    styled = {error.tool for error in failing.errors if (error.code or "E1").startswith(_STYLE_CODES)}
    helpers = [call for call in known if styled.intersection(FIXERS[call.tool].helps.split())]
    for call in dict.fromkeys([*(call for call in own if call.tool in reporters), *makers, *helpers]):
        claim = EvidenceKind.LINTER if _vouches(failing, call) else None
        if _keep(failing, _writing(call).script, call.directory, Patch(call.tool, "", (), claim=claim)):
            return


def fix_unsafely(failing: FailingCheck) -> None:
    for call in failing.check.calls:
        if call.tool in FIXERS and (option := FIXERS[call.tool].unsafe):
            writing = _writing(call)
            args = (*(arg for arg in writing.args if arg != "--no-unsafe-fixes"), option)
            risk = f"{call.tool} marks this fix as unsafe"
            blank = Patch(f"{call.tool} {option}", "", (), risk=risk)
            _keep(failing, replace(writing, args=args).script, call.directory, blank)


def fix_as_configured(failing: FailingCheck) -> None:
    """The config's fix commands, and a check that fails by rewriting files."""
    check = failing.check
    scripts = [(script, "", True) for script in failing.environment.request.config.commands.get("fix", ())]
    scripts += [(check.script, check.directory, check.kind is CommandKind.LINT)] * check.must_not_write
    for script, directory, vouches in scripts:
        claim = EvidenceKind.LINTER if vouches else None
        if _keep(failing, script, directory, Patch(script.splitlines()[-1], "", (), claim=claim, regenerates=True)):
            return


def run_fix_tasks(failing: FailingCheck) -> None:
    """Such as `make style`, if it has a program that `fix_safely` does not try."""
    tried = {call.tool for call in failing.check.calls if call.tool in FIXERS}
    tasks = (task for task in failing.plan.fix_tasks if not tried.issuperset(call.tool for call in _programs(task)))
    for task in islice(tasks, _MOST_TASKS):
        vouches = all(call.tool in FIXERS and _vouches(failing, call) for call in _programs(task))
        unsafe = "--unsafe" in " ".join(call.script for call in task.calls)
        claim, risk = EvidenceKind.LINTER if vouches else None, "it may hold fixes that are marked unsafe" * unsafe
        if _keep(failing, task.script, task.directory, Patch(task.command, "", (), claim=claim, risk=risk)):
            return


def _programs(task: CiCommand) -> list[ToolCall]:
    return [call for call in task.calls if call.kind is not CommandKind.HARMLESS]


def _writing(call: ToolCall) -> ToolCall:
    fixer = FIXERS[call.tool]
    args = [arg for arg in call.args if arg not in fixer.remove.split()]
    if call.tool == "biome":
        args = ["check" if arg == "ci" else arg for arg in args]
    return replace(call, args=(*args, *fixer.add.split()))


def _vouches(failing: FailingCheck, call: ToolCall) -> bool:
    if call.tool in ("pre-commit", "prek"):
        hooks = _WRITING_HOOK.findall(failing.output)
        unsafe = "--unsafe-fixes" in failing.project.text(".pre-commit-config.yaml")
        return not unsafe and all(hook.startswith(_SAFE_HOOKS) for hook in hooks)
    return FIXERS[call.tool].vouches and not {"-a", "-aa", "--aggressive"} & set(call.args)


def _keep(failing: FailingCheck, script: str, directory: str, blank: Patch) -> bool:
    """Hands in what the script writes, file by file. `blank` has the tool's name for a subject."""
    name = blank.subject
    # A hook or an unknown tool may fail without naming a file in a way that we can read.
    lints = any(call.kind is CommandKind.LINT for call in failing.check.calls)
    paths = failing.project.paths
    errors = [
        e for e in failing.errors if e.type is ErrorType.LINT or blank.regenerates or (lints and e.file not in paths)
    ]
    if not errors:
        return False
    written = {path: new for path, new in failing.try_out(script, directory).items() if path in paths}
    by_file = failing.by_file()
    vague = tuple(error for error in errors if error.file not in paths)
    taken = False
    for path in sorted(written.keys() & by_file.keys()):
        description = f"Run `{name}` on {path}"
        patch = replace(blank, subject=f"{name} {path}", description=description, errors=tuple(by_file[path]))
        taken |= failing.sink.take(patch.with_files({path: written[path]})) or _spare_imports(failing, patch, written)
    others = {path: new for path, new in written.items() if path not in by_file}
    if vague and others and not taken:
        named = {path: new for path, new in others.items() if path.rpartition("/")[2] in failing.output}
        return failing.sink.take(replace(blank, description=f"Run `{name}`", errors=vague, files=named or others))
    return taken


def _spare_imports(failing: FailingCheck, patch: Patch, written: dict[str, bytes]) -> bool:
    path = patch.errors[0].file or ""
    rest = None if patch.risk else apart_from_imports(failing.project, path, written[path])
    if rest is None or rest == written[path] or patch.fingerprint in failing.environment.request.forbidden:
        return False
    return failing.sink.take(replace(patch, subject=f"{patch.subject} but its imports", files={path: rest}))
