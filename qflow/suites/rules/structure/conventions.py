"""What nearly all the cases of a file have in common, and the cases that depart from it."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence

from qflow.suites.cases import Case, Column

# The share of a file's cases that makes a habit a convention, and the fewest cases that can show one.
_NEARLY_ALL = 0.9
_FEWEST = 4


def departures(cases: Sequence[Case], habit_of: Callable[[Case], Hashable]) -> list[tuple[Case, Case]]:
    """Each case that breaks the convention, with one that keeps it. There are none where there is no convention."""
    habits = [habit_of(case) for case in cases]
    usual, count = Counter(habits).most_common(1)[0] if cases else (None, 0)
    if count < max(_FEWEST, min(_NEARLY_ALL * len(cases), len(cases) - 1)):
        return []
    example = cases[habits.index(usual)]
    return [(case, example) for case, habit in zip(cases, habits, strict=True) if habit != usual]


def id_form(case: Case) -> Hashable:
    """`TC_AUTH_001` and `TC_USER_ADMIN_12b` have one form; `TC-001`, `tc_001` and `001` each have another."""
    separators = frozenset(character for character in case.id if not character.isalnum()) - {"."}
    return case.id[0].isdigit(), case.id[0].islower(), separators


def priority_form(case: Case) -> Hashable:
    """Empty, a number, `P1`, a known word or another word."""
    written = case[Column.PRIORITY].strip()
    return case.is_blank(Column.PRIORITY), written[:1].isdigit(), written[-1:].isdigit(), bool(case.priority)
