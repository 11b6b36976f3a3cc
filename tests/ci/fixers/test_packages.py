"""Missing dependencies, with the real npm, pip and uv against packages made on the spot."""

import json
import os
import shutil

import pytest

from qflow.ci.failure import Error, ErrorType, FailedStep, Failure
from tests.ci.broken import NODE_MODULES, tsconfig, write
from tests.ci.fixers.package_registry import npm_registry, wheel
from tests.needs import require

PACKAGES = {
    "semver": {"index.js": "exports.valid = (tag) => tag;"},
    "@types/semver": {"index.d.ts": "export function valid(tag: string): string;"},
    "obscure": {"index.js": ""},
}
LOCK = {"name": "app", "lockfileVersion": 3, "requires": True, "packages": {"": {"name": "app"}}}
APP = {"package.json": {"name": "app"}, "package-lock.json": LOCK, ".gitignore": "node_modules\n"}
TEST_YAML = (
    "import unittest\n\nimport yaml\n\n\nclass Test(unittest.TestCase):\n    def test_it(self):\n        assert yaml\n"
)
UNITTEST = "python -m unittest -q"


@pytest.fixture
def npm(monkeypatch, tmp_path):
    require(shutil.which("npm") and NODE_MODULES.is_dir(), "npm and tests/tools/node_modules")
    monkeypatch.setenv("PATH", f"{NODE_MODULES / '.bin'}{os.pathsep}{os.environ['PATH']}")
    for name, value in {"cache": tmp_path / "cache", "audit": "false", "update_notifier": "false"}.items():
        monkeypatch.setenv(f"npm_config_{name}", str(value))
    with npm_registry(PACKAGES) as (address, asked):
        monkeypatch.setenv("npm_config_registry", address)
        yield asked


@pytest.fixture
def wheels(monkeypatch, tmp_path):
    wheel(tmp_path / "wheels", "PyYAML", "6.0", {"yaml/__init__.py": ""})
    wheel(tmp_path / "wheels", "six", "1.0", {"six.py": ""})
    for tool in ("PIP", "UV"):
        monkeypatch.setenv(f"{tool}_FIND_LINKS", str(tmp_path / "wheels"))
    for name, value in {"PIP_NO_INDEX": "1", "UV_OFFLINE": "1", "UV_CACHE_DIR": str(tmp_path / "cache")}.items():
        monkeypatch.setenv(name, value)


def import_error(command):
    error = Error(ErrorType.BUILD, "unknown", "No module named 'yaml'")
    return Failure((FailedStep(command, (error,)),))


def test_declares_a_package_and_then_its_types(broken, npm):
    files = {**APP, "tsconfig.json": tsconfig(), "src/a.ts": 'import { valid } from "semver";\nvalid("1");\n'}
    result = broken.make(files, "npm ci", "tsc --noEmit").repair()
    assert result.green and set(result.files) == {"package.json", "package-lock.json"}
    manifest = json.loads(broken.read("package.json"))
    assert (manifest["dependencies"], manifest["devDependencies"]) == (
        {"semver": "^1.2.3"},
        {"@types/semver": "^1.2.3"},
    )


def test_an_unvouched_package_is_not_even_looked_up_before_approval(broken, npm):
    waiting = broken.make({**APP, "a.test.js": 'require("obscure");\n'}, "npm ci", "node --test").repair()
    assert len(waiting.offers) == 1 and not waiting.files and not npm
    assert broken.repair(broken.logged, config={"packages": {"obscure": "obscure"}}).green
    assert "obscure" in json.loads(broken.read("package.json"))["devDependencies"]


@pytest.mark.parametrize(
    "local",
    [
        {"jsconfig.json": {"compilerOptions": {"paths": {"semver": ["./versions.js"]}}}},
        {"webpack.config.js": "module.exports = { resolve: { alias: { semver: './versions.js' } } };\n"},
        {"libs/versions/package.json": {"name": "semver"}},
        {"src/semver/index.js": ""},
        {"package.json": {"name": "app", "jest": {"moduleNameMapper": {"^semver$": "<rootDir>/versions.js"}}}},
    ],
)
def test_a_local_name_is_never_installed(broken, npm, local):
    result = broken.make({**APP, **local, "a.test.js": 'require("semver");\n'}, "node --test").repair(approved=True)
    assert result.reproduced and not result.files and not npm


