"""What is left to fill in."""

import math
import re
from collections.abc import Iterator
from functools import lru_cache

from qflow.comments.plan_review.document import PlanDocument
from qflow.comments.plan_review.entries import Entry, prose
from qflow.comments.plan_review.rules.base import (
    CRITICAL,
    MAJOR,
    MINOR,
    PlanFix,
    PlanProblem,
    Reach,
    quote,
    removal,
    rule,
    together,
)
from qflow.text.markdown import tokens
from qflow.text.sentences import sentences
from qflow.text.splices import Span, Splice
from qflow.text.words import content_words, words

# Of an address, the last part is read if it is a ticket without a number.
_CODE_OR_ADDRESS = re.compile(r"`[^`]{1,300}`|https?://(?:\S+?(?=[-/]X{3,}\b)|\S+)")
_BLANK = re.compile(
    r"""(?<![^\s:/-]) (?: \?{2,} | _{4,} ) (?![\w?])
      | (?<=\d\.) XX\b
      | @ (?:github-)? (?:username|handle) (?![\w-])""",
    re.VERBOSE,
)
_ANY_VALUE = re.compile(r"\S.{0,60}")
# Not a link, an index or an HTML tag's attributes.
_BRACKETED = re.compile(r"(?<![\w\]\\])(?:\[[^\[\]]{2,200}\](?![(\[:])|<[\w -]{2,40}>|\{[\w -]{2,40}\})")
_VALUE = re.compile(r"\w.{0,60}")
_SHORTEST_GUIDANCE = 8


def _prompts(plan: PlanDocument, entry: Entry) -> Iterator[re.Match[str]]:
    text = _CODE_OR_ADDRESS.sub(lambda code: " " * len(code[0]), entry.text)
    for found in _BRACKETED.finditer(text):
        inner, is_all = found[0][1:-1], found[0] == entry.value.strip("*_. ")
        may_prompt = is_all or (found[0][0] == "[" and not plan.file.is_yaml)
        is_prompt = (may_prompt and plan.words["prompts"].opens(inner)) or (
            is_all and (plan.words["instructions"].opens(inner) or (found[0][0] == "<" and _is_phrase(plan, inner)))
        )
        # A link may be defined further down.
        if _is_templates(plan, found[0]) or (is_prompt and f"\n{found[0]}:" not in plan.file.text):
            yield found
    # The template's prompt may have lost its brackets.
    value = _VALUE.search(text, len(text) - len(entry.value)) if entry.label else None
    if value and not value[0].isalpha() and _is_templates(plan, f"[{value[0]}]"):
        yield value
    elif _is_only_a_prompt(plan, entry) and (whole := _ANY_VALUE.search(text, len(text) - len(entry.value))):
        yield whole
    yield from _BLANK.finditer(text)
    for found in plan.words["unfilled"].find_all(text):
        # "Todo" may be the name of a product, and "to be defined" part of a sentence.
        is_marker = (found[0].isupper() or "/" in found[0]) and _stands_for_a_value(text, found)
        is_opening = bool(entry.label) and entry.value.startswith(f"{found[0]},")
        if is_marker or is_opening or plan.words["unfilled"].is_all_of(entry.value.strip("[]<>()")):
            yield found


def _is_only_a_prompt(plan: PlanDocument, entry: Entry) -> bool:
    said, is_field = entry.value, entry.kind == "item" and entry.is_marked and bool(entry.label)
    is_aside = said.startswith("(") and said.endswith(")") and plan.words["instructions"].opens(said[1:])
    return bool(_is_templates(plan, said) or (is_field and (is_aside or said in ("?", "...", "…"))))


def _is_phrase(plan: PlanDocument, inner: str) -> bool:
    """As against an HTML tag, or a variable of a description."""
    return " " in inner.strip() and not plan.file.is_yaml


def _stands_for_a_value(text: str, found: re.Match[str]) -> bool:
    """As against a mention, such as "removed each TBD from the table"."""
    before, after = text[: found.start()].rstrip("*_ "), text[found.end() :].lstrip("*_ ")
    follows_word = before[-1:].isalpha() and not before.endswith((" is", " are", " still", " remains"))
    return not follows_word or not after or after[0] in ":.)—(\n"


@lru_cache(maxsize=8)
def _prompts_of(template: PlanDocument) -> set[str]:
    """Plans keep a tag such as "[P0]" or "<sub>"."""
    bracketed = (found for entry in template.entries for found in _BRACKETED.findall(entry.text))
    prompts = {each for each in bracketed if not template.words["tags"].is_all_of(each[1:-1])}
    # Some templates set their prompts in italics.
    slanted = (
        entry.value for entry in template.entries if entry.kind == "cell" or entry.label or _instructs(template, entry)
    )
    return prompts | {each for each in slanted if len(each) > 2 and each[0] == each[-1] != each[1] and each[0] in "*_"}


def _instructs(template: PlanDocument, entry: Entry) -> bool:
    return bool(template.words["instructions"].opens(entry.value))


def _is_templates(plan: PlanDocument, bracketed: str) -> bool:
    return plan.template is not None and bracketed in _prompts_of(plan.template)


