"""Checkboxes, the Y/N cells that older plans use in their place, and the text that is asked for with them."""

import re
from collections.abc import Iterator

from qflow.comments.classification import Category
from qflow.comments.edits import markdown
from qflow.comments.edits.fields import PlanField, append, field_at, rewrite
from qflow.comments.edits.plan_edit import PlanEdit, Undetermined, quoted
from qflow.comments.edits.plan_file import PlanFile
from qflow.comments.edits.request import EditRequest
from qflow.comments.edits.wording import END, LITERAL, START, pattern
from qflow.text.splices import Span, Splice

_BOX = r"(?:check ?box(?:es)?|box(?:es)?|check ?mark|tick)"
_IT = (
    r"(?:it|this|these|them|that|both|all)(?: (?:one|item|entry|two|three|of (?:them|these)))?"
    rf"|(?:[\w/&]+ ){{0,4}}{_BOX}"
)
_MUST = r"(?:should|must|needs?(?: to)?|ha(?:s|ve) to|ought to|can|(?:should|shouldn't) (?:this|it|the box))"
_MUST_NOT = r"(?:(?:should|must|can) ?not|shouldn't|mustn't|can't)"
_DONE = rf"(?: off| too| then| now| as well)?(?:{END}| (?:for consistency|like)| to (?:avoid|match|reflect|show))"
# "Checked by the perf team" and "marked as optional" are not about a box.
_TICKED = (
    r"(?:ticked|\[x\]"
    rf"|(?:checked|marked(?! as)|marked(?: as)? (?:checked|done|complete)|(?<=box should be )on){_DONE})"
)
_CLEAR = r"(?:un-?(?:checked|ticked|marked)|cleared|\[ ?\]|(?<=box should be )(?:off|empty))"
_AS = r"(?:(?:also|really|still|probably) )?(?:be |get |stay |remain )?(?:left |marked (?:as )?)?"
_MAKE = r"\b(?:leave|mark(?:ing)?|make|set|change|flip|switch|put|use|update)\b(?: \S+){0,4}? "
_MARK = r"(?:x|\[x\]|tick|cross|check(?: ?mark)?)(?!\w)"
_UNTICK_ORDER = (
    rf"\b(?:un-?(?:check|tick|mark)|deselect)(?:ing)?\b|\b(?:clear|empty) (?:{_IT}){_DONE}"
    rf"|\bclear (?:\w+ ){{1,4}}{_BOX}|\b(?:remove|drop|take off) the {_MARK}|{_MAKE}{_CLEAR}"
)
_UNTICK = rf"\b{_MUST_NOT} {_AS}{_TICKED}|\b{_MUST} {_AS}{_CLEAR}|(?:\[x\] )?-> {_CLEAR}|^\[ ?\]\W*$"
_TICK_ORDER = (
    rf"\btick(?:ing)?\b|\bcheck(?:ing)? (?:\[x\]|off\b|(?:{_IT}){_DONE})"
    rf"|\b(?:check|mark) (?:\S+ ){{0,4}}{_BOX}|\b(?:put|add) an? {_MARK}|\bmark (?:it|this)(?: complete| done)?{_DONE}"
    rf"|{_MAKE}(?:checked|ticked|\[x\]|as (?:done|complete\w*|reviewed))"
)
_TICK = (
    rf"\b{_MUST} {_AS}(?:an? )?(?:{_TICKED}|tick\b|check ?mark)|\b{_MUST_NOT} {_AS}{_CLEAR}"
    rf"|(?:\[ ?\] )?-> {_TICKED}|{START}(?:so )?\[x\](?: here| too)?{END}"
    r"|\bforgot to (?:tick|check (?:it|this|the box))"
    rf"|\b(?:missing|forgot|needs|gets) (?:the |an? )?(?:x|\[x\]|tick|check ?mark)(?!\w)|^x missing"
    r"|^(?:an )?(?:unchecked|unticked|empty)(?: box)? (?:suggests|implies|looks like|reads as)"
)
_ANSWER = (
    rf"(?:\b{_MUST} (?:be|say|read)(?: an?)? |{_MAKE}|\b(?:so|it's|(?:this|it) is)(?: an?)? |-> |^)"
    rf"(?P<answer>(?-i:Y|N)|N/A|{LITERAL})(?![\w/])(?:{END}|(?= rather than))"
)
_NOTE = (
    rf"\b(?P<verb>add|append|state|say|note|write|put|mention|record|set|change|replace|with|details(?=:))(?:ing)?\b"
    rf"(?:(?: [\w/]+){{0,7}}?:? (?P<quoted>{LITERAL})(?P<with> with {LITERAL})?"
    rf"|(?: in (?:the )?details)?(?: that |: )(?P<bare>[^\n]{{8,300}}?)(?= in (?:the )?details|[.!](?!\S)|\n|$))"
)
_SECTION_WIDE = r"\b(?:all|every|each) (?:of )?(?:the )?(?:categor|box|checkbox|item)"


