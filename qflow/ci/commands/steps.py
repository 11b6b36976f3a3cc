"""Turns a workflow step into commands: the whole step, or only what is known to install, check or build."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from qflow.ci.commands import shell
from qflow.ci.commands.actions import TEST_ACTIONS, as_script
from qflow.ci.commands.expressions import EMBEDDED
from qflow.ci.commands.plan import (
    CHECKS,
    RUNNABLE,
    SETTING_UP,
    UNKNOWN_WORD,
    CiCommand,
    CommandKind,
    ToolCall,
    kind_of,
    listed,
    operands,
)
from qflow.ci.commands.repo_files import RepoFiles
from qflow.ci.commands.scope import ROOT, RUNNER_FILES, UNKNOWN_VALUE, ShellScope, is_outside
from qflow.ci.commands.tools import TOOLS, speaks_of_publishing, words_of
from qflow.ci.commands.tracer import CommandTracer
from qflow.ci.commands.workflow import WorkflowStep

# Secrets that serve caches, reports and installs: a check proves the same without them.
_INCIDENTAL = listed("GITHUB_TOKEN GH_TOKEN NPM_ NODE_AUTH TURBO_ NX_ CODECOV COVERALLS SONAR SENTRY")
_PREPARING = ("source ", ". ", "mkdir ", "cp ", "set ")
# There is no system to install into here: everything goes to a virtual environment.
_SYSTEM_WIDE = ("--system", "--user", "--break-system-packages")
_TESTING = {"test", "tests", "e2e", "pytest", "jest", "vitest"}
_AROUND_TESTING = set(listed("up down create start wait install setup seed report results upload"))
_UNTRACED = (CommandKind.UNKNOWN, CommandKind.MACHINE, CommandKind.OUTSIDE)
_NEVER_RUN = {
    CommandKind.PUBLISH: "it deploys or publishes",
    **dict.fromkeys((CommandKind.MACHINE, CommandKind.OUTSIDE), "it may change the machine outside the repository"),
}


@dataclass(frozen=True)
class TracedStatement:
    text: str
    # The script from here to its end.
    rest: str
    calls: tuple[ToolCall, ...]
    # Later statements rely on it, as they do on `cd` or `export`.
    prepares: bool

    @property
    def is_unknown_test(self) -> bool:
        """Whether it has a test that cannot run by itself, or an unknown program that is named like one."""
        if tests := [call for call in self.calls if call.kind is CommandKind.TEST]:
            return not all(call.stands_alone for call in tests)
        unknown = [call for call in self.calls if call.kind in _UNTRACED]
        words = words_of(" ".join([self.text, *(word for call in unknown for word in operands(call.words))]))
        return bool(unknown and words & _TESTING) and not words & _AROUND_TESTING


@dataclass(frozen=True)
class TracedStep:
    written: WorkflowStep
    statements: tuple[TracedStatement, ...]
    env: tuple[tuple[str, str], ...]

    @property
    def calls(self) -> tuple[ToolCall, ...]:
        return tuple(call for statement in self.statements for call in statement.calls)

    def known_commands(self) -> list[CiCommand]:
        """Also gives the tests that cannot run here, each with its obstacle."""
        if self.written.action in TEST_ACTIONS:
            return [
                replace(self._command(self.written.uses, (), ()), kind=CommandKind.TEST, obstacle="it is an action")
            ]
        return self._known(len(self.statements))

    def whole(self, kind: CommandKind) -> tuple[list[CiCommand], CiCommand]:
        """The installs that the step starts with, and the rest as one command, of `kind` if nothing tells."""
        leading = list(takewhile(lambda each: all(call.kind in SETTING_UP for call in each.calls), self.statements))
        only_sets_up = len(leading) == len(self.statements)
        left_out = (CommandKind.MACHINE,) if only_sets_up else (CommandKind.MACHINE, CommandKind.INSTALL)
        ends = (
            index
            for index, each in enumerate(leading[: len(self.statements) - 1], 1)
            if kind_of(each.calls) in left_out
        )
        cut = max(ends, default=0)
        calls = tuple(call for statement in self.statements[cut:] for call in statement.calls)
        found = kind_of(call for call in calls if call.kind in (RUNNABLE if only_sets_up else CHECKS))
        found = kind if found is CommandKind.HARMLESS else found
        command = self._command(self.statements[cut].rest, self.statements[:cut], calls, found)
        if " | " in command.command and self.written.shell != "bash":
            command = replace(command, preamble=(*command.preamble, "set +o pipefail"))
        return self._known(cut), replace(command, whole=True, obstacle=self._refusal(calls) or command.obstacle)

    def _refusal(self, calls: Sequence[ToolCall]) -> str:
        kind = kind_of(calls)
        named = self.written.job.deploys or speaks_of_publishing(self.written.name.partition("Run ")[0].lower())
        return _NEVER_RUN.get(CommandKind.PUBLISH if named and kind is CommandKind.UNKNOWN else kind, "")

    def _known(self, count: int) -> list[CiCommand]:
        commands: list[CiCommand] = []
        for position, statement in enumerate(self.statements[:count]):
            command = self._command(statement.text, self.statements[:position], statement.calls)
            if command.kind in RUNNABLE:
                commands.append(command)
                continue
            alone = (call for call in dict.fromkeys(statement.calls) if call.kind in RUNNABLE and call.stands_alone)
            commands += (self._with_needs(replace(command, obstacle="").only(call)) for call in alone)
            if statement.is_unknown_test:
                obstacle = "qflow cannot tell that it is safe to run"
                commands.append(replace(command, kind=CommandKind.TEST, calls=(), obstacle=obstacle))
        return commands

    def _command(
        self, text: str, before: Sequence[TracedStatement], calls: tuple[ToolCall, ...], kind: CommandKind | None = None
    ) -> CiCommand:
        job, kind = self.written.job, kind or kind_of(calls)
        if kind is CommandKind.INSTALL:
            text = " ".join(word for word in text.split(" ") if word not in _SYSTEM_WIDE)
        preamble = tuple(statement.text for statement in before if statement.prepares)
        command = CiCommand(text, kind, self.written.directory, preamble, self.env, calls, job.key, job.name)
        return self._with_needs(replace(command, must_not_write=_compares_files(calls)))

    def _with_needs(self, command: CiCommand) -> CiCommand:
        written = self.written
        if UNKNOWN_WORD in command.script or "${{" in command.directory:
            return replace(command, obstacle="it uses a value that only the workflow run knows")
        if command.kind is CommandKind.TEST and written.job.services:
            return replace(command, obstacle=f"it needs the {written.job.services[0]} service")
        secrets = [name for name, value in written.env.items() if "secrets." in value]
        secrets = [name for name in secrets if not any(mark in name for mark in _INCIDENTAL)]
        if not secrets or command.kind not in (CommandKind.TEST, CommandKind.BUILD):
            return command
        if own := written.own_env.intersection(secrets):
            return replace(command, obstacle=f"it needs the secret {min(own)}")
        return replace(command, doubt=f"it seems to need the secret {secrets[0]}")


def trace_job(project: RepoFiles, steps: Iterable[WorkflowStep]) -> list[TracedStep]:
    """The steps of one job, each with the variables that those before it left in $GITHUB_ENV."""
    left: dict[str, str] = {}
    return [_trace(project, written, left) for written in steps]


def _trace(project: RepoFiles, written: WorkflowStep, left: dict[str, str]) -> TracedStep:
    if is_outside(written.directory) or written.shell.split(" ")[0].rpartition("/")[2] not in ("", "bash", "sh"):
        return TracedStep(written, (), ())
    tracer = CommandTracer(project)
    env = {**written.env, **{name: value for name, value in left.items() if name not in written.own_env}}
    known = {name: value for name, value in env.items() if "${" not in value and "$(" not in value}
    scope = ShellScope(written.directory, inherited=frozenset(env))
    scope.variables = {name: (known[name],) if name in known else UNKNOWN_VALUE for name in env}
    script = shell.parse(EMBEDDED.sub(UNKNOWN_WORD, _with_pip(written.run) or as_script(project, written)))
    root, statements = str(project.root), []
    for node in shell.statements(script):
        before = scope.copy()
        calls = tuple(tracer.walk(node, scope))
        rest = (script.text or b"")[node.start_byte - script.start_byte :].decode(errors="replace").strip()
        text = shell.text_of(node)
        prepares = kind_of(calls) is CommandKind.HARMLESS and (scope != before or text.startswith(_PREPARING))
        statements.append(TracedStatement(text.replace(ROOT, root), rest.replace(ROOT, root), calls, prepares))
    left |= tracer.job_env
    runner = dict.fromkeys(RUNNER_FILES, "/dev/null") | {"GITHUB_WORKSPACE": ROOT, "GITHUB_ACTIONS": "true"}
    known |= {name: value for name, value in runner.items() if name in tracer.mentioned}
    return TracedStep(written, tuple(statements), tuple((n, value.replace(ROOT, root)) for n, value in known.items()))


def _with_pip(script: str) -> str:
    """A checker that CI installs for the whole machine goes into the project's environment."""
    for installer in ("pipx install ", "uv tool install "):
        if (script.partition(installer)[2].partition("\n")[0].partition("=")[0].strip(),) in TOOLS:
            script = script.replace(installer, "pip install ", 1)
    return script


def only_compares(calls: Sequence[ToolCall]) -> bool:
    return kind_of(calls) is CommandKind.HARMLESS and _compares_files(calls)


def _compares_files(calls: Sequence[ToolCall]) -> bool:
    """Whether they fail if a tracked file has changed since the checkout."""
    by_git = {word for call in calls if call.tool == "git" for word in call.words}
    decides = any(call.tool in ("exit", "test") for call in calls)
    with_a_branch = any("origin/" in word or ".." in word for word in by_git)
    asks = by_git & {"--exit-code", "--quiet"} or (decides and by_git & {"--porcelain", "diff"})
    return bool(asks) and not with_a_branch
