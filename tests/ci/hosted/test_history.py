import pytest

from tests.ci.hosted.conftest import BASE, UNUSED


@pytest.mark.parametrize("trailer", ["Qflow-Pull: 99\n", ""], ids=["now", "version 1"])
def test_fixes_that_were_merged_in_from_other_pull_requests_are_not_this_one_s(project, github, trailer):
    pull = project.open()
    for number in (1, 2, 3):
        github.repo.commit(BASE, branch=f"topic-{number}")
        run = github.repo.add_run(f"topic-{number}")
        marks = f"Qflow-Attempt: 1/3\nQflow-Types: lint\nQflow-Run: {run.id}\nQflow-Fixes: {number:012}\n{trailer}"
        pull.push({f"{number}.md": "x\n"}, f"fix: repair lint errors [auto-fix attempt 1/3]\n\n{marks}")
    assert "no fix of qflow's" in project.say("/qflow revert")
    assert project.act(project.fail()).result["outcome"] == "fixed"
    assert project.subjects[-1].endswith("attempt 1/3]")


def test_a_version_1_attempt_counts_on_its_own_pull_request(project):
    pull = project.open(config="attempts: {total: 1}")
    project.fail()
    marks = f"Qflow-Attempt: 1/1\nQflow-Types: lint\nQflow-Run: {project.run.id}\nQflow-Fixes: 000000000001"
    pull.push({"a.md": "x\n"}, f"fix: repair lint errors [auto-fix attempt 1/1]\n\n{marks}")
    assert project.act(project.fail()).result["outcome"] == "exhausted"


@pytest.mark.parametrize("is_kept", [True, False], ids=["old id on GitHub", "old id never pushed"])
def test_a_person_s_revert_outlives_a_rebase(project, github, is_kept):
    pull = project.open()
    project.act(project.fail())
    subject = f'Revert "{project.subjects[0]}"' if not is_kept else "Put it back"
    pull.push({"cart.py": UNUSED}, f"{subject}\n\nThis reverts commit {pull.head if is_kept else '1' * 40}.")
    commits, parent = pull.commits(), github.repo.commit({"other.md": "x\n"})
    for one in commits:
        files = {"cart.py": github.repo.read("cart.py", one.sha)}
        parent = github.repo.commit(files, one.message, branch=pull.branch, parents=[parent])
    project.act(project.fail())
    assert pull.read("cart.py") == UNUSED


@pytest.mark.parametrize("when", ["before the job", "during the job"])
def test_another_mode_s_commit_does_not_swallow_the_failure(project, github, when):
    pull = project.open()
    event = project.fail()

    def push(_=None):
        pull.push({"plan.md": "x\n"}, "Apply 1 review comment\n\n- Comment 1: Done.\n\nQflow-Comment: 1")
        github.repo.add_run(pull, conclusion="action_required")

    push() if when == "before the job" else github.when("git/trees$", push)
    assert project.act(event).result["outcome"] == "fixed"
    assert (pull.read("plan.md"), len(project.subjects)) == ("x\n", 2)


def test_a_failure_is_left_to_the_run_that_tests_qflow_s_commit(project):
    pull = project.open()
    event = project.fail()
    pull.push({"plan.md": "x\n"}, "Apply 1 review comment\n\nQflow-Comment: 1")
    pull.repo.add_run(pull, conclusion=None)
    assert "moved" in project.act(event).outputs["skipped"]


@pytest.mark.parametrize("how", ["short id", "folded into another commit"])
def test_a_person_s_revert_counts_however_it_names_the_fix(project, github, how):
    pull = project.open()
    start = pull.head
    project.act(project.fail())
    if how == "short id":
        pull.push({"cart.py": UNUSED}, f"Put it back\n\nThis reverts commit {pull.head[:7]} (fix: repair, 2027-01-02).")
    else:
        message = f"Put it back\n\nThis reverts commit {pull.head}."
        github.repo.commit({"a.md": "x\n"}, message, branch=pull.branch, parents=[start])
    project.act(project.fail())
    assert pull.read("cart.py") == UNUSED
