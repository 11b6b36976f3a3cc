"""Finds where the source defines a route, an operation of an API, or a field of its response."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from qflow.suites.triangulate.evidence import AxisEvidence, Stance, silent
from qflow.suites.triangulate.source.index import File, SourceIndex, name_words

_ROUTE = re.compile(
    r"""(?:\b(?:(?:re_)?path|route|url|get|Http(?:Get)|Map(?:Get)?|(?:Get|Request)Mapping|Route|HandleFunc|when)\(\s*r?"""
    r"""|\b(?:path|url|route)\s?[:=]=*\s?|\bcase |\bget )["'`]\^?(?P<called>[^"'`\s]{1,200})["'`]"""
    r"""|^[ \t]*["'](?P<key>[#/][^"'\s]{0,200})["']\s*:""",
    re.MULTILINE,
)
_PARAMETER = re.compile(r"[<{:(\[*%]")
_WRAPPERS = frozenset({"items", "edges", "node", "nodes", "results", "length", "body", "data"})
_CLIENT_QUERY = re.compile(r"\b(?:query|mutation|fragment) \w+[^{\n]{0,300}\{")
_SAME_DEFINITION_LINES = 25
_OPERATION = (
    r"^[ \t]*(?:async )?NAME\s?[(:]",
    r"\bresolve_NAME\b",
    r"""(?:[Nn]ame\s?(?:=>?|:)|Field\w*(?:<.{1,80}>)?\()\s?["']NAME["']""",
)
_FIELD = (
    r"""(?:^[ \t]*|[{,] ?)["']?NAME["']?\??\s?[(:=](?!=)""",
    r"""Field\w*(?:<.{1,80}>)?\((?:["']|\w+ => \w+\.)NAME\b""",
    r"\bNAME \{ get",
)


class Definition(NamedTuple):
    file: File
    line: int

    @property
    def place(self) -> str:
        return self.file.place(self.line)


def routes_for(source: SourceIndex, path: str) -> list[Definition]:
    """The definitions that spell out the end of the path, those that spell out most of it alone."""
    segments = _segments(path)
    needles = [segment for segment in segments if not segment.isdigit()][-2:]
    scored = []
    for file in source.files:
        if any(needle in file.code.text for needle in needles):
            for found in _ROUTE.finditer(file.code.text):
                route = found["called"] or found["key"]
                if "/" in route and (length := _matched(_segments(route), segments, is_rooted=route[0] in "/#")):
                    scored.append((length, Definition(file, file.code.line_at(found.end()))))
    longest = max((length for length, _ in scored), default=0)
    best = [definition for length, definition in scored if length == longest]
    # `add/` ends many paths: it is this one's only if it is defined once, or in a file named after the rest.
    rest = name_words(" ".join(segments[:-1]))
    return (
        best
        if longest > 1 or len(best) == 1 or len(segments) == 1
        else [each for each in best if rest & each.file.subject("")]
    )


def route_reading(source: SourceIndex, path: str) -> AxisEvidence:
    return _reading(routes_for(source, path), f"no route in the source spells out {path}")


def field_reading(source: SourceIndex, operation: str, fields: Sequence[str], value: str) -> AxisEvidence:
    """`operation` is a GraphQL field or a path; `fields` lead from it to the one asserted, which may need a `value`."""
    roots = (
        routes_for(source, operation) if operation.startswith("/") else list(_naming(source, operation, is_root=True))
    )
    names = [name for name in fields if name not in _WRAPPERS]
    if not roots or not (names or value):
        return _reading(roots, f"the source does not define {operation}")
    name = names[-1] if names else next(filter(lambda each: each != "length", reversed(fields)), operation)
    owner = name_words(names[-2] if len(names) > 1 else next(filter(str.isalpha, reversed(operation.split("/"))), ""))
    found = [
        each
        for each in _naming(source, name, is_root=False)
        if (
            _belongs_to(each, owner)
            or any(root.file is each.file and 0 <= each.line - root.line <= _SAME_DEFINITION_LINES for root in roots)
        )
        and value.casefold() in each.file.line(each.line).casefold()
    ]
    return _reading(
        found, f"the source does not give {operation} a field {name}" + (f" that is {value}" if value else "")
    )


def _naming(source: SourceIndex, name: str, *, is_root: bool) -> Iterator[Definition]:
    """Lines that declare a name: as a key, a schema field, a property or a resolver."""
    snake = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name).lower()
    forms = {name, snake, name[:1].upper() + name[1:]}
    pattern = "|".join(_OPERATION if is_root else _FIELD).replace("NAME", f"(?:{'|'.join(map(re.escape, forms))})")
    for file in source.files:
        text = file.code.text
        if any(form in text for form in forms) and not _CLIENT_QUERY.search(text):
            yield from (
                Definition(file, file.code.line_at(found.end() - 1))
                for found in re.finditer(pattern, text, re.MULTILINE)
            )


def _belongs_to(definition: Definition, owner: frozenset[str]) -> bool:
    return bool(owner & definition.file.subject(definition.file.code.scope_on(definition.line)))


def _segments(path: str) -> list[str]:
    return [segment for segment in path.partition("?")[0].strip("#!$").split("/") if segment.strip("#!")]


def _matched(route: list[str], path: list[str], *, is_rooted: bool) -> int:
    """How many fixed segments of `route` match the end of `path`; none if any differs."""
    if not route or len(route) > len(path) or (is_rooted and len(route) == 1 < len(path) - 1):
        return 0
    pairs = [
        (ours, theirs) for ours, theirs in zip(route, path[-len(route) :], strict=True) if not _PARAMETER.search(ours)
    ]
    ends_alike = not _PARAMETER.search(route[-1]) or not path[-1].isalpha()
    return len(pairs) if ends_alike and all(ours == theirs for ours, theirs in pairs) else 0


def _reading(definitions: Sequence[Definition], absence: str) -> AxisEvidence:
    surfaces = {each.file.surface: each.place for each in reversed(definitions)}
    return (
        AxisEvidence(Stance.AGREES, ", ".join(sorted(surfaces.values())), definitions[0].place)
        if definitions
        else silent(absence)
    )
