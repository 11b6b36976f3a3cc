import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.ci.broken import workflow
from tests.ci.commands.repos import CI, plan_of, runnable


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
    assert (failed.directory, failed.script) == ("services/api", "export MODE=strict\neslint . && ./notify")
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


def test_the_failed_step_is_whole_but_for_its_installs(tmp_path):
    script = (
        "sudo apt-get install -y gettext\ncd app\npip install --user ruff\nruff check .\nhousestyle >> $GITHUB_OUTPUT"
    )
    plan, (failed,) = plan_of(tmp_path, {CI: workflow(script)}, script, tool="ruff")
    assert [step.script for step in plan.steps] == ["cd app\npip install ruff", failed.script]
    assert (failed.whole, failed.script) == (True, "cd app\nruff check .\nhousestyle >> $GITHUB_OUTPUT")
    assert failed.env == (("GITHUB_OUTPUT", "/dev/null"),)
    assert [(part.command, part.directory, part.whole) for part in failed.parts] == [("ruff check .", "app", False)]


@pytest.mark.parametrize(
    "step",
    [
        {"run": "ruff check . && twine upload dist/*"},
        {"run": "ruff check . && ./do-it", "name": "Deploy the site"},
        {"run": "ruff check . && echo x > ~/.pypirc && pytest"},
    ],
)
def test_of_a_failed_step_that_reaches_outside_only_the_tools_run(tmp_path, step):
    plan, failed = plan_of(tmp_path, {CI: workflow(step)}, step["run"], tool="ruff")
    assert runnable(failed)[0] == "ruff check ." and set(runnable(plan.steps)) <= {"ruff check .", "pytest"}
    assert all(command.obstacle for command in plan.steps if command.whole)


def test_other_steps_run_only_known_tools_whatever_their_names_say(tmp_path):
    files = {
        CI: workflow("ruff check .", "python scripts/check_database.py", "npm test", "./scripts/test", "make ci"),
        "package.json": {"scripts": {"test": "node run.js"}},
        "scripts/test": "#!/bin/sh\npython -m unittest\n",
        "Makefile": "ci:\n\tmypy .\n\t./notify\n",
    }
    plan, _ = plan_of(tmp_path, files, "ruff check .")
    assert runnable(plan.steps) == ["ruff check .", "./scripts/test", "mypy ."]
    assert [step.command for step in plan.steps if step.obstacle] == ["npm test"]


@pytest.mark.parametrize(
    "release",
    [
        {"on": {"push": {"tags": ["v*"]}}, "jobs": {"a": {"steps": [{"run": "npm ci"}, {"run": "vite build"}]}}},
        {"on": "pull_request", "jobs": {"publish-preview": {"steps": [{"run": "vite build"}]}}},
        {"on": "pull_request", "jobs": {"tidy": {"steps": [{"run": "eslint --fix ."}]}}},
        {"on": "push", "jobs": {"a": {"if": "startsWith(github.ref, 'refs/tags')", "steps": [{"run": "vite build"}]}}},
    ],
)
def test_nothing_of_a_release_or_a_bot_is_run(tmp_path, release):
    plan, _ = plan_of(tmp_path, {CI: workflow("npm ci", "jest"), ".github/workflows/a.yml": release}, "npm ci")
    assert runnable(plan.steps) == ["npm ci", "jest"]


def test_a_failed_job_is_found_in_a_workflow_that_pull_requests_do_not_start(tmp_path):
    jobs = {"a": {"steps": [{"run": "npm ci"}, {"run": "eslint ."}]}, "b": {"steps": [{"run": "vite build"}]}}
    files = {CI: workflow("jest"), ".github/workflows/nightly.yml": {"on": "schedule", "jobs": jobs}}
    assert runnable(plan_of(tmp_path, files, "eslint .")[0].steps) == ["npm ci", "eslint .", "jest"]


@pytest.mark.parametrize(
    ("files", "runs"), [("a.js b.js", ["eslint a.js b.js --quiet"]), ("$(./ship)", ["eslint ./a.js"])]
)
def test_the_log_gives_plain_values_for_what_only_the_run_knew(tmp_path, files, runs):
    repository = {CI: workflow("eslint ${{ steps.changed.outputs.files }} --quiet"), "a.js": ""}
    _, failed = plan_of(tmp_path, repository, f"eslint {files} --quiet", tool="eslint", file="a.js")
    assert runnable(failed) == runs


REMOTE = {
    CI: {"on": "pull_request", "jobs": {"ci": {"uses": "acme/flows/.github/workflows/node.yml@v1"}}},
    "package.json": {"scripts": {"lint": "eslint . && node house.js", "style": "prettier --check ."}},
    "package-lock.json": "",
    "a.js": "",
}


