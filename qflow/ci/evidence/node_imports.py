"""What the imports of JavaScript and TypeScript bind and load, and what can reach a name unseen by a linter."""

import posixpath
import re
from collections.abc import Iterator
from functools import cached_property

from tree_sitter import Node

from qflow.ci.commands.repo_files import RepoFiles, upwards
from qflow.ci.evidence.imports import FileImports, ImportedName, vocabulary
from qflow.ci.evidence.kinds import Doubt, Remedy
from qflow.ci.fixers.node import resolve
from qflow.ci.fixers.node.packages import BUILT_IN
from qflow.ci.fixers.node.syntax import FUNCTIONS, NAMES, SCRIPTS, SUFFIXES, field, first_argument, parse, text, walk
from qflow.text.splices import Splice, spliced

_TAGS = ("jsx_opening_element", "jsx_self_closing_element")
# What JSX compiles to, unless a setting names another.
_FACTORIES = ("React", "Fragment", "h", "jsx", "createElement")
# Settings that keep an unused import, and the use of a package's settings, which may hold one of them.
_KEEPS_IMPORTS = ("verbatimModuleSyntax", "preserveValueImports", "importsNotUsedAs", "onlyRemoveType", '"extends": "@')
_SETTINGS = ("tsconfig", "jsconfig", ".babelrc", "babel.", "vite.", ".swcrc", "deno.json")
_DATA = (".json", ".svg", ".png", ".jpg", ".jpeg", ".gif", ".webp", ".txt")


class NodeImports(FileImports):
    def __init__(self, project: RepoFiles, path: str, content: bytes) -> None:
        super().__init__(project, path, content)
        self._root = parse(path, content if path.endswith(SUFFIXES) else b"")
        self._statements: list[Node] = []
        self._others: list[Node] = []
        self.names = []
        for node in self._root.named_children:
            names = list(_imported(node, len(self._others)))
            self.names += names
            if node.type != "comment":
                (self._statements if names else self._others).append(node)

    def spans(self) -> list[tuple[int, int]]:
        return [(node.start_byte, node.end_byte) for node in self._statements]

    def rest(self) -> bytes:
        return spliced(self.content, (Splice(*span) for span in self.spans()))

    def uses(self, imported: ImportedName) -> bool:
        return imported.name in self._mentions or imported.name.startswith("export ")

    @cached_property
    def _mentions(self) -> set[str]:
        return {text(name) for node in self._others for name in walk(node, *NAMES)}

    @cached_property
    def _settings(self) -> str:
        places = upwards(posixpath.dirname(self.path))
        paths = (path for path in self.project.paths if posixpath.basename(path).startswith(_SETTINGS))
        lines = (line for p in paths if posixpath.dirname(p) in places for line in self.project.text(p).splitlines())
        return "\n".join(line for line in lines if not line.lstrip().startswith(("//", "/*")))

    def is_standard(self, imported: ImportedName) -> bool:
        return imported.module.startswith("node:") or imported.module.partition("/")[0] in BUILT_IN

    def is_alias(self, old: ImportedName, new: ImportedName) -> bool:
        # A bundler gives the bare name, and only that, the package or the file that the manifest has for it.
        if f'"{old.module}"' in self._manifest:
            return False
        return (old.module.removeprefix("node:"), old.member) == (new.module.removeprefix("node:"), new.member)

    def is_plain(self, imported: ImportedName) -> bool:
        return bool(imported.name) and imported.module in vocabulary("plain-node")

    def is_movable(self, imported: ImportedName) -> bool:
        # A package that is there for its effect is imported without a name.
        return bool(imported.name)

    def still_loads(self, imported: ImportedName) -> bool:
        # TypeScript leaves an import whose names are not used as values out of its output, unless told not to.
        erased = imported.name and not imported.block and not imported.member.startswith("require")
        if erased and not self.path.endswith(SCRIPTS) and not any(word in self._settings for word in _KEEPS_IMPORTS):
            return not imported.name.startswith("export ")
        return any(each.loads and each.module == imported.module for each in self.names)

    def own_files(self, imported: ImportedName) -> list[str]:
        target = resolve.target_of(self.project, self.path, imported.module)
        return list(filter(None, [resolve.existing(self.project, target[0]) if target else None]))

    def effect(self, strict: bool, between: slice = slice(None)) -> str:
        if not self.path.endswith(SUFFIXES) or self._root.has_error:
            return "" if self.path.endswith(_DATA) else self.path
        classes = (text(field(node, "name")) for node in walk(self._root, "class_declaration", *FUNCTIONS))
        own = self.own_names().union(classes)
        if acting := next((node for node in self._others[between] if _acts(node, strict, own)), None):
            return f"{self.path}:{acting.start_point.row + 1}"
        bare = next((each for each in self.names if not each.name and between == slice(None)), None)
        return f"the import of {bare} in {self.path}" if bare else ""

    def may_make_jsx(self, name: str) -> bool:
        """Whether it is a usual factory of elements, or one that a pragma, a setting or a build script names."""
        named = rf"""["']{re.escape(name)}["'.]|(?i:jsx)[\w-]*[= ]+{re.escape(name)}\b"""
        pragmas = "\n".join(map(text, walk(self._root, "comment")))
        return name in _FACTORIES or bool(re.search(named, f"{self._settings}\n{self._manifest}\n{pragmas}"))

    @cached_property
    def _manifest(self) -> str:
        return self.project.text(self.project.nearest(posixpath.dirname(self.path), "package.json") or "")

    def reaches(self, gone: ImportedName) -> Doubt | None:
        if any(each.name == gone.name for each in self.names):
            if any(walk(self._root, "decorator")):
                return Doubt(f"a decorator's metadata may need {gone} when the program runs", Remedy.APPROVAL)
            return None
        tags = list(walk(self._root, *_TAGS))
        if gone.name[:1].isupper() and any(text(field(tag, "name")).partition(".")[0] == gone.name for tag in tags):
            return Doubt(f"JSX in {self.path} uses {gone}", Remedy.NOTHING)
        if gone.name.startswith("export ") or gone.name in self._mentions or "eval" in self._mentions:
            return Doubt(f"{gone} may still be used in or through {self.path}", Remedy.APPROVAL)
        comments = "\n".join(map(text, walk(self._root, "comment")))
        word = re.escape(gone.name)
        if gone.name and re.search(rf"@jsx\w*\s+{word}\b|@\w+\s*\{{[^}}\n]*\b{word}\b|\{{@\w+ {word}\b", comments):
            return Doubt(f"a pragma or type comment in {self.path} names {gone}", Remedy.APPROVAL)
        if tags and gone.name and self.may_make_jsx(gone.name):
            automatic = gone.module == "react" and '"react-jsx' in self._settings and not self.path.endswith(SCRIPTS)
            return None if automatic else Doubt(f"JSX may compile to a use of {gone}", Remedy.THOROUGH_TESTS)
        return None


