import pytest
from hypothesis import given
from hypothesis import strategies as st

from qflow.ci import attempts, regression, slash
from qflow.ci.analysis import Analysis
from qflow.ci.attempts import History
from qflow.ci.failure import Error, ErrorType, FailedStep, Failure
from qflow.ci.repair.result import AppliedFix, Repair
from qflow.ci.report import sections
from qflow.github.pulls import Commit
from qflow.github.runs import RunJob
from qflow.report.markdown import Document
from qflow.workspace.messages import compose


@pytest.mark.parametrize(
    ("body", "verb"),
    [
        ("/qflow approve ci", "approve ci"),
        ("Fine.\r\n  /QFlow  Approve CI, thanks!", "approve ci"),
        ("`/qflow retry`", "retry"),
        ("/triage-pr #12", "triage"),
        ("/qflow", "help"),
        ("/qflow approve", "approve"),
        ("/qflow approve P1 P3", None),
        ("> /qflow revert", None),
        ("```\n/qflow revert\n```", None),
        ("`/qflow revert` would undo it", None),
        ("do not /qflow revert", None),
        ("/qflow/ci/failure.py is wrong", None),
    ],
)
def test_commands(body, verb):
    command = slash.parse(body)
    assert (command and command.verb) == verb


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
    sha = "1" * 40
    history = History.read([Commit(sha, attempt_message(), ()), Commit("2", f"Undo\n\nThis reverts commit {sha}.", ())])
    assert history.forbidden == {"a" * 12} and history.last_standing() is None


def failure(tool, number, kind=ErrorType.TEST, test="adds", flake=None):
    errors = tuple(Error(kind, tool, "no", "a.py", line, test=test) for line in range(number))
    return Failure((FailedStep("check", errors, job="test", flake=flake),))


@pytest.mark.parametrize(
    ("before", "after", "expected", "worse"),
    [
        (failure("jest", 1), failure("jest", 3), 0, True),
        (failure("jest", 1), failure("jest", 3), 3, False),
        (failure("jest", 2), failure("jest", 2), 0, False),
        (failure("jest", 1, test=None), failure("jest", 3), 0, False),
        (failure("eslint", 1, ErrorType.LINT), failure("tsc", 3, ErrorType.TYPE), 0, False),
    ],
)
def test_more_errors_are_worse_only_if_they_were_not_hidden(before, after, expected, worse):
    assert bool(regression.more_errors(before, after, expected)) is worse


def test_a_flake_in_a_job_that_passed_is_no_regression():
    before, after = [RunJob(1, "test", "success", {})], [RunJob(2, "test", "failure", {})]
    assert regression.newly_failing(before, after, failure("jest", 1))
    assert not regression.newly_failing(before, after, failure("npm", 1, flake="the network failed"))


def test_an_error_that_no_check_spoke_to_keeps_a_fix_from_being_called_whole():
    cured, other = Error(ErrorType.LINT, "ruff", "unused", "a.py"), Error(ErrorType.BUILD, "go", "undefined", "a.go")
    repair = Repair(True, fixes=(AppliedFix("a", "b", ErrorType.LINT, (), (cured,)),), cured=frozenset({cured}))
    analysis = Analysis(Failure((FailedStep("make", (cured, other)),)), repair=repair)
    assert (analysis.outcome, analysis.fixed, analysis.remaining) == ("partial", (cured,), (other,))


def test_a_logs_text_stays_text():
    error = Error(ErrorType.TEST, "jest", "@team | <img src=x>", "a`|b.js", test="</details>", detail="```\n# Title")
    analysis = Analysis(Failure((FailedStep("npm test", (error,), job="@all"),)))
    visible, _, folded = Document(list(sections.body(analysis, sections.FileLinks()))).render().partition("<details>")
    assert not any(text in visible for text in ("@team", "@all", " <img", "</details>"))
    assert "````text" in folded


def test_the_report_says_which_fixes_a_model_wrote():
    fixes = tuple(AppliedFix(name, f"Edit {name}", ErrorType.TEST, (), (), by_model=name == "b") for name in "ab")
    analysis = Analysis(failure("jest", 1), repair=Repair(True, fixes=fixes))
    text = Document(list(sections.body(analysis, sections.FileLinks()))).render()
    assert "- Edit a\n- Edit b (**written by a language model**)" in text
