from tests.ci.hosted.conftest import COMPARED, COMPARED_LOG, UNUSED


def test_a_fix_with_no_evidence_is_a_suggestion_on_top_of_the_commit(project):
    pull = project.open(f"import os\n\n\n{COMPARED}")
    assert project.act(project.fail()).result["outcome"] == "partial"
    [suggestion] = pull.suggestions
    assert "1 suggestion" in project.comment.body
    suggestion.accept()
    assert pull.read("cart.py").strip() == COMPARED.replace("==", "is").strip()


def test_a_suggestion_is_marked_once_ci_has_passed(project, github):
    pull = project.open(COMPARED)
    project.act(project.fail(COMPARED_LOG))
    pull.push({"ruff.toml": ""})
    project.fail(conclusion="success")
    project.act(github.events.schedule())
    assert "no longer applies" in pull.threads[0].comments[0].body


def test_on_a_long_lived_branch_even_a_proven_fix_waits_for_approval(project, github):
    pull = project.open()
    github.repo.open_pull({"b.md": "b\n"}, base=pull.branch)
    assert project.act(project.fail()).result["outcome"] == "needs-approval"
    assert pull.read("cart.py") == UNUSED and "base of other pull requests" in project.comment.body
    assert len(pull.suggestions) == 1
    assert "Fixed" in project.say("/qflow approve ci")
    assert not pull.suggestions


def test_the_runner_s_variables_are_never_passed_to_an_install(project, tmp_path):
    seen = tmp_path / "seen"
    pull = project.open(config="install-env: [ACTIONS_RUNTIME_TOKEN, NPM_TOKEN]")
    config = pull.read(".github/qflow.yml").replace("install: []", f"install: 'env > {seen}'")
    project.github.repo.commit({".github/qflow.yml": config})
    outcome = project.act(project.fail(), env={"NPM_TOKEN": "for-the-registry"})
    assert "NPM_TOKEN=for-the-registry" in seen.read_text() and "ACTIONS_RUNTIME_TOKEN" not in seen.read_text()
    assert "never passed on" in outcome.summary
