"""Starts the repair engine, whose imports are too heavy for a run that only reads a log."""

from qflow.ci.repair.result import Repair, RepairRequest
from qflow.settings import Settings
from qflow.workspace.shell import Shell


def run_repair(request: RepairRequest, shell: Shell, settings: Settings) -> Repair:
    from qflow.ci.repair.engine import repair
    from qflow.llm.gateway import open_gateway

    return repair(request, shell, open_gateway(settings))
