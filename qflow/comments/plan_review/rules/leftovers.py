"""What a plan has kept of its template and should not have."""

from collections.abc import Iterator

from qflow.comments.plan_review.document import PlanDocument
from qflow.comments.plan_review.entries import Entry, prose
from qflow.comments.plan_review.guidelines import comment_text
from qflow.comments.plan_review.placeholders import BRACKETED, placeholders
from qflow.comments.plan_review.rules.base import MINOR, PlanFix, PlanProblem, Reach, removal, rule
from qflow.text.markdown import tokens
from qflow.text.sentences import sentences
from qflow.text.splices import Span, Splice
from qflow.text.words import words

# In words: of a sentence of the template's that counts as copied, and of one that is all of a value.
_SHORTEST_SENTENCE, _SHORTEST_VALUE = 8, 6


@rule("B-title-brackets", MINOR, "Title inside the template's brackets")
def title_brackets(plan: PlanDocument) -> Iterator[PlanProblem]:
    for heading in plan.entries[:3]:
        found = BRACKETED.search(heading.text) if heading.kind == "heading" else None
        if (
            found
            and found[0][0] == "["
            and " " in found[0]
            and not (any(placeholders(plan, heading)) or plan.defines_link(found[0]))
        ):
            span = Span(heading.start + found.start(), heading.start + found.end())
            # Brackets may also make a tag. Only the template shows that these are its own.
            titles = (each.text for each in (plan.template.entries[:3] if plan.template else ()) if "[" in each.text)
            is_copied = heading.text.replace(found[0], "") in (BRACKETED.sub("", title) for title in titles)
            fix = PlanFix("remove the brackets", [Splice(*span, found[0][1:-1])], keeps_meaning=is_copied)
            yield PlanProblem(span, "the title still has the template's brackets", "remove them", fix)


@rule("B-template-text", MINOR, "The template's guidance left in", Reach.TEMPLATE)
def template_text(plan: PlanDocument) -> Iterator[PlanProblem]:
    template = plan.model
    yield from _comments_left_in(plan)
    asked = {entry.text for entry in template.entries if entry.kind == "item" and "?" in entry.text and not entry.label}
    quoted = (entry for entry in template.entries if template.file.line(entry.line).startswith(">"))
    examples = (entry for entry in template.section("III") if entry.kind != "paragraph")
    texts = [*map(template.file.read, template.comments), *(entry.value for entry in (*quoted, *examples))]
    guidance = "\n".join(" ".join(words(text)) for text in texts)
    for entry in plan.entries:
        if entry.text in asked and entry.box is None and not entry.children:
            fix = removal("remove the template's questions", plan, entry)
            yield PlanProblem(entry, "the template's questions are left in", "remove them once they are answered", fix)
        # The template may give the very words with which to say "none".
        elif _is_copied(entry, guidance) and not (plan.denies(entry.text) or plan.denies(entry.value)):
            yield PlanProblem(entry, "this is the template's own text", "write what holds for this feature")


def _is_copied(entry: Entry, guidance: str) -> bool:
    """From the template's guidance, or from the description of the item that it is to answer."""
    said = [words(sentence) for sentence in sentences(prose(entry.value))]
    shortest = _SHORTEST_VALUE if len(said) == 1 and entry.label else _SHORTEST_SENTENCE
    description = " ".join(words(entry.parent.value)) if entry.parent and entry.parent.box else ""
    return any(len(each) >= shortest and (" ".join(each) in guidance or " ".join(each) == description) for each in said)


def _comments_left_in(plan: PlanDocument) -> Iterator[PlanProblem]:
    known = {tuple(plan.model.file.read(span).split()) for span in plan.model.comments}
    left = [span for span in plan.comments if tuple(plan.file.read(span).split()) in known and _guides(plan, span)]
    splices = [_without(plan, span) for span in left]
    is_safe = (
        bool(left) and _is_removal_asked(plan) and _shown(plan.file.edited(splices).text) == _shown(plan.file.text)
    )
    for span, splice in zip(left, splices, strict=True):
        fix = PlanFix("remove the template's comments", [splice], keeps_meaning=is_safe)
        yield PlanProblem(span, "the template's comments are left in", "remove them", fix)


def _is_removal_asked(plan: PlanDocument) -> bool:
    """Some guideline orders it, and has no word that is not understood, such as "except" or "after approval"."""
    return any(
        plan.find("guidance", each.text)
        and not plan.beyond(each.text, "guidance", "removal-order")
        and not plan.find("objections", f"{each.lead} {each.within} {each.text}")
        for each in plan.guidelines_on("comment-removal")
    )


def _guides(plan: PlanDocument, comment: Span) -> bool:
    """A sentence under a heading, as against a licence above the title or a word for a tool, such as "toc"."""
    said = prose(comment_text(plan.file, comment))
    is_under_title = bool(plan.entries) and plan.entries[0].start < comment.start
    return is_under_title and said[:1].isupper() and not said.isupper() and len(said.split()) > 2


def _shown(text: str) -> list[str]:
    """The text of each block as a reader sees it."""
    blocks = (each for each in tokens(text) if each.type in ("inline", "fence"))
    return [each.content.partition("<!--")[0].strip() if each.type == "inline" else each.content for each in blocks]


def _without(plan: PlanDocument, comment: Span) -> Splice:
    """A comment on lines of its own takes them along."""
    first, last = plan.file.number_at(comment.start), plan.file.number_at(comment.end - 1)
    is_alone = plan.file.read(plan.file.span(first, last)).strip() == plan.file.read(comment)
    return plan.file.delete_lines(first, last) if is_alone else Splice(*comment, "")
