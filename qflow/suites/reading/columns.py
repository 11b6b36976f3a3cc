"""Tells which column is which, from its heading and from what it holds."""

import tomllib
import unicodedata
from collections import defaultdict
from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from enum import IntEnum
from functools import cache, lru_cache
from pathlib import Path
from string import digits
from typing import NamedTuple

from qflow.suites.cases import Column
from qflow.suites.reading.content import is_ordinal, is_run_mark, looks_like_id, most

STEP_NUMBER, ROW_KIND, OTHER = "step-number", "row-kind", "other"
ESSENTIAL = (Column.ID, Column.TITLE, Column.STEPS, Column.ASSERTIONS)
# An export may have several of each, of which a case fills the one that its template uses.
SCRIPT = (Column.STEPS, Column.ASSERTIONS)
NAME_THE_COLUMNS = "give it columns for a title, steps and an expected result, or map yours in `review-suite.columns`"
_LONGEST_HEADING = 60
_MISSPELLED = 0.88
# Of the most varied candidate for the id or the title, the share of distinct values that another must have.
_VARIED = 0.6


class Certainty(IntEnum):
    CONFIGURED = 0
    NAMED = 1
    LOOSE = 2
    GUESSED = 3


class ColumnMatch(NamedTuple):
    """What a heading may stand for. The best sorts first."""

    certainty: Certainty
    rank: int
    # A `Column`, or one of the constants above.
    role: str
    # The 2 of "Step 2".
    number: int = 0


class TableColumns(NamedTuple):
    # For each role, the positions that may hold it, best first.
    positions: Mapping[str, Sequence[int]]
    # The positions of "Step 1" and "Result 1", of "Step 2" and "Result 2", and so on.
    numbered: Sequence[Mapping[str, int]]
    # The positions whose heading allows another reading.
    doubtful: Mapping[Column, int]


@lru_cache(maxsize=4096)
def key_of(name: str) -> str:
    """A heading without case, accents, spacing, punctuation or a plural ending."""
    plain = unicodedata.normalize("NFKD", name.replace("#", "no")).casefold().replace("đ", "d")
    return "".join(filter(str.isalnum, plain)).removesuffix("s")


@cache
def _known() -> tuple[dict[str, list[ColumnMatch]], list[tuple[str, str]]]:
    """What each key may stand for, and the hints with their roles."""
    known, hints = defaultdict(list), []
    listed = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    for role, lists in ({column.value: {"names": column.value} for column in Column} | listed).items():
        for certainty, kind in ((Certainty.NAMED, "names"), (Certainty.LOOSE, "loose")):
            for rank, name in enumerate(filter(None, lists.get(kind, "").split(","))):
                known[key_of(name)].append(ColumnMatch(certainty, rank, role))
        hints += [(key_of(hint), role) for hint in lists.get("hints", "").split(",") if hint]
    # "Expected result of the step" is no step, and "Step description" no title.
    return dict(known), hints[::-1]


class ColumnNames:
    def __init__(self, configured: Mapping[str, str]) -> None:
        """Take the config's `columns`, which maps a team's headings to ours."""
        self._configured = {key_of(theirs): self._listed(key_of(ours))[0].role for theirs, ours in configured.items()}

    def named(self, heading: str) -> list[ColumnMatch]:
        """The roles of a heading that is configured or listed."""
        if len(heading) > _LONGEST_HEADING and not self._configured:
            return []
        if role := self._configured.get(key := key_of(heading[:200])):
            return [ColumnMatch(Certainty.CONFIGURED, 0, role)]
        if listed := self._listed(key):
            return listed
        bare = key.translate(dict.fromkeys(map(ord, digits)))
        number = "".join(character for character in key if character in digits)
        numbered = self._listed(key_of(bare)) if 0 < len(number) < 3 else []
        return [match._replace(number=int(number)) for match in numbered if match.role in SCRIPT]

    def likely(self, heading: str) -> list[ColumnMatch]:
        """As `named`, and else by a part of the heading, a misspelling or a hint. Much slower."""
        if (found := self.named(heading)) or not heading.strip() or len(heading) > _LONGEST_HEADING:
            return found
        known, hints = _known()
        key = key_of(heading)
        hinted = next((role for hint, role in hints if hint in key), "")
        parts = heading.replace("(", "/").replace("\n", "/").split("/")
        parts += ["ID"] * heading.lower().startswith("id ")
        near = [part for part in map(key_of, parts) if part in known] or _misspelled(key)
        if near and hinted not in (OTHER, Column.ASSERTIONS):
            return [match._replace(certainty=Certainty.GUESSED, rank=_rank_of(match)) for match in known[near[0]]]
        return [ColumnMatch(Certainty.GUESSED, len(known), hinted)] if hinted else []

    def role_of(self, label: str, may_guess: bool) -> str:
        """What a field with this label holds; empty if the label is not known."""
        matches = self.likely(label) if may_guess else self.named(label)
        # Alone, "Description" and "Input" are not the steps.
        roles = [match.role for match in matches if not match.number]
        return next((role for role in roles if role != Column.STEPS), roles[0] if roles else "")

    @staticmethod
    def _listed(key: str) -> list[ColumnMatch]:
        return sorted(_known()[0].get(key, ()))


