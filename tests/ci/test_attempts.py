from hypothesis import given
from hypothesis import strategies as st

from qflow.ci import attempts
from qflow.ci.attempts import History
from qflow.ci.failure import ErrorType
from qflow.ci.repair.result import AppliedFix
from qflow.github.pulls import Commit
from qflow.workspace.messages import compose


def attempt_message(description="Remove an import", run=7):
    fixes = [AppliedFix("a" * 12, description, ErrorType.LINT, ("a.py",), ())]
    return compose(attempts.subject(fixes, 1, 3), [description], attempts.trailers(fixes, 1, 3, run, 2))


@given(st.text() | st.just("x\nQflow-Attempt: 2/3"))
def test_a_commit_reads_back_as_one_attempt_whatever_its_description(description):
    [attempt] = History.read([Commit("1", attempt_message(description), ("0",))]).attempts
    assert (attempt.types, attempt.run_id, attempt.remaining, attempt.is_alone) == ({ErrorType.LINT}, 7, 2, True)


def test_squashed_attempts_still_count_but_cannot_be_reverted():
    history = History.read([Commit("1", f"Add a cart\n\n{attempt_message()}\n{attempt_message(run=9)}", ("0",))])
    assert (history.used(ErrorType.LINT), history.used(ErrorType.LINT, green_run=8)) == (2, 1)
    assert not history.attempts[0].is_alone


def test_a_fix_reverted_by_hand_is_forbidden():
    fix = Commit("1", attempt_message(), ())
    history = History.read([fix], reverted=[fix])
    assert history.forbidden == {"a" * 12} and history.last_standing() is None
