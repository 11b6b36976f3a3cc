"""The plan against its template."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from qflow.comments.plan_review.document import PlanDocument
from qflow.comments.plan_review.entries import Entry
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
)
from qflow.comments.plan_review.scenarios import scenarios
from qflow.comments.sections import section_named
from qflow.text.words import content_words, overlap

_ALIKE = 0.65
_TITLES = ("heading", "group")


def _is_fixed(entry: Entry) -> bool:
    """Whether a plan is to repeat this label of the template's, and not put its own in its place."""
    is_numbered_example = entry.name.rpartition(" ")[2].isdigit()
    is_prompt = any(mark in entry.label.lower().replace("[optional]", "") for mark in "[{<")
    return bool(entry.name) and entry.is_marked and entry.level != 1 and not (is_prompt or is_numbered_example)


def _is_required(template: PlanDocument, entry: Entry) -> bool:
    is_optional = template.is_optional(entry.label) or template.is_optional(entry.value)
    return _is_fixed(entry) and not is_optional


def _counterpart(wanted: Entry, entries: Sequence[Entry]) -> Entry | None:
    if same := next((entry for entry in entries if entry.name == wanted.name), None):
        return same
    stems = content_words(wanted.name)

    def likeness(entry: Entry) -> float:
        own = content_words(entry.name)
        return max(overlap(stems, own), _ALIKE * bool(own and stems and (own <= stems or stems <= own)))

    best = max(entries, key=likeness, default=None)
    return best if best and likeness(best) >= _ALIKE else None


@lru_cache(maxsize=4)
def _counterparts(plan: PlanDocument) -> dict[Entry, Entry]:
    """For the template's headings, groups and fields, those of the plan."""
    assert plan.template
    found = {plan.template.root: plan.root}
    wanted = [entry for entry in plan.template.entries if _is_fixed(entry) and entry.kind != "cell"]
    headings = [entry for entry in plan.entries if entry.kind in _TITLES]
    # Exact names first, so that a missing heading does not take a neighbour's.
    for is_exact in (True, False):
        for entry in (entry for entry in wanted if entry.kind == "heading" and entry not in found):
            free = [
                each for each in headings if each not in found.values() and (each.name == entry.name or not is_exact)
            ]
            free.sort(key=lambda each: each.kind != "heading")
            key = section_named(entry.label) if plan.is_standard and entry.level > 2 else None
            same_section = (
                each for each in free if key and each.kind == "heading" and section_named(each.label) == key
            )
            if match := _counterpart(entry, free) or next(same_section, None):
                found[entry] = match
    for entry in (entry for entry in wanted if entry.kind != "heading"):
        owner = _owner(entry)
        names = {each.name for each in owner.below()} - {entry.name}
        candidates = [each for each in found[owner].below() if each.name not in names] if owner in found else []
        # The tracker's fields have had several names.
        renamed = (each for each in candidates if plan.is_a(each, "tracking") and each not in found.values())
        match = _counterpart(entry, [each for each in candidates if each.name])
        if match := match or (next(renamed, None) if plan.is_a(entry, "tracking") else None):
            found[entry] = match
    return found


def _owner(entry: Entry) -> Entry:
    """Plans group fields freely, so a field is looked for in the whole of its section."""
    assert entry.parent
    return entry.parent if entry.parent.kind != "group" else _owner(entry.parent)


@rule("B-missing-section", MAJOR, "Section of the template that the plan lacks", Reach.TEMPLATE)
def missing_section(plan: PlanDocument) -> Iterator[PlanProblem]:
    assert plan.template
    found, before = _counterparts(plan), plan.entries[0] if plan.entries else plan.root
    missing: dict[Entry, list[Entry]] = {}
    for entry in (entry for entry in plan.template.entries if entry.kind == "heading"):
        before = found.get(entry, before)
        is_inside_gap = any(_is_fixed(above) and above not in found for above in entry.above())
        is_only_a_title = any(each in found and each.kind == "heading" for each in entry.below())
        if entry not in found and _is_required(plan.template, entry) and not (is_inside_gap or is_only_a_title):
            missing.setdefault(before, []).append(entry)
    for before, entries in missing.items():
        names = quote_all(entry.label for entry in entries)
        help = f"add what {plan.template.file.path} has at line {entries[0].line}"
        yield PlanProblem(before, f"the template's {names} {'is' if len(entries) == 1 else 'are'} missing", help)


@rule("B-missing-field", MAJOR, "Field of the template that the plan lacks", Reach.TEMPLATE)
def missing_field(plan: PlanDocument) -> Iterator[PlanProblem]:
    assert plan.template
    found, missing = _counterparts(plan), dict[Entry, list[Entry]]()
    for entry in plan.template.entries:
        if entry.kind in ("heading", "cell", "row") or entry in found or not _is_required(plan.template, entry):
            continue
        owner = found.get(_owner(entry))
        is_question = ":" in entry.text or entry.ticked is not None or entry.kind == "group"
        # Risks and sign-offs have rules of their own, and a row has no room for sub-fields.
        has_own_rule = plan.is_standard and entry.kind != "group" and plan.template.section_of(entry) in ("II.5", "III")
        only_groups = entry.kind == "group" and any(
            child in found for child in entry.children if child.ticked is not None
        )
        if owner and owner.kind != "row" and is_question and not (has_own_rule or only_groups):
            missing.setdefault(owner, []).append(entry)
    kept = set(found.values())
    problems = []
    for owner, entries in missing.items():
        # An answer may stand under its item without the template's question.
        if owner.kind == "item" and (any(each not in kept for each in owner.children) or plan.denies(owner.value)):
            continue
        message = f"{quote(owner.label)} lacks {quote_all(entry.label for entry in entries)}"
        problems.append(
            PlanProblem(owner, message, f"add what {plan.template.file.path} has at line {entries[0].line}")
        )
    if len(problems) > 1 and len(_tables_for_lists(plan)) > 1:
        # The plan follows an older template, which is one cause.
        message, help = "; ".join(each.message for each in problems), f"add them as {plan.template.file.path} has them"
        problems = [PlanProblem(problems[0].at, message, help, repeats=[each.at for each in problems[1:]])]
    yield from problems


