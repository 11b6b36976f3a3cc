"""Reads and extends the places that pip installs from: requirements files, pyproject.toml and setup.py."""

import ast
import posixpath
import re
from collections.abc import Iterable, Mapping

import tomlkit
from packaging.utils import canonicalize_name

from qflow.ci.commands.plan import ToolCall, unquote
from qflow.ci.commands.repo_files import RepoFiles, join, table
from qflow.ci.fixers.edits import apply
from qflow.ci.fixers.python.syntax import PythonFile
from qflow.text.splices import Splice

DEVELOPMENT = ("dev", "typing", "types", "test", "tests", "lint", "ci")
_NAME = re.compile(r"^([A-Za-z0-9][\w.-]*)(.*)", re.M)
_INCLUDE = re.compile(r"^(?:-r|--requirement)[ =]*(\S+)", re.M)
_LOCAL = re.compile(r"(\.[\w./-]*)(?:\[([\w, -]*)\])?")


def dev_name(groups: Iterable[str]) -> str:
    return next((name for name in DEVELOPMENT if name in set(groups)), "")


def is_for_development(path: str) -> bool:
    return bool(dev_name(re.findall("[a-z]+", path)))


def installed_lists(project: RepoFiles, installs: list[ToolCall]) -> list[str]:
    """The requirements files that CI installs, and those that they include."""
    paths = [join(call.directory, name) for call in installs for name in call.values("-r", "--requirement")]
    paths += [join(call.directory, unquote(arg)) for call in installs if "sync" in call.program for arg in call.args]
    for path in paths:
        paths += {join(posixpath.dirname(path), name) for name in _INCLUDE.findall(project.text(path))}.difference(
            paths
        )
    return [path for path in dict.fromkeys(paths) if path in project.paths and not path.endswith(".toml")]


def installed_projects(project: RepoFiles, installs: list[ToolCall], lists: list[str]) -> dict[str, list[str]]:
    """The manifest of each local project that CI installs, with the extras and groups that it asks for."""
    words = [(call.directory, unquote(arg)) for call in installs for arg in call.args]
    words += [("", word) for path in lists for word in project.text(path).split()]
    groups = [group for call in installs for group in call.values("--group")]
    found = {}
    for directory, word in words:
        if local := _LOCAL.fullmatch(word):
            modern = join(directory, local[1], "pyproject.toml")
            manifest = modern if "project" in project.toml(modern) else join(directory, local[1], "setup.py")
            found[manifest] = [*re.findall(r"[\w-]+", local[2] or ""), *groups]
    return {path: extras for path, extras in found.items() if path in project.paths}


def declares(text: str, name: str) -> bool:
    return canonicalize_name(name) in {canonicalize_name(found) for found, _ in _NAME.findall(text)}


def all_pinned(text: str) -> bool:
    return all("==" in rest for _, rest in _NAME.findall(text))


def compile_command(project: RepoFiles, path: str) -> str:
    """How a generated file's header says to generate it again. It runs as the repository's own commands do."""
    found = re.search(r"^#\s+((?:pip-compile|uv pip compile)[\w ./=-]*)$", project.text(path)[:1000], re.M)
    return found[1] if found else ""


def add_line(content: bytes, requirement: str) -> bytes:
    """Keeps the order of a sorted file."""
    found = list(_NAME.finditer(content.decode("latin-1")))
    names = [match[1].lower() for match in found]
    later = (match.start() for match in found if match[1].lower() > requirement.lower())
    position = next(later, len(content)) if names == sorted(names) else len(content)
    unfinished = position == len(content) and content and not content.endswith(b"\n")
    return apply(content, [Splice(position, position, ("\n" if unfinished else "") + f"{requirement}\n")])


def add_to_project(project: RepoFiles, path: str, name: str, extras: list[str]) -> dict[str, bytes]:
    if path.endswith(".py"):
        return _add_to_setup(project, path, name)
    document = tomlkit.parse(project.text(path))
    if "dependencies" in table(document, "project").get("dynamic", ()):
        return {}
    groups: Mapping[str, list[str]] = {
        **table(document, "project", "optional-dependencies"),
        **table(document, "dependency-groups"),
    }
    chosen = dev_name(extras) or next(iter(extras), "")
    listed = groups[chosen] if chosen in groups else table(document, "project").setdefault("dependencies", [])
    if declares("\n".join(map(str, listed)), name):
        return {}
    listed.append(name)
    return {path: tomlkit.dumps(document).encode()}


def _add_to_setup(project: RepoFiles, path: str, name: str) -> dict[str, bytes]:
    module = PythonFile(project.read(path))
    for node in module.parents:
        if isinstance(node, ast.keyword) and node.arg == "install_requires" and isinstance(node.value, ast.List):
            listed = node.value.elts
            position = module.span(listed[-1])[1] if listed else module.span(node.value)[0] + 1
            gap = (
                "" if not listed else ", " if listed[-1].lineno == node.lineno else ",\n" + " " * listed[-1].col_offset
            )
            return {path: apply(module.content, [Splice(position, position, f'{gap}"{name}"')])}
    return {}
