"""The entry point: reproduce a failure, cure what there is evidence for, and say what is left."""

from dataclasses import replace

from qflow.ci.commands.planner import learn
from qflow.ci.fixers.registry import last_resorts
from qflow.ci.repair.check_runner import CheckRunner
from qflow.ci.repair.environment import CommandEnvironment
from qflow.ci.repair.head import enter_merge
from qflow.ci.repair.loop import RepairLoop
from qflow.ci.repair.reproduce import reproduce
from qflow.ci.repair.result import Repair, RepairRequest
from qflow.ci.repair.summary import summarise
from qflow.ci.repair.working_tree import WorkingTree
from qflow.errors import QflowError
from qflow.llm.gateway import Gateway
from qflow.workspace.shell import Shell
from qflow.workspace.snapshots import open_snapshots


def repair(request: RepairRequest, shell: Shell, gateway: Gateway | None = None) -> Repair:
    """The shell's tree is a scratch one, and is left in any state."""
    head = enter_merge(shell.root, request.merged)
    with open_snapshots(shell, also=request.merged) as snapshots:
        tree = WorkingTree(shell, snapshots)
        plan = learn(tree.project, request.failure, request.workflow, request.config.commands)
        runner = CheckRunner(tree, CommandEnvironment(shell, tree.project, plan, request))
        unreproduced = Repair(False, remaining=request.failure.errors)
        try:
            runner.environment.tools.prepare()
        except QflowError as error:
            return replace(unreproduced, notes=(f"The checks cannot run here: {error.cause}.",))
        reproductions = [reproduce(step, runner) for step in request.failure.steps]
        failed = [found.step for found in reproductions if found.step]
        loop = RepairLoop(runner, failed, last_resorts(gateway), head)
        if not failed and not (request.resumed and any(loop.checks.failing())):
            return replace(unreproduced, notes=tuple(dict.fromkeys(found.note for found in reproductions)))
        loop.run()
        return summarise(loop, reproductions)
