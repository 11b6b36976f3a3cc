"""The entry point: reproduce a failure, cure what can be proved, and say what is left."""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType

from qflow.ci.commands.planner import learn
from qflow.ci.fixers.registry import last_resorts
from qflow.ci.repair import undone
from qflow.ci.repair.check_runner import CheckRunner
from qflow.ci.repair.environment import CommandEnvironment
from qflow.ci.repair.loop import RepairLoop
from qflow.ci.repair.reproduce import reproduce
from qflow.ci.repair.result import Repair, RepairRequest
from qflow.ci.repair.summary import summarise
from qflow.ci.repair.working_tree import WorkingTree
from qflow.errors import QflowError
from qflow.llm.gateway import Gateway
from qflow.workspace.shell import Shell
from qflow.workspace.snapshots import open_snapshots

STOPS = [stop for stop in signal.Signals if stop.name in ("SIGINT", "SIGTERM", "SIGHUP")]


def repair(request: RepairRequest, shell: Shell, gateway: Gateway | None = None) -> Repair:
    """Leaves the verified files in the tree, and nothing else changed."""
    with open_snapshots(shell) as snapshots:
        tree = WorkingTree(shell.root.resolve(), snapshots)
        plan = learn(tree.project, request.failure, request.workflow, request.config.commands)
        result = None
        try:
            with _when_stopped(signal.default_int_handler):
                result = _repair(
                    request, CheckRunner(tree, CommandEnvironment(shell, tree.project, plan, request)), gateway
                )
        finally:
            # A second Ctrl-C must not leave the tree half put back.
            with _when_stopped(lambda *_: None):
                tree.finish(result.files if result else {})
                if not request.install and tree.undone:
                    undone.save(tree.undone)
        return result


@contextmanager
def _when_stopped(handler: Callable[[int, FrameType | None], object]) -> Iterator[None]:
    previous = {stop: signal.signal(stop, handler) for stop in STOPS if signal.getsignal(stop) != signal.SIG_IGN}
    try:
        yield
    finally:
        for stop, former in previous.items():
            signal.signal(stop, former)


def _repair(request: RepairRequest, runner: CheckRunner, gateway: Gateway | None) -> Repair:
    try:
        runner.environment.prepare()
    except QflowError as error:
        return Repair(False, (f"The checks cannot run here: {error.cause}.",), remaining=request.failure.errors)
    reproductions = [reproduce(step, runner) for step in request.failure.steps]
    failed = [found.step for found in reproductions if found.step]
    loop = RepairLoop(runner, failed, last_resorts(gateway))
    if not failed and not (request.resumed and any(loop.failing())):
        notes = tuple(dict.fromkeys(found.note for found in reproductions))
        return Repair(False, notes, remaining=request.failure.errors)
    loop.run()
    result = summarise(loop, reproductions)
    runner.settle(loop.stack.patches)
    return result
