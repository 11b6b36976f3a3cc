"""Runs the jobs of a workflow file that uses qflow, with the conditions, permissions and inputs that it gives."""

import json
import shutil

import yaml

from qflow.ci.commands.expressions import evaluate, may_hold, substitute


def run_workflow(github, text, event, env=None):
    """The outcome of each qflow step that the event starts."""
    # In a context the evaluator takes a missing key as unknown; in JSON it is null, as on GitHub.
    workflow = yaml.safe_load(text.replace("github.event.", "fromJSON(github.payload)."))
    trigger = workflow[True][event.name] or {}  # YAML reads `on` as true.
    declared = trigger.get("inputs", {}) if event.name == "workflow_dispatch" else {}
    assert "types" not in trigger or event.payload["action"] in trigger["types"]
    defaults = {
        name: each.get("default", False if each.get("type") == "boolean" else "") for name, each in declared.items()
    }
    contexts = {
        "github": {"event_name": event.name, "payload": json.dumps(event.payload)},
        "inputs": defaults | (event.payload.get("inputs") or {}),
        "needs": {},
    }
    outcomes = []
    for name, job in workflow["jobs"].items():
        contexts["needs"][name] = {"result": "skipped"}
        if may_hold(job.get("if"), contexts):
            for matrix in evaluate(job.get("strategy", {}).get("matrix", {"include": [{}]}), contexts)["include"]:
                outcomes.append(_run_job(github, job, event, contexts | {"matrix": matrix}, env, outcomes))
            contexts["needs"][name] = {"result": "success", "outputs": outcomes[-1].outputs}
    return outcomes


def _run_job(github, job, event, contexts, env, earlier):
    uses = {step.get("uses", "run").partition("@")[0]: step for step in job["steps"]}
    token = github.add_token(github.token.login, job.get("permissions", {}))
    if app := uses.get("actions/create-github-app-token"):
        asked = {key.removeprefix("permission-"): level for key, level in app["with"].items() if "permission-" in key}
        token = github.add_token("qflow-app[bot]", asked)
    if "actions/download-artifact" in uses:
        results = earlier[-1].workspace / "qflow-results"
        github.when("", lambda _: shutil.copytree(results, github.steps[-1].workspace / results.name))
    if step := uses.get("org/qflow-action"):
        given = step["with"]
    else:
        given = {name.removeprefix("INPUT_").lower(): value for name, value in uses["run"]["env"].items()}
    inputs = {name: substitute(value, contexts) for name, value in given.items() if "token" not in name}
    return github.run_action(event=event, env=env, checkout="actions/checkout" in uses, token=token, **inputs)