def _tables_for_lists(plan: PlanDocument) -> list[Entry]:
    """The sections that have a table where the template has a list."""
    pairs = _counterparts(plan).items()
    owners = (own.parent for wanted, own in pairs if wanted.kind == "item" and own.kind == "row")
    return list(dict.fromkeys(filter(None, owners)))


@rule("B-extra", MINOR, "Section or field that the template does not have", Reach.TEMPLATE)
def extra(plan: PlanDocument) -> Iterator[PlanProblem]:
    assert plan.template
    found = _counterparts(plan)
    kept = set(found.values())
    # Only where the template has headings of its own does it say which there are.
    closed = {found[each] for each in found if any(child.kind == "heading" for child in each.children)}
    titles = [
        each
        for each in plan.entries
        if each.kind == "heading"
        and each.level > 1
        and each not in plan.entries[:2]
        and (each.parent in closed or _is_title(each.parent, kept))
    ]
    # A link, such as that to a parent plan, is no surplus.
    fields = [
        each
        for each in plan.settings("Metadata")
        if each.parent in kept and each.parent.kind == "heading" and not _links(plan, each)
    ]
    for entry in (*titles, *fields) if plan.is_standard else ():
        if entry not in kept and kept.isdisjoint(entry.below()):
            fix = PlanFix(f"remove {quote(entry.label)}", removal(plan, entry))
            yield PlanProblem(
                entry, f"the template has no {quote(entry.label)}", "remove it, or move what it says", fix
            )


def _is_title(heading: Entry | None, kept: set[Entry]) -> bool:
    """The plan's own name, under which the template's sections stand."""
    return bool(heading and heading not in kept and not kept.isdisjoint(heading.below()))


def _links(plan: PlanDocument, entry: Entry) -> bool:
    return "](" in entry.content or "://" in entry.content or plan.is_a(entry, "tracking")


@rule("B-order", MINOR, "Sections in another order than the template's", Reach.TEMPLATE)
def order(plan: PlanDocument) -> Iterator[PlanProblem]:
    pairs = sorted(_counterparts(plan).items(), key=lambda pair: pair[0].line)
    headings = [
        own
        for wanted, own in pairs
        if own.kind == "heading" and wanted.level and (plan.is_standard or own.name == wanted.name)
    ]
    for first, second in pairwise(headings):
        if first.line > second.line:
            yield PlanProblem(
                first, f"the template has {quote(first.label)} before {quote(second.label)}", "move it there"
            )


@rule("B-layout", MINOR, "Layout of another template", Reach.TEMPLATE)
def layout(plan: PlanDocument) -> Iterator[PlanProblem]:
    assert plan.template
    help = f"write it as {plan.template.file.path} does"
    yield from together(
        PlanProblem(table, "this is a table, where the template has a list", help) for table in _tables_for_lists(plan)
    )
    if any(each.statement is not each.requirement for each in scenarios(plan.template)):
        bare = (each.statement for each in scenarios(plan) if each.statement is each.requirement and each.tier)
        yield from together(
            PlanProblem(entry, "this requirement has a tier but no test scenario", help, severity=MAJOR)
            for entry in bare
        )


@rule("B-child-plans", MAJOR, "Parent plan that does not link to a child", Reach.STATED)
def child_plans(plan: PlanDocument) -> Iterator[PlanProblem]:
    file = plan.repository.root / plan.file.path
    others = sorted(each.name for each in file.parent.glob("*.md")) if file.name == "stp.md" else []
    if unlinked := [name for name in others if name not in (file.name, "README.md") and name not in plan.file.text]:
        yield PlanProblem(
            (plan.section("Metadata") or [plan.root])[0],
            f"nothing links to {', '.join(unlinked)}",
            "list every child plan",
        )


@rule("B-entry-criteria", MINOR, "Entry criterion of the template that the plan lacks", Reach.TEMPLATE)
def entry_criteria(plan: PlanDocument) -> Iterator[PlanProblem]:
    assert plan.template
    section = plan.section("II.4")
    given = content_words(" ".join(entry.text for entry in section))
    fixed = (entry for entry in plan.template.section("II.4") if entry.box and not entry.text.startswith("["))
    missing = [
        entry.text for entry in fixed if 3 * len(content_words(entry.text) & given) < len(content_words(entry.text))
    ]
    if section and missing and plan.is_standard:
        yield PlanProblem(section[0], f"the entry criteria lack {quote_all(missing)}", "add what the template has")
