"""Dimension 4: assertions that anyone can mark as passed or failed."""

import re
from collections.abc import Iterator

from qflow.suites.cases import Case, Column, SuiteFormat
from qflow.suites.rules.base import CRITICAL, HIGH, MEDIUM, Problem, RuleContext, case_rule
from qflow.suites.rules.common.fragments import Fragments
from qflow.suites.rules.common.problems import at_assertion, shortened
from qflow.suites.rules.common.vagueness import SEEN_STATES, is_only_vague, states_an_outcome, vague_word
from qflow.suites.rules.completeness.expectations import NOTES
from qflow.suites.script import Line, script_of
from qflow.text.words import vocabulary

_NO_ELEMENT = re.compile(
    r"(?:the |all )?(?:ui|system|app|application|everything|it|content|data|information|changes?|layout|interface"
    r"|elements?|page|feature|site|screen)(?: (?:is|are|was|remains?|stays?|looks?|still))* \w+(?: \w+ly)?\W*$",
    re.IGNORECASE,
)
_NO_TROUBLE = re.compile(
    r"no (?:[\w-]+ ){0,4}(?:issues|problems|glitches|regressions|defects|layout breaks)(?: [\w ]+)?$", re.IGNORECASE
)
_FORMULA = re.compile(r"[=<>≤≥≈≠×÷*%→]|\d|\s[+−/x-]\s")
_RELATIONS = vocabulary(
    "equal equals equalling match matches matching same identical unchanged sum sums plus minus times multiplied "
    "divided product-of multiple less fewer more greater higher lower larger smaller exceed exceeds differ differs "
    "increases decreases increased decreased doubles twice half between within zero positive negative non-zero "
    "ascending descending original initial consistent distinct excludes exclude narrow narrows restored subset"
)
_HIDDEN_STATE = re.compile(
    r"\b(?:in|to|from) (?:the )?(?:database|DB|memory|cache|message queue|server logs?)\b|\binternally\b"
    r"|\b(?:database|DB) (?:record|row|table|entry)|\b(?:user|customer)s? (?:feels?|understands?|is satisfied|likes?)\b"
    r"|\binternal state\b",
    re.IGNORECASE,
)
_HINTS = vocabulary(
    "database db memory cache queue log logs internally internal feels feel understands satisfied likes"
)
_MAIL_ARRIVES = re.compile(r"\be-?mail (?:\w+ )?(?:is |was )?(?:sent|received|delivered|arrives)\b", re.IGNORECASE)
_MAIL_READABLE = Fragments(
    "inbox, mailbox, mailhog, mailpit, mailtrap, mailinator, activity feed, notification log, notification feed, [email"
)
_SHOWN = vocabulary("message toast banner shown shows displayed displays visible appears api response")


@case_rule("T-001", HIGH, "Predicate with no criterion")
def vague_predicates(case: Case, _: RuleContext) -> Iterator[Problem]:
    for line in script_of(case).assertions:
        word = vague_word(line) if line.tag not in NOTES else ""
        if word and (case.format is not SuiteFormat.OWN or is_only_vague(line)):
            message = f'“{word}” gives no criterion in "{shortened(line.text)}"'
            yield at_assertion(line, message, f"replace “{word}” with the value, text or state that is expected", word)


@case_rule("T-002", HIGH, "[DOM] assertion that names no element, or no text or state")
def unspecific_dom(case: Case, _: RuleContext) -> Iterator[Problem]:
    for line in script_of(case).assertions:
        if line.tag == "DOM" and (lacking := _dom_lacks(line)):
            message = f'"{shortened(line.text)}" names no {lacking}'
            yield at_assertion(line, message, "name the element by label or selector, and the text or state it has")


def _dom_lacks(line: Line) -> str:
    if len(line.words) < 7 and _NO_ELEMENT.match(line.prose):
        return "element"
    if "§" in line.prose or not SEEN_STATES.isdisjoint(line.words):
        return ""
    bare_name = len(line.words) < 4 and not states_an_outcome(line.prose) and not _may_have_verb(line)
    return "text or state" if bare_name or vague_word(line) or _NO_TROUBLE.match(line.prose) else ""


def _may_have_verb(line: Line) -> bool:
    return any(word.endswith("s") for word in line.words[1:])


@case_rule("T-003", HIGH, "[MATH] assertion with no formula")
def math_without_formula(case: Case, _: RuleContext) -> Iterator[Problem]:
    for line in script_of(case).assertions:
        if line.tag == "MATH" and _RELATIONS.isdisjoint(line.words) and not _has_formula(line):
            message = f'"{shortened(line.text)}" has no formula'
            yield at_assertion(line, message, "write the calculation, such as: total = subtotal + shipping - discount")


def _has_formula(line: Line) -> bool:
    without_ids = re.sub(r"\b[A-Z][A-Z0-9-]*-[\d.]+", "", f"{line.text} {line.body}")
    return bool(_FORMULA.search(without_ids))


@case_rule("T-004", MEDIUM, "State that cannot be observed")
def unobservable_state(case: Case, _: RuleContext) -> Iterator[Problem]:
    for line in script_of(case).assertions:
        about_mail = "email" in line.words or "e-mail" in line.words
        if not (about_mail or not _HINTS.isdisjoint(line.words)) or line.tag in NOTES or line.tag in ("DB", "EMAIL"):
            continue
        found = _HIDDEN_STATE.search(line.prose) or _unreadable_mail(case, line)
        if found and line.tag != "DOM" and _SHOWN.isdisjoint(line.words):
            message = f"“{found[0]}” cannot be seen in the page, an API, the console or the network"
            yield at_assertion(line, message, "assert the API response or page that shows this state", found[0])


def _unreadable_mail(case: Case, line: Line) -> re.Match[str] | None:
    columns = (Column.PRECONDITIONS, Column.STEPS, Column.ASSERTIONS, Column.CROSS_LAYER_CHECKS)
    found = _MAIL_ARRIVES.search(line.prose)
    return None if found and any(_MAIL_READABLE.found_in(case[column]) for column in columns) else found


@case_rule("T-005", CRITICAL, "Runner-native assertion outside the grammar")
def outside_the_grammar(case: Case, _: RuleContext) -> Iterator[Problem]:
    script = script_of(case)
    if not script.runner_native:
        return
    from qflow.suites.script.expressions import GrammarError
    from qflow.suites.script.predicates import parse_predicate

    for line in script.assertions:
        try:
            parse_predicate(line)
        except GrammarError as error:
            message = f'the runner cannot evaluate "{shortened(line.text)}"'
            yield at_assertion(line, message, f"{error}; or tag the line [EVIDENCE] if it is only a note")
