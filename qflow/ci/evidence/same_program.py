"""Shows that two versions of a file mean the same: they differ only in layout, comments or prose."""

import ast
import json
import posixpath
import re
import tomllib
import warnings
from collections.abc import Callable, Iterator
from functools import lru_cache

import yaml
from tree_sitter import Node

from qflow.ci.commands import shell
from qflow.ci.fixers.node import syntax
from qflow.text import markdown

# The tree's shape carries all that these marks mean.
_PUNCTUATION = frozenset(";,()\"'")
_GROUPS = ("parenthesized_expression", "parenthesized_type")
# Comments that a compiler, a bundler or a test runner acts on.
_PRAGMAS = ("@jsx", "@flow", "__PURE__", "<reference", "-environment", "webpack", "@vite-")
# Signs that the program reads its functions' docstrings. PLY takes its grammar from them, a rule to a line.
_DOCSTRING_READERS = (b"getdoc(", b"import ply", b"from ply", b"yacc", b"def p_", b"def t_")
# JSX drops the white space around a line break.
_JSX_BREAK = re.compile(r"[ \t\r]*\n[ \t\r\n]*")
# The parts of a manifest in which the order of keys means nothing. In `exports`, `paths` and `scripts` it does.
_UNORDERED = ("dependencies", "devDependencies", "peerDependencies", "optionalDependencies", "compilerOptions")
_LAYOUT_OF_CODE = str.maketrans("", "", " \t\r\n'\",;")
_FOREIGN = re.compile(
    r"""^.*(?:(?<!\$)\{\{|\{%|<%).*              # a line of a template
      | ^[ \t]*(?:!!!|\?\?\?|:::|===|>\ \[!).*\s*  # an admonition or tab, with the indentation of its body""",
    re.M | re.X,
)


def same_program(path: str, old: bytes, new: bytes) -> bool:
    reader = _READERS.get(posixpath.splitext(path)[1])
    try:
        return old == new or (reader is not None and _meaning(path, old) == _meaning(path, new))
    except (SyntaxError, ValueError, RecursionError, yaml.YAMLError):
        return False


def keeps_templating(old: bytes, new: bytes) -> bool:
    """A file with another language's marks is not what its ending says, so their lines must stay as they are."""
    before, after = (_FOREIGN.findall(side.decode(errors="replace").replace("\r", "")) for side in (old, new))
    return before == after


@lru_cache(maxsize=8)
def _meaning(path: str, content: bytes) -> object:
    interpreter = content.partition(b"\n")[0].split() if content.startswith(b"#!") else None
    return interpreter, _READERS[posixpath.splitext(path)[1]](path, content)


class _Spellings(ast.NodeTransformer):
    """`not a in b` is `a not in b`. An f-string without a field is its text, though it is never a docstring."""

    def visit_UnaryOp(self, node: ast.UnaryOp) -> ast.AST:
        match self.generic_visit(node):
            case ast.UnaryOp(op=ast.Not(), operand=ast.Compare(ops=[ast.In() | ast.Is() as sign]) as test):
                return ast.Compare(
                    test.left, [ast.NotIn() if isinstance(sign, ast.In) else ast.IsNot()], test.comparators
                )
        return node

    def visit_Expr(self, node: ast.Expr) -> ast.AST:
        return node if isinstance(node.value, ast.JoinedStr) else self.generic_visit(node)

    def visit_JoinedStr(self, node: ast.JoinedStr) -> ast.AST:
        return node.values[0] if len(node.values) == 1 and isinstance(node.values[0], ast.Constant) else node


def _python(path: str, content: bytes) -> str:
    with warnings.catch_warnings(action="ignore"):
        tree = ast.parse(content)
    tree = _Spellings().visit(tree)
    read = (node.attr for node in ast.walk(tree) if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Load))
    reads_any = (b".__doc__" in content and "__doc__" in read) or any(mark in content for mark in _DOCSTRING_READERS)
    for node in ast.walk(tree):
        match node:
            case ast.Constant():
                node.kind = None
            case ast.Expr(value=ast.Constant(value=str(text)) as docstring):
                # Its prose is a comment, unless the program reads it. Its examples are tests.
                if reads_any or (b"__doc__" in content and node in tree.body):
                    docstring.value = "\n".join(line.strip() for line in text.strip().splitlines())
                else:
                    docstring.value = _examples(text)
        if isinstance(body := getattr(node, "body", None), list):
            body[:] = [statement for statement in body if not isinstance(statement, ast.Pass)]
    return ast.dump(tree)


