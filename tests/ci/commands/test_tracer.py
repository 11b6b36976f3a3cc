import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from qflow.ci.commands.expressions import may_hold, substitute
from qflow.ci.commands.plan import RUNNABLE, kind_of
from qflow.ci.commands.tracer import trace
from tests.ci.commands.repos import project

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
            "check:a": "oxlint",
            "check:b": "tsc --noEmit",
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
    "deno.json": {
        "tasks": {"style": "deno fmt --check", "verify": {"command": "deno test", "dependencies": ["style"]}}
    },
    "noxfile.py": """
        import nox
        PLACES = ("src", "tests")
        def style(session):
            session.run("black", "--check", *PLACES)
        @nox.session(name="lint")
        def linting(session):
            session.install("black")
            style(session)
        @nox.session(python=["3.12"])
        def tests(session):
            session.run("pytest", *(session.posargs or ["tests"]))
        @nox.session
        def clean(session):
            shutil.rmtree(HOME)
    """,
    "packages/a/tox.toml": 'env_list = ["types"]\n[env.types]\n'
    'commands = [["mypy", {replace = "posargs", default = ["src"]}]]\n',
    "packages/b/tox.ini": """
        [base]
        lint = flake8 src
        [testenv]
        changedir = {toxinidir}/lib
        commands =
            lint: {[base]lint}
            !lint: - {envpython} -m pytest \\
              {env:FLAGS:-q} {posargs}
    """,
    "packages/b/Makefile": "include common.mk\nDIRS += docs # all\nall: | style\n"
    "style:\nifdef CI\n\tcodespell $(DIRS)\nendif\n",
    "packages/b/common.mk": "DIRS := $(wildcard src)\n",
    "scripts/test": '#!/usr/bin/env bash\n. "$(dirname "$0")/common"\nrun -m pytest "$@"\n',
    "scripts/common": 'cd "$(cd "${0%/*}/.." && pwd)"\nrun() { "${PYTHON:-python}" "$@"; }\n',
    "scripts/lint": '#!/bin/sh\nBIN=""\n[ -d venv ] && BIN=venv/bin/\nWHAT="src tests"\n${BIN}ruff check $WHAT\n',
    "scripts/check": "#!/usr/bin/env python\nprint('a check by name only')\n",
    "scripts/fuzz.py": "pytest = None\n",
    "scripts/check.sh": "set -e\ncd packages/a\nnpx jest\n",
}


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    return project(tmp_path_factory.mktemp("sample"), FILES)


