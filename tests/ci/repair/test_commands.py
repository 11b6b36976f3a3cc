"""What is learnt from workflows and manifests, without running anything."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from qflow.ci.commands.expressions import may_hold, substitute
from qflow.ci.commands.planner import learn, steps_behind
from qflow.ci.commands.repo_files import RepoFiles
from qflow.ci.commands.tracer import CommandTracer, kind_of
from qflow.ci.failure import Error, ErrorType, FailedStep, Failure
from tests.ci.broken import workflow, write

CI = ".github/workflows/ci.yml"
FILES = {
    "package.json": {
        "workspaces": ["packages/*"],
        "scripts": {
            "lint": "eslint . && prettier --check .",
            "test": "cross-env TZ=UTC node scripts/run.js",
            "all": "run-s lint test",
            "build": "vite build",
            "postbuild": "aws s3 sync dist s3://site",
            "build:docs": "node scripts/deploy-docs.js",
            "mystery": "node x.js",
            "again": "npm run again && tsc --noEmit",
        },
    },
    "packages/a/package.json": {"name": "@x/a", "scripts": {"types": "tsc --noEmit", "bundle": "tsup"}},
    "packages/b/package.json": {"name": "@x/b", "scripts": {"types": "vue-tsc", "ship": "npm publish"}},
    "turbo.json": {"tasks": {"types": {}, "bundle": {"dependsOn": ["^ship"]}}},
    "Makefile": "RUN ?= uv run\n.PHONY: lint\nlint: fmt ## Lint\n\t@$(RUN) ruff check \\\n\t  src\n"
    "fmt:\n\tblack --check .\nci: lint\n\ttwine upload x\n",
    "tox.ini": "[tox]\nenvlist = py{311,312}, style\n[testenv]\ncommands = pytest {posargs:tests}\n"
    "[testenv:style]\ncommands = flake8\n",
    "pyproject.toml": '[tool.poe.tasks]\ntypes = "mypy src"\nverify = {sequence = [{ref = "types"}]}\n'
    '[tool.hatch.envs.lint.scripts]\nstyle = "ruff check {args:.}"\nall = ["style"]\n'
    '[tool.pdm.scripts]\nstyle = "isort -c ."\n',
    "justfile": 'src := "app"\n\n[private]\n@lint *args:\n    ruff check {{src}} {{args}}\n\n'
    'test flags="-q": lint\n    pytest {{ flags }}\n\nci: test\n    twine upload x\n',
    "scripts/check.sh": "set -e\ncd packages/a\nnpx jest\n",
}


def project(root, files):
    write(root, files)
    return RepoFiles(root, frozenset(files))


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    return project(tmp_path_factory.mktemp("sample"), FILES)


def plan_of(root, files, command="", commands=None, job=""):
    failure = Failure((FailedStep(command, (Error(ErrorType.BUILD, "unknown", "failed"),), job=job),))
    plan = learn(project(root, files), failure, None, commands or {})
    return plan, steps_behind(failure.steps[0], plan)


@pytest.mark.parametrize(
    ("script", "kind", "programs"),
    [
        ("npm run lint", "lint", ["eslint .", "prettier --check ."]),
        ("yarn all", "test", ["eslint .", "prettier --check .", "cross-env TZ=UTC node scripts/run.js"]),
        ("pnpm -r types", "type-check", ["packages/a: tsc --noEmit", "packages/b: vue-tsc"]),
        ("pnpm --filter @x/b run types", "type-check", ["packages/b: vue-tsc"]),
        ("npm run types -w packages/a -- --pretty", "type-check", ["packages/a: tsc --noEmit --pretty"]),
        ("yarn workspace @x/a bundle", "build", ["packages/a: tsup"]),
        ("npx turbo run types --filter=a", "type-check", ["packages/a: tsc --noEmit"]),
        ("npx nx run-many -t types", "type-check", ["packages/a: tsc --noEmit", "packages/b: vue-tsc"]),
        ("pnpm eslint src", "lint", ["pnpm eslint src"]),
        ("npm run again", "type-check", ["tsc --noEmit"]),
        ("make lint", "lint", ["black --check .", "uv run ruff check src"]),
        ("tox", "test", ["tox exec -qe py -- pytest tests", "tox exec -qe style -- flake8"]),
        ("poetry run poe verify", "type-check", ["poetry run mypy src"]),
        ("just test", "test", ["ruff check app", "pytest -q"]),
        ("hatch run lint:all", "lint", ["hatch -e lint run ruff check ."]),
        ("pdm run style", "lint", ["pdm run isort -c ."]),
        ("./scripts/check.sh", "test", ["packages/a: npx jest"]),
        ("python3.12 -m pytest tests/test_deploy.py", "test", ["python3.12 -m pytest tests/test_deploy.py"]),
        ("coverage run --source app -m pytest", "test", ["coverage run --source app -m pytest"]),
        ("uv run --with x mypy .", "type-check", ["uv run --with x mypy ."]),
        ("yarn --frozen-lockfile", "install", ["yarn --frozen-lockfile"]),
        ("if [ -f r.txt ]; then pip install -r r.txt; fi", "install", ["pip install -r r.txt"]),
    ],
)
def test_follows_a_command_to_its_programs(sample, script, kind, programs):
    calls = CommandTracer(sample).script(script, "")
    assert kind_of(calls) == kind
    assert [
        f"{c.directory}: {c.script}".removeprefix(": ") for c in calls if c.program and c.kind != "harmless"
    ] == programs


@pytest.mark.parametrize(
    "script",
    [
        *("npm run build", "npm run build:docs", "npm publish", "npm run mystery", "turbo run bundle", "make ci"),
        *(
            "npx semantic-release",
            "docker push app",
            "git push",
            "uv publish",
            "nox",
            "just ci",
            "tox -e release",
            "pytest $(curl x)",
        ),
        *(
            "pytest || ./notify",
            "find . -exec rm {} +",
            "bash -c 'pytest; vercel'",
            "pytest 'unclosed",
            "cargo publish",
        ),
    ],
)
def test_never_runs_what_publishes_or_is_unknown(sample, script):
    assert kind_of(CommandTracer(sample).script(script, "")) in ("publish", "unknown")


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


@pytest.mark.parametrize(
    ("condition", "holds"),
    [
        ("matrix.os == 'LINUX' && !matrix.slow", True),
        ("${{ runner.os != 'Linux' }}", False),
        ("github.ref == 'refs/heads/main' && matrix.slow", False),
        ("github.ref == 'refs/heads/main' || matrix.slow", True),
        ("!cancelled() && startsWith(matrix.os, 'lin')", True),
        ("hashFiles('x') != ''", True),
        (False, False),
    ],
)
def test_a_step_is_left_out_only_if_its_condition_is_certainly_false(condition, holds):
    assert may_hold(condition, {"matrix": {"os": "linux"}, "runner": {"os": "Linux"}}) == holds


WORDS = [
    "npm",
    "run",
    "make",
    "tox",
    "-m",
    "python",
    "(",
    ")",
    "&&",
    "|",
    "${{",
    "}}",
    "'",
    '"',
    "--",
    "-w",
    "=",
    "\n",
    "turbo",
    "nx",
    "yarn",
    "workspace",
    "sh",
    "-c",
    "cd",
    "pdm",
    "hatch",
    "just",
    "poe",
    "uv",
    "!",
    "==",
]


@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=3), max_size=8).map(" ".join))
def test_any_text_can_be_read_as_a_script_or_an_expression(sample, text):
    assert kind_of(CommandTracer(sample).script(text, ""))
    assert "${{" in text or substitute(text, {}) == text
    assert may_hold(text, {}) in (True, False)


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
