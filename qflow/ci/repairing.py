"""Starts the repair engine, whose imports are too heavy for a run that only reads a log."""

from qflow.ci.repair.result import Repair, RepairRequest
from qflow.settings import Settings
from qflow.workspace.shell import Shell


def run_repair(request: RepairRequest, shell: Shell | None, settings: Settings) -> Repair:
    """Without a shell in a scratch checkout, the root is a developer's working tree."""
    from qflow.ci.repair.developer import repair_working_tree
    from qflow.ci.repair.engine import repair
    from qflow.llm.gateway import open_gateway

    gateway = open_gateway(settings)
    return repair(request, shell, gateway) if shell else repair_working_tree(request, gateway)
