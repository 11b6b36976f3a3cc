"""Finds the file that an import specifier stands for."""

import posixpath
import re
from collections.abc import Iterator

from qflow.ci.commands.repo_files import RepoFiles, items, join, table, upwards
from qflow.ci.fixers.node.syntax import SUFFIXES, exports, imports, parse, read_jsonc
from qflow.ci.fixers.paths import is_like, is_test

_BUILD_CONFIG = "vite*.* webpack*.* rollup*.* jest*.* babel*.* next*.* svelte*.* craco*.* .babelrc"
_MANIFEST_ALIASES = (("jest", "moduleNameMapper"), ("_moduleAliases",), ("alias",))


def spellings(target: str) -> list[str]:
    """The files that a path can mean. TypeScript is imported by the name of its output."""
    stem, suffix = posixpath.splitext(target)
    sources = [stem + suffix.replace("js", "ts"), f"{stem}.tsx"] if suffix in SUFFIXES else []
    endings = (*SUFFIXES, ".d.ts", ".json")
    return [target, *sources, *(target + end for end in endings), *(f"{target}/index{end}" for end in endings)]


def existing(project: RepoFiles, target: str) -> str | None:
    return next((path for path in spellings(target) if path in project.paths), None)


def target_of(project: RepoFiles, importer: str, specifier: str) -> tuple[str, str, str] | None:
    """For a relative or aliased specifier: the path that it names, the alias, and the alias's directory."""
    if specifier.startswith("."):
        return join(posixpath.dirname(importer), specifier), "", ""
    for pattern, place in aliases(project, importer):
        prefix, star, _ = pattern.partition("*")
        if star and prefix and specifier.startswith(prefix):
            directory = join(place.partition("*")[0])
            return join(directory, specifier.removeprefix(prefix)), prefix, directory
    return None


def specifier_for(project: RepoFiles, importer: str, file: str, model: str, ending: str) -> str:
    """How to import a file in the manner of another specifier, with that kind of ending."""
    target, alias, directory = target_of(project, importer, model) or ("", "", "")
    stem, suffix = posixpath.splitext(file)
    if suffix not in (*SUFFIXES, ".json") or ending == suffix:
        named = file
    elif ending in SUFFIXES:
        named = stem + (suffix.replace("ts", "js").replace("jsx", "js") if "ts" in suffix else suffix)
    else:
        named = stem.removesuffix(".d").removesuffix("" if target.endswith("/index") else "/index")
    if alias and named.startswith(join(directory, "x")[:-1]):
        return alias + posixpath.relpath(named, directory or ".")
    relative = posixpath.relpath(named, posixpath.dirname(importer) or ".")
    return relative if relative.startswith("../") or relative in (".", "..") else f"./{relative}"


def importable(project: RepoFiles, importer: str) -> list[str]:
    """The other files of the importer's package. Only a test may import a test's file."""
    home = project.nearest(posixpath.dirname(importer), "package.json")
    others = (path for path in sorted(project.paths - {importer}) if is_test(importer) or not is_test(path))
    return [path for path in others if project.nearest(posixpath.dirname(path), "package.json") == home]


def exports_of(project: RepoFiles, path: str) -> set[str] | None:
    return exports(parse(path, project.read(path))) if path.endswith(SUFFIXES) else None


def exporting(project: RepoFiles, paths: list[str], names: frozenset[str]) -> list[str]:
    """The files that export all these names. One that only passes them on is no second candidate."""
    mentioning = (path for path in paths if path.endswith(SUFFIXES) and min(names).encode() in project.read(path))
    trees = {path: parse(path, project.read(path)) for path in mentioning}
    found = [path for path, tree in trees.items() if names <= (exports(tree) or set())]
    return [path for path in found if not any(names & each.names for each in imports(trees[path]))] or found


def aliases(project: RepoFiles, importer: str) -> Iterator[tuple[str, str]]:
    for path in _configs(project, importer, "[tj]sconfig*.json"):
        options = table(read_jsonc(project.read(path)), "compilerOptions")
        base = join(posixpath.dirname(path), str(options.get("baseUrl", "")))
        for pattern, places in table(options, "paths").items():
            yield from ((pattern, join(base, str(place))) for place in items(places)[:1])


def is_local(project: RepoFiles, importer: str, package: str) -> bool:
    """Whether a bare name could mean something in the repository: an alias, a workspace, a file or a folder."""
    if package in project.packages.values():
        return True
    if any(
        pattern != "*" and f"{package}/".startswith(f"{pattern.removesuffix('/*')}/")
        for pattern, _ in aliases(project, importer)
    ):
        return True
    key = re.compile(
        rf"""(?<![\w/-])\^?{re.escape(package.partition("/")[0])}(?:/[^'"\n]*|\$)?['"]?\s*:"""
        rf"""|find:\s*['"]{re.escape(package)}"""
    )
    if any(key.search(project.text(path)) for path in _configs(project, importer, _BUILD_CONFIG) if path != importer):
        return True
    manifest = project.nearest(posixpath.dirname(importer), "package.json") or ""
    if key.search(str([table(project.json(manifest), *keys) for keys in _MANIFEST_ALIASES])):
        return True
    home = posixpath.dirname(manifest)
    roots = {home, join(home, "src"), join(home, "lib"), posixpath.dirname(importer)}
    targets = [join(root, package) for root in roots]
    named = any(existing(project, target) not in (None, importer) for target in targets)
    return named or any(path.startswith(tuple(f"{t}/" for t in targets)) and path != importer for path in project.paths)


def _configs(project: RepoFiles, importer: str, names: str) -> list[str]:
    places = upwards(posixpath.dirname(importer))
    found = (path for path in project.paths if posixpath.dirname(path) in places and is_like(path, names))
    return sorted(found, key=lambda path: (-path.count("/"), path))
