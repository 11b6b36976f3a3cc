"""Finds the text that stands in for a value which is still to be written."""

import re
from collections.abc import Iterator
from functools import lru_cache

from qflow.comments.plan_review.document import PlanDocument
from qflow.comments.plan_review.entries import Entry

# Of an address, the last part is read if it is a ticket without a number.
_CODE_OR_ADDRESS = re.compile(r"`[^`]{1,300}`|https?://(?:\S+?(?=[-/]X{3,}\b)|\S+)")
BLANK = re.compile(
    r"""(?<![^\s:/-]) (?: \?{2,} | _{4,} ) (?![\w?])
      | (?<=\d\.) XX\b                                   # 4.XX
      | (?<=[a-z][ ]) \[[XN]\] (?=[ ]\w)                  # within [X] seconds
      | (?<=[A-Z]-) 0{4,}\b                              # SHOP-0000
      | (?<![\w.-]) [XY] (?= % | [ ] (?:v?CPU|[GM]i?B|ms\b|second|minute|node) )
      | @ (?:github-)? (?:username|handle|tbd) (?![\w-])""",
    re.VERBOSE,
)
# Not a link, an index or an HTML tag's attributes.
BRACKETED = re.compile(r"(?<![\w\]\\])(?:\[[^\[\]]{2,200}\](?![(\[:])|<[\w -]{2,40}>|\{[\w -]{2,40}\})")
_VALUE = re.compile(r"\S.{0,60}")


def placeholders(plan: PlanDocument, entry: Entry) -> Iterator[re.Match[str]]:
    """Matches in the entry's text."""
    text = _CODE_OR_ADDRESS.sub(lambda code: " " * len(code[0]), entry.text)
    whole, prompts = entry.value.strip("*_. "), _template_prompts(plan.template)
    for found in BRACKETED.finditer(text):
        if found[0] in prompts or (
            _is_prompt(plan, entry, found[0], found[0] == whole) and not plan.defines_link(found[0])
        ):
            yield found
    if (value := _VALUE.search(text, len(text) - len(entry.value))) and _is_only_a_prompt(plan, entry):
        yield value
    yield from BLANK.finditer(text)
    for found in plan.words["unfilled"].find_all(text):
        # "Todo" may be the name of a product, and "to be defined" part of a sentence.
        is_marker = (found[0].isupper() or "/" in found[0]) and _stands_for_a_value(text, found)
        is_marker |= plan.is_standard and found[0].lower().startswith("to be") and text[found.end() :][:1] in ").\n"
        is_opening = bool(entry.label) and entry.value.startswith(f"{found[0]},")
        if is_marker or is_opening or plan.words["unfilled"].is_all_of(entry.value.strip("[]<>()")):
            yield found


def _is_prompt(plan: PlanDocument, entry: Entry, bracketed: str, is_all: bool) -> bool:
    """`is_all` says whether it is the entry's whole value."""
    inner = bracketed[1:-1]
    # In a description, brackets make lists and variables.
    is_markdown = not plan.file.is_yaml
    if plan.opens("prompts", inner):
        return is_all or (bracketed[0] == "[" and is_markdown)
    # People put a sign-off, a ticket or a status in brackets too.
    is_phrase = " " in inner and not (inner.istitle() or any(mark.isdigit() or mark == "@" for mark in inner))
    takes_phrase = bracketed[0] == "<" or (entry.label and plan.is_standard and not plan.is_a(entry, "sign-off"))
    return is_all and bool(plan.opens("instructions", inner) or (is_phrase and is_markdown and takes_phrase))


def _is_only_a_prompt(plan: PlanDocument, entry: Entry) -> bool:
    said, prompts = entry.value, _template_prompts(plan.template)
    has_lost_brackets = bool(entry.label) and not said.isalpha() and f"[{said}]" in prompts
    is_field = entry.kind == "item" and entry.is_marked and bool(entry.label)
    is_aside = said.startswith("(") and said.endswith(")") and plan.opens("instructions", said[1:])
    return said in prompts or has_lost_brackets or (is_field and bool(is_aside or said in ("?", "...", "…")))


def _stands_for_a_value(text: str, found: re.Match[str]) -> bool:
    """As against a mention, such as "removed each TBD from the table"."""
    before, after = text[: found.start()].rstrip("*_ "), text[found.end() :].lstrip("*_ ")
    follows_word = before[-1:].isalpha() and not before.endswith((" is", " are", " still", " remains"))
    return not follows_word or not after or after[0] in ":.)—(\n"


@lru_cache(maxsize=8)
def _template_prompts(template: PlanDocument | None) -> set[str]:
    """Those in brackets, but for tags such as "[P0]" which plans keep, and those in italics."""
    if not template:
        return set()
    bracketed = (found for entry in template.entries for found in BRACKETED.findall(entry.text))
    values = (each.value for each in template.entries if each.label or template.opens("instructions", each.value))
    slanted = {each for each in values if len(each) > 2 and each[0] == each[-1] != each[1] and each[0] in "*_"}
    return slanted | {each for each in bracketed if not template.words["tags"].is_all_of(each[1:-1])}
