"""Metadata, environment, tools and links."""

import os
import posixpath
import re
from collections.abc import Iterator
from urllib.parse import unquote

from qflow.comments.plan_review.document import PlanDocument
from qflow.comments.plan_review.entries import Entry, prose
from qflow.comments.plan_review.rules.base import (
    MAJOR,
    MINOR,
    PlanFix,
    PlanProblem,
    Reach,
    quote,
    quote_all,
    removal,
    rule,
    together,
    within,
)
from qflow.comments.plan_review.rules.guidelines import listed
from qflow.text.phrases import Phrases
from qflow.text.sentences import sentences
from qflow.text.splices import Span, Splice
from qflow.text.words import content_words

_VERSION = re.compile(r"(?<![\d.])\d+\.\d+")
_LINK = re.compile(r"`[^`]*`|\[(?P<label>[^\[\]]{0,200})\]\((?P<target>[^()\s]*)\)")
_HANDLE = re.compile(r"@[A-Za-z0-9][A-Za-z0-9-]{0,38}")
_ADDRESS = re.compile(r"https?://[^\s()<>|\]]+")
_TICKET = re.compile(r"\b[A-Z][A-Z0-9]+-\d+\b")
_DEFINED = re.compile(r"(?:^|[,;] )\W{0,2}(\w{1,20})\W{0,2} ?(?:[=:(—–]|- )")


@rule("B-generic-value", MAJOR, "Environment value that names nothing")
def generic_value(plan: PlanDocument) -> Iterator[PlanProblem]:
    template = plan.template
    usual = {entry.name: template.value_of(entry).value for entry in template.settings("II.3")} if template else {}
    lesser = []
    for entry in plan.settings("II.3"):
        value, is_exact = plan.value_of(entry), plan.words["exact-settings"].find(entry.name)
        said, model = prose(value.content), usual.get(entry.name, "")
        is_generic = _is_generic(plan, said) or (is_exact and plan.is_nothing(said)) or _only_describes(plan, said)
        if plan.is_a(entry, "versions") and said.strip("- ") and not plan.words["unfilled"].find(said):
            is_generic = not any(map(str.isdigit, said)) or (".x" in said and not _VERSION.search(said))
        has_model = model and not (model.startswith("[") or _is_generic(plan, model) or plan.is_nothing(model))
        if not is_generic or said.startswith(("<", "[")):
            continue
        if is_exact:
            help = "name the one that the tests use" + (f"; the template has {quote(model)}" if has_model else "")
            yield PlanProblem(value, f"{quote(entry.label)} is only {quote(said)}", help, subject=is_exact[0])
        elif has_model:
            message, help = "this names nothing that could be set up", "be as specific as the template is"
            lesser.append(PlanProblem(value, message, help, severity=MINOR, subject=entry.label))
    yield from together(lesser)


def _is_generic(plan: PlanDocument, text: str) -> bool:
    return bool(plan.words["generic"].find(text)) and not content_words(plan.words["generic"].removed_from(text))


def _only_describes(plan: PlanDocument, text: str) -> bool:
    """It says what would do, without a figure, a name or an example."""
    return bool(plan.words["unspecific"].find(text)) and not any(mark.isdigit() or mark in "(`-" for mark in text)


def _versions(entries: list[Entry]) -> list[str]:
    return list(dict.fromkeys(version for entry in entries for version in _VERSION.findall(prose(entry.content))))


@rule("F-version", MAJOR, "Version that is missing or disagrees with the release")
def version(plan: PlanDocument) -> Iterator[PlanProblem]:
    maturity = plan.parts("maturity", "Metadata")
    released = _versions(maturity)
    for entry in maturity:
        if (
            entry.content
            and not released
            and not plan.words["unfilled"].find(entry.content)
            and "[" not in entry.content
        ):
            yield PlanProblem(entry, "the maturity gives no version", "give each phase its version, or N/A")
        elif (
            entry.value
            and plan.template
            and any(each.children for each in plan.template.parts("maturity"))
            and entry.kind == "item"
            and not entry.children
        ):
            yield PlanProblem(
                entry,
                "the maturity is not listed by phase",
                "give each phase a line, as the template does",
                severity=MINOR,
            )
    said = (sentence for entry in plan.section("Overview") for sentence in sentences(prose(entry.value)))
    released = _VERSION.findall(" ".join(filter(plan.words["covering"].find, said))) or released
    for entry in (plan.value_of(entry) for entry in plan.settings("II.3") if plan.is_a(entry, "versions")):
        tested = _versions([entry])
        is_range = plan.words["ranges"].find(entry.content) or "+" in entry.content or ">" in entry.content
        if (
            released
            and tested
            and not is_range
            and set(released).isdisjoint(tested)
            and not entry.value.startswith("[")
        ):
            message = f"the tests run on {', '.join(tested)}, but the plan is for {', '.join(released)}"
            yield PlanProblem(entry, message, "correct whichever is stale")


