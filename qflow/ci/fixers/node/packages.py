"""Declares a missing npm package in the manifest and its lock file, with the project's own package manager."""

import posixpath
import re
import shlex
from dataclasses import replace

from qflow.ci.commands.manifests import LOCK_FILES, node_manager
from qflow.ci.commands.plan import listed
from qflow.ci.commands.repo_files import RepoFiles, join, table, upwards
from qflow.ci.fixers.failing_check import FailingCheck
from qflow.ci.fixers.known_packages import doubt, well_known
from qflow.ci.fixers.lock_files import install_script
from qflow.ci.fixers.node.resolve import is_local
from qflow.ci.fixers.node.syntax import SUFFIXES, imports, parse
from qflow.ci.fixers.patch import Patch
from qflow.ci.fixers.paths import is_like, is_test

PACKAGE = re.compile(r"(?:@[a-z0-9][\w.-]*/)?[a-z0-9][\w.-]*(?=/|$)")
BUILT_IN = listed(
    "assert async_hooks buffer child_process cluster console constants crypto dgram diagnostics_channel dns "
    "domain events fs http http2 https inspector module net os path perf_hooks process punycode querystring "
    "readline repl stream string_decoder sys timers tls tty url util v8 vm wasi worker_threads zlib"
)
TYPES_HINT = re.compile(r"--save-dev (@types/[\w.-]+)")
RUNNER_HINT = re.compile(
    r"Test environment (jest-environment-jsdom) cannot be found"
    r"|Cannot find dependency '(jsdom|happy-dom|@vitest/[\w-]+)'"
)
TOOLING = "*.config.* *.setup.* scripts/"
SECTIONS = ("dependencies", "devDependencies", "peerDependencies", "optionalDependencies")


def add_imported(failing: FailingCheck, importer: str, specifier: str, cause: Patch) -> None:
    found = PACKAGE.match(specifier)
    if specifier.startswith("node:") or (found and found[0] in BUILT_IN):
        if any(error.code == "TS2307" for error in cause.errors):
            _add(failing, importer, "@types/node", cause, dev=True)
    elif found and is_local(failing.project, importer, found[0]):
        refused = replace(cause, subject=f"local {found[0]}", description=f"Install the package `{found[0]}`")
        failing.sink.refuse(refused, "the repository has an alias, workspace or file of that name")
    elif found:
        name = found[0]
        lock = failing.project.text(failing.project.nearest(posixpath.dirname(importer), *LOCK_FILES) or "")
        locked = re.search(rf"""node_modules/{re.escape(name)}"|^\s*['"/]?{re.escape(name)}@""", lock, re.M)
        configured = failing.environment.request.config.packages
        risk = doubt(name, importer, failing.project.paths, bool(locked) or name in {*configured, *well_known("npm")})
        package = name if configured.get(name, name) == name else f"{name}@npm:{configured[name]}"
        _add(failing, importer, package, replace(cause, risk=risk), dev=not _is_shipped(failing.project, name))


def _is_shipped(project: RepoFiles, package: str) -> bool:
    sources = (
        path for path in project.paths if path.endswith(SUFFIXES) and not is_test(path) and not is_like(path, TOOLING)
    )
    mentioning = (path for path in sources if package.encode() in project.read(path))
    specifiers = (each.specifier for path in mentioning for each in imports(parse(path, project.read(path))))
    return any(f"{specifier}/".startswith(f"{package}/") for specifier in specifiers)


def add_hinted(failing: FailingCheck) -> None:
    """Packages that the compiler or the test runner itself asks for."""
    for error in failing.errors:
        hints = TYPES_HINT.findall(f"{error.message}\n{error.detail}")
        if error.file and "Cannot find name" in error.message:
            # For an unknown name the compiler only guesses: `$` is not jQuery's unless the project has jQuery.
            present = {"node", *_declared(failing.project, error.file)}
            hints = [name for name in hints if name.removeprefix("@types/") in present]
        if error.file and len(hints) == 1:
            _add(failing, error.file, hints[0], Patch.loading(failing.about(hints[0])), dev=True)
    manifest = join(next((call.directory for call in failing.check.calls), ""), "package.json")
    for name, cause in failing.faults(RUNNER_HINT):
        _add(failing, manifest, name, cause, dev=True)


def _declared(project: RepoFiles, path: str) -> dict[str, str]:
    manifests = [project.json(join(place, "package.json")) for place in reversed(upwards(posixpath.dirname(path)))]
    return {name: str(wanted) for each in manifests for key in SECTIONS for name, wanted in table(each, key).items()}


def _add(failing: FailingCheck, importer: str, package: str, cause: Patch, dev: bool) -> None:
    project = failing.project
    manifest = project.nearest(posixpath.dirname(importer), "package.json")
    declared = _declared(project, importer)
    if not manifest or package in declared:
        return
    section = "devDependencies" if dev else "dependencies"
    description = f"Add `{package}` to {section} in {manifest}"
    patch = replace(cause, subject=f"package {manifest} {package}", description=description, dependencies=True)
    if not failing.sink.wants(patch):
        return
    directory = posixpath.dirname(manifest)
    exact = bool(declared) and all(wanted[:1].isdigit() or ":" in wanted for wanted in declared.values())
    script = f"{_adding(project, directory, dev, exact)} {shlex.quote(package + _version(failing, package, declared))}"
    written = failing.try_out(script, directory, installing=True)
    wanted = {manifest, project.nearest(directory, *LOCK_FILES)}
    if manifest in written:
        patch = replace(patch, install=install_script(failing, node_manager(project, directory)), directory=directory)
        failing.sink.take(patch.with_files({path: new for path, new in written.items() if path in wanted}))


def _version(failing: FailingCheck, package: str, declared: dict[str, str]) -> str:
    """Types and plug-ins follow the major version of what they belong to."""
    if package == "@types/node":
        version = failing.plan.versions.get("node", "")
        version = version if version[:1].isdigit() else failing.environment.run("node --version").output
    else:
        runners = {"@vitest/": "vitest", "jest-environment-": "jest"}
        owner = next(
            (runners[start] for start in runners if package.startswith(start)), package.removeprefix("@types/")
        )
        version = declared.get(owner, "") if owner in ("jest", "vitest", "react", "react-dom", "express") else ""
    major = version.lstrip("^~v").partition(".")[0].strip()
    return f"@{major}" if major.isdecimal() else ""


def _adding(project: RepoFiles, directory: str, dev: bool, exact: bool) -> str:
    manager = node_manager(project, directory)
    options = ["-D"] * dev + ["-E"] * exact
    if manager == "npm":
        locked = project.nearest(directory, *LOCK_FILES)
        options += ["--ignore-scripts", "--package-lock-only" if locked else "--no-package-lock"]
    elif manager == "pnpm":
        options += ["--ignore-scripts", "--lockfile-only", "--ignore-workspace-root-check"]
    elif project.nearest(directory, ".yarnrc.yml") or "__metadata:" in project.text(
        project.nearest(directory, "yarn.lock") or ""
    ):
        options += ["--mode=update-lockfile"]
    else:
        options += ["--ignore-scripts"] + ["-W"] * (manager == "yarn")
    return " ".join([manager, "install" if manager == "npm" else "add", *options])
