"""What to tell the user when a run cannot finish."""

import errno
import traceback

from qflow import __version__
from qflow.errors import QflowError
from qflow.report.console import say

UNUSABLE_INPUT, FAULT = 2, 3


def describe(error: Exception) -> tuple[int, str, str]:
    """The exit status, the cause and the help. A fault of ours also prints its traceback."""
    if isinstance(error, QflowError):
        return UNUSABLE_INPUT, error.cause, error.help
    # Configs, manifests and comments all name paths.
    if isinstance(error, OSError) and error.errno in (errno.ENAMETOOLONG, errno.ELOOP):
        cause = f"cannot use the path {str(error.filename)[:200]}: {error.strerror}"
        return UNUSABLE_INPUT, cause, "correct it where it is given"
    say("".join(traceback.format_exception(error)))
    cause = f"a fault in qflow {__version__}: {type(error).__name__}: {error}"
    return FAULT, cause, "report it to qflow's maintainers, with the traceback in the log"