@rule("B-placeholder", MAJOR, "Placeholder left in", Reach.EVERY_PLAN)
def placeholder(plan: PlanDocument) -> Iterator[PlanProblem]:
    by_heading: dict[Entry, list[PlanProblem]] = {}
    for entry in plan.entries:
        if found := next(_prompts(plan, entry), None):
            is_vital = plan.is_standard and (plan.is_a(entry, "sign-off") or plan.section_of(entry) in ("III", "IV"))
            span = Span(entry.start + found.start(), entry.start + found.end())
            help = f"write the real value in place of {quote(found[0])}"
            problem = PlanProblem(span, "a placeholder is left in", help, severity=CRITICAL if is_vital else None)
            by_heading.setdefault(next(each for each in entry.above() if each.kind == "heading"), []).append(problem)
    for problems in by_heading.values():
        yield from problems if plan.file.is_yaml else together(problems)


@rule("B-title-brackets", MINOR, "Title inside the template's brackets")
def title_brackets(plan: PlanDocument) -> Iterator[PlanProblem]:
    for heading in plan.entries[:3]:
        found = _BRACKETED.search(heading.text) if heading.kind == "heading" else None
        if found and found[0][0] == "[" and " " in found[0] and not any(_prompts(plan, heading)):
            span = Span(heading.start + found.start(), heading.start + found.end())
            # Brackets may also make a tag or a link. Only the template shows that these are its own.
            pattern = heading.text.replace(found[0], "")
            titles = plan.template.entries[:3] if plan.template else []
            is_copied = any("[" in each.text and _BRACKETED.sub("", each.text) == pattern for each in titles)
            fix = PlanFix("remove the brackets", [Splice(*span, found[0][1:-1])], keeps_meaning=is_copied)
            yield PlanProblem(span, "the title still has the template's brackets", "remove them", fix)


@rule("B-empty", MAJOR, "Empty section or field", Reach.EVERY_PLAN)
def empty(plan: PlanDocument) -> Iterator[PlanProblem]:
    fields = [plan.value_of(row) for key in ("Metadata", "II.3", "I.1", "I.3") for row in plan.settings(key)]
    cells = {cell for cell in fields if cell.kind == "cell" and plan.is_standard}
    for entry, following in zip(plan.entries, [*plan.entries[1:], None], strict=False):
        if entry.children or entry.value.strip("-—–_* ") or _BLANK.search(entry.value) or plan.is_optional(entry.label):
            continue
        leads_on = following is not None and following.kind != "heading"
        if entry.kind == "heading" and entry.level > 1 and not _titles_what_follows(plan, entry, following):
            severity = CRITICAL if plan.is_standard else None
            yield PlanProblem(
                entry, f"{quote(entry.label)} is empty", "fill it in, or say why it does not apply", severity=severity
            )
        elif entry in cells or (entry.kind == "item" and _is_field(plan, entry, leads_on)):
            label = entry.parent.label if entry.parent and entry in cells else entry.label
            yield PlanProblem(entry, f"{quote(label)} has no value", "give one, or write N/A and the reason")


def _titles_what_follows(plan: PlanDocument, heading: Entry, following: Entry | None) -> bool:
    """Some plans give a part and its sections headings of one level, or write a field as a heading."""
    if following is None or following.level != heading.level:
        return ": " in heading.label
    if plan.template and not plan.is_standard:
        levels = {entry.name: entry.level for entry in plan.template.entries if entry.kind == "heading"}
        return levels.get(following.name, math.inf) > levels.get(heading.name, 0)
    return ": " in heading.label or bool(heading.parent and heading.parent.children[0] is heading)


def _is_field(plan: PlanDocument, item: Entry, leads_on: bool) -> bool:
    """Elsewhere "Steps:" often leads to text that is not indented under it."""
    return item.is_marked and ":" in item.text[len(item.label) :] and (plan.is_standard or not leads_on)


@rule("B-template-text", MINOR, "The template's guidance left in", Reach.TEMPLATE)
def template_text(plan: PlanDocument) -> Iterator[PlanProblem]:
    assert plan.template
    template = plan.template
    guidance = "\n".join(" ".join(words(template.file.read(span))) for span in template.comments)
    known = set(guidance.split("\n")) - {""}
    if left := [
        span for span in plan.comments if " ".join(words(plan.file.read(span))) in known and _guides(plan, span)
    ]:
        splices = _without(plan, left)
        is_asked = bool(plan.guideline("comment-removal"))
        is_safe = is_asked and _shown(plan.file.edited(splices).text) == _shown(plan.file.text)
        fix = PlanFix("remove the template's comments", splices, keeps_meaning=is_safe)
        yield PlanProblem(left[0], "the template's comments are left in", "remove them", fix, repeats=left[1:])
    asked = {entry.text for entry in template.entries if entry.kind == "item" and "?" in entry.text and not entry.label}
    if questions := [
        entry for entry in plan.entries if entry.text in asked and entry.box is None and not entry.children
    ]:
        fix = PlanFix(
            "remove the template's questions", [splice for each in questions for splice in removal(plan, each)]
        )
        yield PlanProblem(
            questions[0],
            "the template's questions are left in",
            "remove them once they are answered",
            fix,
            repeats=questions[1:],
        )
    quoted = (entry for entry in template.entries if template.file.line(entry.line).startswith(">"))
    examples = (entry for entry in template.section("III") if entry.kind != "paragraph")
    guidance += "\n" + "\n".join(" ".join(words(entry.value)) for entry in (*quoted, *examples))
    yield from together(
        PlanProblem(entry, "this is the template's own text", "write what holds for this feature")
        for entry in plan.entries
        # The template may give the very words with which to say "none".
        if not (plan.denies(entry.text) or plan.denies(entry.value))
        and any(
            len(said) >= _SHORTEST_GUIDANCE and " ".join(said) in guidance
            for said in map(words, sentences(prose(entry.value)))
        )
    )