def _rank_of(match: ColumnMatch) -> int:
    """Among guesses, one from a name comes before one from a loose name."""
    return match.rank + 100 * (match.certainty is Certainty.LOOSE)


@lru_cache(maxsize=4096)
def _misspelled(key: str) -> list[str]:
    return get_close_matches(key, _known()[0], n=1, cutoff=_MISSPELLED) if len(key) > 5 else []


def is_header(matches: Sequence[Sequence[ColumnMatch]]) -> bool:
    """Whether a row whose filled cells have these readings names the columns of a table of cases."""
    essential = [each for each in matches if any(m.role in (*ESSENTIAL, STEP_NUMBER) for m in each)]
    roles = {match.role for each in essential for match in each}
    known = sum(map(bool, matches))
    # "ID | TC-1 | Title | Sign in" is a form, in which values stand between the labels.
    # A form gives its expected result a row of its own.
    has_result = any(each[0].role == Column.ASSERTIONS and each[0].certainty <= Certainty.NAMED for each in essential)
    is_dense = known * 2 > len(matches) or {*SCRIPT} <= roles or has_result or known > 4 - (Column.ASSERTIONS in roles)
    is_numbered = all(each[0].number for each in essential) and len(essential) < 4
    return len(essential) > 1 and len(roles) > 1 and is_dense and not is_numbered


def choose_columns(matches: Sequence[Sequence[ColumnMatch]], values: Sequence[Sequence[str]]) -> TableColumns:
    """Give each role its column. `values`, each column's filled cells, decide between two readings."""
    candidates: dict[str, list[tuple[ColumnMatch, int]]] = defaultdict(list)
    numbered: dict[int, dict[str, int]] = defaultdict(dict)
    for match, position in sorted((match, position) for position, each in enumerate(matches) for match in each):
        if match.number:
            numbered[match.number].setdefault(match.role, position)
        elif match.certainty is Certainty.CONFIGURED or _fits(match, values[position]):
            candidates[match.role].append((match, position))
        elif match.role == Column.STEPS and values[position] and len(matches[position]) == 1:
            candidates[STEP_NUMBER].append((match, position))
        elif match.role == Column.TITLE and values[position]:
            candidates[Column.ID].append((match._replace(certainty=Certainty.GUESSED), position))
    positions: dict[str, list[int]] = {}
    doubtful = {}
    # A description is the title, unless the table numbers its steps and has no other column for them.
    first = (Column.ID, Column.STEPS) if candidates[STEP_NUMBER] else (Column.ID,)
    for role in dict.fromkeys((*first, *ESSENTIAL, *candidates)):
        taken = {position for each in positions.values() for position in each}
        free = [each for each in candidates[role] if each[1] not in taken]
        if role == Column.STEPS and numbered:
            free = [each for each in free if each[0].certainty <= Certainty.NAMED]
        if chosen := _best(role, free, values):
            positions[role] = [position for _, position in chosen]
            match, position = chosen[0]
            has_other_reading = len(free) > 1 or (role != Column.TITLE and len(matches[position]) > 1)
            if role in ESSENTIAL[1:] and match.certainty > Certainty.NAMED and has_other_reading:
                doubtful[Column(role)] = position
    return TableColumns(positions, [numbered[number] for number in sorted(numbered)], doubtful)


def _fits(match: ColumnMatch, values: Sequence[str]) -> bool:
    is_named = match.certainty is Certainty.NAMED
    if not values:
        return is_named
    if match.role == Column.ID:
        return most(values, lambda value: looks_like_id(value) or (is_named and " " not in value))
    if match.role == Column.ASSERTIONS and not is_named:
        return not most(values, is_run_mark)
    return match.role not in (Column.TITLE, Column.STEPS) or not most(values, _is_a_number)


def _are_distinct(values: Sequence[str]) -> bool:
    return len(set(values)) == len(values)


def _is_a_number(text: str) -> bool:
    return is_ordinal(text.replace(".", ""))


def _best(
    role: str, candidates: list[tuple[ColumnMatch, int]], values: Sequence[Sequence[str]]
) -> list[tuple[ColumnMatch, int]]:
    if not candidates or candidates[0][0].certainty is Certainty.CONFIGURED:
        return candidates[:1]
    filled = [each for each in candidates if values[each[1]]] or candidates
    if role == Column.ID and candidates[0][0].certainty is Certainty.NAMED:
        # An import file leaves its ids empty, and its references are no ids.
        filled = [each for each in filled if each[0].certainty is Certainty.NAMED or _are_distinct(values[each[1]])]
        filled = filled or candidates[:1]
    if role in (Column.ID, Column.TITLE):
        # A column that repeats itself names a group of cases. A loose name never outvotes a well-filled sure one.
        distinct = {position: len(set(values[position])) for _, position in filled}
        widest = max(distinct.values())
        return [
            (match, position)
            for match, position in filled
            if distinct[position] >= _VARIED * min(widest, len(values[position]) if match.rank == 0 else widest)
        ][:1]
    sure = [each for each in filled if each[0].certainty is Certainty.NAMED]
    return sure if role in SCRIPT and sure else filled[:1]
