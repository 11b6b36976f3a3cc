"""Records each flow's requests, makes something go wrong at each in turn, and runs the job again.

By default only the writes that people can see are tried, with the worst faults.
`--all-faults` tries every fault, and every request.
"""

import math
import re
from dataclasses import dataclass
from functools import cache

import pytest

from tests.faults.scenarios import SCENARIOS
from tests.faults.trial import open_trial

FAULTS = {
    "502": lambda trial, nth: trial.github.fail(502, nth=nth, after=True),
    "429": lambda trial, nth: trial.github.fail(429, nth=nth),
    "403": lambda trial, nth: trial.github.fail(403, nth=nth),
    "time-out": lambda trial, nth: trial.github.fail("drop", nth=nth, after=True),
    "outage": lambda trial, nth: trial.github.fail(502, nth=nth + 1, times=math.inf),
    "kill": lambda trial, nth: trial.github.kill(nth=nth, after=True),
    "move": lambda trial, nth: trial.github.when("", lambda _: trial.move_branch(), nth=nth),
    "second run": lambda trial, nth: trial.github.when("", lambda _: trial.run(), nth=nth),
}
WORST = ("502", "kill", "second run")
# A job rides these out by itself.
PASSING = ("502", "429", "time-out", "second run")


@dataclass(frozen=True)
class Undisturbed:
    requests: list
    effects: dict
    claims: set


@cache
def undisturbed(scenario):
    with open_trial(scenario) as trial:
        first = trial.run()
        effects = trial.effects()
        assert first.status == 0 and trial.claims() and first.writes
        trial.run()
        assert trial.effects() == effects
        return Undisturbed(first.requests, effects, trial.claims())


def disturb(scenario, fault, nth):
    expected = undisturbed(scenario)
    with open_trial(scenario) as trial:
        injected = FAULTS[fault](trial, nth)
        first = trial.run()
        trial.github.faults.clear()
        assert injected.fired or (fault, nth) == ("outage", len(expected.requests))
        if fault in PASSING:
            assert (first.status, trial.effects()) == (0, expected.effects), "the job did not ride it out"
        elif fault != "move" and trial.effects() != expected.effects:
            assert first.status or first.annotations, "the job left work undone, and did not say so"
        if fault in PASSING and not expected.requests[nth - 1].is_write:
            assert trial.claims() >= expected.claims, "a report does not say what has landed"
            return
        assert trial.run().status == 0
        assert trial.effects() <= expected.effects, "something was done twice"
        if not trial.flow.reports_late and fault not in PASSING and trial.changes():
            return
        if fault != "move" or trial.flow.follows_the_branch:
            assert trial.effects() == expected.effects, "running again did not finish the work"
            assert trial.claims() >= expected.claims, "a report does not say what has landed"


def is_seen(request):
    """A tree or a commit is seen by nobody until a branch moves to it."""
    return request.is_write and not re.search(r"/git/(blobs|trees|commits)$", request.path)


def pytest_generate_tests(metafunc):
    metafunc.parametrize("fault", FAULTS if metafunc.config.getoption("--all-faults") else WORST)


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_a_disturbed_job_ends_as_one_undisturbed(scenario, fault, request, forked, record_property):
    reads_too = request.config.getoption("--all-faults") and fault not in ("kill", "outage")
    places = [(nth, sent) for nth, sent in enumerate(undisturbed(scenario).requests, 1) if reads_too or is_seen(sent)]
    record_property("trials", len(places))
    failures = []
    for nth, sent in places:
        try:
            disturb(scenario, fault, nth)
        except AssertionError as error:
            failures.append(f"at request {nth}, {sent}: {str(error).splitlines()[0]}")
    assert not failures, "\n".join(failures)
