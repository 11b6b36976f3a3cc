"""JavaScript and TypeScript, with JSX and with markup in template strings."""

from collections.abc import Iterator
from functools import cache
from html import unescape

import tree_sitter_typescript
from tree_sitter import Language, Node, Parser

from qflow.suites.triangulate.source.extractors.templates import Expression, embedded, markup_phrases
from qflow.suites.triangulate.source.phrases import COMPONENT, CONTENT, HOLE, SourcePhrase, Tag
from qflow.text.words import vocabulary

_SKIPPED = vocabulary(
    "comment import_statement type_annotation type_alias_declaration interface_declaration regex jsx_closing_element"
)
# The part of each construct that names what the rest of it is given to.
_CUE_FIELDS = {
    "call_expression": "function",
    "new_expression": "constructor",
    "pair": "key",
    "variable_declarator": "name",
    "assignment_expression": "left",
    "public_field_definition": "name",
}
# A cue reaches a string through these, as in `title: open ? "Hide" : "Show"`.
_TRANSPARENT = vocabulary("arguments ternary_expression binary_expression parenthesized_expression jsx_expression")


@cache
def _parser(jsx: bool) -> Parser:
    grammar = tree_sitter_typescript.language_tsx() if jsx else tree_sitter_typescript.language_typescript()
    return Parser(Language(grammar))


def parse(code: str, jsx: bool = False) -> Node:
    return _parser(jsx).parse(code.encode(errors="replace")).root_node


def text_of(node: Node | None) -> str:
    """A string's value, or any other node as it is written."""
    text = (node.text or b"").decode(errors="replace") if node else ""
    is_string = node and node.type in ("string", "template_string")
    return text[1:-1].replace("\\'", "'").replace('\\"', '"').replace("\\n", " ") if is_string else text


def phrases(code: str, line: int = 1, jsx: bool = True) -> Iterator[SourcePhrase]:
    return _phrases(parse(code, jsx), "", Tag(), line)


def _phrases(node: Node, cue: str, tag: Tag, first_line: int) -> Iterator[SourcePhrase]:
    kind = node.type
    if kind == "string":
        yield from map(tag.holding, embedded(SourcePhrase(text_of(node), first_line + node.start_point.row, cue)))
    elif kind == "template_string":
        yield from map(tag.holding, _template(node, cue, first_line))
    elif kind in ("jsx_element", "jsx_self_closing_element"):
        yield from _element(node, tag, first_line)
    elif kind not in _SKIPPED:
        naming = node.child_by_field_name(_CUE_FIELDS[kind]) if kind in _CUE_FIELDS else None
        if naming:
            cue = text_of(naming.child_by_field_name("property") or naming)[-40:]
        elif kind not in _TRANSPARENT:
            cue = "case" if kind == "switch_case" else ""
        for child in node.named_children:
            if child.child_count:
                yield from _phrases(child, "key" if child == naming else cue, tag, first_line)


def _template(node: Node, cue: str, first_line: int) -> Iterator[SourcePhrase]:
    line = first_line + node.start_point.row
    parts: list[str | Expression] = [
        Expression(list(_phrases(child, "", Tag(), first_line)), child.end_point.row - child.start_point.row)
        if child.type == "template_substitution"
        else text_of(child)
        for child in node.named_children
    ]
    text = "".join(part if isinstance(part, str) else HOLE for part in parts)
    if "</" in text or "/>" in text:
        yield from markup_phrases(parts, line) if len(parts) > 1 else embedded(SourcePhrase(text, line, cue))
    else:
        yield SourcePhrase(text, line, cue)
        yield from (phrase for part in parts if isinstance(part, Expression) for phrase in part.phrases)


def _element(node: Node, parent: Tag, first_line: int) -> Iterator[SourcePhrase]:
    opening = node.child_by_field_name("open_tag") or node
    pairs = [each.named_children for each in opening.named_children if each.type == "jsx_attribute"]
    values = {text_of(pair[0]): pair[1] for pair in pairs if len(pair) > 1}
    name = text_of(opening.child_by_field_name("name"))
    attributes = text_of(opening)[len(name) + 1 : -1][:1000]
    tag = parent.child(name, attributes, text_of(values.get("role")), text_of(values.get("type")))
    if tag.is_component:
        yield SourcePhrase(name, first_line + node.start_point.row, COMPONENT)
    for attribute, value in values.items():
        is_label = (attribute, name) == ("id", "FormattedMessage") or (attribute == "value" and "control" in tag.roles)
        yield from _phrases(value, "t" if is_label else attribute, tag, first_line)
    if opening is node:
        return
    run: list[Node] = []
    for child in node.named_children[1:]:
        if child.type in ("jsx_text", "html_character_reference", "jsx_expression"):
            run.append(child)
        else:
            yield from _content(run, tag, first_line)
            yield from _phrases(child, "", tag, first_line)
            run = []


def _content(run: list[Node], tag: Tag, first_line: int) -> Iterator[SourcePhrase]:
    """The texts and expressions between two tags."""
    text = "".join(HOLE if each.type == "jsx_expression" else unescape(text_of(each)) for each in run)
    if any(map(str.isalpha, text)):
        line = first_line + run[0].start_point.row + text[: len(text) - len(text.lstrip())].count("\n")
        for each in dict.fromkeys([text.strip(), text.strip(f"{HOLE} \t\n")]):
            yield tag.holding(SourcePhrase(each, line, CONTENT))
    for child in run:
        yield from _phrases(child, CONTENT, tag, first_line)
