"""Links to files, tickets, people and other plans."""

import os
import posixpath
import re
from collections.abc import Iterator
from urllib.parse import unquote

from qflow.comments.edits.shapes import HANDLE, TICKET
from qflow.comments.plan_review.document import PlanDocument
from qflow.comments.plan_review.entries import Entry, prose, quote
from qflow.comments.plan_review.placeholders import placeholders
from qflow.comments.plan_review.rules.base import MAJOR, MINOR, PlanFix, PlanProblem, Reach, rule
from qflow.text.markdown import to_html
from qflow.text.splices import Span, Splice
from qflow.text.words import content_words, words

_LINK = re.compile(r"(`+).*?\1|(?P<image>!)?\[(?P<label>[^\[\]]{0,200})\]\((?P<target>[^()\s]*)\)")
_ADDRESS = re.compile(r"https?://[^\s()<>|\]]+")


@rule("N-link", MAJOR, "Link that leads nowhere, or elsewhere than it says", Reach.EVERY_PLAN)
def link(plan: PlanDocument) -> Iterator[PlanProblem]:
    for entry in plan.entries:
        for found in (found for found in _LINK.finditer(entry.text) if found["label"] is not None):
            span, label, target = (
                Span(entry.start + found.start(), entry.start + found.end()),
                found["label"],
                found["target"],
            )
            named, linked = TICKET.fullmatch(label), TICKET.fullmatch(target.rpartition("/")[2])
            if named and linked and named[0] != linked[0]:
                yield PlanProblem(span, f"the link says {label} but leads to {linked[0]}", "correct whichever is wrong")
            elif HANDLE.fullmatch(target) and _is_missing(plan, target) and not found["image"]:
                mended = Splice(*span, target if label in ("", target, target[1:]) else f"{label} ({target})")
                fix = PlanFix("put each handle after its name", [mended], _links_to_a_person(plan, entry, target))
                message = "a handle is no address, so this link is broken"
                yield PlanProblem(span, message, "write “Name (@handle)”", fix, MINOR)
            elif not target or _is_missing(plan, unquote(target.partition("#")[0].partition("?")[0])):
                yield PlanProblem(span, f"the link {quote(label)} leads to no file", "correct its path")


def _links_to_a_person(plan: PlanDocument, entry: Entry, target: str) -> bool:
    """It renders as a link, in a field for people. Elsewhere "@ref" may mean something to a site's generator."""
    labelled = (each for each in (entry, *entry.above()) if each.kind != "heading")
    is_person = any(plan.is_a(each, part) for each in labelled for part in ("owners", "signers", "sign-off"))
    renders = to_html(entry.text).count(f'href="{target}"') == entry.text.count(f"]({target})")
    return is_person and renders and not plan.file.is_yaml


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
        targets = set(TICKET.findall(value.content) or _ADDRESS.findall(value.content))
        is_explained = len(content_words(TICKET.sub("", prose(value.content)))) > 1
        if not targets and _needs_link(plan, entry, value.content):
            yield PlanProblem(
                value, f"{quote(entry.label)} has no link", "link to its own page, or say why there is none"
            )
        elif targets and targets <= seen.keys() and not is_explained:
            message = f"{quote(entry.label)} repeats the link of {quote(seen[min(targets)].label)}"
            yield PlanProblem(value, message, "link to its own page, or say why there is none")
        seen |= dict.fromkeys(targets, entry)


def _needs_link(plan: PlanDocument, field: Entry, said: str) -> bool:
    """A design may be described, or its absence explained. An empty or unfilled field is another rule's finding."""
    if not words(said) or "](" in said or plan.is_nothing(said) or any(placeholders(plan, plan.value_of(field))):
        return False
    return len(words(said)) < 3 or (plan.is_a(field, "tracking") and not plan.denies(said) and "#" not in said)


@rule("B-child-plans", MAJOR, "Parent plan and child that do not link to each other", Reach.STATED)
def child_plans(plan: PlanDocument) -> Iterator[PlanProblem]:
    file = plan.repository.root / plan.file.path
    beside = {each.name for each in file.parent.glob("*.md")} - {file.name, "README.md"}
    is_parent = file.name == "stp.md"
    wanted = beside if is_parent else beside & {"stp.md"}
    if unlinked := [name for name in sorted(wanted) if name not in plan.file.text and not plan.file.is_yaml]:
        help = "list every child plan" if is_parent else "name it as the parent plan"
        yield PlanProblem((plan.section("Metadata") or [plan.root])[0], f"nothing links to {', '.join(unlinked)}", help)
