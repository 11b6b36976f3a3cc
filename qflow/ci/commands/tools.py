"""What is known about programs."""

import re

from qflow.ci.commands.plan import CommandKind, listed

# They write to none of the paths that they are given.
READERS = listed(
    "echo printf true false : exit return break continue shift read wait sleep set shopt unset test [ ls cat pwd grep "
    "head tail wc cut tr diff cmp jq seq date which type hash basename dirname readlink realpath uname nproc sha256sum"
)
# They write to the paths that they are given.
FILE_WRITERS = listed("tee mkdir cp mv ln rm rimraf del-cli touch chmod")
_KNOWN = {
    ("node", CommandKind.LINT): """
        eslint, prettier, biome, oxlint, oxfmt, stylelint, standard, semistandard, ts-standard, xo, next lint, ng lint,
        dprint, knip, markdownlint, markdownlint-cli, markdownlint-cli2, cspell, publint, attw, deno lint, deno fmt""",
    ("node", CommandKind.TYPE): "tsc, tsgo, vue-tsc, svelte-check, tsd, tstyche, flow, astro check, deno check",
    ("node", CommandKind.BUILD): """
        vite build, esbuild, webpack, webpack-cli, rollup, rolldown, tsup, tsdown, parcel build, next build, nuxt build,
        astro build, ng build, nest build, react-scripts build, babel, swc, unbuild, obuild, ncc build, bun build,
        prisma generate""",
    ("node", CommandKind.TEST): """
        jest, vitest, mocha, _mocha, ava, tap, tape, uvu, borp, bnt, jasmine, karma, playwright test, cypress run,
        ng test, react-scripts test, bun test, deno test""",
    ("node", CommandKind.INSTALL): """
        npm ci, npm install, npm i, npm clean-install, pnpm install, pnpm i, pnpm ci, yarn install, bun install, bun i,
        bun ci, deno install""",
    ("python", CommandKind.LINT): """
        ruff format, ruff check, ruff, black, isort, flake8, pylint, pycodestyle, pyflakes, pydocstyle, autopep8,
        autoflake, yapf, bandit, hatch fmt, doc-builder style, check-manifest""",
    ("python", CommandKind.TYPE): "mypy, stubtest, pyright, basedpyright, ty check, pyrefly check",
    ("python", CommandKind.BUILD): """
        build, compileall, py_compile, uv build, poetry build, hatch build, pdm build, flit build, sphinx-build, sphinx,
        mkdocs build, twine check""",
    ("python", CommandKind.TEST): """
        pytest, py.test, unittest, doctest, nose2, hatch test, manage.py test, django test, django-admin test""",
    ("python", CommandKind.INSTALL): """
        pip install, uv sync, uv pip install, uv pip sync, uv venv, uv lock, venv, virtualenv, poetry install,
        poetry sync, poetry check, pdm install, pdm sync, pipenv install, pipenv sync, pip-sync""",
    ("", CommandKind.LINT): "pre-commit run, prek run, codespell, typos, yamllint, shellcheck",
    ("go", CommandKind.LINT): "gofmt, go vet, golangci-lint run",
    ("go", CommandKind.BUILD): "go build",
    ("go", CommandKind.TEST): "go test",
    ("rust", CommandKind.LINT): "cargo fmt, cargo clippy",
    ("rust", CommandKind.BUILD): "cargo build, cargo check",
    ("rust", CommandKind.TEST): "cargo test, cargo nextest",
    ("", CommandKind.HARMLESS): f"""
        {", ".join((*READERS, *FILE_WRITERS))}, command -v, sort, uniq, sed, find, mktemp, npm ls, pip freeze, pip list,
        pip show, git ls-files, git diff, git diff-index, git status, git rev-parse, git log, git grep, coverage report,
        coverage xml, coverage html, coverage json, coverage combine, coverage erase, c8 report, nyc report""",
    ("", CommandKind.MACHINE): """
        sudo, apt, apt-get, apk, brew, choco, systemctl, git config, corepack enable, corepack prepare,
        corepack install, rustup, nvm, playwright install,
        npm set, npm login, npm link, yarn global, poetry self, docker login""",
    ("", CommandKind.OUTSIDE): "killall, pkill, crontab, dropdb",
}
# The program and any subcommand, to its language and kind.
TOOLS = {tuple(name.split()): key for key, names in _KNOWN.items() for name in names.split(",")}
_LOCAL_VERBS = "add audit check info init list ls outdated pack remove run show test uninstall update version view why"
# These reach a registry or a daemon, where nothing confines them. Beside the known ones, only such subcommands are run.
MANAGERS = {
    **dict.fromkeys(listed("npm pnpm yarn bun"), f"{_LOCAL_VERBS} dedupe prune rebuild constraints"),
    **dict.fromkeys(listed("pip poetry pdm pipenv hatch flit"), f"{_LOCAL_VERBS} lock export wheel"),
    "uv": f"{_LOCAL_VERBS} export pip tree format",
    "cargo": f"{_LOCAL_VERBS} doc bench metadata tree deny llvm-cov",
    "go": f"{_LOCAL_VERBS} env generate mod tool",
    **dict.fromkeys(listed("docker podman docker-compose pipx conda gem"), "build"),
}
# The name by which a log knows a tool, where that is not the program's.
LOGGED_AS = {
    ("ruff", "format"): "ruff-format",
    ("bun", "test"): "bun-test",
    ("tape",): "tap",
    ("py.test",): "pytest",
    ("sphinx-build",): "sphinx",
    ("markdownlint-cli",): "markdownlint",
    ("cargo", "test"): "cargo-test",
    ("cargo", "nextest"): "cargo-test",
    ("go", "test"): "go-test",
}

