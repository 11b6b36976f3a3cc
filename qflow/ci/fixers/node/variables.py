"""Variables, parameters and declarations that nothing uses."""

from collections.abc import Iterator

from tree_sitter import Node

from qflow.ci.evidence.imports import ImportedName
from qflow.ci.evidence.kinds import EvidenceKind
from qflow.ci.evidence.node_imports import NodeImports
from qflow.ci.failure import Error
from qflow.ci.fixers.edits import FileDraft, apply, remove_item, remove_statement
from qflow.ci.fixers.failing_check import FailingCheck
from qflow.ci.fixers.node.syntax import NAMES, SUFFIXES, field, is_module, parse, text, walk
from qflow.ci.fixers.node.unused import RULES
from qflow.ci.fixers.patch import Patch
from qflow.ci.fixers.paths import is_test
from qflow.text.splices import Splice

_TYPES = ("type_alias_declaration", "interface_declaration")
_FUNCTIONS = ("function_declaration", "generator_function_declaration", "function_expression", "arrow_function")
_CODE = (*_FUNCTIONS, "class_declaration", "abstract_class_declaration", "class", "enum_declaration")
_CALLS = ("call_expression", "await_expression", "new_expression", "yield_expression")
_ACTIONS = (*_CALLS, "assignment_expression", "augmented_assignment_expression", "update_expression", "delete")
_READS = ("identifier", "shorthand_property_identifier", "member_expression", "subscript_expression")
# Express and test runners tell kinds of function apart by whether they take these.
_COUNTED = ("next", "done")
_ABOUT_THE_FILE = ("licen", "copyright", "@file", "@module", "@preserve")
_UNFINISHED = "it may be code that is still to be used or exported"

# The edit, and what is known of it: evidence, a reason to ask, or neither.
Cure = tuple[Splice, EvidenceKind | str | None]


def fix(failing: FailingCheck) -> None:
    for path, reported in failing.by_file(*SUFFIXES).items():
        errors = [e for e in reported if RULES.search(e.code or "") or "noUnusedFunctionParameters" in (e.code or "")]
        draft = FileDraft(failing, path)
        root = parse(path, draft.content if errors else b"")
        # Beside an undefined name, the unused one may be what was meant.
        is_misspelt = any(error.code in ("no-undef", "TS2304", "TS2552") for error in reported)
        names = [] if root.has_error or is_misspelt else list(walk(root, *NAMES))
        for error in errors:
            for name in (node for node in names if _is_reported(node, error)):
                _offer(draft, root, name, error)


def _is_reported(name: Node, error: Error) -> bool:
    if name.start_point.row + 1 != error.line:
        return False
    return f"'{text(name)}'" in error.message or name.start_point.column + 1 == error.column


def _offer(draft: FileDraft, root: Node, name: Node, error: Error) -> None:
    scope = _scope(name)
    if sum(node.text == name.text for node in walk(scope, *NAMES)) > 1:
        return
    if cure := _cure(draft.content, name, scope, error):
        edit, known = cure
        action = "Mark as unused" if edit.text == f"_{text(name)}" else "Remove the unused"
        owner = text(field(scope, "name") or field(scope.parent, "name"))
        subject = f"variable {draft.path} {owner} {text(name)}"
        risk = _hidden_use(draft, root, scope, name, edit) or (known if type(known) is str else "")
        claim = known if isinstance(known, EvidenceKind) else None
        description = f"{action} `{text(name)}` in {draft.path}"
        draft.offer(Patch(subject, description, (error,), claim=claim, risk=risk), [edit])


def _scope(name: Node) -> Node:
    """The function or file around the declaration: no smaller than where the name is visible."""
    node = (
        name.parent.parent if name.parent and name.parent.type in _CODE and field(name.parent, "name") == name else name
    )
    while node and node.parent and node.type not in (*_FUNCTIONS, "method_definition"):
        node = node.parent
    return node or name


def _hidden_use(draft: FileDraft, root: Node, scope: Node, name: Node, edit: Splice) -> str:
    if any(text(node) == "eval" for node in walk(scope, "identifier")):
        return "`eval` may use it"
    if draft.path.endswith(".d.ts"):
        return "a declaration file exports its names without saying so"
    if scope != root and not any(walk(scope, "jsx_element", "jsx_self_closing_element")):
        return ""
    without = NodeImports(draft.failing.project, draft.path, apply(draft.content, [edit]))
    if scope != root:
        return "JSX may compile to a use of it" * without.may_make_jsx(text(name))
    if doubt := without.reaches(ImportedName("", name=text(name))):
        return doubt.reason
    return "" if is_module(root) else "other scripts can see the top-level names of a file that is not a module"


