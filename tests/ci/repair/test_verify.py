"""A fix must cure its error, and make no check that runs worse."""

import shutil

import pytest

from qflow.ci.failure import Error, ErrorType, FailedStep, Failure
from qflow.ci.repair.engine import repair
from qflow.ci.repair.result import CheckStatus, Hold, RepairRequest
from qflow.workspace.shell import local_shell
from tests.ci.broken import workflow
from tests.needs import require

RUFF = "ruff check --no-cache --select F ."
FORMAT = "ruff format --no-cache --check ."
UNITTEST = "python -m unittest -q"
UNUSED = {"app.py": "import os\n\nNAME = 1\n"}
# `api` imports a name only to pass it on.
PASSED_ON = {
    "api.py": "import os\nfrom math import pi\n",
    "other.py": "import sys\nNAME = 1\n",
    "test_api.py": """
        import unittest

        import api


        class Test(unittest.TestCase):
            def test_pi(self):
                assert vars(api)['pi'] > 3
    """,
}


def logged(command, file="app.py"):
    return Failure((FailedStep(command, (Error(ErrorType.LINT, "ruff", "unused", file, 1, code="F401"),)),))


def test_drops_the_fix_that_breaks_a_test_and_keeps_the_rest_even_in_the_same_file(broken):
    result = broken.make(PASSED_ON, RUFF, UNITTEST).repair()
    assert result.files == {"api.py": b"from math import pi\n", "other.py": b"NAME = 1\n"}
    assert not result.green and [error.message for error in result.remaining] == ["`math.pi` imported but unused"]
    assert all(fix.hold is Hold.HARMFUL and "test_pi" in fix.reason for fix in result.held)
    assert {error.message for error in result.cured} == {"`os` imported but unused", "`sys` imported but unused"}


def test_a_name_that_another_module_takes_from_the_file_stays_and_that_module_is_not_edited_to_suit(broken):
    files = {
        "core.py": "def net(): ...\n",
        "api.py": "from core import net\n",
        "test_api.py": "from api import net\n\nnet()\n",
    }
    broken.make({**files, "test_ok.py": "def test_ok(): ...\n"}, RUFF, "pytest -q -p no:cacheprovider")
    result = broken.repair(approved=True)
    assert not result.files and result.held[0].hold is Hold.HARMFUL


def test_sees_a_broken_test_beside_one_that_already_failed(broken):
    failing = "import unittest\n\n\nclass Test(unittest.TestCase):\n    def test_no(self):\n        assert 0\n"
    broken.make({**PASSED_ON, "test_failing.py": failing}, RUFF, UNITTEST).repair()
    assert "pi" in broken.read("api.py")


def test_sees_a_broken_test_that_a_task_hid_behind_the_linter(broken):
    require(shutil.which("make"), "make")
    makefile = f"LINT := {RUFF}\n\ncheck: lint\n\t@{UNITTEST}\n\nlint:\n\t$(LINT)\n"
    result = broken.make({**PASSED_ON, "Makefile": makefile}, "make check").repair()
    assert result.files == {"api.py": b"from math import pi\n", "other.py": b"NAME = 1\n"}


def test_the_checks_of_other_workflows_count(broken):
    broken.make({**PASSED_ON, ".github/workflows/tests.yml": workflow(UNITTEST)}, RUFF).repair()
    assert "pi" in broken.read("api.py")


@pytest.mark.parametrize(
    ("files", "note"),
    [({"app.py": "NAME = 1\n"}, "passes here"), ({"app.py": "", "new.py": "import os\n"}, "fails here in another way")],
)
def test_changes_nothing_unless_the_failure_reproduces(broken, files, note):
    result = broken.make(files, RUFF).repair(logged(RUFF))
    assert not result.reproduced and not result.files and note in result.notes[0]


def test_a_resumed_run_takes_up_whatever_fails(broken):
    result = broken.make({"app.py": "NAME   = 1\n"}, RUFF, FORMAT).repair(logged(RUFF), resumed=True)
    assert result.green and not result.notes


@pytest.mark.parametrize(
    ("step", "job", "reason"),
    [
        (UNITTEST, {"services": {"postgres": {"image": "postgres"}}}, "postgres service"),
        ({"run": UNITTEST, "env": {"API_KEY": "${{ secrets.API_KEY }}"}}, {}, "secret API_KEY"),
        ("nose2", {}, "a program is missing"),
        ("docker compose run app pytest", {}, "safe to run"),
        (f"{UNITTEST} absent", {"env": {"API_KEY": "${{ secrets.API_KEY }}"}}, "secret API_KEY"),
    ],
)
def test_a_check_that_cannot_run_takes_away_only_its_own_evidence(broken, step, job, reason):
    files = {**UNUSED, "ugly.py": "NAME = ( 'x' )\n", "slip.py": "def half(amount):\n    return amuont / 2\n"}
    result = broken.make(files, RUFF, FORMAT, step, **job).repair()
    assert result.files == {"app.py": b"NAME = 1\n", "ugly.py": b'NAME = "x"\n'}
    assert [fix.files for fix in result.offers] == [{"slip.py": b"def half(amount):\n    return amount / 2\n"}]
    assert result.checks[-1].status is CheckStatus.UNAVAILABLE and reason in result.checks[-1].reason


