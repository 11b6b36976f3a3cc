"""The plan against its template."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from qflow.comments.plan_review.document import PlanDocument, top_level
from qflow.comments.plan_review.entries import Entry, quote
from qflow.comments.plan_review.rules.base import MAJOR, MINOR, PlanProblem, Reach, removal, rule
from qflow.comments.plan_review.scenarios import priorities_in, scenarios
from qflow.comments.plan_review.templates import counterparts, is_fixed, owner_of
from qflow.text.words import content_words


def _is_lacking(plan: PlanDocument, wanted: Entry) -> bool:
    is_optional = plan.is_optional(wanted.label) or plan.is_optional(wanted.value)
    return is_fixed(wanted) and not is_optional and wanted not in counterparts(plan)


def _adding(plan: PlanDocument, wanted: Entry) -> str:
    return f"add what {plan.model.file.path} has at line {wanted.line}"


@lru_cache(maxsize=1)
def _tables_for_lists(plan: PlanDocument) -> list[Entry]:
    """The sections that have a table where the template has a list."""
    owners = (own.parent for wanted, own in counterparts(plan).items() if wanted.kind == "item" and own.kind == "row")
    return list(dict.fromkeys(filter(None, owners)))


def _follows_older_template(plan: PlanDocument) -> bool:
    """Its missing fields and its order then have one cause, and are part of the finding on its layout."""
    return len(_tables_for_lists(plan)) > 1


@rule("B-missing-section", MAJOR, "Section of the template that the plan lacks", Reach.TEMPLATE)
def missing_section(plan: PlanDocument) -> Iterator[PlanProblem]:
    found, before = counterparts(plan), plan.entries[0] if plan.entries else plan.root
    missing: dict[Entry, list[Entry]] = {}
    for entry in (entry for entry in plan.model.entries if entry.kind == "heading"):
        before = found.get(entry, before)
        is_inside_gap = any(is_fixed(above) and above not in found for above in entry.above())
        is_only_a_title = any(each in found and each.kind == "heading" for each in entry.below())
        if _is_lacking(plan, entry) and not (is_inside_gap or is_only_a_title):
            missing.setdefault(before, []).append(entry)
    for before, entries in missing.items():
        names, verb = quote(*(entry.label for entry in entries)), "is" if len(entries) == 1 else "are"
        yield PlanProblem(before, f"the template's {names} {verb} missing", _adding(plan, entries[0]))


def _missing_fields(plan: PlanDocument) -> Iterator[PlanProblem]:
    found, missing = counterparts(plan), dict[Entry, list[Entry]]()
    for entry in (each for each in plan.model.entries if each.kind in ("group", "item", "paragraph")):
        owner, is_group = found.get(owner_of(entry)), entry.kind == "group"
        is_question = ":" in entry.text or entry.ticked is not None or is_group
        # Risks and scenarios have rules of their own, and a row has no room for sub-fields.
        has_own_rule = plan.is_standard and not is_group and plan.model.section_of(entry) in ("II.5", "III")
        only_groups = is_group and any(child in found for child in entry.children if child.ticked is not None)
        if (
            owner
            and owner.kind != "row"
            and is_question
            and _is_lacking(plan, entry)
            and not (has_own_rule or only_groups)
        ):
            missing.setdefault(owner, []).append(entry)
    kept = set(found.values())
    for owner, entries in missing.items():
        # An answer may stand under its item without the template's question.
        if owner.kind != "item" or (kept.issuperset(owner.children) and not plan.denies(owner.value)):
            message = f"{quote(owner.label)} lacks {quote(*(entry.label for entry in entries))}"
            yield PlanProblem(owner, message, _adding(plan, entries[0]))


@rule("B-missing-field", MAJOR, "Field of the template that the plan lacks", Reach.TEMPLATE)
def missing_field(plan: PlanDocument) -> Iterator[PlanProblem]:
    yield from () if _follows_older_template(plan) else _missing_fields(plan)


@rule("B-extra", MINOR, "Section or field that the template does not have", Reach.TEMPLATE)
def extra(plan: PlanDocument) -> Iterator[PlanProblem]:
    kept = set(counterparts(plan).values())
    for entry in plan.entries[2:] if plan.is_standard else ():
        if entry not in kept and _is_among_fixed_labels(plan, entry, kept) and kept.isdisjoint(entry.below()):
            fix = removal(f"remove {quote(entry.label)}", plan, entry)
            yield PlanProblem(
                entry, f"the template has no {quote(entry.label)}", "remove it, or move what it says", fix
            )


def _is_among_fixed_labels(plan: PlanDocument, entry: Entry, kept: set[Entry]) -> bool:
    """Whether the template says which labels there are in that place. Elsewhere a plan may divide its text freely."""
    parent = entry.parent
    if entry.kind == "item" and entry.box and entry.label and plan.section_of(entry) == "II.2":
        return bool(parent and parent.kind != "item" and plan.model.settings("II.2"))
    if not (parent and entry.label) or parent.kind != "heading":
        return False
    if entry.kind in ("item", "row"):
        # A link, such as that to a parent plan, is no surplus.
        is_link = "](" in entry.content or "://" in entry.content or plan.is_a(entry, "tracking")
        return parent in kept and plan.section_of(entry) == "Metadata" and not is_link
    models = [each for wanted, own in counterparts(plan).items() if own is parent for each in wanted.children]
    if entry.kind == "heading":
        is_under_title = parent not in kept and not kept.isdisjoint(parent.below())
        return entry.level > 1 and (is_under_title or any(each.kind == "heading" for each in models))
    # A bold line serves as a section, unless it divides the goals or only renames one of the template's.
    named = content_words(" ".join(each.name for each in models))
    is_own = not (content_words(entry.name) & named or priorities_in(entry.content)) or plan.is_a(
        entry, "extra-sections"
    )
    return (
        entry.kind == "group"
        and is_own
        and bool(top_level(entry.children))
        and plan.section_of(entry) in ("II.1", "II.4", "IV")
    )


def _misplaced_sections(plan: PlanDocument) -> Iterator[PlanProblem]:
    pairs = sorted(counterparts(plan).items(), key=lambda pair: pair[0].line)
    headings = [
        own
        for wanted, own in pairs
        if own.kind == "heading" and wanted.level and (plan.is_standard or own.name == wanted.name)
    ]
    for first, second in pairwise(headings):
        if first.line > second.line:
            message = f"the template has {quote(first.label)} before {quote(second.label)}"
            yield PlanProblem(first, message, "move it there")


@rule("B-order", MINOR, "Sections in another order than the template's", Reach.TEMPLATE)
def order(plan: PlanDocument) -> Iterator[PlanProblem]:
    yield from () if _follows_older_template(plan) else _misplaced_sections(plan)


@rule("B-layout", MINOR, "Layout of another template", Reach.TEMPLATE)
def layout(plan: PlanDocument) -> Iterator[PlanProblem]:
    help = f"write it as {plan.model.file.path} does"
    gaps = [*_missing_fields(plan), *_misplaced_sections(plan)] if _follows_older_template(plan) else []
    message = "; ".join(["this is a table, where the template has a list", *(gap.message for gap in gaps)])
    for place in (*_tables_for_lists(plan), *(gap.at for gap in gaps)):
        yield PlanProblem(place, message, help, severity=MAJOR if gaps else None)
    if any(each.statement is not each.requirement for each in scenarios(plan.model)):
        for each in (each for each in scenarios(plan) if each.statement is each.requirement and each.tier):
            yield PlanProblem(each.statement, "this requirement has a tier but no test scenario", help, severity=MAJOR)


@rule("B-entry-criteria", MINOR, "Entry criterion of the template that the plan lacks", Reach.TEMPLATE)
def entry_criteria(plan: PlanDocument) -> Iterator[PlanProblem]:
    section = plan.section("II.4")
    given = content_words(" ".join(entry.text for entry in section))
    fixed = (entry.text for entry in plan.model.section("II.4") if entry.box and not entry.text.startswith("["))
    missing = [text for text in fixed if 3 * len(content_words(text) & given) < len(content_words(text))]
    if section and missing and plan.is_standard:
        yield PlanProblem(section[0], f"the entry criteria lack {quote(*missing)}", "add what the template has")
