"""What Python's imports bind and load, and what can reach a name besides the file's own code."""

import ast
import posixpath
import re
import sys
from collections.abc import Iterator
from functools import cache, cached_property
from itertools import accumulate, chain

from qflow.ci.commands.repo_files import RepoFiles
from qflow.ci.evidence.annotations import may_be_read
from qflow.ci.evidence.imports import FileImports, ImportedName, vocabulary
from qflow.ci.evidence.kinds import Doubt, Remedy
from qflow.ci.fixers.known_packages import well_known
from qflow.ci.fixers.paths import is_test
from qflow.ci.fixers.python import standard
from qflow.ci.fixers.python.index import ModuleIndex
from qflow.ci.fixers.python.syntax import Function, ImportStatement, PythonFile, binding, bound_in
from qflow.text.splices import Splice, spliced

# Files whose names a framework looks up.
_LOOKED_UP = ("conftest", "conf", "config", "settings", "wsgi", "asgi", "urls", "noxfile", "fabfile")
_NAMING = (".py", ".pyi", ".ipynb", ".toml", ".cfg", ".ini", ".yml", ".yaml", ".json", ".sh", "file")
_REFLECTION = {"globals", "locals", "eval", "exec"}


class PythonImports(FileImports):
    def __init__(self, project: RepoFiles, path: str, content: bytes) -> None:
        super().__init__(project, path, content)
        self._file, self._index = PythonFile(content), ModuleIndex(project, path)
        self._statements = sorted(self._file.imports, key=self._file.span)
        self.names = [name for statement in self._statements for name in self._read(statement)]

    @staticmethod
    def can_read(content: bytes) -> bool:
        """Not if it is broken, or written for a newer Python than qflow's."""
        return bool(PythonFile(content).tree.body) or all(line.strip()[:1] in b"#" for line in content.splitlines())

    def _read(self, statement: ImportStatement) -> Iterator[ImportedName]:
        around = list(self._file.ancestors(statement))
        block = "/".join(map(_heading, around[:-1]))
        loads = "TYPE_CHECKING" not in block and not self.path.endswith(".pyi")
        others = (node for node in ast.iter_child_nodes(around[0]) if not isinstance(node, ImportStatement))
        position = sum(isinstance(node, ast.stmt) and node.lineno < statement.lineno for node in others)
        lazy = "__name__" in block or any(isinstance(node, Function) for node in around)
        is_guessed = bool(getattr(statement, "level", 0)) and not self._index.is_name_sure
        for alias in statement.names:
            source = (self._index.absolute(statement), alias.name) if isinstance(statement, ast.ImportFrom) else None
            module, member = source or (alias.name, "")
            yield ImportedName(module, member, binding(alias), block, loads, position, lazy, is_guessed)

    def spans(self) -> list[tuple[int, int]]:
        return list(map(self._file.span, self._statements))

    def rest(self) -> bytes:
        return spliced(self.content, (Splice(*span, "pass") for span in self.spans()))

    def uses(self, imported: ImportedName) -> bool:
        if _is_submodule(imported):
            return imported.module.encode() in self.rest()
        # A package imports names in order to pass them on.
        passed_on = bool(imported.member) and self.path.endswith("__init__.py")
        return passed_on or imported.name == "*" or imported.name in self._mentions

    def binds(self, imported: ImportedName) -> set[str] | None:
        if imported.name != "*":
            return {imported.module if _is_submodule(imported) else imported.name}
        own = [PythonFile(self.project.read(path)) for path in self.own_files(imported)[-1:]]
        return {name for name in own[0].definitions if not name.startswith("_")} if own else None

    @cached_property
    def _mentions(self) -> set[str]:
        """The names that the code reads, other than a function's own variables."""
        names = (node for node in self._file.parents if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load))
        own = cache(lambda scope: bound_in(scope) - {each.name for each in self.names if each.block})
        return {n.id for n in names if not any(n.id in own(scope) for scope in self._file.functions_around(n))}

    @cached_property
    def _quoted_names(self) -> set[str]:
        """The words of strings that are not prose, such as `app.Formatter` in a logging setting."""
        values = (node.value for node in self._file.parents if isinstance(node, ast.Constant))
        texts = (value.decode("latin-1") if isinstance(value, bytes) else str(value) for value in values)
        return {word for text in texts if " " not in text for word in re.findall(r"\w+", text)}

    def is_standard(self, imported: ImportedName) -> bool:
        top = imported.module.partition(".")[0]
        if top == "__future__":
            return imported.member != "annotations"
        return top in sys.stdlib_module_names and top not in {*vocabulary("acting-python"), *self._index.packages}

    def is_alias(self, old: ImportedName, new: ImportedName) -> bool:
        if not old.member:
            return not new.member and old.name == old.module.partition(".")[0] == new.module.partition(".")[0]
        # These two pass on the classes of other modules.
        return old.member == new.member and old.module in ("typing", "collections")

    def is_plain(self, imported: ImportedName) -> bool:
        parts = _dotted(imported).split(".")
        return any(".".join(parts[: length + 1]) in vocabulary("plain-python") for length in range(len(parts)))

    def is_movable(self, imported: ImportedName) -> bool:
        top = imported.module.partition(".")[0]
        return self.is_plain(imported) or top in well_known("pypi") or top in vocabulary("movable-python")

    def still_loads(self, imported: ImportedName) -> bool:
        same = [each for each in self.names if each.loads and each.block in ("", imported.block)]
        if _dotted(imported) in map(_dotted, same):
            return True
        # A lower-case member of a foreign package may be a module of its own.
        is_module = _dotted(imported) in self._index.paths or (
            imported.member.islower() and imported.module not in self._index.paths
        )
        return not is_module and any(f"{each.module}.".startswith(f"{imported.module}.") for each in same)

    def own_files(self, imported: ImportedName) -> list[str]:
        paths, parts = self._index.paths, _dotted(imported).split(".")
        named = [name for length in range(len(parts)) if (name := ".".join(parts[: length + 1])) in paths]
        # The packages around this file began to load before it.
        return [paths[name] for name in named if name == named[-1] or not f"{self._index.name}.".startswith(f"{name}.")]

    def effect(self, strict: bool, between: slice = slice(None)) -> str:
        statements = [node for node in self._file.tree.body if not isinstance(node, ImportStatement)]
        if not self._file.tree.body and not self.can_read(self.content):
            return self.path
        own = self.own_names() | self._file.definitions
        if acting := next((node for node in statements[between] if _acts(node, strict, own)), None):
            return f"{self.path}:{acting.lineno}"
        unused = (each for each in self.names if between == slice(None) and each.loads and not each.lazy)
        foreign = (each for each in unused if not self.uses(each) and not self.own_files(each))
        bare = next(
            (e for e in foreign if e.module != "__future__" and not (self.is_standard(e) or self.is_plain(e))), None
        )
        return f"the import of {bare} in {self.path}" if bare else ""

    def begins_to_load(self, added: ImportedName) -> Doubt:
        if added.module != "__future__":
            return super().begins_to_load(added)
        # Loading the file does not show what becomes of the code that reads them.
        remedy = Remedy.THOROUGH_TESTS if may_be_read(self._file) else Remedy.TESTS
        return Doubt(f"it turns the annotations of {self.path} into text", remedy)

    def packages(self) -> list[ImportedName]:
        return list(map(ImportedName, accumulate(self._index.name.split(".")[:-1], "{}.{}".format)))

    def registries(self) -> set[str]:
        functions = (node for node in self._file.tree.body if isinstance(node, Function))
        roots = {ast.unparse(each).partition("(")[0].partition(".")[0] for f in functions for each in f.decorator_list}
        return {_dotted(each) for each in self.names if each.name in roots and self.own_files(each)}

    def reaches(self, gone: ImportedName) -> Doubt | None:
        for module in self._submodules(gone):
            if user := self._relies_on(module, gone):
                # A package may load its submodule itself.
                remedy = Remedy.NOTHING if _is_submodule(gone) else Remedy.APPROVAL
                return Doubt(f"{user} uses `{module}` without importing it", remedy)
        if any(each.name == gone.name and each.loads for each in self.names):
            return None
        if user := self._used_here(gone) or self._used_elsewhere(gone):
            return Doubt(f"{user} uses {gone}", Remedy.NOTHING)
        if "Try" in gone.block:
            return Doubt(f"the import of {gone} tests whether it is installed", Remedy.APPROVAL)
        reflects = self._mentions & _REFLECTION or (b"sys.modules" in self.content and "__name__" in self._mentions)
        if reflects or gone.name == "*" or (not gone.block and gone.name in self._mentions):
            return Doubt(f"{self.path} may still use {gone}", Remedy.THOROUGH_TESTS)
        if gone.member and not (self.is_standard(gone) or self.is_plain(gone)) and gone.name in self._quoted_names:
            return Doubt(f"a string in {self.path} may name {gone}", Remedy.THOROUGH_TESTS)
        if not gone.block and self._is_looked_up(gone):
            return Doubt(f"other code or a tool may take {gone} from {self.path}", Remedy.APPROVAL)
        return None

    def _used_here(self, gone: ImportedName) -> str:
        word = re.compile(rf"(?<![\w.]){re.escape(gone.name)}\b")
        lines = (line.strip() for line in self.content.decode(errors="replace").splitlines())
        code = [line for line in lines if line.startswith((">>> ", "... ")) or "# type: " in line]
        uses = [line for line in code if word.search(line.rpartition("# type: ")[2])]
        if uses and not any("import " in line for line in uses):
            return f"an example or type comment in {self.path}"
        asked = {node.arg for node in self._file.parents if isinstance(node, ast.arg)}
        if is_test(self.path) and gone.member and not self.is_standard(gone) and not self.is_plain(gone):
            quoted = any(f"{mark}{gone.name}{mark}".encode() in self.content for mark in "'\"")
            return f"a fixture or test in {self.path}" if gone.name in asked or quoted else ""
        return ""

    def _used_elsewhere(self, gone: ImportedName) -> str:
        own, last = self._index.name, self._index.name.rpartition(".")[2]
        attribute = re.compile(rf"(?<![\w-]){re.escape(last)}[.:]{re.escape(gone.name)}\b".encode())
        for path in self._mentioning(last, gone.name) if not gone.block else ():
            if attribute.search(self.project.read(path)):
                return path
            other = self.of(path)
            # Such as `alias.name`, or `patch.object(module, "name")`.
            aliases = [each.name for each in other.names if _dotted(each) == own]
            forms = (f"{alias}{form}" for alias in aliases for form in (".{}", ', "{}"', ", '{}'"))
            words = "|".join(re.escape(form.format(gone.name)) for form in forms)
            if words and re.search(rf"\b(?:{words})(?!\w)", self.project.text(path)):
                return path
            taken = {each.member for each in other.names if each.module == own}
            bound = {each.name for each in other.names}
            if gone.name in taken or (
                "*" in taken and other.uses(ImportedName(own, name=gone.name)) and gone.name not in bound
            ):
                return path
        return ""

    def _submodules(self, imported: ImportedName) -> Iterator[str]:
        """The modules inside a package that the import loads."""
        for module in list(accumulate(_dotted(imported).split("."), "{}.{}".format))[1:]:
            if self.is_standard(imported):
                yield from [module] * standard.is_submodule(module)
            elif module in self._index.paths or len(module) <= len(imported.module):
                yield module

    def _relies_on(self, module: str, gone: ImportedName) -> str:
        """After `import logging.handlers` in one file, `import logging` is enough in every other."""
        top = module.partition(".")[0]
        is_shared = not gone.member or self.is_standard(gone)
        others = map(self.of, self._mentioning(f"{module}.") if is_shared else ())
        for file in chain([self], others):
            if any(each.loads and f"{_dotted(each)}.".startswith(f"{module}.") for each in file.names):
                if file is self:
                    break
            elif file.uses(ImportedName(top, name=top)) and module.encode() in file.rest():
                return file.path
        return ""

    def _mentioning(self, *words: str) -> Iterator[str]:
        for path in sorted(path for path in self.project.paths if path.endswith(_NAMING) and path != self.path):
            content = self.project.read(path)
            if all(word.encode() in content for word in words):
                yield path

    def _is_looked_up(self, gone: ImportedName) -> bool:
        folder, _, stem = posixpath.splitext(self.path)[0].rpartition("/")
        is_known = self.is_standard(gone) or self.is_plain(gone)
        if stem == "__init__" or all(isinstance(node, ImportStatement) for node in self._file.tree.body):
            return not is_known or (bool(gone.member) and gone.module not in ("typing", "__future__"))
        if is_known or not (is_test(self.path) or stem in _LOOKED_UP or folder.endswith("settings")):
            return False
        if stem in _LOOKED_UP or not is_test(self.path):
            return True
        # Test runners collect the tests and fixtures that a file imports.
        homes = (self.project.read(path) for path in self.own_files(gone))
        return "test" in gone.member.lower() or any(b"fixture" in content for content in homes)