def test_a_check_of_another_language_holds_nothing_back(broken):
    assert broken.make(UNUSED, RUFF, "jest", services={"redis": {}}).repair().green


def test_a_check_that_passed_in_ci_but_fails_here_proves_nothing(broken):
    result = broken.make({**UNUSED, "test_ci.py": "raise OSError\n"}, UNITTEST, RUFF).repair(logged(RUFF))
    assert result.green and "passed in CI" in result.checks[-1].reason


def test_a_test_that_outlasts_the_budget_is_listed_as_not_run(broken):
    broken.make({**UNUSED, "test_slow.py": "import time\n\ntime.sleep(600)\n"}, RUFF, UNITTEST)
    result = broken.repair(config={"time-budget-minutes": 0.07})
    assert result.green and "time budget" in result.notes[0] and result.checks[-1].status is CheckStatus.UNAVAILABLE


def test_a_rolled_back_fix_is_not_made_again_by_any_source(broken):
    (fix,) = broken.make(UNUSED, RUFF).repair().fixes
    broken.shell("git checkout -q .")
    result = broken.repair(forbidden=frozenset({fix.fingerprint}))
    assert not result.files and [held.hold for held in result.held] == [Hold.ROLLED_BACK]


def test_a_type_whose_attempts_are_used_up_is_left(broken):
    result = broken.make(UNUSED, RUFF).repair(allowed=frozenset({ErrorType.TYPE}))
    assert not result.files and [held.hold for held in result.held] == [Hold.NO_ATTEMPTS]


def test_never_runs_what_publishes(broken, marks):
    script = {
        "scripts/test.sh": f"{UNITTEST}\ntouch {marks}/ran\ntwine upload dist/*\n",
        "do.sh": "mystery\n",
    }
    result = broken.make({**UNUSED, **script}, f"{RUFF} && sh do.sh", "bash scripts/test.sh").repair()
    assert result.files and not result.green and not (marks / "ran").exists()
    assert {check.command for check in result.checks if check.status == "passed"} <= {RUFF, UNITTEST}


def test_formatters_that_undo_each_other_change_nothing(broken):
    files = {"app.py": 'NAME = "x"\n', "single.toml": '[format]\nquote-style = "single"\n'}
    result = broken.make(files, FORMAT, f"{FORMAT} --config single.toml").repair()
    assert not result.files and result.held[0].hold is Hold.HARMFUL


@pytest.mark.parametrize(
    ("fix", "cured"),
    [("sed -i /import/d app.py; echo x > junk; echo >> README", True), ("sed -i '1s/$/  # noqa/' app.py", False)],
)
def test_configured_commands_are_verified_like_any_other(broken, fix, cured):
    broken.make({"app.py": "import os\n", "README": "", "judge": "exec flake8 app.py\n"}, ". ./judge")
    config = {"commands": {"lint": ". ./judge", "fix": fix}}
    result = broken.repair(config=config)
    assert ("Run `sed" in result.fixes[0].description) == cured
    assert result.files == {"app.py": b""}


@pytest.mark.parametrize(
    "steps", [("ruff format --no-cache .", UNITTEST, "git diff --exit-code"), ("sh scripts/format.sh",)]
)
def test_a_formatter_that_ci_follows_with_git_diff_is_a_check(broken, steps):
    files = {
        "app.py": "NAME  = 1\n",
        "scripts/format.sh": "ruff format --no-cache .\ngit diff --exit-code\n",
        "test_app.py": "import unittest\n\n\nclass Test(unittest.TestCase):\n    def test(self): ...\n",
    }
    failure = broken.make(files, *steps).failure()
    broken.shell("git checkout -q .")
    result = broken.repair(failure)
    assert result.green and result.files == {"app.py": b"NAME = 1\n"}


def test_a_green_repair_runs_each_hidden_check_once(broken, marks):
    counting = f"open('{marks}/runs', 'a').write('x')\n" + PASSED_ON["test_api.py"].replace("\n        ", "\n")
    broken.make(
        {**UNUSED, "api.py": "pi = 4\n", "test_api.py": counting, "b.py": "import re\nx   = 1\n"},
        RUFF,
        FORMAT,
        UNITTEST,
    )
    assert broken.repair().green
    assert (marks / "runs").read_text() == "x"


def test_an_offer_that_suits_only_the_merge_commit_is_not_made(broken):
    merge = "import lathe\n" + "".join(f"STEP_{number} = {number}\n" for number in range(6))
    logged = broken.make({"a.py": merge}, RUFF).failure()
    (broken.root / "a.py").write_text(merge + "lathe.turn()\n")
    with local_shell(broken.root) as shell:
        (held,) = repair(RepairRequest(broken.root, logged, merged={"a.py": merge.encode()}), shell).held
    assert held.hold is Hold.UNVERIFIED and "on this branch alone" in held.reason
