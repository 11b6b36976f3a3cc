"""On a pull request, CI tests the merge commit, and the fix is pushed to the head."""

from tests.ci.hosted.conftest import BASE
from tests.ci.runner_log import job_log, step

CONFIG = {".github/qflow.yml": "auto-fix-ci:\n  commands: {install: []}\n"}
FILLER = "".join(f"STEP_{number} = {number}\n" for number in range(6))
START = f"import csv\nimport glob\n\nTOOLS = csv, glob\n{FILLER}"


def repaired(github, start, head, base, message):
    pull = github.seed(BASE | CONFIG | {"cart.py": start}, {"cart.py": head})
    github.repo.commit({"cart.py": base})
    pull.merge_commit()
    run = github.repo.add_run(pull, job_log(step("ruff check .", message)))
    outcome = github.run_action("auto-fix-ci", github.events.workflow_run(run), checkout=False).outputs["outcome"]
    return outcome, github.repo.read("cart.py", pull.head)


def test_an_import_that_the_base_branch_has_begun_to_use_stays(github):
    head = START.replace("csv, glob", "()")
    logged = "cart.py:2:8: F401 `glob` imported but unused"
    outcome, text = repaired(github, START, head, START + "READER = csv.reader\n", logged)
    assert (outcome, text) == ("fixed", head.replace("import glob\n", ""))


def test_a_fix_that_suits_the_merge_but_breaks_the_head_is_not_pushed(github):
    start = START + "FIND = glob.glob\n"
    head = start.replace("csv, glob", "csv")
    assert repaired(github, start, head, START, "cart.py:2:8: F401 `glob` imported but unused") == ("needs-human", head)


def test_an_error_in_the_base_branchs_own_lines_is_left_to_it(github):
    head = START.replace("csv, glob", "glob, csv")
    logged = "cart.py:11:8: F541 f-string without any placeholders"
    assert repaired(github, START, head, START + 'NAME = f"cart"\n', logged) == ("needs-human", head)
