from hypothesis import given
from hypothesis import strategies as st

from tests.ci.broken import workflow
from tests.ci.commands.repos import CI, plan_of


def test_reads_through_reusable_workflows_local_actions_and_matrices(tmp_path):
    files = {
        CI: """
            on: pull_request
            jobs:
              checks:
                strategy:
                  matrix: {service: [api, web], node: [20, 22], exclude: [{service: web, node: 22}]}
                uses: ./.github/workflows/shared.yml
                with: {folder: "services/${{ matrix.service }}", node: "${{ matrix.node }}"}
              release:
                environment: production
                steps: [{run: vite build}]
        """,
        ".github/workflows/shared.yml": """
            on: {workflow_call: {inputs: {folder: {}, node: {}, slow: {default: false}}}}
            jobs:
              run:
                defaults: {run: {working-directory: "${{ inputs.folder }}"}}
                steps:
                  - {uses: ./.github/actions/setup, with: {version: "${{ inputs.node }}"}}
                  - run: |
                      export MODE=strict
                      eslint . && ./notify
                  - {run: jest, if: inputs.slow}
                  - {run: mocha, continue-on-error: true}
                  - {run: ava, if: "failure()"}
        """,
        ".github/actions/setup/action.yml": """
            runs:
              using: composite
              steps:
                - {uses: actions/setup-node@v4, with: {node-version: "${{ inputs.version }}"}}
                - {run: npm ci, shell: bash}
        """,
    }
    plan, (failed,) = plan_of(tmp_path, files, "export MODE=strict\neslint . && ./notify", job="checks (api, 22) / run")
    assert (failed.directory, failed.script) == ("services/api", "export MODE=strict\neslint .")
    assert [step.directory for step in plan.checks] == ["services/api", "services/web"]
    assert (plan.steps[0].command, plan.steps[0].directory, plan.versions) == ("npm ci", "", {"node": "22"})


def test_config_replaces_the_steps_of_its_kinds(tmp_path):
    files = {CI: workflow("npm ci", "eslint .", "jest", "vite build")}
    plan, _ = plan_of(tmp_path, files, commands={"test": ("./own-tests",), "build": ()})
    assert [step.command for step in plan.steps] == ["npm ci", "eslint .", "./own-tests"]


def test_manifests_stand_in_for_a_missing_workflow(tmp_path):
    files = {"package.json": {"scripts": {"lint": "eslint .", "deploy": "vercel"}}, "pnpm-lock.yaml": ""}
    assert [step.command for step in plan_of(tmp_path, files)[0].steps] == ["pnpm install", "pnpm run lint"]


def test_steps_outside_the_repository_or_with_unknown_values_do_not_run(tmp_path):
    steps = (
        {"run": "pytest", "working-directory": "../other"},
        "cd ../other && mypy .",
        "eslint ${{ steps.changed.outputs.files }}",
    )
    plan, _ = plan_of(tmp_path, {CI: workflow(*steps)})
    assert [step.command.split()[0] for step in plan.steps if step.obstacle] == ["eslint"] and len(plan.steps) == 1


KEYS = [
    "on",
    "jobs",
    "steps",
    "run",
    "uses",
    "with",
    "env",
    "strategy",
    "matrix",
    "include",
    "exclude",
    "if",
    "defaults",
    "services",
    "name",
]
YAML = st.recursive(
    st.sampled_from([None, 1, True, "pytest", "pull_request", "./" + CI]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(KEYS), inner, max_size=4),
)


@given(st.dictionaries(st.sampled_from(KEYS), YAML))
def test_a_malformed_workflow_gives_only_commands_that_it_holds(tmp_path, job):
    plan, _ = plan_of(tmp_path, {CI: {"on": "pull_request", "jobs": {"a": job}}})
    assert all("pytest" in step.command for step in plan.steps)