def _examples(docstring: str) -> str:
    """Their code without its layout, and their expected output with the spaces at its lines' ends."""
    lines = (line.lstrip() for line in "".join(docstring.partition(">>>")[1:]).split("\n"))
    return "".join(
        line[3:].translate(_LAYOUT_OF_CODE) if line.startswith((">>>", "...")) else f"\n{line}"
        for line in lines
        if line
    )


def _script(path: str, content: bytes) -> list[str]:
    root = syntax.parse(path, content)
    if root.has_error:
        raise SyntaxError(path)
    return list(_shape(root))


def _shape(node: Node) -> Iterator[str]:
    if node.type == "comment":
        yield from (" ".join(syntax.text(node).split()) for mark in _PRAGMAS if mark in syntax.text(node))
    elif node.type == "number":
        digits = syntax.text(node).lower()
        yield "number " + (repr(float(digits)) if digits.replace(".", "", 1).isdecimal() and "." in digits else digits)
    elif node.type == "property_identifier":
        yield "string " + syntax.text(node)
    elif node.type == "string":
        yield "string " + syntax.text(node)[1:-1].replace("\\'", "'").replace('\\"', '"')
    elif node.type == "jsx_text":
        yield from filter(None, [" ".join(filter(None, _JSX_BREAK.split(syntax.text(node))))])
    elif node.type == "export_clause":
        yield from sorted(" ".join(syntax.text(each).split()) for each in syntax.walk(node, "export_specifier"))
    elif node.type != "empty_statement" and (node.type not in _PUNCTUATION or _is_hole(node)):
        inner = [part for child in node.children for part in _shape(child)] if node.children else [syntax.text(node)]
        yield from inner if _only_groups(node) else [node.type, *inner, "end"]


def _is_hole(mark: Node) -> bool:
    """A comma that stands for an element, as in `[, second]`."""
    return mark.type == "," and mark.prev_sibling is not None and mark.prev_sibling.type in ("[", ",")


def _only_groups(node: Node) -> bool:
    """`(x) => x` is `x => x`, but `(a?.b).c` throws where `a?.b.c` does not."""
    if node.type in _GROUPS:
        inner = node.named_children[-1]
        return inner.type not in ("member_expression", "call_expression") or "?." not in syntax.text(inner)
    if node.type == "required_parameter":
        return node.child_count == 1
    return node.type == "formal_parameters" and node.named_child_count == 1


def _shell(path: str, content: bytes) -> object:
    root = shell.parser().parse(content).root_node
    if root.has_error:
        raise SyntaxError(path)
    nodes = (node for node in syntax.walk(root) if node.type not in ("comment", ";"))
    return [(n.type, n.text if n.type in ("string", "heredoc_body") or not n.children else None) for n in nodes]


def _json(path: str, content: bytes) -> object:
    name = posixpath.basename(path)
    if (name == "package.json" or name.startswith("tsconfig")) and (manifest := syntax.read_jsonc(content)):
        return {key: _settings(value) if key in _UNORDERED else repr(value) for key, value in manifest.items()}
    try:
        return repr(json.loads(content))
    except ValueError:
        return _script(".ts", b"(" + content + b"\n)")


def _settings(value: object) -> object:
    return {key: repr(each) for key, each in value.items()} if isinstance(value, dict) else repr(value)


def _yaml(path: str, content: bytes) -> object:
    return [yaml.serialize(document, canonical=True) for document in yaml.compose_all(content, yaml.SafeLoader)]


def _markdown(path: str, content: bytes) -> object:
    """What a reader cannot correct in passing: the code, the links, the markup and the front matter."""
    text = content.decode("utf-8-sig").replace("\r\n", "\n")
    front, _, body = text.partition("\n---\n") if text.startswith("---\n") else ("", "", text)
    tokens = [inner for token in markdown.parser().parse(body) for inner in token.children or [token]]
    parts = [
        (token.type, token.attrs.get("href"), token.attrs.get("src"), token.content.translate(_LAYOUT_OF_CODE))
        for token in tokens
        if token.type not in ("text", "softbreak", "inline")
    ]
    formulas = [token.content for token in tokens if token.type == "text" and token.content.count("$") > 1]
    return _yaml(path, front.encode()), parts, formulas


_READERS: dict[str, Callable[[str, bytes], object]] = {
    **dict.fromkeys((".py", ".pyi"), _python),
    **dict.fromkeys(syntax.SUFFIXES, _script),
    **dict.fromkeys((".json", ".jsonc"), _json),
    **dict.fromkeys((".yml", ".yaml"), _yaml),
    **dict.fromkeys((".sh", ".bash"), _shell),
    **dict.fromkeys((".md", ".markdown"), _markdown),
    ".toml": lambda _, content: tomllib.loads(content.decode()),
}