def read(request: EditRequest) -> Iterator[PlanEdit]:
    wording = request.wording
    boxes = _boxes(request)
    if not boxes:
        yield from _answer(request)
        return
    unticks = [*wording.orders(_UNTICK_ORDER), *wording.statements(_UNTICK)]
    ticks = [*wording.orders(_TICK_ORDER), *wording.statements(_TICK), *_ticks_by_name(request)]
    ticks = [
        tick
        for tick in ticks
        if not any(tick.start() < other.end() and other.start() < tick.end() for other in unticks)
    ]
    if ticks and unticks:
        raise Undetermined("it speaks of both ticking and clearing a box")
    if not ticks and not unticks:
        return
    asked = (ticks or unticks)[0]
    # A box that is cleared "until" something happens is cleared now.
    wording.claim(asked, despite="" if ticks else "until")
    is_on_its_line = request.plan.number_at(boxes[0].start) >= request.first
    elsewhere = r"\b(?:below|next|previous|other" + "|above" * is_on_its_line + r")\b"
    if pattern(elsewhere).search(asked[0] + wording.tail(asked).partition(" like ")[0]):
        raise Undetermined("it points at a box other than the one on its line")
    if len(boxes) > 1 and not wording.says(r"\b(?:all|both|these|those|them|each|every|boxes)\b"):
        raise Undetermined(f"it covers {len(boxes)} boxes, and does not say which")
    mark, summary = ("[x]", "ticked the box") if ticks else ("[ ]", "cleared the box")
    is_about_case = "[X]" in wording.text and "[x]" in wording.text
    changing = (box for box in boxes if request.plan.read(box) not in (mark, mark if is_about_case else mark.upper()))
    yield PlanEdit(Category.CHECKBOX_FIX, summary, tuple(Splice(*box, mark) for box in changing))
    yield from _note(request, boxes)


def _boxes(request: EditRequest) -> list[Span]:
    plan = request.plan
    if plan.is_yaml or not request.last:
        return []
    lines: range | list[int] = request.numbers
    if len(lines) == 1 and request.wording.says(_SECTION_WIDE):
        lines = [
            number for number, key in enumerate(plan.outline.sections[: len(plan.lines)], 1) if key == request.section
        ]
    found = [box for line in lines if (box := _box_on(request, line))]
    item = markdown.layout(plan).item_at(request.last)
    # From a line below the box, "check this" is about that line.
    while item and not found and request.wording.says(r"box|tick|\[[ x]\]|uncheck|\bchecked"):
        found, item = list(filter(None, [_box_on(request, item.first)])), item.parent
    return found


def _box_on(request: EditRequest, line: int) -> Span | None:
    box = pattern(r"(?:^\s*[-*+] +|\| *)(\[[ x]?\])(?!\()").search(request.plan.line(line))
    start = request.plan.start_of(line)
    return box and Span(start + box.start(1), start + box.end(1))


def _ticks_by_name(request: EditRequest) -> Iterator[re.Match[str]]:
    """As in "check Scale Testing", where the words are the box's own label."""
    for match in request.wording.orders(
        rf"\b(?:check|mark) (?:the )?(?P<name>[^,.;\n]{{1,40}}?)(?: item| too| as well)?{END}"
    ):
        label = re.search(r"\*\*(.+?)\*\*", request.plan.line(request.last))
        if label and markdown.plain(label[1]) == markdown.plain(request.wording.unmask(match["name"])):
            yield match


def _answer(request: EditRequest) -> Iterator[PlanEdit]:
    cell = markdown.cell_under(request.plan, request.last, "applicable|y/n") if len(request.numbers) == 1 else None
    if cell is None:
        return
    wording = request.wording
    for match in wording.statements(_ANSWER):
        answer = wording.unmask(match["answer"]).upper()
        if answer in ("Y", "N", "N/A") and answer != request.plan.read(cell):
            wording.claim(match)
            yield PlanEdit(Category.CHECKBOX_FIX, f"marked the row {answer}", rewrite(request.plan, cell, answer))
            yield from _note(request, [cell])


def _note(request: EditRequest, boxes: list[Span]) -> Iterator[PlanEdit]:
    wording, plan = request.wording, request.plan
    orders = [order.span() for order in wording.orders(_NOTE)]
    for match in wording.statements(_NOTE):
        follows_on = match["verb"].lower() in ("with", "details") or re.search(r"(?:and|then) $", wording.lead(match))
        if match["with"] or not (follows_on or match.span() in orders):
            continue
        # In 'change N/A to "Done"', the text stands in for only some of the details.
        if pattern(r"(?:change|replace) (?!(?:the )?(?:details?|text|it)\b)").match(match[0]):
            continue
        if len(boxes) > 1 or request.borrowed:
            raise Undetermined("its text was written for one item")
        text = wording.unmask(match["quoted"] or match["bare"]).strip()
        if match["bare"]:
            if pattern(r"\b(?:you|your|i|why|how|what|which)\b").search(text):
                continue
            text = text[0].upper() + text[1:].rstrip(".") + "."
        wording.claim(match)
        text = pattern(r"^\W*details:\W* ").sub("", text)
        replaces = match["verb"].lower() in ("set", "change", "replace") or wording.says(r"\binstead\b")
        splices = _write_details(plan, plan.number_at(boxes[0].start), text, bool(replaces))
        yield PlanEdit(Category.CHECKBOX_FIX, f"added {quoted(text)}", splices)


def _write_details(plan: PlanFile, line: int, text: str, replaces: bool) -> tuple[Splice, ...]:
    item = markdown.layout(plan).item_at(line)
    if item is None:
        cell = markdown.cell_under(plan, line, "details|notes") or markdown.cell_under(plan, line, "comments")
        if cell is None:
            raise Undetermined("the row has no cell for the text")
        return rewrite(plan, cell, text) if replaces else append(plan, PlanField("", cell, plan.read(cell)), text)
    fields = [field for child in item.children if (field := field_at(plan, child.own_last)) and field.label]
    details = [field for field in fields if field.label.lower() == "details"] or fields
    if len(details) == 1 and details[0].value:
        return rewrite(plan, details[0].span, text) if replaces else append(plan, details[0], text)
    if markdown.plain(text) in markdown.plain(plan.read(plan.span(item.first, item.last))):
        return ()
    indent = markdown.marker(plan.line(item.children[0].first if item.children else line))["indent"]
    indent += "" if item.children else "  "
    return (plan.insert_after(item.last, [f"{indent}- {'' if fields else '*Details:* '}{text}"]),)
