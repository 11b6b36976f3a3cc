"""Finds out which of the patches on trial are run by passing tests."""

import os
from collections.abc import Iterator, Sequence
from functools import partial
from uuid import uuid4

from qflow.ci.evidence import probes
from qflow.ci.evidence.kinds import Remedy
from qflow.ci.repair.check_runner import overlay
from qflow.ci.repair.checks import Checks
from qflow.ci.repair.patch_stack import StackedPatch


def unexercised(checks: Checks, entries: Sequence[StackedPatch]) -> Iterator[tuple[StackedPatch, str]]:
    """Each entry that the tests do not bear out, with what is lacking."""
    entries = [entry for entry in entries if not _cures_its_tests(checks, entry)]
    tests = checks.tests() if entries else []
    if not tests:
        yield from ((entry, "no tests pass here to try it") for entry in entries)
        return
    environment, patches = checks.runner.environment, checks.stack.patches
    final, folder = overlay(patches), environment.shell.temp / f"ran-{uuid4().hex}"
    numbers = {path: number for number, path in enumerate(final)}

    def marker(path: str, place: int) -> str:
        return str(folder / f"{numbers[path]}-{place}")

    places = [_places(entry, final) for entry in entries]
    by_file = {path: sorted({at for each in places for file, at in each if file == path}) for path in final}
    probed = {path: probes.probed(path, final[path], at, partial(marker, path)) for path, at in by_file.items() if at}
    wanted = {marker(*place) for each in places for place in each}
    for test in tests:
        if wanted:
            # What a build runs is not tested.
            checks.runner.enter(test, patches, over=probed)
            environment.run(["rm", "-rf", folder])
            environment.run(["mkdir", folder])
            checks.run(test, patches, probed)
            wanted = {mark for mark in wanted if not os.path.lexists(mark)}
    for entry, each in zip(entries, places, strict=True):
        if not each or wanted.intersection(marker(*place) for place in each):
            yield entry, "no passing test runs " + ("all of that file" if _is_thorough(entry) else "the changed code")


def _places(entry: StackedPatch, final: dict[str, bytes]) -> list[tuple[str, int]]:
    if not all(path.endswith(probes.SUFFIXES) for path in entry.patch.files):
        return []
    places = []
    for path, content in entry.patch.files.items():
        functions = probes.function_places(path, final[path]) if _is_thorough(entry) else []
        places += [(path, at) for at in (*probes.changed_places(entry.before[path], content, final[path]), *functions)]
    return places


def _is_thorough(entry: StackedPatch) -> bool:
    return entry.doubt is not None and entry.doubt.remedy is Remedy.THOROUGH_TESTS


def _cures_its_tests(checks: Checks, entry: StackedPatch) -> bool:
    """Tests that stopped at the changed code, and now pass, have run it."""
    aimed = {error.test for error in entry.cured}
    result = checks.result(entry.check)
    at_change = all(aimed) and {error.file for error in entry.cured} == set(entry.patch.files)
    return at_change and result.tests_passed > 0 and aimed.isdisjoint(error.test for error in result.errors)
