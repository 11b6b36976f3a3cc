"""Declares a missing Python distribution where CI installs from, and in the lock file."""

import json
import posixpath
import re
import shlex
from dataclasses import replace

from packaging.utils import canonicalize_name

from qflow.ci.commands.plan import CommandKind, ToolCall
from qflow.ci.commands.repo_files import items, join, table
from qflow.ci.fixers.failing_check import FailingCheck
from qflow.ci.fixers.known_packages import doubt, well_known
from qflow.ci.fixers.lock_files import install_script
from qflow.ci.fixers.patch import Patch
from qflow.ci.fixers.paths import is_test
from qflow.ci.fixers.python import requirements
from qflow.ci.fixers.python.imports import source_of
from qflow.ci.fixers.python.index import ModuleIndex

STUBS_HINT = re.compile(r"-m pip install (types-[\w.-]*\w|[\w.-]+-stubs)\"")
LOCKS = {"uv.lock": "uv", "poetry.lock": "poetry", "pdm.lock": "pdm"}
_ADDING = {
    "uv": "env -u UV_LOCKED -u UV_FROZEN uv add --no-sync",
    "poetry": "poetry add --lock",
    "pdm": "pdm add --no-sync",
}


def add_imported(failing: FailingCheck, index: ModuleIndex, module: str, cause: Patch) -> None:
    top = module.partition(".")[0]
    known = {**well_known("pypi"), **failing.environment.request.config.packages}
    lock = failing.project.toml(failing.project.nearest(index.home, *LOCKS) or "")
    locked = {table(package).get("name"): table(package, "source") for package in items(lock.get("package"))}
    name = known.get(module) or known.get(top) or canonicalize_name(top)
    if {"editable", "virtual", "directory"} & set(locked.get(name, ())) or any(
        f"/{top}/__init__.py" in f"/{path}" for path in failing.project.paths
    ):
        return
    risk = doubt(top, index.importer, failing.project.paths, top in known or module in known or name in locked)
    imported = ((name, source_of(each)) for name, other in index.others(top) for each in other.imports)
    users = [index.paths[user] for user, source in imported if source.partition(".")[0] == top]
    _add(failing, index.importer, name, replace(cause, risk=risk), dev=all(map(is_test, [index.importer, *users])))


def add_hinted(failing: FailingCheck) -> None:
    """Stubs that mypy itself asks for."""
    for path, errors in failing.by_file().items():
        for error in errors:
            for name in STUBS_HINT.findall(error.detail):
                _add(failing, path, name, Patch.loading((error,)), dev=True)


def _add(failing: FailingCheck, importer: str, name: str, cause: Patch, dev: bool) -> None:
    patch = replace(
        cause, subject=f"package {name}", description=f"Add `{name}` to the dependencies", dependencies=True
    )
    if not failing.sink.wants(patch):
        return
    installs = [
        call
        for step in failing.plan.steps
        if step.job == failing.check.job
        for call in step.calls
        if call.kind is CommandKind.INSTALL
    ]
    lock = failing.project.nearest(posixpath.dirname(importer), *LOCKS)
    users = {word for call in (*installs, *failing.check.calls) for word in (call.tool, *call.launcher)}
    by_pip = [call for call in installs if "pip" in (call.tool, *call.program)]
    manifest = failing.project.nearest(posixpath.dirname(importer), "pyproject.toml")
    manager = LOCKS[posixpath.basename(lock)] if lock else next((m for m in LOCKS.values() if m in users), "")
    install, directory = f"pip install {shlex.quote(name)}", failing.check.directory
    if "pipenv" in users and (pipfile := failing.project.nearest(posixpath.dirname(importer), "Pipfile")):
        files = _written(failing, f"pipenv upgrade {'--dev' if dev else ''}", name, pipfile, f"{pipfile}.lock")
        install, directory = install_script(failing, "pipenv"), posixpath.dirname(pipfile)
    elif manifest and manager and (lock or not any(call.tool == manager for call in by_pip)):
        place = _place(failing, manifest) if dev else ""
        files = _written(failing, f"{_ADDING[manager]} {place}".strip(), name, manifest, lock)
        if lock:
            group = place.replace("--optional", "--extra") if manager == "uv" else ""
            install, directory = f"{install_script(failing, manager)} {group}".strip(), posixpath.dirname(manifest)
    else:
        files = _by_pip(failing, by_pip, name, dev)
        # A list may pin the version.
        for path in (path for path in files if path.endswith(".txt")):
            install = f"pip install -r {shlex.quote(posixpath.relpath(path, directory or '.'))}"
    if files:
        where = min(files, key=lambda path: path.endswith(".lock"))
        remove = "python -m pip uninstall --yes {0} || uv pip uninstall {0}".format(shlex.quote(name))
        patch = replace(patch, install=install, uninstall=remove, directory=directory)
        failing.sink.take(replace(patch, files=files, description=f"Add `{name}` to {where}"))


