"""Metadata, environment and tools."""

import re
from collections.abc import Iterator

from qflow.comments.plan_review.document import PlanDocument
from qflow.comments.plan_review.entries import Entry, prose, quote
from qflow.comments.plan_review.rules.base import MAJOR, MINOR, PlanFix, PlanProblem, Reach, removal, rule
from qflow.text.phrases import Phrases
from qflow.text.sentences import sentences
from qflow.text.splices import Splice
from qflow.text.words import content_words, words

_VERSION = re.compile(r"(?<![\d.])\d+\.\d+")
_DEFINED = re.compile(r"(?:^|[,;] )\W{0,2}(\w{1,20})\W{0,2} ?(?:[=:(—–]|- )")


@rule("B-generic-value", MAJOR, "Environment value that names nothing")
def generic_value(plan: PlanDocument) -> Iterator[PlanProblem]:
    template = plan.template
    usual = {entry.name: template.value_of(entry).value for entry in template.settings("II.3")} if template else {}
    for entry in (entry for entry in plan.settings("II.3") if _names_nothing(plan, entry)):
        value, model = plan.value_of(entry), usual.get(entry.name, "")
        has_model = model and not (model.startswith("[") or _is_generic(plan, model) or plan.is_nothing(model))
        if exact := plan.find("exact-settings", entry.name):
            help = "name the one that the tests use" + (f"; the template has {quote(model)}" if has_model else "")
            yield PlanProblem(value, f"{quote(entry.label)} is only {quote(value.content)}", help, subject=exact[0])
        elif has_model and not plan.find("indifferent", value.content):
            message, help = "this names nothing that could be set up", "be as specific as the template is"
            yield PlanProblem(value, message, help, severity=MINOR, subject=entry.label)


def _names_nothing(plan: PlanDocument, setting: Entry) -> bool:
    said = prose(plan.value_of(setting).content)
    if said.startswith("<") or plan.is_unfilled(said):
        return False
    if plan.is_a(setting, "versions") and said.strip("- "):
        return not any(map(str.isdigit, said)) or (".x" in said and not _VERSION.search(said))
    # A figure, an example, an identifier or a proper name makes it specific.
    has_name = any(mark.isdigit() or mark in "(`-" for mark in said)
    only_describes = not has_name and (
        plan.find("unspecific", said) or (plan.opens("stock", said) and len(words(said)) < 4)
    )
    return bool(
        _is_generic(plan, said) or only_describes or (plan.is_a(setting, "exact-settings") and plan.is_nothing(said))
    )


def _is_generic(plan: PlanDocument, text: str) -> bool:
    return bool(plan.find("generic", text)) and not plan.beyond(text, "generic")


def _versions(*entries: Entry) -> list[str]:
    return list(dict.fromkeys(version for entry in entries for version in _VERSION.findall(prose(entry.content))))


@rule("F-version", MAJOR, "Version that is missing or disagrees with the release")
def version(plan: PlanDocument) -> Iterator[PlanProblem]:
    maturity = plan.parts("maturity", "Metadata")
    released = _versions(*maturity)
    is_asked_by_phase = plan.template and any(each.children for each in plan.template.parts("maturity"))
    for entry in maturity:
        if entry.content and not (released or plan.find("unfilled", entry.content) or "[" in entry.content):
            yield PlanProblem(entry, "the maturity gives no version", "give each phase its version, or N/A")
        elif is_asked_by_phase and entry.kind == "item" and entry.value and not entry.children:
            help = "give each phase a line, as the template does"
            yield PlanProblem(entry, "the maturity is not listed by phase", help, severity=MINOR)
    said = (sentence for entry in plan.section("Overview") for sentence in sentences(prose(entry.value)))
    released = _VERSION.findall(" ".join(filter(plan.words["covering"].find, said))) or released
    for entry in map(plan.value_of, plan.settings("II.3", "versions")):
        tested = _versions(entry)
        is_open = plan.find("ranges", entry.content) or {"+", ">"} & set(entry.content) or entry.value.startswith("[")
        if released and tested and set(released).isdisjoint(tested) and not is_open:
            message = f"the tests run on {', '.join(tested)}, but the plan is for {', '.join(released)}"
            yield PlanProblem(entry, message, "correct whichever is stale")


@rule("F-phase", MINOR, "Overview that does not say which phase is covered", Reach.STATED)
def phase(plan: PlanDocument) -> Iterator[PlanProblem]:
    overview = plan.section("Overview")
    scope = "\n".join(entry.text for entry in (*overview, *plan.section("II.1")))
    released = set(_versions(*plan.parts("maturity", "Metadata")))
    is_named = plan.find("phases", scope) or len(released.intersection(_versions(*overview))) == 1
    if overview and len(released) > 1 and not is_named:
        message = "the feature has several phases, and none is named here"
        yield PlanProblem(overview[0], message, "say which one this plan covers")


@rule("G-standard-tool", MINOR, "Standard tool listed")
def standard_tool(plan: PlanDocument) -> Iterator[PlanProblem]:
    for entry in dict.fromkeys([*plan.section("II.3.1"), *plan.statements("tools")]):
        found, rest = plan.find("standard-tools", entry.value), plan.beyond(entry.value, "standard-tools", "generic")
        # In a longer text it may only be what a new tool builds on.
        if found and (len(rest) < 5 or entry.kind == "cell" or plan.opens("standard-tools", entry.value)):
            is_all = entry.label and not (rest or plan.file.is_yaml or entry.children)
            fix = PlanFix("write “Standard”", [Splice(*entry.value_span, "Standard")]) if is_all else None
            yield PlanProblem(
                entry.place_of(found), f"{quote(found[0])} is a standard tool", "list only what is new", fix
            )


@rule("M-standard-term", MINOR, "Definition of a term that everybody knows", Reach.STATED)
def standard_term(plan: PlanDocument) -> Iterator[PlanProblem]:
    known = Phrases([*plan.unmentioned("M-standard-term", ""), *plan.words["standard-terms"].phrases])
    for entry in plan.statements("conventions"):
        terms = [entry.label] if entry.kind == "item" and entry.label else _DEFINED.findall(entry.value)
        if stock := [term for term in terms if known.is_all_of(term) and not content_words(term) <= plan.title_words]:
            is_own_item = entry.kind == "item" and len(terms) == 1
            fix = removal(f"remove the definition of {quote(*stock)}", plan, entry) if is_own_item else None
            yield PlanProblem(entry, f"every reviewer knows {quote(*stock)}", "remove the definition", fix)
