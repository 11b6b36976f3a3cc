"""Finds the patch that made a check worse."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import partial

from qflow.ci.commands.plan import CiCommand
from qflow.ci.failure import Error, ErrorType
from qflow.ci.fixers.patch import Patch
from qflow.ci.fixers.paths import is_test
from qflow.ci.repair.check_result import CheckResult, key


def culprit(
    check: CiCommand, patches: Sequence[Patch], result_with: Callable[[int], CheckResult]
) -> tuple[int, Error] | None:
    """The position of a patch that brings an error of its own making. `result_with(n)` applies the first n."""
    start, end = result_with(0), result_with(len(patches))

    def first(is_bad: Callable[[CheckResult], bool]) -> int:
        return bisect_left(range(1, len(patches)), True, key=lambda count: is_bad(result_with(count)))

    def has_more(error: Error, result: CheckResult) -> bool:
        return result.keys[key(error)] > start.keys[key(error)]

    if end.tests_passed < start.tests_passed:
        position = first(lambda result: result.tests_passed < start.tests_passed)
        return position, next((error for error in end.errors if key(error) not in start.keys), end.errors[0])
    for error in end.errors:
        if has_more(error, end):
            position = first(partial(has_more, error))
            if not _was_hidden(check, error, patches[position], result_with(position)):
                return position, error
    return None


def _was_hidden(check: CiCommand, error: Error, patch: Patch, before: CheckResult) -> bool:
    """Whether the error can have been there all along, behind a failure that the patch cleared."""
    if not before.failed:
        return before.unavailable and patch.dependencies
    if error.type is ErrorType.LINT:
        return error.file not in patch.files
    # A later program of the script got its turn. Those that can run by themselves are judged that way.
    if len(check.calls) > 1 and all(error.tool != earlier.tool for earlier in before.errors):
        return True
    # Where the patch itself edited, a wrong import is the likelier cause, unless it is a test that now gets to run.
    beside_edit = error.file in patch.files and (error.type is ErrorType.TYPE or not is_test(error.file or ""))
    return patch.uncovers and not beside_edit