def test_updates_a_stale_lock_file_and_goes_on_to_what_it_hid(broken, npm):
    manifest = {"name": "app", "dependencies": {"semver": "1.2.3"}}
    files = {**APP, "package.json": manifest, "a.js": "require( 'semver' )\n"}
    result = broken.make(files, "npm ci", "prettier --check a.js").repair(install=True)
    assert result.green and set(result.files) == {"package-lock.json", "a.js"}


def test_only_the_install_step_gets_the_registrys_credential(broken, npm, monkeypatch):
    monkeypatch.setenv("QFLOW_REGISTRY_TOKEN", "npm-token-0123456789")
    with npm_registry(PACKAGES, token="npm-token-0123456789") as (address, asked):
        monkeypatch.setenv("npm_config_registry", address)
        files = {
            ".npmrc": f"{address.removeprefix('http:')}:_authToken=${{QFLOW_REGISTRY_TOKEN}}\n",
            "package.json": {"name": "app"},
            ".gitignore": "node_modules\n",
            "a.test.js": 'require("semver");\nif (process.env.QFLOW_REGISTRY_TOKEN) throw new Error("leaked");\n',
        }
        broken.make(files, "npm install --no-package-lock", "node --test")
        result = broken.repair(install=True, config={"install-env": ["QFLOW_REGISTRY_TOKEN"]})
    assert result.green and set(result.files) == {"package.json"} and "semver" in asked


def test_pip_gets_a_pin_in_the_file_that_ci_installs(broken, wheels):
    files = {
        "requirements.txt": "six==1.0",
        "dev.txt": "-r requirements.txt\n",
        "app.py": "import yaml\n",
        "test_a.py": TEST_YAML.replace("import yaml", "from app import yaml"),
    }
    result = broken.make(files, "pip install -r dev.txt", UNITTEST).repair(import_error(UNITTEST), install=True)
    assert result.green and result.files == {"requirements.txt": b"PyYAML==6.0\nsix==1.0"}


def test_a_package_waits_for_approval_when_the_repository_has_a_module_of_its_name(broken):
    result = broken.make(
        {"lib/yaml.py": "", "test_a.py": "import yaml\n\nyaml.read()\n"}, "python -S -m unittest"
    ).repair()
    assert not result.files and "lib/yaml.py" in result.offers[0].reason


def test_uv_updates_its_manifest_and_lock(broken, wheels):
    manifest = '[project]\nname = "app"\nversion = "1"\nrequires-python = ">=3.11"\n\n[tool.uv]\nno-index = true\n'
    broken.make({"pyproject.toml": manifest, "test_a.py": TEST_YAML}, "uv sync --locked", f"uv run {UNITTEST}")
    broken.shell("uv lock && git add -A && git -c user.name=t -c user.email=t@example.test commit -qm lock")
    result = broken.repair()
    assert result.green and set(result.files) == {"pyproject.toml", "uv.lock"}
    assert "[dependency-groups]" in broken.read("pyproject.toml") and "pyyaml" in broken.read("uv.lock")


@pytest.mark.parametrize("installs", [["uv sync --locked"], []])
def test_uv_adds_a_package_beside_the_developers_own(broken, wheels, installs):
    manifest = '[project]\nname = "app"\nversion = "1"\nrequires-python = ">=3.11"\n\n[tool.uv]\nno-index = true\n'
    broken.make({"pyproject.toml": manifest, "test_a.py": TEST_YAML}, *installs, f"uv run {UNITTEST}")
    broken.shell("uv sync && git add -A && git -c user.name=t -c user.email=t@example.test commit -qm lock")
    broken.shell("uv pip install --python .venv six")
    assert broken.repair(import_error(f"uv run {UNITTEST}")).green
    assert broken.shell(".venv/bin/python -c 'import six, yaml'").returncode == 0