@pytest.mark.parametrize(
    ("logged", "tool", "command", "whole"),
    [
        ("npm run lint", "eslint", "npm run lint", True),
        ("acme/style-action@v2", "prettier", "npm run style", False),
        ("./fetch-rules && eslint .", "eslint", "eslint ./a.js", False),
        ("eslint . && rm -r src", "eslint", "eslint ./a.js", False),
    ],
)
def test_behind_another_partys_workflow_the_log_names_the_command_or_the_tool(tmp_path, logged, tool, command, whole):
    plan, (failed,) = plan_of(tmp_path, REMOTE, logged, tool=tool, file="a.js")
    assert (failed.command, failed.whole) == (command, whole)
    assert runnable(step for step in plan.steps if step.job == failed.job) == ["npm ci", command]


def test_a_known_action_is_found_by_the_script_inside_it(tmp_path):
    files = {CI: workflow({"uses": "pre-commit/action@v3"})}
    plan, (failed,) = plan_of(tmp_path, files, "pre-commit run --color=always --all-files", tool="flake8")
    assert failed.whole and runnable(plan.steps) == ["python -m pip install pre-commit", "pre-commit run --all-files"]


@pytest.mark.parametrize(
    ("steps", "tool", "file", "runs"),
    [
        (["ruff check . && housestyle"], "ruff", "a.py", ["ruff check . && housestyle"]),
        (["ruff check a && ./a", "ruff check b"], "ruff", "a.py", ["ruff check b", "ruff check a"]),
        (["python drop_database.py"], "python", "a.py", []),
        (["python drop_database.py", "python a.py"], "python", "a.py", ["python a.py"]),
    ],
)
def test_bare_output_runs_an_unknown_program_only_where_the_step_is_certain(tmp_path, steps, tool, file, runs):
    assert runnable(plan_of(tmp_path, {CI: workflow(*steps)}, tool=tool, file=file)[1]) == runs


def test_parallel_groups_own_actions_checkout_paths_and_job_variables_are_followed(tmp_path):
    files = {
        CI: workflow(
            {"uses": "actions/checkout@v7", "with": {"path": "app"}},
            'echo "WHAT=src" >> "$GITHUB_ENV"',
            {"parallel": [{"uses": "$/actions/lint"}, {"run": "mypy $WHAT", "working-directory": "app/api"}]},
        ),
        "actions/lint/action.yml": {
            "inputs": {"strict": {"default": False}},
            "runs": {"steps": [{"run": "ruff check .", "if": "inputs.strict == 'false'"}]},
        },
    }
    ruff, mypy = plan_of(tmp_path, files)[0].steps
    assert (ruff.command, mypy.directory, mypy.env) == ("ruff check .", "api", (("WHAT", "src"),))


def test_one_run_stands_for_a_matrix_of_versions_and_keeps_its_time(tmp_path):
    matrix = {"python": ["pypy3.11", "3.12", "3.13"], "os": ["windows-latest", "ubuntu-latest"]}
    steps = [{"name": "Test", "run": "uv run -p ${{ matrix.python }} pytest"}]
    job = {"runs-on": "${{ matrix.os }}", "strategy": {"matrix": matrix}, "steps": steps}
    files = {CI: {"on": "pull_request", "jobs": {"t": job}}}
    (test,) = plan_of(tmp_path, files, timings={("t (3.12, ubuntu-latest)", "Test"): 41})[0].steps
    assert (test.command, test.seconds) == ("uv run -p 3.12 pytest", 41)


def test_a_failed_comparison_stands_for_the_formatter_before_it(tmp_path):
    _, (failed,) = plan_of(
        tmp_path, {CI: workflow("black .", "pytest", "git diff --exit-code")}, "git diff --exit-code"
    )
    assert (failed.command, failed.must_not_write, failed.whole) == ("black .", True, True)


@pytest.mark.parametrize(
    ("steps", "runs"),
    [
        (["./migrate", "./generate", "eslint .", "./run-tests"], ["./generate"]),
        (["./migrate", "vite build"], ["vite build"]),
        (["prettier --write .", "jest", "./generate"], ["prettier --write .\n./generate"]),
        (["prettier --write .", {"run": "./generate", "working-directory": "api"}], []),
        (["./migrate", "npm ci"], ["npm ci"]),
        ([{"run": "./generate", "env": {"KEY": "${{ secrets.KEY }}"}}], []),
        ([{"run": "./generate", "name": "Publish the schema"}], []),
    ],
)
@pytest.mark.parametrize("compare", ["git diff --exit-code", '[ "$(git diff dist | wc -l)" = 0 ] || exit 1'])
def test_a_failed_comparison_runs_only_the_last_step_that_could_have_written(tmp_path, steps, runs, compare):
    plan, failed = plan_of(tmp_path, {CI: workflow(*steps, compare)}, compare)
    assert runnable(command for command in failed if command.must_not_write and command.whole) == runs
    assert not {"./migrate", "./run-tests"} & set(runnable(plan.steps))


def test_a_comparison_with_another_branch_starts_no_generator(tmp_path):
    compare = "git diff --exit-code origin/main"
    assert runnable(plan_of(tmp_path, {CI: workflow("./generate", compare)}, compare)[0].steps) == [compare]


