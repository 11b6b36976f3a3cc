"""Dimension 9: each feature has a positive, a negative and a boundary case."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from qflow.suites.cases import Case, Column, Suite
from qflow.suites.findings import TechniqueGap
from qflow.suites.rules.base import MEDIUM, Problem, RuleContext, suite_rule
from qflow.suites.rules.common.intent import NEGATIVE, asserts_refusal, is_negative, topic_words
from qflow.suites.rules.common.tickets import tickets
from qflow.suites.script.prose import words_of
from qflow.text.words import vocabulary

_SMALLEST_GROUP = 3
_ABSENCE = vocabulary("empty without no not disabled inactive out-of-stock zero unverified anonymous")
_BOUNDARY = vocabulary(
    "boundary boundaries bva edge limit limits max maximum min minimum threshold zero exactly exceeds exceeding "
    "exceeded overflow oversized longest shortest long large last maxlength below above moq"
)
_ORDERED = {
    word: name
    for name, spellings in {
        "quantity": "quantity quantities qty stepper stock",
        "price": "price prices amount discount",
        "date range": "date dates expiry expiration schedule scheduling",
        "length": "length characters",
        "page size": "pagination paging",
        "range": "range",
    }.items()
    for word in spellings.split()
}


@suite_rule("TC-001", MEDIUM, "Feature without a positive, a negative and a boundary case")
def missing_techniques(suite: Suite, context: RuleContext) -> Iterator[Problem]:
    for group, cases in _groups(suite, context).items():
        if len(cases) >= _SMALLEST_GROUP and (gap := _gap(group, cases)).seed_titles:
            present = {"positive": gap.positive, "negative": gap.negative, "boundary": gap.boundary}
            lacking = " or ".join(technique for technique, found in present.items() if found is False)
            message = f"the {len(cases)} cases of “{group}” have no {lacking} case"
            titles = " and ".join(f"“{title}”" for title in gap.seed_titles)
            yield Problem(message, f"add a case for {titles}", line=cases[0].line, detail=gap)


def _groups(suite: Suite, context: RuleContext) -> dict[str, list[Case]]:
    groups = defaultdict(list)
    for case in suite.cases:
        parent = " > ".join(level.strip() for level in case[Column.SECTION].split(">")[:-1])
        for name in [parent] if parent else tickets(case, context)[:1]:
            groups[name].append(case)
    return groups


def _gap(group: str, cases: list[Case]) -> TechniqueGap:
    positive = any(NEGATIVE.isdisjoint(words_of(case.title)) for case in cases)
    negative = any(map(_tests_refusal, cases))
    inputs = Counter(_ORDERED[word] for case in cases for word in sorted(topic_words(case)) if word in _ORDERED)
    at_edge = any(not _BOUNDARY.isdisjoint(topic_words(case)) for case in cases)
    boundary = at_edge if inputs or at_edge else None
    seeds = []
    if not positive:
        seeds.append(f"{group} — Valid Input Accepted")
    if not negative:
        seeds.append(f"{group} — Invalid Input Rejected")
    if boundary is False:
        seeds.append(f"{group} — {inputs.most_common(1)[0][0].title()} at Its Minimum and Maximum")
    return TechniqueGap(group, len(cases), positive, negative, boundary, tuple(seeds))


def _tests_refusal(case: Case) -> bool:
    return is_negative(case) or not _ABSENCE.isdisjoint(topic_words(case)) or asserts_refusal(case)
