import pytest
from hypothesis import given
from hypothesis import strategies as st

from qflow.ci.commands.expressions import may_hold, substitute
from qflow.ci.commands.tracer import CommandTracer, kind_of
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


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    return project(tmp_path_factory.mktemp("sample"), FILES)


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
