"""Where in the standard library a name could come from, judged by how the code uses it."""

import ast
import sys
from importlib import import_module
from inspect import isabstract, isfunction, ismodule, signature
from itertools import pairwise
from pkgutil import iter_modules
from types import ModuleType
from typing import Any

from qflow.ci.commands.plan import listed
from qflow.ci.fixers.python.imports import WantedImport
from qflow.ci.fixers.python.syntax import PythonFile

MODULES = sys.stdlib_module_names
# Modules whose members people import by name.
BY_NAME = listed(
    "abc argparse base64 bisect collections collections.abc concurrent.futures contextlib copy dataclasses "
    "datetime decimal enum fractions functools hashlib heapq http io itertools math pathlib pprint statistics "
    "tempfile textwrap time types typing unittest unittest.mock urllib.parse uuid zoneinfo"
)
# Members of other modules. Some are here as rivals: `quote` and `copy` each mean two things.
ALSO = listed(
    "asyncio.sleep asyncio.gather logging.getLogger operator.attrgetter operator.itemgetter os.getenv os.path.basename "
    "os.path.dirname queue.Queue random.randint shlex.quote shutil.copy shutil.rmtree threading.Lock asyncio.Lock "
    "threading.Thread"
)
# Code that calls `log` or `merge` rarely means math's or heapq's.
EVERYDAY = listed(
    "Action Error Text call compress count decode dist encode fill load log main merge mode new replace skip wrap"
)
# Modules that act when they are loaded, or are rarely there.
NEVER_LOADED = listed("antigravity this idlelib turtle turtledemo tkinter site")


def candidates(name: str, module: PythonFile) -> list[WantedImport]:
    attributes = module.attributes(name)
    only_dotted = all(isinstance(module.parents[use], ast.Attribute) for use in module.uses(name))
    found = _as_module(name, attributes) if only_dotted else []
    sources: dict[object, str] = {}
    others = [each.rpartition(".")[0] for each in ALSO if each.endswith(f".{name}")]
    for source in (*BY_NAME, *others) if name not in EVERYDAY else ():
        library = import_module(source)
        exported = name in getattr(library, "__all__", dir(library)) and not name.startswith("_")
        if exported and _fits(member := getattr(library, name), name, module):
            # typing's aliases and the classes that they stand for are one candidate.
            sources.setdefault(getattr(member, "__origin__", member), source)
    return found + [WantedImport(source, name) for source in sources.values()]


def load(name: str) -> ModuleType | None:
    if name not in MODULES or name in NEVER_LOADED or name.startswith("_"):
        return None
    try:
        return import_module(name)
    except ImportError:
        return None


def is_submodule(dotted: str) -> bool:
    """Whether it is a module that a package holds, as `logging.handlers` is and `os.path` is not."""
    top, *parts = dotted.split(".")
    folders = ["/".join([folder, *parts[:-1]]) for folder in getattr(load(top), "__path__", [])]
    return any(found.name == parts[-1] for found in iter_modules(folders))


def _as_module(name: str, attributes: set[str]) -> list[WantedImport]:
    if not (library := load(name)):
        return []
    # `import urllib` does not bring `urllib.parse`.
    inner = {attribute for attribute in attributes if is_submodule(f"{name}.{attribute}")}
    fits = len(inner) < 2 and all(hasattr(library, attribute) for attribute in attributes - inner)
    return [WantedImport(".".join([name, *inner]))] if fits else []


def _fits(member: object, name: str, module: PythonFile) -> bool:
    """A lower-case name that is only read, such as `date`, is more likely a forgotten variable."""
    if ismodule(member) or not all(hasattr(member, attribute) for attribute in module.attributes(name)):
        return False
    calls = [
        user for use in module.uses(name) if isinstance(user := module.parents[use], ast.Call) and user.func is use
    ]
    if not all(_accepts(member, call, isinstance(module.parents[call], ast.Await)) for call in calls):
        return False
    return name[0].isupper() or any(_as_library_member(use, member, module) for use in module.uses(name))


def _accepts(member: Any, call: ast.Call, awaited: bool) -> bool:
    """Whether the call could work: `await sleep(1)` is not time's, and `Container(app)` is not typing's."""
    waits = isfunction(member) and member.__module__.startswith("asyncio")
    if isabstract(member) or hasattr(member, "__origin__") or awaited != waits:
        return False
    if any(isinstance(argument, ast.Starred) for argument in call.args):
        return True
    try:
        signature(member).bind_partial(*call.args, **{word.arg: word for word in call.keywords if word.arg})
    except TypeError:
        return False
    except ValueError:
        pass  # Functions written in C may have no signature.
    return True


def _as_library_member(use: ast.Name, member: object, module: PythonFile) -> bool:
    user = module.parents[use]
    if isinstance(user, ast.Attribute):
        # `date.today` is a class's method, where `date.year` needs an instance.
        return "descriptor" not in type(getattr(member, user.attr)).__name__
    if isinstance(user, ast.Call) and user.func is use:
        return callable(member)
    return use in getattr(user, "decorator_list", ()) or any(
        child in (getattr(parent, "annotation", None), getattr(parent, "returns", None))
        for child, parent in pairwise([use, *module.ancestors(use)])
    )