def _place(failing: FailingCheck, manifest: str) -> str:
    """The options that put a package among those for development."""
    config = failing.project.toml(manifest)
    extra = requirements.dev_name(table(config, "project", "optional-dependencies"))
    group = requirements.dev_name(table(config, "dependency-groups") | table(config, "tool", "poetry", "group"))
    return f"--optional {extra}" if extra and not group else f"--group {group or 'dev'}"


def _written(failing: FailingCheck, adding: str, name: str, manifest: str, lock: str | None) -> dict[str, bytes]:
    written = failing.try_out(f"{adding} {shlex.quote(name)}", posixpath.dirname(manifest), installing=True)
    wanted = failing.project.paths & {manifest, lock}
    return {path: new for path, new in written.items() if path in wanted} if manifest in written else {}


def _by_pip(failing: FailingCheck, installs: list[ToolCall], name: str, dev: bool) -> dict[str, bytes]:
    project = failing.project
    lists = requirements.installed_lists(project, installs)
    manifests = requirements.installed_projects(project, installs, lists)
    plain = [path for path in lists if not requirements.is_for_development(path)]
    special = [path for path in lists if path not in plain]
    places = [*special, *manifests, *plain] if dev else [*manifests, *plain, *special]
    if not places or any(requirements.declares(project.text(path), name) for path in lists):
        return {}
    path = places[0]
    if path in manifests:
        return requirements.add_to_project(project, path, name, manifests[path] if dev else [])
    if compiled := requirements.compile_command(project, path):
        return _recompile(failing, path, name, compiled)
    pin = _resolved(failing, name, lists) if requirements.all_pinned(project.text(path) or "a") else ""
    return {} if "--hash" in project.text(path) else {path: requirements.add_line(project.read(path), name + pin)}


def _recompile(failing: FailingCheck, path: str, name: str, script: str) -> dict[str, bytes]:
    source = path.removesuffix(".txt") + ".in"
    if source not in failing.project.paths:
        return {}
    directory = "" if source in script else posixpath.dirname(path)
    adding = f"printf %s {shlex.quote(requirements.add_line(failing.project.read(source), name).decode())}"
    written = failing.try_out(
        f"{adding} > {shlex.quote(posixpath.relpath(source, directory or '.'))}\n{script}",
        join(directory),
        installing=True,
    )
    return {each: written[each] for each in (source, path)} if {source, path} <= set(written) else {}


def _resolved(failing: FailingCheck, name: str, lists: list[str]) -> str:
    """`==` and the version that pip would take beside the packages that are already pinned."""
    beside = [word for path in lists for word in ("-r", path)]
    command = ["python", "-m", "pip", "install", "--dry-run", "--quiet", "--report", "-", name, *beside]
    done = failing.environment.run(["env", "-u", "FORCE_COLOR", *command], installing=True, input=b"")
    chosen = json.loads(done.stdout)["install"] if done.ok and done.stdout.startswith(b"{") else []
    versions = (each["metadata"] for each in chosen)
    return next(
        (f"=={each['version']}" for each in versions if canonicalize_name(each["name"]) == canonicalize_name(name)), ""
    )