def test_fix_tasks_write_with_known_tools_or_those_of_the_failed_step(tmp_path):
    makefile = (
        "quality:\n\tblack --check .\n\tpython house.py --check\n"
        "style:\n\tblack .\n\tpython house.py\n"
        "fix-all:\n\tblack .\n\tpython migrate.py\n"
        "format-and-push:\n\tblack .\n"
    )
    files = {CI: workflow("make quality"), "Makefile": makefile, "scripts/fmt": "#!/bin/sh\nisort .\n"}
    assert runnable(plan_of(tmp_path, files, "make quality")[0].fix_tasks) == ["make style", "black .", "./scripts/fmt"]


@pytest.mark.parametrize(
    ("inputs", "files", "doubt"),
    [
        ({"submodules": True}, {".gitmodules": '[submodule "lib"]\n\tpath = lib\n'}, "the submodule lib"),
        ({"lfs": True}, {".gitattributes": "*.bin filter=lfs\n", "a.bin": "version https://git-lfs\n"}, "Git LFS"),
        ({}, {".gitmodules": '[submodule "lib"]\n\tpath = lib\n'}, ""),
    ],
)
def test_files_that_ci_checked_out_and_are_missing_here_put_a_check_in_doubt(tmp_path, inputs, files, doubt):
    (test,) = plan_of(tmp_path, {CI: workflow({"uses": "actions/checkout@v7", "with": inputs}, "pytest"), **files})[
        0
    ].steps
    assert doubt in test.doubt and bool(doubt) == bool(test.doubt)


@pytest.mark.parametrize(
    ("script", "runs"),
    [
        ("npm ci && jest", ["jest", "npm ci"]),
        ("corepack enable\npnpm install", ["pnpm install"]),
        ("source $VENV\ndotnet test -c Release", ["dotnet test -c Release"]),
    ],
)
def test_set_up_is_left_out_of_the_failed_step_but_may_be_what_failed(tmp_path, script, runs):
    assert runnable(plan_of(tmp_path, {CI: workflow(script)}, script)[1]) == runs


@pytest.mark.parametrize(("shell", "preamble"), [({}, ("set +o pipefail",)), ({"shell": "bash"}, ())])
def test_a_failed_pipeline_fails_only_as_it_does_in_ci(tmp_path, shell, preamble):
    script = "grep TODO a.py | wc -l\nruff check ."
    assert plan_of(tmp_path, {CI: workflow({"run": script, **shell})}, script)[1][0].preamble == preamble


@pytest.mark.parametrize(
    ("rest", "runs_whole"),
    [
        ('rm -rf "$RUNNER_TEMP"/*', False),
        ('cd "$RUNNER_TEMP" && rm -rf *', False),
        ("cd && rm -rf work", False),
        ("rm -rf /tmp/*", False),
        ("rm -rf /tmp/../srv", False),
        ("find /srv -name '*.log' | xargs rm", False),
        ("cp -t /srv/bin tool", False),
        ("tar xf tools.tgz -C ~", False),
        ("pytest --basetemp=$HOME/work", False),
        ("docker compose -f ci.yml down -v", False),
        ("pnpm install -g tool", False),
        ("sort -o ~/names.txt names.txt", False),
        ("uniq names.txt ../names.txt", False),
        ("./check --output=/etc/report", False),
        ("npm dist-tag add app@1.0.0 latest", False),
        ("pnpm owner add someone", False),
        ("yarn add --global tool", False),
        ("cargo yank --version 1.0.0", False),
        ("docker run -v data:/data app", False),
        ("npm audit && cargo +nightly doc", True),
        ("cat /etc/os-release | sed /^#/d && ./check --base /api/v1", True),
        ("rm -rf /tmp/report build", True),
        ('out=$(mktemp -d) && ./check > "$out/log" && rm -rf "$out"', True),
        ("./check | tee -a $GITHUB_STEP_SUMMARY", True),
        ("find . -name '*.pyc' | xargs rm", True),
        ("mypy --cache-dir ~/.cache/mypy .", True),
    ],
)
def test_a_failed_step_runs_whole_only_if_its_writes_are_shown_to_stay_inside(tmp_path, rest, runs_whole):
    step = f"ruff check . && {rest}"
    plan, _ = plan_of(tmp_path, {CI: workflow(step)}, step, tool="ruff")
    assert runnable(plan.steps) == [step if runs_whole else "ruff check ."]


@pytest.mark.parametrize(
    ("first", "whole"),
    [("poetry config virtualenvs.in-project true", True), ("docker run app", False), ("pytest --basetemp ~/a", False)],
)
def test_a_step_is_whole_without_its_set_up_but_not_without_a_check(tmp_path, first, whole):
    step = f"{first}\nruff check ."
    failed = plan_of(tmp_path, {CI: workflow(step)}, step, tool="ruff")[1]
    assert [(each.command, each.whole) for each in failed if not each.obstacle] == [("ruff check .", whole)]