@rule("F-phase", MINOR, "Overview that does not say which phase is covered", Reach.STATED)
def phase(plan: PlanDocument) -> Iterator[PlanProblem]:
    overview = plan.section("Overview")
    scope = "\n".join(entry.text for entry in (*overview, *plan.section("II.1")))
    if overview and len(_versions(plan.parts("maturity", "Metadata"))) > 1 and not plan.words["phases"].find(scope):
        yield PlanProblem(
            overview[0], "the feature has several phases, and none is named here", "say which one this plan covers"
        )


@rule("G-standard-tool", MINOR, "Standard tool listed")
def standard_tool(plan: PlanDocument) -> Iterator[PlanProblem]:
    tools = plan.words["standard-tools"]
    for entry in dict.fromkeys([*plan.section("II.3.1"), *plan.statements("tools")]):
        if found := tools.find(entry.value):
            rest = plan.words["generic"].removed_from(tools.removed_from(entry.value))
            is_all = not content_words(rest) and not plan.file.is_yaml and not entry.children
            fix = (
                PlanFix("write “Standard”", [Splice(*entry.value_span, "Standard")]) if is_all and entry.label else None
            )
            if len(content_words(rest)) < 5 or entry.kind == "cell" or tools.opens(entry.value):
                yield PlanProblem(
                    within(entry, found), f"{quote(found[0])} is a standard tool", "list only what is new", fix
                )


@rule("M-standard-term", MINOR, "Definition of a term that everybody knows", Reach.STATED)
def standard_term(plan: PlanDocument) -> Iterator[PlanProblem]:
    known = Phrases(listed(plan.guideline("M-standard-term")))
    for entry in plan.statements("conventions"):
        terms = [entry.label] if entry.kind == "item" and entry.label else _DEFINED.findall(entry.value)
        if stock := [term for term in terms if known.is_all_of(term) or plan.words["standard-terms"].is_all_of(term)]:
            names, is_own_item = quote_all(stock), entry.kind == "item" and len(terms) == 1
            fix = PlanFix(f"remove the definition of {names}", removal(plan, entry)) if is_own_item else None
            yield PlanProblem(entry, f"every reviewer knows {names}", "remove the definition", fix)


@rule("N-link", MAJOR, "Link that leads nowhere, or elsewhere than it says", Reach.EVERY_PLAN)
def link(plan: PlanDocument) -> Iterator[PlanProblem]:
    handles = []
    for entry in plan.entries:
        for found in (found for found in _LINK.finditer(entry.text) if found["label"] is not None):
            span, target = Span(entry.start + found.start(), entry.start + found.end()), found["target"]
            named, linked = _TICKET.fullmatch(found["label"]), _TICKET.fullmatch(target.rpartition("/")[2])
            if named and linked and named[0] != linked[0]:
                yield PlanProblem(
                    span, f"the link says {named[0]} but leads to {linked[0]}", "correct whichever is wrong"
                )
            elif _HANDLE.fullmatch(target) and _is_missing(plan, target) and entry.text[found.start() - 1] != "!":
                is_named = found["label"] not in ("", target, target[1:])
                handles.append(Splice(*span, f"{found['label']} ({target})" if is_named else target))
            elif not target or _is_missing(plan, unquote(target.partition("#")[0].partition("?")[0])):
                yield PlanProblem(span, f"the link {quote(found['label'])} leads to no file", "correct its path")
    if handles:
        first, *others = (Span(each.start, each.end) for each in handles)
        fix = PlanFix("put each handle after its name", handles, keeps_meaning=True)
        yield PlanProblem(
            first, "a handle is no address, so this link is broken", "write “Name (@handle)”", fix, MINOR, others
        )


def _is_missing(plan: PlanDocument, target: str) -> bool:
    path = posixpath.normpath(posixpath.join("/", posixpath.dirname(plan.file.path), target)).lstrip("/")
    # GitHub's own pages, such as its issues, are reached by climbing out of the repository.
    climbs_out = target.count("../") > plan.file.path.count("/")
    return bool(target) and ":" not in target and not climbs_out and not os.path.lexists(plan.repository.root / path)


@rule("N-tracking", MAJOR, "Design or tracking field without a link of its own")
def tracking(plan: PlanDocument) -> Iterator[PlanProblem]:
    seen: dict[str, Entry] = {}
    for entry in (*plan.parts("tracking", "Metadata"), *plan.parts("enhancement", "Metadata")):
        value = plan.value_of(entry)
        targets = set(_TICKET.findall(value.content) or _ADDRESS.findall(value.content))
        is_explained = len(content_words(_TICKET.sub("", prose(value.content)))) > 1
        if targets and targets <= seen.keys() and not is_explained:
            message = f"{quote(entry.label)} repeats the link of {quote(seen[min(targets)].label)}"
            yield PlanProblem(value, message, "link to its own page, or say why there is none")
        seen |= dict.fromkeys(targets, entry)
