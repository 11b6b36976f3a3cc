"""Where an undefined name could be imported from."""

import ast
import re
from collections.abc import Iterator
from dataclasses import replace

from qflow.ci.evidence.imports import ImportedName
from qflow.ci.evidence.python_imports import PythonImports
from qflow.ci.fixers.failing_check import FailingCheck
from qflow.ci.fixers.known_packages import well_known
from qflow.ci.fixers.paths import is_like
from qflow.ci.fixers.python import standard
from qflow.ci.fixers.python.imports import WantedImport, source_of
from qflow.ci.fixers.python.index import ModuleIndex
from qflow.ci.fixers.python.syntax import PythonFile, binding, bound_in

CUSTOMARY = {"np": "numpy", "pd": "pandas", "plt": "matplotlib.pyplot"}
MANIFESTS = "*requirements*.txt *requirements*.in requirements/ pyproject.toml"
# Prints each of the modules that has a thing of this name from its own package.
ASK = """
import importlib, sys
for source in sys.argv[2:]:
    try: home = getattr(importlib.import_module(source), sys.argv[1]).__module__
    except Exception: continue
    if home.partition(".")[0] == source.partition(".")[0]: print(source)
"""


def origins(index: ModuleIndex, module: PythonFile, name: str) -> list[WantedImport]:
    others = dict(index.others(name))
    own = [WantedImport(source, name) for source, other in others.items() if name in other.definitions]
    own += _own_modules(index, name, module.attributes(name))
    loaded = PythonImports(index.project, index.importer, module.content).loaded
    if any(index.importer in loaded(ImportedName(wanted.module, wanted.member)) for wanted in own):
        return []
    is_relative = any(isinstance(statement, ast.ImportFrom) and statement.level for statement in module.imports)
    if is_relative or not index.is_name_sure:
        own = [replace(wanted, module=index.relative(wanted.module)) if wanted.member else wanted for wanted in own]
    habits = list(dict.fromkeys(wanted for other in others.values() for wanted in _habits(index, other, name)))
    if library := standard.candidates(name, module):
        # The project's habit settles which of the library's it is, but a package's name is a candidate more.
        usual = [wanted for wanted in habits if wanted in library or wanted.module == "typing"][:2]
        foreign = [wanted for wanted in habits if wanted.module.partition(".")[0] not in standard.MODULES]
        return [*own, *(usual or library), *foreign]
    return own + (habits or ([] if own else _declared_package(index, module, name)))


def in_imported_packages(
    failing: FailingCheck, index: ModuleIndex, module: PythonFile, name: str
) -> list[WantedImport]:
    """Beside `from fastapi import FastAPI`, `Path` need not be pathlib's. Only the project's own Python can tell."""
    sources = {source_of(statement) for statement in module.imports if isinstance(statement, ast.ImportFrom)}
    sources = {each for each in sources if each.partition(".")[0] not in (*standard.MODULES, *index.packages, "")}
    # A lower-case name that is only read is more likely a forgotten variable.
    called = any(getattr(module.parents[use], "func", None) is use for use in module.uses(name))
    if not sources or not (called or name[0].isupper()):
        return []
    launcher = next((call.launcher for call in failing.check.calls if call.launcher[1:2] == ("run",)), ())[:2]
    command = [*launcher, "python3", "-c", ASK, name, *sorted(sources)]
    answer = failing.environment.run(command, index.home, input=b"").stdout.decode(errors="replace")
    return [WantedImport(source, name) for source in answer.split() if source in sources]


def _own_modules(index: ModuleIndex, name: str, attributes: set[str]) -> Iterator[WantedImport]:
    for source in index.usable() if attributes else ():
        package, _, last = source.rpartition(".")
        if last == name and attributes <= bound_in(index.module(index.paths[source]).tree):
            yield WantedImport(package, name) if package else WantedImport(name)


def _habits(index: ModuleIndex, other: PythonFile, name: str) -> Iterator[WantedImport]:
    """How another file of the project gets this name from outside the project."""
    for statement in other.imports:
        for alias in (alias for alias in statement.names if binding(alias) == name):
            source, member = (
                (alias.name, "") if isinstance(statement, ast.Import) else (source_of(statement), alias.name)
            )
            if source.partition(".")[0] not in (*index.packages, ""):
                yield WantedImport(source, member, alias.asname or "")


def _declared_package(index: ModuleIndex, module: PythonFile, name: str) -> list[WantedImport]:
    source = CUSTOMARY.get(name, name)
    distribution = well_known("pypi").get(source.partition(".")[0])
    if not distribution or not module.attributes(name):
        return []
    manifests = (index.project.text(path) for path in index.project.paths if is_like(path, MANIFESTS))
    declared = any(re.search(rf"\b{re.escape(distribution)}\b", text, re.I) for text in manifests)
    return [WantedImport(source, alias=name if source != name else "")] if declared else []
