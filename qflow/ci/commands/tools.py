"""What is known about programs and task names."""

import re

from qflow.ci.commands.plan import CommandKind, listed

_KNOWN = {
    (
        "node",
        CommandKind.LINT,
    ): "eslint, prettier, biome, oxlint, stylelint, standard, xo, next lint, ng lint, dprint, knip, "
    "markdownlint, markdownlint-cli2, cspell, publint",
    ("node", CommandKind.TYPE): "tsc, tsgo, vue-tsc, svelte-check, tsd, flow, astro check",
    (
        "node",
        CommandKind.BUILD,
    ): "vite build, esbuild, webpack, webpack-cli, rollup, tsup, tsdown, parcel build, next build, "
    "nuxt build, astro build, ng build, nest build, react-scripts build, babel, swc, unbuild, prisma generate",
    ("node", CommandKind.TEST): "jest, vitest, mocha, _mocha, ava, tap, tape, uvu, jasmine, karma, playwright test, "
    "cypress run, ng test, react-scripts test, bun test",
    ("node", CommandKind.INSTALL): "npm ci, npm install, npm i, npm clean-install, pnpm install, pnpm i, yarn install, "
    "bun install",
    ("python", CommandKind.LINT): "ruff format, ruff check, ruff, black, isort, flake8, pylint, pycodestyle, pyflakes, "
    "pydocstyle, autopep8, autoflake, yapf, bandit",
    ("python", CommandKind.TYPE): "mypy, pyright, basedpyright, ty check, pyrefly check",
    (
        "python",
        CommandKind.BUILD,
    ): "build, compileall, py_compile, uv build, poetry build, hatch build, pdm build, flit build",
    ("python", CommandKind.TEST): "pytest, py.test, unittest, doctest, nose2, hatch test, manage.py test",
    (
        "python",
        CommandKind.INSTALL,
    ): "pip install, uv sync, uv pip install, uv pip sync, uv venv, uv lock, venv, virtualenv, "
    "poetry install, poetry sync, poetry check, pdm install, pdm sync, pipenv install, pipenv sync, pip-sync",
    ("", CommandKind.LINT): "pre-commit run, prek run, codespell, yamllint, shellcheck",
    ("go", CommandKind.LINT): "gofmt, go vet, golangci-lint run",
    ("go", CommandKind.BUILD): "go build",
    ("go", CommandKind.TEST): "go test",
    ("rust", CommandKind.LINT): "cargo fmt, cargo clippy",
    ("rust", CommandKind.BUILD): "cargo build, cargo check",
    ("rust", CommandKind.TEST): "cargo test",
    (
        "",
        CommandKind.HARMLESS,
    ): "echo, printf, true, false, :, exit, test, [, ls, cat, pwd, tee, grep, head, tail, wc, sort, "
    "find, git ls-files, git diff, git status, mkdir, cp, rm, rimraf, touch, which, command, cd, set, source, ., "
    "coverage report, coverage xml, coverage erase",
}
# The program and any subcommand, to its language and kind.
TOOLS = {tuple(name.split()): key for key, names in _KNOWN.items() for name in names.split(", ")}

# Programs that only start the one that follows them.
WRAPPERS = (
    *((name,) for name in listed("npx pnpx bunx uvx env time xargs cross-env c8 nyc xvfb-run corepack exec")),
    *((manager, "run") for manager in ["uv", "poetry", "pipenv", "pipx", "coverage"]),
    *((manager, verb) for manager in ("npm", "pnpm", "yarn") for verb in ("exec", "dlx")),
    ("uv", "tool", "run"),
)
WRAPPER_OPTIONS_WITH_VALUE = listed(
    "-p --package --python --with --from --extra --group --only-group --env-file --spec --reporter -r --source"
)

PUBLISHERS = listed(
    "aws az gcloud gsutil kubectl helm terraform pulumi cdk sam serverless sls vercel netlify wrangler firebase "
    "flyctl fly heroku surge gh gh-pages twine semantic-release np ssh scp rsync curl wget ansible-playbook"
)
PUBLISHING_WORDS = listed("deploy deployment publish release upload push ship promote")
TASK_WORDS = (
    (CommandKind.TEST, "test tests unit spec coverage cov e2e integration pytest jest vitest py"),
    (CommandKind.TYPE, "typecheck type types typing tsc mypy pyright"),
    (CommandKind.LINT, "lint linting format fmt style prettier eslint ruff flake black"),
    (CommandKind.BUILD, "build compile bundle codegen generate"),
    (CommandKind.INSTALL, "install deps bootstrap"),
    (CommandKind.TEST, "check checks ci verify validate"),
)


def words_of(name: str) -> set[str]:
    return {word.lower() for word in re.findall(r"[A-Z]?[a-z]+(?:2e)?|[A-Z]+", name)}


def kind_of_task(name: str) -> CommandKind:
    """The kind that a script's or target's name suggests."""
    words = words_of(name)
    if words.intersection(PUBLISHING_WORDS):
        return CommandKind.PUBLISH
    return next((kind for kind, names in TASK_WORDS if words & set(names.split())), CommandKind.UNKNOWN)
