"""Adds to a scratch checkout the submodules and LFS files that CI's own has."""

from functools import partial

from qflow.errors import QflowError
from qflow.report.console import say
from qflow.workspace.checkout import Checkout


def add_as_in_ci(checkout: Checkout, workflow: str | None) -> None:
    """What cannot be had is left out. A check that then fails without any fix is listed as not run."""
    from qflow.ci.commands.checkouts import checkout_extras
    from qflow.ci.commands.repo_files import RepoFiles
    from qflow.ci.commands.workflow import pull_request_steps

    project = RepoFiles(checkout.root, frozenset(checkout.git.paths("ls-files", "-z")))
    extras = checkout_extras(pull_request_steps(project, workflow))
    wanted = [partial(checkout.add_submodules, extras.recursive)] * extras.submodules
    for add in [*wanted, *[partial(checkout.add_lfs_files)] * extras.lfs]:
        try:
            add()
        except QflowError as error:
            say(f"The checkout lacks files that CI had: {error.cause}")
