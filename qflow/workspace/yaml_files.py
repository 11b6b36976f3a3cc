"""YAML with limits on size, depth and aliases, and errors that name the line."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import yaml

from qflow.errors import QflowError
from qflow.workspace.files import MEGABYTE, check_size

LIMIT = 10 * MEGABYTE
MOST_NODES = 2_000_000
DEEPEST = 100
MOST_CHARACTERS = 5 * LIMIT
_LONGEST_NUMBER = 1000


def load(content: bytes | str, name: str, limit: int = LIMIT) -> Any:
    """The one document in a file that errors call `name`."""
    with _checked(content, name, limit):
        return yaml.load(content, yaml.CSafeLoader)


def compose_all(content: bytes | str, name: str, limit: int = LIMIT) -> list[yaml.Node]:
    """Every document in a file, as nodes that know their lines."""
    with _checked(content, name, limit):
        return list(yaml.compose_all(content, yaml.CSafeLoader))


def lines_by_place(content: bytes | str, name: str) -> dict[tuple[str | int, ...], int]:
    """The line of every key and list item. A key given twice is an error, as YAML would silently keep the last."""
    lines: dict[tuple[str | int, ...], int] = {}
    pending: list[tuple[tuple[str | int, ...], yaml.Node]] = [((), node) for node in compose_all(content, name)[:1]]
    while pending:
        place, node = pending.pop()
        if isinstance(node, yaml.ScalarNode):
            continue
        for index, child in enumerate(node.value):
            key, value = child if isinstance(node, yaml.MappingNode) else (child, child)
            inner = (*place, index if isinstance(node, yaml.SequenceNode) else str(key.value))
            line = key.start_mark.line + 1
            if inner in lines:
                raise QflowError(f"{name}:{line}: `{key.value}` is already set on line {lines[inner]}", "merge the two")
            lines[inner] = line
            pending.append((inner, value))
    return lines


@contextmanager
def _checked(content: bytes | str, name: str, limit: int) -> Iterator[None]:
    check_size(len(content), limit, name)
    try:
        _check_expansion(yaml.parse(content, yaml.CSafeLoader), name)
        yield
    except yaml.MarkedYAMLError as error:
        line = f":{error.problem_mark.line + 1}" if error.problem_mark else ""
        help = "use plain spaces, not tabs or no-break ones, and quote text that holds `: ` or starts with a symbol"
        raise QflowError(f"{name}{line}: not valid YAML: {error.problem}", help) from error
    except yaml.YAMLError as error:
        raise QflowError(f"{name} is not UTF-8 text, or holds control characters", "save it as UTF-8") from error
    except ValueError as error:
        raise QflowError(f"{name} holds an impossible date or number: {error}", "put that value in quotes") from error
    # PyYAML does not check that a value is what its tag says.
    except (LookupError, AttributeError, TypeError, OverflowError) as error:
        raise QflowError(f"{name} holds a value that does not fit its `!!` tag", "remove the tag") from error


class _Extent(NamedTuple):
    nodes: int = 1
    characters: int = 0
    depth: int = 0


def _check_expansion(events: Iterable[yaml.Event], name: str) -> None:
    """Measure the document as it would be with every alias written out, before any is."""
    nodes = characters = 0
    extents: dict[str | None, _Extent] = {}
    # For each collection that is open: its anchor, the totals at its start, and the depth of its members so far.
    stack: list[tuple[str | None, _Extent]] = [(None, _Extent())]
    for event in events:
        extent = _Extent()
        if isinstance(event, yaml.CollectionStartEvent):
            stack.append((event.anchor, _Extent(nodes, characters)))
            # An alias to a collection that is still open never ends.
            extents[event.anchor] = _Extent(MOST_NODES)
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, start = stack.pop()
            extents[anchor] = _Extent(nodes - start.nodes, characters - start.characters, start.depth + 1)
            extent = _Extent(depth=start.depth + 1)
        elif isinstance(event, yaml.ScalarEvent):
            extent = extents[event.anchor] = _Extent(1, len(event.value))
            _check_number(event, name)
        elif isinstance(event, yaml.AliasEvent):
            extent = extents.get(event.anchor, extent)
        nodes, characters = nodes + extent.nodes, characters + extent.characters
        if extent.depth > stack[-1][1].depth:
            stack[-1] = stack[-1][0], stack[-1][1]._replace(depth=extent.depth)
        if nodes > MOST_NODES or characters > MOST_CHARACTERS:
            limit = f"{MOST_NODES:,} values" if nodes > MOST_NODES else f"{MOST_CHARACTERS // MEGABYTE} MB of text"
            raise QflowError(f"{name} has over {limit} once its aliases expand", "nest fewer aliases")
        if len(stack) - 1 + extent.depth > DEEPEST:
            raise QflowError(f"{name} is nested over {DEEPEST} levels deep", "flatten it")


def _check_number(scalar: yaml.ScalarEvent, name: str) -> None:
    """Python takes long to read a huge number, and cannot print it."""
    is_long = len(scalar.value) > _LONGEST_NUMBER and (not scalar.style or scalar.tag)
    if is_long and not scalar.value.strip("0123456789abcdefABCDEFx_:+-") and not scalar.value[0].isalpha():
        raise QflowError(f"{name} holds a number of over {_LONGEST_NUMBER:,} digits", "correct it, or put it in quotes")
