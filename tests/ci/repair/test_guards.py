"""A workflow may be laid out anew, but never made to mean something else."""

from dataclasses import replace

from qflow.ci.repair.engine import repair
from qflow.ci.repair.result import Hold, RepairRequest
from qflow.workspace.shell import local_shell

PATH = ".github/workflows/other.yml"
FILES = {PATH: "on:   push\n"}


def test_a_workflow_is_formatted_on_the_command_line(broken):
    result = broken.node(FILES, f"prettier --check {PATH}").repair()
    assert result.green and result.files == {PATH: b"on: push\n"}


def test_on_github_the_diff_of_a_workflow_is_shown(broken):
    request = RepairRequest(broken.root, broken.node(FILES, f"prettier --check {PATH}").failure())
    with local_shell(broken.root) as shell:
        result = repair(replace(request, approved=True), shell)
    (held,) = result.held
    assert not result.files and held.hold is Hold.UNVERIFIED and "+on: push" in held.diff


def test_no_approval_changes_what_a_workflow_means(broken):
    config = {"commands": {"fix": f"sed -i s/push/fork/ {PATH}"}}
    result = broken.make(FILES, f"grep -q fork {PATH}").repair(config=config, approved=True)
    assert not result.files and "means" in result.held[0].reason