def _cure(content: bytes, name: Node, scope: Node, error: Error) -> Cure | None:
    holder = name.parent
    if not holder or not holder.parent or holder.parent.type in ("export_statement", "ambient_declaration"):
        return None
    match holder.type:
        case "variable_declarator" if field(holder, "name") == name:
            return _variable(content, holder, holder.parent)
        case "catch_clause":
            start, *_, last, _ = holder.children
            return Splice(start.end_byte, last.end_byte), EvidenceKind.SAME_PROGRAM
        case "array_pattern" if len(_items(holder)) > 1:
            if _items(holder)[-1] != name:
                return Splice(name.start_byte, name.end_byte), EvidenceKind.SAME_PROGRAM
            # A generator would run one step less. React's state is a plain array.
            is_array = text(field(field(holder.parent, "value"), "function")).endswith("useState")
            return _item(holder, name), EvidenceKind.SAME_PROGRAM if is_array else None
        case "object_pattern" if len(_items(holder)) > 1 and not any(walk(holder, "rest_pattern")):
            # A test runner reads the names of fixtures from a function's text.
            is_fixture = holder.parent.type != "variable_declarator" and is_test(error.file or "")
            return _item(holder, name), "it may ask for a fixture" if is_fixture else None
        case "required_parameter" | "optional_parameter" | "arrow_function":
            return _parameter(holder, name, scope, error)
    if holder.type in (*_TYPES, *_CODE) and holder.parent.type in ("program", "statement_block"):
        is_local_type = holder.type in _TYPES and (holder.parent.type == "program" or scope.parent is not None)
        return _statement(content, holder), EvidenceKind.SAME_PROGRAM if is_local_type else _UNFINISHED
    return None


def _variable(content: bytes, declarator: Node, statement: Node) -> Cure | None:
    value = field(declarator, "value")
    if not statement.parent or statement.parent.type not in ("program", "statement_block", "switch_case"):
        return None
    if text(field(value, "function")) == "require" or text(statement.children[0]) not in ("const", "let", "var"):
        return None
    is_alone = len(_items(statement)) == 1
    kinds = set(_evaluated(value))
    # After a line with no semicolon, a bracket would continue that line.
    if value and value.type in _CALLS and is_alone and text(value)[0].isalpha():
        return Splice(statement.start_byte, value.start_byte), EvidenceKind.SAME_PROGRAM
    if kinds.intersection(_ACTIONS):
        return None
    edit = _statement(content, statement) if is_alone else _item(statement, declarator)
    if kinds.intersection(_CODE):
        return edit, _UNFINISHED
    return edit, None if kinds.intersection(_READS) else EvidenceKind.SAME_PROGRAM


def _evaluated(node: Node | None) -> Iterator[str]:
    """The kinds of node in an expression, without the insides of its functions."""
    if node:
        yield "arrow_function" if node.type == "method_definition" else node.type
        for child in () if node.type in (*_FUNCTIONS, "method_definition") else node.children:
            yield from _evaluated(child)


def _parameter(holder: Node, name: Node, function: Node, error: Error) -> Cure | None:
    if holder.children[0] != name and holder.type != "arrow_function":
        return None
    takes_underscore = error.tool not in ("eslint", "xo", "standard") or "^_" in error.message
    if takes_underscore and f"_{text(name)}" not in text(function):
        is_injected = text(name).startswith("$") or text(field(function, "name")) == "constructor"
        known = "a framework may inject it by its name" if is_injected else EvidenceKind.SAME_PROGRAM
        return Splice(name.start_byte, name.end_byte, f"_{text(name)}"), known
    if text(name) in _COUNTED:
        return None
    risk = "callers may rely on how many parameters the function has"
    if holder.type == "arrow_function":
        return (Splice(name.start_byte, name.end_byte, "()"), risk) if field(holder, "parameter") == name else None
    if not holder.parent or _items(holder.parent)[-1] != holder:
        return None
    if len(_items(holder.parent)) == 1:
        return Splice(holder.parent.start_byte, holder.parent.end_byte, "()"), risk
    return _item(holder.parent, holder), risk


def _items(node: Node) -> list[Node]:
    return [child for child in node.named_children if child.type != "comment"]


def _item(holder: Node, item: Node) -> Splice:
    items = _items(holder)
    return remove_item([(each.start_byte, each.end_byte) for each in items], items.index(item))


def _statement(content: bytes, statement: Node) -> Splice:
    """Takes its documentation too."""
    above = statement.prev_sibling
    is_documented = above and text(above).startswith("/**") and above.end_point.row + 1 == statement.start_point.row
    is_documented = is_documented and not any(mark in text(above).lower() for mark in _ABOUT_THE_FILE)
    # A semicolon that opens the next line guards that line.
    *_, before, last = statement.children
    end = before.end_byte if last.type == ";" and last.start_point.row > before.end_point.row else statement.end_byte
    return remove_statement(content, (above if above and is_documented else statement).start_byte, end)