def test_npm_adds_a_package_without_wiping_the_others(broken, npm):
    files = {"package.json": {"name": "app"}, ".gitignore": "node_modules\n", "a.test.js": 'require("semver");\n'}
    broken.make(files, "npm ci", "node --test")
    broken.shell("npm install obscure && git add -A && git -c user.name=t -c user.email=t@example.test commit -qm lock")
    write(broken.root, {"node_modules/obscure/index.js": "// mine\n"})
    error = Error(ErrorType.BUILD, "unknown", "Cannot find module 'semver'")
    assert broken.repair(Failure((FailedStep("node --test", (error,)),))).green
    assert (broken.root / "node_modules/semver").is_dir()
    assert broken.read("node_modules/obscure/index.js") == "// mine\n"


def test_a_lock_file_keeps_its_format(broken, npm):
    old = {"name": "app", "lockfileVersion": 1, "requires": True, "dependencies": {}}
    files = {**APP, "package.json": {"name": "app", "dependencies": {"semver": "1.2.3"}}, "package-lock.json": old}
    assert broken.make(files, "npm ci").repair().green
    assert json.loads(broken.read("package-lock.json"))["lockfileVersion"] == 1
    assert (broken.root / "node_modules/semver").is_dir()


def test_a_lock_file_is_written_by_the_version_that_ci_pins(broken, npm, monkeypatch):
    pinned = {
        "package.json": json.dumps({"name": "pnpm", "version": "1.2.3", "bin": {"pnpm": "run.sh"}}),
        "run.sh": '#!/bin/sh\ncase "$*" in *--lockfile-only*) echo "new: 1" >> pnpm-lock.yaml; exit; esac\n'
        "grep -q new pnpm-lock.yaml || { echo ' ERR_PNPM_OUTDATED_LOCKFILE  not up to date'; exit 1; }\n",
    }
    write(broken.root.parent, {"bin/pnpm": "#!/bin/sh\necho 9.0.0\n"})
    (broken.root.parent / "bin/pnpm").chmod(0o755)
    monkeypatch.setenv("PATH", f"{broken.root.parent / 'bin'}{os.pathsep}{os.environ['PATH']}")
    setup, install = {"uses": "pnpm/action-setup@v4", "with": {"version": "1.2.3"}}, "pnpm install --frozen-lockfile"
    broken.make({"package.json": {"name": "app"}, "pnpm-lock.yaml": "lockfileVersion: '6.0'\n"}, setup, install)
    with npm_registry({"pnpm": pinned}) as (address, _):
        monkeypatch.setenv("npm_config_registry", address)
        result = broken.repair(import_error(install))
    assert result.green and result.files == {"pnpm-lock.yaml": b"lockfileVersion: '6.0'\nnew: 1\n"}


def test_an_import_is_tried_before_the_package_that_the_compiler_guesses(broken, npm):
    files = {
        **APP,
        "tsconfig.json": tsconfig(module="preserve"),
        "src/money.ts": "export const $ = (cents: number) => cents / 100;\n",
        "src/bill.ts": "export const total = $(250);\n",
    }
    result = broken.node(files, "tsc --noEmit").repair()
    assert result.green and set(result.files) == {"src/bill.ts"} and not npm


@pytest.mark.parametrize("kept", [True, False])
def test_only_a_kept_package_reaches_the_projects_own_environment(broken, wheels, kept):
    files = {"requirements.txt": "six\n", "test_a.py": TEST_YAML, ".gitignore": ".venv\n"}
    guard = "import importlib.util\nassert not importlib.util.find_spec('yaml')\n"
    files["guard_test.py"] = "" if kept else guard
    broken.make(files, "pip install -r requirements.txt", "python -m doctest guard_test.py", UNITTEST)
    assert broken.shell("python3 -m venv .venv").returncode == 0
    assert bool(broken.repair().files) == kept
    assert (broken.shell("python -c 'import yaml'").returncode == 0) == kept
