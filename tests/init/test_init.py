import shutil
import subprocess
from pathlib import Path

import pytest
import yaml

from qflow import config
from qflow.cli import main

EXAMPLE = Path(__file__).parents[2] / "examples/bookshop"


def workflow(name, command):
    job = {"runs-on": "ubuntu-latest", "steps": [{"run": command}]}
    return yaml.safe_dump({"name": name, "on": ["pull_request"], "jobs": {"job": job}})


@pytest.fixture
def init(tmp_path, capsys):
    def run(files):
        subprocess.run(["git", "init", "-q", tmp_path], check=True)
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text)
        assert main(["init", "--root", str(tmp_path)]) == 0
        return capsys.readouterr().out

    return run


def written(root):
    return {path.name: path.read_text() for path in (root / ".github").rglob("*.yml")}


def test_each_mode_that_fits_gets_its_workflows_once(init, tmp_path):
    shutil.copytree(EXAMPLE, tmp_path, dirs_exist_ok=True)
    theirs = {
        ".github/workflows/checks.yml": workflow("C++: it's [fast]", "pip install ruff\nruff check ."),
        ".github/workflows/label.yml": workflow("Label", "echo hello"),
        "stps/login.md": "# Login\n",
    }
    init(theirs)
    first = written(tmp_path)
    assert {
        "auto-fix-ci.yml",
        "classify-comments.yml",
        "review-suite.yml",
        "auto-fix-ci-forks.yml",
        "forks.yml",
    } < first.keys()
    assert yaml.safe_load(first["auto-fix-ci.yml"])[True]["workflow_run"]["workflows"] == [r"C\+\+: it's \[fast\]"]
    assert config.parse(first["qflow.yml"].encode(), "qflow.yml")["version"] == 1
    assert "wrote" not in init({})
    assert written(tmp_path) == first


def test_nothing_is_overwritten(init, tmp_path):
    theirs = {".github/workflows/classify-comments.yml": "name: theirs\n", ".github/qflow.yml": "# ours\n"}
    assert init({**theirs, "stps/login.md": "# Login\n"}).count("kept") == 2
    assert written(tmp_path).items() >= {Path(name).name: text for name, text in theirs.items()}.items()


def test_another_toolchain_gets_two_jobs_and_its_commands(init, tmp_path):
    init({"go.mod": "module shop\n", ".github/workflows/ci.yml": workflow("Go", "go test ./...")})
    files = written(tmp_path)
    assert files.keys() == {"ci.yml", "auto-fix-ci-two-jobs.yml", "forks.yml", "qflow.yml"}
    assert config.parse(files["qflow.yml"].encode(), "qflow.yml")["auto-fix-ci"]["commands"]["fix"] == "gofmt -w ."


@pytest.mark.parametrize(
    ("files", "command", "in_two_jobs"),
    [
        ({"Cargo.toml": "", "package.json": "{}"}, "cargo test", True),
        ({"Cargo.toml": "", "pyproject.toml": ""}, "cargo test\nruff check .", False),
        ({"go.mod": "", "Makefile": "test:\n\tgo test ./...\n"}, "make test", True),
        ({"build.gradle.kts": ""}, "./gradlew build", True),
    ],
)
def test_the_toolchain_is_the_one_that_ci_checks(init, tmp_path, files, command, in_two_jobs):
    init({**files, ".github/workflows/ci.yml": workflow("CI, which qflow repairs", command)})
    assert ("auto-fix-ci-two-jobs.yml" if in_two_jobs else "auto-fix-ci.yml") in written(tmp_path)


def test_a_repository_with_nothing_for_qflow_is_left_alone(init, tmp_path):
    assert "Nothing was written" in init({"README.md": "# Notes\n", "prices.csv": "sku,price\na,1\n"})
    assert not (tmp_path / ".github").exists()


def test_releases_and_bots_are_not_taken_for_ci(init, tmp_path):
    release = workflow("Release", "npm ci && jest && npm publish").replace("pull_request", "push")
    bot = workflow("Tidy", "prettier --write .\ngit commit -am tidy && git push")
    files = {"ci.yml": workflow("Checks", "node bundle.js && jest"), "release.yml": release, "tidy.yml": bot}
    files["wheels.yml"] = workflow("Build and publish", "python -m build")
    files["scan.yml"] = workflow("Scan", "tsc") + "    - uses: github/codeql-action/analyze@v4\n"
    files["cut.yml"] = workflow("Release", "jest")
    files["preview.yml"] = workflow("Preview", "publint && pkg-pr-new publish").replace("job:", "publish:")
    init({f".github/workflows/{name}": text for name, text in files.items()})
    assert yaml.safe_load(written(tmp_path)["auto-fix-ci.yml"])[True]["workflow_run"]["workflows"] == ["Checks"]


def test_checks_that_cannot_be_traced_are_known_by_name(init):
    files = {"package.json": '{"scripts": {"test": "node bin/wrap.js karma start", "greet": "node bin/wrap.js hi"}}'}
    files[".github/workflows/ci.yml"] = workflow("Checks", "npm test")
    files[".github/workflows/greet.yml"] = workflow("Greet", "npm run greet")
    for name, called in {"Fleet": "plugin-ci", "Labels": "label"}.items():
        job = {"uses": f"acme/workflows/.github/workflows/{called}.yml@v1"}
        files[f".github/workflows/{called}.yml"] = yaml.safe_dump({"name": name, "on": "push", "jobs": {"job": job}})
    assert "auto-fix-ci: repairs Checks, Fleet\n" in init(files)