@pytest.mark.parametrize(
    ("script", "kind", "programs"),
    [
        ("npm run lint", "lint", ["eslint .", "prettier --check ."]),
        ("yarn all", "unknown", ["eslint .", "prettier --check .", "cross-env TZ=UTC node scripts/run.js"]),
        ("pnpm -r types", "type-check", ["packages/a: tsc --noEmit", "packages/b: vue-tsc"]),
        ("pnpm --filter @x/b run types", "type-check", ["packages/b: vue-tsc"]),
        ("npm run types -w packages/a -- --pretty", "type-check", ["packages/a: tsc --noEmit --pretty"]),
        ("yarn workspace @x/a bundle", "build", ["packages/a: tsup"]),
        ("npx turbo run types --filter=a", "type-check", ["packages/a: tsc --noEmit"]),
        ("npx nx run-many -t types", "type-check", ["packages/a: tsc --noEmit", "packages/b: vue-tsc"]),
        ("pnpm eslint src", "lint", ["pnpm eslint src"]),
        ("bun --bun vitest", "test", ["bun --bun vitest"]),
        ("npm run again", "type-check", ["tsc --noEmit"]),
        ("make lint", "lint", ["black --check .", "uv run ruff check src"]),
        ("tox", "test", ["tox exec -qe py -- pytest tests", "tox exec -qe style -- flake8"]),
        ("poetry run poe verify", "type-check", ["poetry run mypy src"]),
        ("just test", "test", ["ruff check app", "pytest -q"]),
        ("hatch run lint:all", "lint", ["hatch -e lint run ruff check ."]),
        ("pdm run style", "lint", ["pdm run isort -c ."]),
        ("./scripts/check.sh", "test", ["packages/a: npx jest"]),
        ("python3.12 -m pytest tests/test_deploy.py", "test", ["python3.12 -m pytest tests/test_deploy.py"]),
        ("./scripts/test -x", "test", ["python -m pytest -x"]),
        ("sh scripts/lint", "lint", ["ruff check src tests"]),
        ("for d in packages/*/; do (cd $d && jest); done", "test", ["packages/a: jest", "packages/b: jest"]),
        ('A=(-q); A+=(-x); pytest ${A[@]} "a $B" ${C:+-v}', "test", ["pytest -q -x 'a '"]),
        ("F=$(git ls-files '*.py'); timeout 60 pyflakes $F", "lint", ["timeout 60 pyflakes $(git ls-files '*.py')"]),
        ("pushd packages/a; popd; mypy $PWD/src", "type-check", ["mypy ./src"]),
        (". env/bin/activate; eval 'mypy .'", "type-check", ['PATH=./env/bin:"$PATH" mypy .']),
        (
            'if [ -z "$V" ]; then V=env; fi; . $V/bin/activate; pip --version; find a -exec rm {} +; scripts/test',
            "test",
            ['PATH=./env/bin:"$PATH" python -m pytest'],
        ),
        ("coverage run scripts/fuzz.py", "unknown", ["scripts/fuzz.py"]),
        ("curl -s http://localhost:3000/up && jest", "unknown", ["curl -s http://localhost:3000/up", "jest"]),
        ("if [ $CI ]; then D=out; touch $D/a; else D=build; fi; pytest $D", "test", ["pytest out"]),
        ("node --run lint", "lint", ["eslint .", "prettier --check ."]),
        ("bun test", "test", ["bun test"]),
        ("bun run check:a && bun run tsc --noEmit", "type-check", ["oxlint", "bun run tsc --noEmit"]),
        ("pnpm run /^check:/", "type-check", ["oxlint", "tsc --noEmit"]),
        ("pnpm -r --filter '!@x/a' exec eslint .", "lint", ["packages/b: pnpm exec eslint ."]),
        ("concurrently npm:check:a jest", "test", ["oxlint", "jest"]),
        ("deno task verify", "test", ["deno fmt --check", "deno test"]),
        ("nox -s lint", "lint", ["PATH=.nox/lint/bin:$PATH black --check src tests"]),
        ("pipx run nox -s tests-3.12", "test", ["PATH=.nox/tests-3-12/bin:$PATH pytest tests"]),
        ("cd packages/a; uvx tox", "type-check", ["packages/a: uvx tox exec -qe types -- mypy src"]),
        ("cd packages/b; export TOXENV=lint; tox", "lint", ["packages/b/lib: tox exec -qe lint -- flake8 src"]),
        ("cd packages/b; tox -epy -- -x", "test", ["packages/b/lib: tox exec -qe py -- python -m pytest -q -x"]),
        ("make -C packages/b", "lint", ["packages/b: codespell src docs"]),
        ("python -mpip install -e .", "install", ["python -m pip install -e ."]),
        ("coverage run --source app -m pytest", "test", ["coverage run --source app -m pytest"]),
        ("uv run --with x mypy .", "type-check", ["uv run --with x mypy ."]),
        ("yarn --frozen-lockfile", "install", ["yarn --frozen-lockfile"]),
        ("if [ -f r.txt ]; then pip install -r r.txt; fi", "install", ["pip install -r r.txt"]),
    ],
)
def test_follows_a_command_to_its_programs(sample, script, kind, programs):
    calls = trace(sample, script)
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
        *("npm test", "scripts/check", "python scripts/run_tests.py", "nox -s clean", "make gone", "cd /opt && pytest"),
        *(
            "R=pytest; [ $CI ] && R=./ship; $R",
            "[ $X ] && DRY=echo; $DRY vercel",
            "read tool; $tool",
            "R=pytest; case $1 in a) [ $B ] && R=./ship;; esac; $R",
            ". ../env.sh",
        ),
        *("sudo pytest", "rm -rf ~/.cache", "echo token > $HOME/.npmrc", "git config --global a b", "npm i -fg pnpm"),
        *(
            "pytest || ./notify",
            "find ~ -exec rm {} +",
            "bash -c 'pytest; vercel'",
            "pytest 'unclosed",
            "cargo publish",
        ),
    ],
)
def test_never_runs_what_publishes_or_is_unknown(sample, script):
    assert kind_of(trace(sample, script)) in ("publish", "outside", "machine", "unknown")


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
    *("$A", "${A:-", "}", "A=", "for A in", "; do", "; done", "f() {", "$(", ">", "source", "scripts/test", "eval"),
    *("nox", "-s", "node", "--run", "deno", "task", "find", "-exec", "*", "shift", '"$@"', "-e"),
]


@settings(max_examples=150)
@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=3), max_size=8).map(" ".join))
def test_any_text_can_be_read_as_a_script_or_an_expression(sample, text):
    assert kind_of(trace(sample, text))
    assert "${{" in text or substitute(text, {}) == text
    assert may_hold(text, {}) in (True, False)


@pytest.mark.parametrize(
    "script", ["f() { f; f; }; f", "A=aa; for i in 1 2 3 4 5 6 7 8; do A=$A$A$A$A; done", "(" * 500]
)
def test_a_script_that_grows_without_end_is_still_read(sample, script):
    assert not [call for call in trace(sample, script) if call.kind in RUNNABLE]