def _is_submodule(imported: ImportedName) -> bool:
    """`import a.b` binds `a`, but is there for `a.b`."""
    return not imported.member and imported.module.startswith(f"{imported.name}.")


def _dotted(imported: ImportedName) -> str:
    return f"{imported.module}.{imported.member}".rstrip(".*")


def _heading(node: ast.AST) -> str:
    return ast.unparse(node.test) if isinstance(node, ast.If) else getattr(node, "name", None) or type(node).__name__


def _acts(node: ast.AST, strict: bool, own: set[str]) -> bool:
    """Whether running the node may do more than bind names in its own module."""
    inner: list[ast.AST] = list(ast.iter_child_nodes(node))
    match node:
        case ast.If(test=ast.Compare(left=ast.Name(id="__name__"))) | ast.Lambda():
            return False
        case ast.Attribute(ctx=ast.Store() | ast.Del()) | ast.Subscript(ctx=ast.Store() | ast.Del()):
            return True
        case ast.Expr(value=ast.Call()) | ast.With() | ast.While():
            return True
        case ast.AugAssign(target=ast.Name(id=name)) if name != "__all__":
            return True
        case ast.Call(func=called):
            name = _last_name(called)
            if not _is_pure(called, "pure-calls", own) and (strict or name in own or not name[:1].isupper()):
                return True
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
            wrappers = [*node.decorator_list, *getattr(node, "bases", ()), *getattr(node, "keywords", ())]
            if not strict or not all(_is_pure(each, "pure-wrappers", own) for each in wrappers):
                return strict
            inner = [node.args] if isinstance(node, Function) else list(node.body)
    return any(_acts(child, strict, own) for child in inner)


def _is_pure(node: ast.AST, words: str, own: set[str]) -> bool:
    """The lists speak of libraries. The repository's own `cache` or `get` may do anything."""
    called = node.func if isinstance(node, ast.Call) else node
    return _last_name(node) in vocabulary(words) and not (isinstance(called, ast.Name) and called.id in own)


def _last_name(node: ast.AST) -> str:
    match node:
        case ast.Name(id=name) | ast.Attribute(attr=name):
            return name
        case ast.Call(func=inner) | ast.Subscript(value=inner):
            return _last_name(inner)
    return ""
