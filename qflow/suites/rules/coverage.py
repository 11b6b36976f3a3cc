"""Dimension 6: cases cite the invariants, edge cases and requirements that they cover."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import lru_cache
from pathlib import PurePosixPath

from qflow.suites.cases import Case, Column, Suite
from qflow.suites.findings import CoverageGap
from qflow.suites.references.knowledge import EDGE_CASE_ID, INVARIANT_ID, KnowledgeEntry
from qflow.suites.rules.base import HIGH, MEDIUM, Problem, RuleContext, case_rule, suite_rule
from qflow.suites.rules.common.intent import topic_words
from qflow.suites.rules.common.problems import at_match, shortened
from qflow.suites.rules.common.tickets import is_traceable
from qflow.suites.script.effects import stored_writes
from qflow.suites.script.prose import words_of
from qflow.text.words import stem, vocabulary

_IMPORTANT = ("Critical", "High")
_LOOKS = vocabulary(
    "ui layout responsive visual style styling styles css tooltip tooltips icon icons font colors colours animation "
    "accessibility a11y wcag keyboard contrast viewport alignment hover breadcrumb breadcrumbs scroll"
)
_MONEY = vocabulary("payment payments cart carts xcart checkout order orders")
_FILLER = vocabulary(
    "and the of cross edge case cases issues rules specific patterns management data admin api user platform"
)
_CITING = (Column.BUSINESS_RULE, Column.EDGE_CASE_REFS, Column.ASSERTIONS, Column.REFERENCES)
# A suite belongs to a family of invariants if at least this share of its citations, and of its cases, go there.
_OWN_SHARE = 0.4


@case_rule("BL-001", MEDIUM, "Critical or High case with no business rule")
def no_business_rule(case: Case, _: RuleContext) -> Iterator[Problem]:
    if case.priority not in _IMPORTANT or not _is_unset(case, Column.BUSINESS_RULE):
        return
    if _LOOKS.isdisjoint(topic_words(case)) or stored_writes(case):
        fix = f'cite the BL-* invariant that "{shortened(case.title)}" protects'
        yield Problem(f"a {case.priority} case cites no business rule", fix, Column.BUSINESS_RULE)


@case_rule("BL-002", MEDIUM, "Cited invariant is not defined", needs="invariants")
def undefined_invariants(case: Case, context: RuleContext) -> Iterator[Problem]:
    defined = context.references.invariants or {}
    for found in INVARIANT_ID.finditer(case[Column.BUSINESS_RULE]):
        if found[0] not in defined:
            fix = f"define {found[0]} in a heading of the business-logic file, or cite one that is defined there"
            yield at_match(Column.BUSINESS_RULE, found, f"{found[0]} is not a defined invariant", fix)


@case_rule("BL-003", MEDIUM, "Payment, cart, checkout or order case with no edge-case reference")
def no_edge_cases(case: Case, _: RuleContext) -> Iterator[Problem]:
    if not _is_unset(case, Column.EDGE_CASE_REFS):
        return
    if areas := _MONEY.intersection(words_of(case[Column.SECTION]) or words_of(case.title)):
        fix = f'cite the ECL-* pattern that "{shortened(case.title)}" exercises'
        yield Problem(f"a case about {min(areas)} cites no edge-case pattern", fix, Column.EDGE_CASE_REFS)


@suite_rule("BL-004", MEDIUM, "Invariant of the suite's domain that no case cites", needs="invariants")
def uncited_invariants(suite: Suite, context: RuleContext) -> Iterator[Problem]:
    return _gaps(suite, context, context.references.invariants or {}, INVARIANT_ID, Column.BUSINESS_RULE)


@suite_rule("BL-005", MEDIUM, "Edge-case pattern of the suite's domain that no case cites", needs="edge_cases")
def uncited_edge_cases(suite: Suite, context: RuleContext) -> Iterator[Problem]:
    return _gaps(suite, context, context.references.edge_cases or {}, EDGE_CASE_ID, Column.EDGE_CASE_REFS)


@case_rule("REQ-001", HIGH, "Critical or High case with no ticket, requirement or story")
def untraceable(case: Case, context: RuleContext) -> Iterator[Problem]:
    if case.priority in _IMPORTANT and not is_traceable(case, context):
        message = f"a {case.priority} case has no ticket, requirement or story in References"
        fix = "add the ticket, REQ-* id or story link that asked for it, or smoke-baseline if there is none"
        yield Problem(message, fix, Column.REFERENCES, 0, len(case[Column.REFERENCES]))


def _is_unset(case: Case, column: Column) -> bool:
    return case.is_blank(column) or case[column].strip().lower() in ("none", "n/a", "tbd")


def _gaps(
    suite: Suite, context: RuleContext, topics: Mapping[str, KnowledgeEntry], pattern: re.Pattern[str], column: Column
) -> Iterator[Problem]:
    families = _families(suite, topics, pattern)
    cited = set(_citations(suite, pattern))
    wanting = [topic for topic in topics.values() if topic.family in families and topic.id not in cited]
    for neighbour in context.neighbours(suite) if wanting else ():
        cited.update(_citations(neighbour, pattern))
    for topic in wanting:
        if topic.id not in cited:
            fix = f"write a case for it, or add {topic.id} to {column} of the case that covers it"
            yield Problem(f"no case cites {topic.id}: {topic.title}", fix, detail=CoverageGap(topic.id, topic.title))


def _families(suite: Suite, topics: Mapping[str, KnowledgeEntry], pattern: re.Pattern[str]) -> set[str]:
    """The families that the suite is named after, and the invariants' family that it mostly cites."""
    entry = suite.entry
    path = PurePosixPath(entry.file)
    first_word = re.findall(r"[a-z]{3,}", path.stem.lower())[:1]
    subject = _stems(" ".join([path.parent.name, *first_word, *entry.tags[:1]]).replace("-", " "))
    named = {topic.family for topic in topics.values() if subject & _stems(f"{topic.area} {topic.family[3:]}")}
    counts = Counter[str]()
    for cited, count in _citations(suite, pattern).items() if pattern is INVARIANT_ID else ():
        counts[cited.rpartition("-")[0]] += count
    return named | {
        family for family, count in counts.items() if count >= _OWN_SHARE * max(counts.total(), len(suite.cases))
    }


@lru_cache(maxsize=2048)
def _citations(suite: Suite, pattern: re.Pattern[str]) -> Counter[str]:
    prefix = "BL-" if pattern is INVARIANT_ID else "ECL-"
    cells = (case[column] for case in suite.cases for column in _CITING)
    return Counter(cited for cell in cells if prefix in cell for cited in pattern.findall(cell))


@lru_cache(maxsize=4096)
def _stems(text: str) -> frozenset[str]:
    return frozenset(stem(word) for word in words_of(text) if word not in _FILLER and len(word) > 2)
