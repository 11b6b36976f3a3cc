from qflow.github.runs import _job
from tests.ci.hosted.conftest import WORKFLOW
from tests.ci.runner_log import job_log, step


def test_a_named_step_that_may_fail_is_no_failure(project):
    allowed = "      - {name: Types, run: mypy ., continue-on-error: true}\n"
    project.open().push({".github/workflows/ci.yml": WORKFLOW + allowed}, "Try mypy")
    log = job_log(step("ruff check .", "cart.py:1:8: F401 unused"), step("mypy .", "cart.py:1: error: No  [misc]"))
    outputs = project.act(project.fail(log), dry_run=True).outputs
    assert (outputs["lint-errors"], outputs["type-errors"]) == ("1", "0")


def test_conflict_markers_are_one_error(project):
    project.open("<<<<<<< HEAD\nA = 1\n=======\nA = 2\n>>>>>>> main\n")
    log = job_log(
        step("ruff check .", "\n".join(f"cart.py:{n}:1: invalid-syntax: Expected a statement" for n in (1, 3)))
    )
    [error] = project.act(project.fail(log)).result["errors"]
    assert "merge-conflict markers" in error["message"] and error["line"] == 1


def test_only_steps_that_ran_have_a_time():
    times = {"started_at": "2027-01-02T03:04:05Z", "completed_at": "2027-01-02T03:05:00Z"}
    steps = [{"name": name, "conclusion": name, **times} for name in ("success", "skipped")]
    assert _job({"id": 1, "name": "test", "conclusion": "failure", "steps": steps}).seconds == {"success": 55}
