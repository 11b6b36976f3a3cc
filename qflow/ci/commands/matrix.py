"""The jobs of a matrix, and the names that GitHub gives them."""

from collections.abc import Iterator, Mapping
from itertools import islice, product
from typing import Any, NamedTuple

from qflow.ci.commands.expressions import UNKNOWN, as_text, compare, evaluate
from qflow.ci.commands.repo_files import items, table

# GitHub's own limits.
MAX_COMBINATIONS = 256
_LONGEST_NAME = 100


class Combination(NamedTuple):
    values: Any
    # What goes into the job's name: not the keys that `include` added to it.
    shown: tuple[str, ...] = ()

    def job_name(self, title: str) -> str:
        name = f"{title} ({', '.join(self.shown)})" if self.shown else title
        return name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 3]}..."


def combinations(written: Any, contexts: Mapping[str, Any]) -> list[Combination]:
    matrix = _evaluated(written, contexts)
    if not isinstance(matrix, dict):
        return [Combination({} if matrix is None else UNKNOWN)]
    axes = {
        name: values if isinstance(values, list) else [UNKNOWN]
        for name, values in matrix.items()
        if name not in ("include", "exclude")
    }
    every = (dict(zip(axes, row, strict=True)) for row in product(*axes.values()) if axes)
    excluded = [each for each in map(table, items(matrix.get("exclude"))) if each]
    rows = [row for row in islice(every, 16 * MAX_COMBINATIONS) if not any(_fits(row, each) for each in excluded)]
    found = [Combination(row, tuple(_shown(row))) for row in rows[:MAX_COMBINATIONS]]
    added = []
    for included in map(table, items(matrix.get("include"))[:MAX_COMBINATIONS]):
        wanted = {name: value for name, value in included.items() if name in axes}
        extra = {name: value for name, value in included.items() if name not in axes}
        fitting = [each.values for each in found if _fits(each.values, wanted)]
        for row in fitting:
            row.update(extra)
        added += [] if fitting else [Combination(included or UNKNOWN, tuple(_shown(wanted | extra)))]
    return [*found, *added][:MAX_COMBINATIONS]


def _evaluated(value: Any, contexts: Mapping[str, Any]) -> Any:
    if isinstance(value, dict):
        return {name: _evaluated(member, contexts) for name, member in value.items()}
    return [_evaluated(member, contexts) for member in value] if isinstance(value, list) else evaluate(value, contexts)


def _fits(value: Any, wanted: Any) -> bool:
    """An object fits if it has the wanted members, whatever else it has."""
    if isinstance(wanted, dict):
        return all(_fits(table(value).get(name), member) for name, member in wanted.items())
    return bool(value == wanted) or compare(value, "==", wanted)


def _shown(value: Any) -> Iterator[str]:
    if isinstance(value, dict | list):
        for member in value.values() if isinstance(value, dict) else value:
            yield from _shown(member)
    elif value is not UNKNOWN and (text := as_text(value)):
        yield text
