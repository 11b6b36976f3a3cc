"""Finds where the source defines an operation of an API, or a field of its response."""

import re
from collections.abc import Iterator, Sequence

from qflow.suites.triangulate.evidence import AxisEvidence
from qflow.suites.triangulate.source.files import name_words
from qflow.suites.triangulate.source.index import SourceIndex
from qflow.suites.triangulate.source.routes import Definition, cite_all, routes_for
from qflow.text.words import split_camel_case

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


def field_evidence(source: SourceIndex, operation: str, fields: Sequence[str], value: str) -> AxisEvidence:
    """`operation` is a GraphQL field or a path; `fields` lead from it to the one asserted, which may need a `value`."""
    roots = (
        routes_for(source, operation) if operation.startswith("/") else list(_naming(source, operation, is_root=True))
    )
    names = [name for name in fields if name not in _WRAPPERS]
    if not roots or not (names or value):
        return cite_all(roots, f"the source does not define {operation}")
    name = names[-1] if names else next(filter(lambda each: each != "length", reversed(fields)), operation)
    owner = name_words(names[-2] if len(names) > 1 else next(filter(str.isalpha, reversed(operation.split("/"))), ""))
    found = [
        each
        for each in _naming(source, name, is_root=False)
        if (
            owner & each.file.subject(each.line)
            or any(root.file is each.file and 0 <= each.line - root.line <= _SAME_DEFINITION_LINES for root in roots)
        )
        and value.casefold() in each.file.code.split("\n")[each.line - 1].casefold()
    ]
    return cite_all(
        found, f"the source does not give {operation} a field {name}" + (f" that is {value}" if value else "")
    )


def _naming(source: SourceIndex, name: str, *, is_root: bool) -> Iterator[Definition]:
    """Lines that declare a name: as a key, a schema field, a property or a resolver."""
    snake = split_camel_case(name).replace(" ", "_").lower()
    forms = {name, snake, name[:1].upper() + name[1:]}
    pattern = "|".join(_OPERATION if is_root else _FIELD).replace("NAME", f"(?:{'|'.join(map(re.escape, forms))})")
    for file in source.files:
        if any(form in file.text for form in forms) and not _CLIENT_QUERY.search(text := file.code):
            yield from (
                Definition(file, text.count("\n", 0, found.end() - 1) + 1)
                for found in re.finditer(pattern, text, re.MULTILINE)
            )
