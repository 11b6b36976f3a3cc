"""The project's own workflows and action.yml, against what GitHub asks of them."""

import json

import yaml

from tests.standin.runner import PROJECT


def jobs(name):
    return yaml.safe_load((PROJECT / ".github/workflows" / name).read_bytes())["jobs"]


def test_the_action_names_the_images_entry_point():
    runs = yaml.safe_load((PROJECT / "action.yml").read_bytes())["runs"]
    built = json.loads((PROJECT / "Dockerfile").read_text().rpartition("ENTRYPOINT ")[2])
    assert [runs["entrypoint"], *runs["args"]] == built


def test_the_release_gives_ci_and_the_attestation_what_they_ask_for():
    release = jobs("release.yml")
    for job in jobs("ci.yml").values():
        assert job["permissions"].items() <= release["check"]["permissions"].items()
    assert {"id-token", "attestations", "artifact-metadata"} <= set(release["image"]["permissions"])


def test_cis_run_of_the_action_needs_no_more_than_its_permissions(github):
    job = jobs("ci.yml")["action"]
    [inputs] = [step["with"] for step in job["steps"] if step.get("uses") == "./"]
    suite = inputs["scope"].removeprefix("file ")
    pull = github.seed({suite: (PROJECT / suite).read_bytes()}, {"README.md": "Changed\n"})
    github.repo.private = True
    github.permit(**job["permissions"])
    outcome = github.run_action(inputs.pop("mode"), github.events.pull_request(pull), **inputs)
    assert json.loads((outcome.workspace / outcome.outputs["result-file"]).read_bytes())["cases"] > 0