def _imported(statement: Node, position: int) -> Iterator[ImportedName]:
    if source := field(statement, "source"):
        prefix = "export " if statement.type == "export_statement" else ""
        module, loads = text(source)[1:-1], not _is_type(statement)
        members = list(walk(statement, "import_specifier", "export_specifier"))
        for member in members:
            name = prefix + text(field(member, "alias") or field(member, "name"))
            yield ImportedName(module, text(field(member, "name")), name, "", loads and not _is_type(member), position)
        whole = [n for n in walk(statement, "identifier") if n.parent and not n.parent.type.endswith("_specifier")]
        for node in whole:
            default = node.parent is not None and node.parent.type == "import_clause"
            yield ImportedName(
                module, "default" if default else "", prefix + text(node), loads=loads, position=position
            )
        if not members and not whole:
            yield ImportedName(module, name=prefix and f"export * from {module}", loads=loads, position=position)
    elif statement.named_child_count == 1:
        declared = statement.named_children[0]
        call, target = field(declared, "value") or declared, field(declared, "name")
        argument = first_argument(call) if text(field(call, "function")) == "require" else None
        plain = not any(walk(target, "rest_pattern", "object_assignment_pattern", "array_pattern", "pair_pattern"))
        if argument and argument.type == "string" and plain:
            for name in list(map(text, walk(target, *NAMES))) or [""]:
                taken = f"require {name}" if target and target.type == "object_pattern" else "require"
                yield ImportedName(text(argument)[1:-1], taken, name, position=position)


def _is_type(node: Node) -> bool:
    return any(child.type == "type" for child in node.children)


def _acts(root: Node, strict: bool, own: set[str]) -> bool:
    """Whether running the statement may do more than bind names in its own module."""
    pending = [root]
    while pending:
        node = pending.pop()
        match node.type:
            case "assignment_expression" | "augmented_assignment_expression":
                target = text(field(node, "left"))
                if not target.startswith(("module.exports", "exports.")) and not target.isidentifier():
                    return True
            case "update_expression" if not text(field(node, "argument")).isidentifier():
                return True
            case "unary_expression" if text(field(node, "operator")) == "delete":
                return True
            case "call_expression" | "new_expression":
                called = text(field(node, "function") or field(node, "constructor"))
                name = called.rpartition(".")[2]
                # The list speaks of libraries. The repository's own `Route.get` may do anything.
                is_pure = name in vocabulary("pure-calls") and called.partition(".")[0] not in own
                discarded = node.parent is not None and node.parent.type == "expression_statement"
                if discarded or not (is_pure or (not strict and name[:1].isupper() and name not in own)):
                    return True
            case "decorator":
                if strict:
                    return True
                continue
        pending += () if node.type in FUNCTIONS else node.named_children
    return False
