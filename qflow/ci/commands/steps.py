"""Picks from a workflow's steps the commands that install, lint, type-check, build or test."""

import re
from collections.abc import Iterator
from dataclasses import replace

from qflow.ci.commands.actions import TEST_ACTIONS, as_script
from qflow.ci.commands.plan import RUNNABLE, CiCommand, CommandKind, ToolCall
from qflow.ci.commands.repo_files import RepoFiles
from qflow.ci.commands.shell import statements
from qflow.ci.commands.tools import words_of
from qflow.ci.commands.tracer import CommandTracer, kind_of
from qflow.ci.commands.workflow import WorkflowStep

# Secrets that serve caches, reports and installs: a check proves the same without them.
INCIDENTAL = re.compile(r"GITHUB_TOKEN|GH_TOKEN|NPM_|NODE_AUTH|TURBO_|NX_|CODECOV|COVERALLS|SONAR|SENTRY")
PREAMBLE = re.compile(r"(cd|pushd|export|source|\.|mkdir|cp) |set [-+]|\w+=")
FAILS_ON_CHANGE = re.compile(r"git (?:--no-pager )?diff\b.*--(?:exit-code|quiet)")
# There is no system to install into here: everything goes to a virtual environment.
SYSTEM_WIDE = re.compile(r" --(?:system|user|break-system-packages)(?![\w-])")
# Stands in for an expression that only the run could evaluate, which would stop the script from parsing.
UNKNOWN = "$QFLOW_UNKNOWN"
TESTING = {"test", "tests", "e2e", "pytest", "jest", "vitest"}
AROUND_TESTING = {"up", "down", "create", "start", "wait", "install", "setup", "seed", "report", "results", "upload"}


def runnable_steps(project: RepoFiles, workflow: list[WorkflowStep]) -> list[CiCommand]:
    """Also gives the tests that cannot run here, each with its obstacle."""
    steps: list[CiCommand] = []
    for written in workflow:
        for step in _commands(project, written):
            if not FAILS_ON_CHANGE.match(step.command):
                steps += _safe_parts(step, written)
            elif own := [index for index, earlier in enumerate(steps) if earlier.job == step.job]:
                # Formatters and generators are what write, even when tests run in between.
                writer = max(own, key=lambda index: (steps[index].kind in (CommandKind.LINT, CommandKind.BUILD), index))
                steps[writer] = replace(steps[writer], must_not_write=True, logged_as=step.logged_as)
    return steps


def _commands(project: RepoFiles, written: WorkflowStep) -> Iterator[CiCommand]:
    base = CiCommand(
        written.uses,
        CommandKind.UNKNOWN,
        written.directory,
        env=tuple((name, value) for name, value in written.env.items() if "${{" not in value),
        job=written.job.key,
        job_name=written.job.name,
        logged_as=written.run or written.uses,
    )
    if written.uses.startswith(TEST_ACTIONS):
        yield replace(base, kind=CommandKind.TEST, obstacle="it is an action")
    directory = written.directory
    for statement in statements(re.sub(r"\$\{\{[^}]{0,2000}\}\}", UNKNOWN, written.run or as_script(written))):
        calls, after = CommandTracer(project).commands(statement.commands, directory)
        if after.startswith(("..", "/")) or written.shell.split(" ")[0] not in ("bash", "sh"):
            return
        directory, kind = directory if statement.text.startswith("(") else after, kind_of(calls)
        if kind is CommandKind.HARMLESS and PREAMBLE.match(statement.text):
            base = replace(base, preamble=(*base.preamble, statement.text))
        else:
            command = SYSTEM_WIDE.sub("", statement.text) if kind is CommandKind.INSTALL else statement.text
            yield replace(base, command=command, kind=kind, calls=tuple(calls))


def _safe_parts(step: CiCommand, written: WorkflowStep) -> list[CiCommand]:
    """Of a script that tests and then deploys, only the tests."""
    # To git, every uncommitted fix is a change, so a script's own `git diff --exit-code` cannot be left to judge.
    compares = any(FAILS_ON_CHANGE.match(call.script) for call in step.calls)
    if step.kind in RUNNABLE and not compares:
        return [_with_needs(step, written)]
    step = replace(step, must_not_write=compares)
    parts = [
        _with_needs(step.only(call), written) for call in step.calls if call.kind in RUNNABLE and call.stands_alone
    ]
    if any(map(_seems_to_test, step.calls)):
        parts.append(
            replace(step, kind=CommandKind.TEST, calls=(), obstacle="qflow cannot tell that it is safe to run")
        )
    return parts


def _seems_to_test(call: ToolCall) -> bool:
    if call.kind is CommandKind.TEST:
        return not call.stands_alone
    words = words_of(call.script)
    return call.kind is CommandKind.UNKNOWN and bool(words & TESTING) and not words & AROUND_TESTING


def _with_needs(step: CiCommand, written: WorkflowStep) -> CiCommand:
    if UNKNOWN in step.script or "${{" in step.directory:
        return replace(step, obstacle="it uses a value that only the workflow run knows")
    if step.kind is CommandKind.TEST and written.job.services:
        return replace(step, obstacle=f"it needs the {written.job.services[0]} service")
    secrets = [name for name, value in written.env.items() if "secrets." in value and not INCIDENTAL.search(name)]
    if not secrets or step.kind not in (CommandKind.TEST, CommandKind.BUILD):
        return step
    if own := written.own_env.intersection(secrets):
        return replace(step, obstacle=f"it needs the secret {min(own)}")
    return replace(step, doubt=f"it seems to need the secret {secrets[0]}")