def _guides(plan: PlanDocument, comment: Span) -> bool:
    """A sentence under a heading, as against a licence above the title or a word for a tool, such as "toc"."""
    said = prose(plan.file.read(comment).removeprefix("<!--").removesuffix("-->"))
    is_under_title = bool(plan.entries) and plan.entries[0].start < comment.start
    return is_under_title and said[:1].isupper() and not said.isupper() and len(said.split()) > 2


def _shown(text: str) -> list[str]:
    return [
        each.content.partition("<!--")[0].strip() if each.type == "inline" else each.content
        for each in tokens(text)
        if each.type in ("inline", "fence")
    ]


def _without(plan: PlanDocument, comments: list[Span]) -> list[Splice]:
    """A comment on lines of its own takes them along."""
    file, splices = plan.file, list[Splice]()
    for span in comments:
        first, last = file.number_at(span.start), file.number_at(span.end - 1)
        is_alone = file.read(file.span(first, last)).strip() == file.read(span)
        splices.append(file.delete_lines(first, last) if is_alone else Splice(*span, ""))
    return splices


@rule("B-no-reason", MAJOR, "“None” or “N/A” without a reason")
def no_reason(plan: PlanDocument) -> Iterator[PlanProblem]:
    nfrs = [entry for part in plan.parts("nfrs", "I.1") for entry in (part, *part.below()) if entry.kind != "cell"]
    # "None" answers the question which are not covered.
    nfrs = [entry for entry in nfrs if "not covered" not in entry.name]
    strategy = dict.fromkeys(entry for entry in plan.settings("II.2") if entry.ticked is not None)
    scope = (*plan.parts("test-limitations"), *plan.parts("exclusions"))
    for entry in (*plan.parts("enhancement", "Metadata"), *nfrs, *scope, *strategy):
        value = plan.value_of(entry)
        has_no_details = (
            not value.value if value.kind == "cell" else not entry.children and not plan.denies(entry.value)
        )
        name = entry.label or entry.text.replace(" - ", " — ").rpartition(" — ")[0]
        is_bare = plan.is_nothing(value.content, name if len(name.split()) < 5 else "")
        if is_bare or (entry in strategy and not entry.ticked and has_no_details):
            said = quote(value.content) if is_bare and entry.label and plan.denies(value.content) else "ruled out"
            yield PlanProblem(value, f"{quote(name or 'this')} is {said}, with no reason", "say why it does not apply")
    for entry in (each for key in ("I.1", "I.3") for each in plan.settings(key) if plan.is_a(each, "explained")):
        value = plan.value_of(entry)
        answers = [each for each in (value, *value.below()) if each.value]
        if answers and all(plan.is_nothing(each.value) for each in answers):
            message = f"{quote(entry.label)} is {quote(answers[0].value)}, with no reason"
            yield PlanProblem(
                answers[0], message, "say why there is nothing to note", severity=MINOR, subject=entry.label
            )


@rule("B-pointer", MINOR, "Requirements or takeaways replaced by a pointer")
def pointer(plan: PlanDocument) -> Iterator[PlanProblem]:
    for entry in plan.statements("requirements", "criteria", "kickoff"):
        is_all = entry.parent and len(entry.parent.children) == 1 and not entry.children
        is_empty = plan.words["meetings"].find(entry.value) and not content_words(
            plan.words["meetings"].removed_from(entry.value)
        )
        if is_all and is_empty and plan.section_of(entry) == "I.1":
            yield PlanProblem(entry, f"{quote(entry.value)} names no requirement", "write the content here")
        elif is_all and plan.words["pointers"].opens(entry.value) and "parent" not in words(entry.value):
            yield PlanProblem(
                entry, f"{quote(entry.label or entry.value)} only points elsewhere", "write the content here"
            )


@rule("B-syntax", CRITICAL, "Test description that is not valid YAML")
def syntax(plan: PlanDocument) -> Iterator[PlanProblem]:
    if error := plan.syntax_error:
        mark = getattr(error, "problem_mark", None)
        line = min(mark.line + 1, len(plan.file.lines)) if mark else 1
        problem = getattr(error, "problem", None) or str(error).partition("\n")[0]
        yield PlanProblem(plan.file.span(line), f"this is not valid YAML: {problem}", "correct the syntax")
