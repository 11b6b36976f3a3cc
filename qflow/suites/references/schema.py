"""A GraphQL schema reduced to names, whether it came from SDL, an introspection result or a Markdown reference."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from qflow.errors import QflowError
from qflow.suites.references.reading import read_json, read_text


class SchemaField(NamedTuple):
    type: str = ""  # empty when the reference does not say
    arguments: Mapping[str, str] | None = None  # the type of each; None when the reference does not say


Fields = Mapping[str, SchemaField]


@dataclass(frozen=True, eq=False)
class Schema:
    """A type that is not listed proves nothing: a Markdown reference covers only some."""

    roots: Mapping[str, Fields]  # by "query", "mutation" and "subscription"
    types: Mapping[str, Fields]  # output and input types
    # Wrong names that the reference warns of, with the right one.
    corrections: Mapping[str, str] = field(default_factory=dict)


def read_schema(root: Path, file: Path) -> Schema:
    if file.suffix.lower() == ".md":
        return parse_reference(read_text(root, file))
    from graphql import GraphQLError, build_client_schema, build_schema

    try:
        if file.suffix.lower() != ".json":
            return _reduced(build_schema(read_text(root, file), assume_valid=True))
        result: Any = read_json(root, file)
        return _reduced(build_client_schema(result.get("data", result), assume_valid=True))
    except (GraphQLError, TypeError, KeyError, RecursionError) as error:
        raise QflowError(
            f"{file.name} is not a GraphQL schema: {str(error).splitlines()[0][:200]}",
            "export it again, or name the right file in review-suite.references.graphql-schema",
        ) from error


def _reduced(schema: Any) -> Schema:
    from graphql import get_named_type

    def reduced(member: Any) -> SchemaField:
        arguments = {name: get_named_type(argument.type).name for name, argument in getattr(member, "args", {}).items()}
        return SchemaField(get_named_type(member.type).name, arguments)

    types = {
        name: {key: reduced(member) for key, member in declared.fields.items()}
        for name, declared in schema.type_map.items()
        if hasattr(declared, "fields")
    }
    roots = {"query": schema.query_type, "mutation": schema.mutation_type, "subscription": schema.subscription_type}
    return Schema({kind: types[root.name] if root else {} for kind, root in roots.items()}, types)


_SIGNATURE = re.compile(r"(\w+)\((.*)\)(?::\s*\[?(\w+).*)?")
_ARGUMENT = re.compile(r"\b(\w+):\s*\[?(\w*)")
_MUTATION_ROW = re.compile(r"\|\s*`?([a-z]\w*)`?\s*\|\s*`?(\w*)")
_LISTED_FIELD = re.compile(r"`(\w+)(?::\s*\[?(\w*))?[^`]*`")
_CORRECTION = re.compile(r"`(\w+)`(?:,| \() ?not `(\w+)`")


def parse_reference(markdown: str) -> Schema:
    """Queries are `name(argument: Type)` lines, mutations are table rows, types are headings with a `Fields:` line."""
    roots: dict[str, dict[str, SchemaField]] = {}
    types: dict[str, Fields] = {}
    chapter = heading = ""
    for line in map(str.strip, markdown.splitlines()):
        if line.startswith("#"):
            heading = line.strip("#` ")
            chapter = heading.lower() if line.startswith("## ") else chapter
        elif line.lstrip("*").startswith("Fields:"):
            types[heading] = {name: SchemaField(kind) for name, kind in _LISTED_FIELD.findall(line)}
        elif chapter.startswith(("quer", "mutation")) and (found := _SIGNATURE.fullmatch(line)):
            kind = "query" if chapter.startswith("quer") else "mutation"
            roots.setdefault(kind, {})[found[1]] = SchemaField(found[3] or "", dict(_ARGUMENT.findall(found[2])))
        elif chapter.startswith("mutation") and (found := _MUTATION_ROW.match(line)):
            arguments = {"command": found[2]} if found[2].lower() not in ("none", "") else None
            roots.setdefault("mutation", {})[found[1]] = SchemaField("", arguments)
    return Schema(roots, types, {wrong: right for right, wrong in _CORRECTION.findall(markdown)})
