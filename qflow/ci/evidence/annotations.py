"""Tells whether a Python file's annotations may be read while the program runs."""

import ast
from collections.abc import Iterator

from qflow.ci.fixers.python.syntax import Function, PythonFile

# Decorators and base classes that never look at annotations.
_BLIND = frozenset(
    {"staticmethod", "classmethod", "property", "setter", "cached_property", "abstractmethod", "overload", "override"}
    | {"contextmanager", "asynccontextmanager", "cache", "lru_cache", "wraps", "final"}
    | {"object", "ABC", "Generic", "Protocol", "Exception"}
)


def annotations(module: PythonFile) -> Iterator[ast.expr]:
    for node in module.parents:
        if annotation := getattr(node, "annotation", None) or getattr(node, "returns", None):
            yield annotation


def may_be_read(module: PythonFile) -> bool:
    """Libraries such as pydantic and FastAPI evaluate the annotations of what they wrap."""
    if b"__annotations__" in module.content or b"get_type_hints" in module.content:
        return True
    around = (module.ancestors(annotation) for annotation in annotations(module))
    owners = {next((node for node in nodes if isinstance(node, Function | ast.ClassDef)), None) for nodes in around}
    parts = ("decorator_list", "bases", "keywords")
    wrappers = (ast.unparse(node) for owner in owners for part in parts for node in getattr(owner, part, ()))
    return not _BLIND.issuperset(each.replace("[", "(").partition("(")[0].rpartition(".")[2] for each in wrappers)
