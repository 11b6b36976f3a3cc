from qflow.workspace.shell import local_shell


def test_the_repository_s_code_gets_none_of_our_variables(tmp_path, monkeypatch):
    for name in (
        "INPUT_GITHUB-TOKEN",
        "ACTIONS_RUNTIME_TOKEN",
        "GITHUB_TOKEN",
        "QFLOW_MODEL_API_KEY",
        "GITHUB_ENV",
        "UV_PAT",
    ):
        monkeypatch.setenv(name, "ours")
    with local_shell(tmp_path) as shell:
        output = shell.run(["env"], env={"EXTRA": "given"}).output
    assert "=ours" not in output
    assert "EXTRA=given" in output
