"""The repository's own fixers, run with the options that CI checks with. Only files with errors keep their changes."""

import posixpath
import re
import shlex
from dataclasses import dataclass, replace
from itertools import islice, pairwise

from qflow.ci.commands.own_tasks import writes
from qflow.ci.commands.plan import CiCommand, CommandKind, ToolCall, listed
from qflow.ci.evidence.assess import apart_from
from qflow.ci.evidence.kinds import Doubt, EvidenceKind, Remedy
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
    # It is slow to go through a whole project, and can be given single files.
    takes_files: bool = False


_MOST_TASKS, _MOST_NAMED_FILES = 2, 50
# Options that are often followed by a path, which is not their value.
_SWITCHES = listed("--ignore-unknown -u --quiet -q --no-error-on-unmatched-pattern --report-unused-disable-directives")
# The rules that another tool's fixer may satisfy.
_STYLE_CODES = listed("E1 E2 E3 E4 E5 E7 W I Q COM C03 C04 F401 prettier")
# pre-commit hooks whose fixes are meant to be safe. What any other writes needs evidence of another kind.
_SAFE_HOOKS = listed(
    "add-trailing-comma autoflake biome black double-quote-string-fixer end-of-file-fixer eslint isort markdownlint "
    "mdformat mixed-line-ending prettier pycln pyupgrade reorder-python-imports ruff stylelint trailing-whitespace"
)
_WRITING_HOOK = re.compile(r"- hook id: (\S+)\n(?:- .*\n)*?- files were modified")
_REGENERATED = Doubt("the generator, or its input, may be what is wrong", Remedy.APPROVAL)
STYLE = "flake8 pycodestyle pylint ruff"
FIXERS = {
    "eslint": FixOptions("--fix", "--fix --fix-dry-run --cache", takes_files=True),
    "next": FixOptions("--fix", "--fix"),
    "oxlint": FixOptions("--fix", "--fix", "--fix-suggestions"),
    "stylelint": FixOptions("--fix", "--fix"),
    **dict.fromkeys(listed("standard semistandard ts-standard xo"), FixOptions("--fix", "--fix", takes_files=True)),
    "markdownlint": FixOptions("--fix", "--fix"),
    "markdownlint-cli2": FixOptions("--fix", "--fix"),
    "biome": FixOptions("--write", "--write --fix --unsafe --apply --apply-unsafe", "--unsafe"),
    "prettier": FixOptions(
        "--write", "--check -c --list-different -l --write -w --cache", helps="eslint", takes_files=True
    ),
    "oxfmt": FixOptions("", "--check --list-different"),
    "gofmt": FixOptions("-w", "-l -d -w"),
    "ruff": FixOptions(
        "--fix --no-unsafe-fixes", "--fix --no-fix --diff --unsafe-fixes --no-unsafe-fixes", "--unsafe-fixes"
    ),
    "ruff-format": FixOptions("", "--check --diff", helps=STYLE),
    "black": FixOptions("", "--check --diff", helps=STYLE, takes_files=True),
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
        blank = Patch(call.tool, "", (), claim=EvidenceKind.LINTER if _vouches(failing, call) else None)
        writing = _narrowed(failing, _writing(call)) if call in own and {call.tool} == reporters else _writing(call)
        if writing and _keep(failing, writing.script, call.directory, blank):
            return


def _narrowed(failing: FailingCheck, call: ToolCall) -> ToolCall | None:
    """The call for only the files with errors. None if it has fixed them all already."""
    paths = failing.by_file()
    is_placed = all(error.file in paths for error in failing.errors)
    if not (FIXERS[call.tool].takes_files and is_placed) or len(paths) > _MOST_NAMED_FILES:
        return call
    made = {patch.subject: patch.files for patch in failing.sink.patches}
    if all(made.get(f"{call.tool} {path}") == {path: failing.project.read(path)} for path in paths):
        return None
    # Of two calls in a script, each may have its own settings for its own files.
    if sum(other.tool == call.tool for other in failing.check.calls) > 1:
        return call
    pairs = pairwise(("", *call.args))
    options = (
        arg for before, arg in pairs if arg.startswith("-") or (before.startswith("-") and before not in _SWITCHES)
    )
    names = (shlex.quote(f"./{posixpath.relpath(path, call.directory or '.')}") for path in sorted(paths))
    return replace(call, args=(*options, *names))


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
    kinds = {call.kind for call in _programs(check) if call.tool != "git"}
    own = EvidenceKind.LINTER if kinds == {CommandKind.LINT} else None if CommandKind.LINT in kinds else _REGENERATED
    scripts: list[tuple[str, str, EvidenceKind | Doubt | None]] = [
        *((script, "", EvidenceKind.LINTER) for script in failing.environment.request.config.commands.get("fix", ())),
        *[(check.script, check.directory, own)] * check.must_not_write,
    ]
    for script, directory, claim in scripts:
        if _keep(failing, script, directory, Patch(script.splitlines()[-1], "", (), claim=claim, regenerates=True)):
            return


def run_fix_tasks(failing: FailingCheck) -> None:
    """Such as `make style`, if it has a program that `fix_safely` does not try."""
    tried = {call.tool for call in failing.check.calls if call.tool in FIXERS}
    # A task of other known fixers cannot help where the reporting tool has a fixer itself.
    tried = set(FIXERS) if tried.issuperset(error.tool for error in failing.errors) else tried
    tasks = (task for task in failing.plan.fix_tasks if not tried.issuperset(call.tool for call in _programs(task)))
    for task in islice(tasks, _MOST_TASKS):
        vouches = all(_vouches(failing, call) for call in _programs(task))
        unsafe = "--unsafe" in " ".join(call.script for call in task.calls)
        claim, risk = EvidenceKind.LINTER if vouches else None, "it may hold fixes that are marked unsafe" * unsafe
        blank = Patch(task.command, "", (), claim=claim, risk=risk)
        if not any(map(writes, task.calls)):
            blank = replace(blank, claim=_REGENERATED, regenerates=True)
        if _keep(failing, task.script, task.directory, blank):
            return


def _programs(task: CiCommand) -> list[ToolCall]:
    return [call for call in task.calls if call.kind is not CommandKind.HARMLESS]


def _writing(call: ToolCall) -> ToolCall:
    fixer = FIXERS[call.tool]
    args = [arg for arg in call.args if arg not in fixer.remove.split()]
    if call.tool == "biome":
        args = ["check" if arg == "ci" else arg for arg in args]
    # A warning fails nothing, so its fix is not needed, and a doubt about it would hold back the others.
    if call.tool == "eslint" and not call.values("--max-warnings"):
        args.append("--quiet")
    return replace(call, args=(*args, *fixer.add.split()))


def _vouches(failing: FailingCheck, call: ToolCall) -> bool:
    if call.tool in ("pre-commit", "prek"):
        hooks = _WRITING_HOOK.findall(failing.output)
        unsafe = "--unsafe-fixes" in failing.project.text(".pre-commit-config.yaml")
        return not unsafe and all(hook.startswith(_SAFE_HOOKS) for hook in hooks)
    return (call.tool in FIXERS or "fmt" in call.program) and not {"-a", "-aa", "--aggressive"} & set(call.args)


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
        patch = replace(blank, subject=f"{name} {path}", description=description, errors=by_file[path])
        taken |= failing.sink.take(patch.with_files({path: written[path]})) or _take_part(failing, patch, written[path])
    others = {path: new for path, new in written.items() if path not in by_file}
    if vague and others and not taken:
        named = {path: new for path, new in others.items() if path.rpartition("/")[2] in failing.output}
        return failing.sink.take(replace(blank, description=f"Run `{name}`", errors=vague, files=named or others))
    return taken


def _take_part(failing: FailingCheck, patch: Patch, new: bytes) -> bool:
    """A rule that CI did not log, or a doubtful import, holds back none of the file's other fixes."""
    path, unlogged = patch.errors[0].file or "", failing.sink.unlogged.intersection(patch.errors)
    errors = tuple(error for error in patch.errors if error not in unlogged)
    if patch.risk or not errors or patch.fingerprint in failing.environment.request.forbidden:
        return False
    lines = {(error.line or 1) - 1 for error in unlogged}
    for imports in (False, True) if unlogged else (True,):
        part = apart_from(failing.project, path, new, lines, imports)
        subject = f"{patch.subject} but its {'imports' if imports else 'unlogged rules'}"
        is_new = part is not None and (unlogged or part != new)
        if is_new and failing.sink.take(replace(patch, subject=subject, errors=errors, files={path: part or b""})):
            return True
    return False