# Programs that only start the one that follows them.
WRAPPERS = (
    *((name,) for name in listed("npx pnpx pnx bunx uvx env time timeout nice xargs cross-env dotenv c8 nyc")),
    *((name,) for name in listed("xvfb-run corepack exec command")),
    *((manager, "run") for manager in listed("uv poetry pipenv pipx rye conda micromamba coverage")),
    *((manager, verb) for manager in ("npm", "pnpm", "yarn") for verb in ("exec", "dlx")),
    ("uv", "tool", "run"),
    ("bun", "x"),
    ("mise", "exec"),
)
WRAPPER_OPTIONS_WITH_VALUE = listed(
    "-p --package --python --with --with-requirements --with-editable --from --extra --group --only-group --no-group "
    "--env-file --spec --reporter -r --source --rcfile --include --exclude --project --directory --resolution -n -e"
)
# What `pnpm NAME` is known to start, where other words are pnpm's own commands.
NODE_PROGRAMS = {names[0] for names, (language, _) in TOOLS.items() if language == "node"}.difference(MANAGERS)
NODE_PROGRAMS |= {"c8", "nyc", "rimraf", "turbo", "nx", "lerna", "node", "tsx", "run-s", "run-p", "cross-env"}

PUBLISHERS = listed(
    "aws az gcloud gsutil kubectl helm terraform pulumi cdk sam serverless sls vercel netlify wrangler firebase "
    "flyctl fly heroku surge gh gh-pages twine semantic-release np ssh scp rsync curl wget ansible-playbook codecov "
    "coveralls"
)
_PUBLISHING_WORDS = listed("deploy deployment publish unpublish release upload push ship promote")


def words_of(name: str) -> set[str]:
    return {word.lower() for word in re.findall(r"[A-Z]?[a-z]+(?:2e)?|[A-Z]+", name)}


def speaks_of_publishing(text: str) -> bool:
    """A name is reason enough to leave a command alone, though never to run one."""
    # `Release` by itself is the name of a build's configuration.
    return not words_of(f" {text} ".replace(" Release ", " ")).isdisjoint(_PUBLISHING_WORDS)
