"""Text that the reviewer supplies: a scenario, a criterion, a list item, a step, or words for the end of the line."""

import re
from collections.abc import Iterator

from rapidfuzz.fuzz import ratio

from qflow.comments.classification import Category
from qflow.comments.edits import lists, markdown, yaml_tree
from qflow.comments.edits.fields import PlanField, append, field_at, rewrite
from qflow.comments.edits.markdown import PlanItem
from qflow.comments.edits.places import SETTINGS_SECTIONS, list_under
from qflow.comments.edits.plan_edit import PlanEdit, Undetermined, quoted
from qflow.comments.edits.ranks import PRIORITY, TIER
from qflow.comments.edits.request import EditRequest
from qflow.comments.edits.scenarios import Scenario, add_scenario
from qflow.comments.edits.wording import END, LITERAL, START, pattern
from qflow.text.splices import Span, Splice

_TESTS = r"(?:\W*Test Scenario\W*)?(?:\[[\w ]{2,8}\] ?)*(?:Verify|Validate|Confirm|Test|Ensure) "
_AFTER_COLON = rf"(?:(?<=: )|(?<=:\n)|(?<=:\n- )|(?<= - ))(?:{_TESTS}|(?-i:AC ?\d+:|As an? |The |An? ))"
_TEXT = (
    rf"(?P<text>{LITERAL}(?:(?:,| and|, and|\n-) {LITERAL})*"
    rf"|{_AFTER_COLON}[^\n?]{{10,300}}?(?= \((?:tier|P\d)|, (?:tier ?|P)\d|[.](?!\S)|\n|$))"
    r"(?: (?:right )?(?:after|below|under) this(?: one| line)?)?"
)
_EXAMPLE = r"something like|for example|for instance|e\.g\.|suggested \w+|suggestion|(?:how|what) about"
_ABOUT = rf"(?:[^\n.?!\ue000-\ue3ff]|\.(?=\S)|(?<=e\.g)\.){{0,140}}?(?:[.?] (?:{_EXAMPLE})[:,]?)?[ \n](?:- )?"
_ORDER = rf"\b(?:add(?:ing)?|append|include|insert|list|mention|assert|end (?:it |this )?with)\b{_ABOUT}{_TEXT}"
_LACK = (
    r"\b(?:missing|needs?|suggest(?:ed)?|proposed?|new|one more|another|(?:how|what) about) "
    rf"(?=(?:\w+ ){{0,3}}(?:scenario|test|case|AC|criteri|goal|step|assertion)){_ABOUT}{_TEXT}"
)
_ONE_MORE = rf"{START}(?:one more|another one|missing): {_TEXT}"
_NAME = r"(?P<text>[\w@][\w.@/-]*(?:[-\d]|(?-i:[A-Z]))[\w.@/-]*\w)"
_TO_A_LIST = r"(?: (?:to|in|from) (?:the|this) (?:\w+ )?(?:list|line|field|sigs|tools)| too| as well)?"
_MEMBER = rf"(?:\b(?:add|include|list|forgot)|^\+) {_NAME}{_TO_A_LIST}{END}"
_MISSING_MEMBER = rf"{START}{_NAME} (?:is missing|should be (?:listed|added|included)){_TO_A_LIST}{END}"
# What introduces the text itself. In 'add a test where users see "Sorry"', the quotation is only a topic.
_INTRODUCED = (
    r"(?:[:,(—–-]|\blike|\bas|\be\.g\.|\bexample|\binstance|\bsay(?:ing)?|\breads?|\bof|(?:how|what) about|\bwith"
    r"|\b(?:add(?:ing)?|append|include|insert|list|mention|assert|this|following|also|\w*scenario|test|case|row|ACs?|goal|step"
    r"|criteri\w+|bullet|item|entry|line|assertion|sentence|note|text|words?|limitation|tool|definition|one|more))\s*$"
)
_MORE_COVERAGE = (
    r"\b(?:add|also|another|one more|missing|untested|uncovered|no (?:\w+ )?(?:test|scenario|case)|nothing)"
)
_A_REASON = r"\b(?:cover|test|miss|mention|list|plan|section|epic|jira|case|we\b|you|i\b|none|nothing)"
_REWORDING = r"\b(?:re-?(?:word|phrase|write)|instead|replace|change|should (?:be|read|say)|title|split|wording)"
# What the reviewer calls the new text, and the list that it then belongs in.
_LISTS = {
    r"\bentry criteri": "entry criteria",
    r"\bexit criteri": "exit criteria",
    r"\bACs?\d*\b|\bacceptance criteri": "acceptance criteria",
    r"\bgoals?\b": "testing goals",
    r"\btest limitation": "test limitations",
    r"\blimitation": "known limitations",
    r"\bconventions?\b|\bglossary": "document conventions",
}
_YAML_LISTS = {"criteri": "acceptance_criteria", "assert": "assertions", "clean": "cleanup", "tool": "test_tools"}
_NEW_ITEM = r"\b(?:bullet|item|entry|line|criterion|use case|story|point|definition|another|one more)\b"
_AT_THE_END = r"\bappend|\bend\b"
_TO_THE_LINE = _AT_THE_END + r"|\b(?:to|in) th(?:e|is) (?:details|line|sentence|text|rationale|mitigation|cell|comment)"


def read(request: EditRequest) -> Iterator[PlanEdit]:
    wording = request.wording
    if request.borrowed:
        return
    for source, matches in ((_ORDER, wording.orders), (_LACK, wording.statements), (_ONE_MORE, wording.statements)):
        for match in matches(source):
            yield from _supplied(request, match)
    for match in wording.statements(LITERAL) if wording.says(_MORE_COVERAGE) and not wording.says(_REWORDING) else ():
        text = wording.unmask(match[0])
        is_new = not request.field or ratio(text, request.field.value) < 75
        if pattern(_TESTS + r"\S+ \S+ \S").match(text) and is_new and not request.locate(text, every=True):
            yield from _claimed(request, match, [_add(request, text, wording.lead(match))])
    for match in [*wording.orders(_MEMBER), *wording.statements(_MISSING_MEMBER)]:
        yield from _claimed(request, match, [_add(request, match["text"], "")])


def _supplied(request: EditRequest, match: re.Match[str]) -> Iterator[PlanEdit]:
    wording = request.wording
    lead, tail = match[0][: match.start("text") - match.start()], wording.tail(match)
    is_quoted = bool(re.match(LITERAL, match["text"]))
    texts = [wording.unmask(mark).strip() for mark in re.findall(LITERAL, match["text"])]
    if not is_quoted:
        texts = [wording.unmask(match["text"]) + "." * wording.text.startswith(".", match.end("text"))]
    is_whole = pattern(_TESTS).match(texts[0]) or (
        pattern(_INTRODUCED).search(lead) and not pattern(" of ").search(lead)
    )
    # An unquoted sentence after a colon may be the reason, unless the reviewer has said what kind of text follows.
    is_announced = pattern(r"\b(?:this|following)\b").search(lead) or (
        pattern(r"\b(?:AC|criterion): $").search(lead) and not pattern(_A_REASON).search(texts[0])
    )
    is_named = is_quoted or is_announced or pattern(rf"{_TESTS}|AC|As a").match(texts[0])
    if is_whole and is_named and not pattern(r" (?:right |just )?(?:after|before|in front of) ").match(tail):
        yield from _claimed(request, match, [_add(request, text, f"{lead} {tail}") for text in texts])


def _claimed(request: EditRequest, match: re.Match[str], changes: list[PlanEdit | None]) -> Iterator[PlanEdit]:
    if all(changes):
        request.wording.claim(match)
        if any(change and change.kind is Category.MISSING_SCENARIO for change in changes):
            request.wording.spend(f"{TIER.value}|{PRIORITY.value}")
        yield from filter(None, changes)


def _add(request: EditRequest, text: str, about: str) -> PlanEdit | None:
    """`about` is what the reviewer says of the text."""
    plan = request.plan
    named = next((name for cue, name in _LISTS.items() if pattern(cue).search(about)), None)
    named = named or ("acceptance criteria" if re.match(r"AC ?\d", text) else None)
    if named is None and "criterion" in about:
        named = {"I.1": "acceptance criteria", "II.4": "entry criteria"}.get(request.section)
    if not text or (not named and pattern(r"\brisks?\b|out.of.scope|\bsection\b(?! III)|\bheading\b").search(about)):
        return None
    if "\n" in text:
        return _add_lines(request, text.split("\n"))
    if _is_scenario(request, text, about) and not (named and not pattern(r"\bscenario|\btest\b").search(about)):
        return add_scenario(plan, request.last, _scenario(request, text))
    if plan.is_yaml:
        return _add_to_yaml(request, text, f"{about} {named}".lower())
    if named is None:
        return _add_here(request, request.field, text, about) if request.field else None
    if siblings := list_under(plan, named):
        return _new_item(request, siblings, text)
    raise Undetermined(f"the plan has no list of {named} to add to")


def _is_scenario(request: EditRequest, text: str, about: str) -> bool:
    if len(text.split()) < 4 or pattern(rf"\b(?:step|assert|(?:to|in) th\w+ scenario)|{_TO_THE_LINE}").search(about):
        return False
    is_called_one = pattern(r"\b(?:scenarios?|tests?(?! limit)|(?<!use )cases?|III)\b").search(about)
    is_among_them = request.section == "III" or "test_objective.title" in request.section
    return bool(is_called_one or (is_among_them and pattern(_TESTS).match(text)))


def _scenario(request: EditRequest, text: str) -> Scenario:
    wording = request.wording
    tags = pattern(r"^(?:- )?(?:\W*Test Scenario:\W* )?(?:\[[\w ]+\d\] ?)*| ?[(\[](?:(?:Tier ?|T|P)\d[,/ ]*)+[)\]]$")
    said = " ".join([*tags.findall(text), wording.text])
    tiers, priorities = (set(pattern(rank.value).findall(said)) for rank in (TIER, PRIORITY))
    if len(tiers) > 1 or len(priorities) > 1:
        raise Undetermined("it names more than one tier or priority for the new scenario")
    key = wording.says(r"\bunder ((?-i:[A-Z][A-Z0-9]+-\d+))")
    text = tags.sub("", text)
    tier, priority = min(tiers, default=None), min(priorities, default=None)
    return Scenario(text[:1].upper() + text[1:], tier, priority, key[1] if key else None)


def _add_lines(request: EditRequest, lines: list[str]) -> PlanEdit | None:
    """A block that is already laid out as list items or rows goes in as it is, after the commented entry."""
    plan = request.plan
    item, table = markdown.layout(plan).item_at(request.last), markdown.layout(plan).table_at(request.last)
    if item and item.parent and request.section == "III":
        item = item.parent if lines[0].startswith("- **[") else item.siblings[-1]
    elif item and item.children and not lines[0].startswith("- **"):
        item = item.children[-1]
    if item and markdown.marker(lines[0])["bullet"]:
        indent = markdown.marker(plan.line(item.first))["indent"]
        spaced = item.parent is None and not plan.line(item.last + 1).strip() and bool(item.children)
        lines, after = [""] * spaced + [line and indent + line for line in lines], item.last
    elif table and all(line.startswith("|") for line in lines):
        after = max(request.last, table.header + 1)
    else:
        return None
    splices = () if "\n".join(lines).strip() in plan.text else (plan.insert_after(after, lines),)
    return PlanEdit(Category.MISSING_SCENARIO, "added the lines", splices)


def _add_here(request: EditRequest, field: PlanField, text: str, about: str) -> PlanEdit | None:
    plan, summary = request.plan, f"added {quoted(text)}"
    item = markdown.layout(plan).item_at(request.last)
    is_phrase, to_the_line = len(text.split()) < 4 or text[0].islower(), pattern(_TO_THE_LINE).search(about)
    if item and item.children and not (field.label and field.value) and not pattern(_AT_THE_END).search(about):
        details = field_at(plan, item.children[-1].first)
        if details and details.label.lower() == "details":
            return PlanEdit(Category.TEXT_REPLACEMENT, summary, append(plan, details, text))
        return None if field.value else _new_item(request, item.children, text)
    if field.label and is_phrase and request.section in (*SETTINGS_SECTIONS, "IV"):
        return PlanEdit(
            Category.METADATA_ERROR, summary, () if request.on_lines(text) else _extend(request, field, text, ", ")
        )
    is_list_of_sentences = not is_phrase and (not field.label or field.label[-1].isdigit())
    is_a_definition = " = " in text and " = " in plan.line(request.last)
    if item and not to_the_line and (pattern(_NEW_ITEM).search(about) or is_list_of_sentences or is_a_definition):
        return _new_item(request, item.siblings, text) if request.section != "III" else None
    if plan.line(request.last).startswith("#") or request.section == "III":
        return None
    if text[0].isupper() and (to_the_line or not is_phrase):
        return PlanEdit(Category.TEXT_REPLACEMENT, summary, append(plan, field, text))
    if pattern(_AT_THE_END).search(about):
        splices = _extend(request, field, text.removesuffix("."), "" if text[0] in ",;" else " ")
        return PlanEdit(Category.TEXT_REPLACEMENT, summary, () if request.on_lines(text) else splices)
    return None


def _extend(request: EditRequest, field: PlanField, text: str, joint: str) -> tuple[Splice, ...]:
    if field.is_placeholder or field.value in ("N/A", "None"):
        return rewrite(request.plan, field.span, text)
    end = field.span.end - field.value.endswith(".")
    joint = " " if text.startswith(("or ", "and ", "with ", "(")) else joint
    return rewrite(request.plan, Span(end, end), joint + text)


def _new_item(request: EditRequest, siblings: list[PlanItem], text: str) -> PlanEdit:
    plan = request.plan
    text = text[markdown.marker(text).end() :]
    summary = f"added {quoted(text)}"
    if markdown.plain(text) in markdown.plain(plan.read(plan.span(siblings[0].first, siblings[-1].last))):
        return PlanEdit(Category.MISSING_SCENARIO, summary)
    priority = request.wording.says(PRIORITY.value)
    text = lists.labelled_like(plan, siblings, text, priority[1] if priority else None)
    return PlanEdit(Category.MISSING_SCENARIO, summary, (lists.join_list(plan, siblings, text, []),))


def _add_to_yaml(request: EditRequest, text: str, about: str) -> PlanEdit | None:
    plan, summary = request.plan, f"added {quoted(text)}"
    if pattern(_TO_THE_LINE).search(about) and request.field:
        return _add_here(request, request.field, text, about)
    entry = yaml_tree.entry_at(plan, request.last)
    key = next((key for cue, key in _YAML_LISTS.items() if cue in about), None)
    holder = entry and lists.nearest_yaml_list(entry, key)
    if not holder or not holder.children or (holder.children[0].value is None and not (key or "step" in about)):
        return None
    if text in plan.read(plan.span(holder.first, holder.last)):
        return PlanEdit(Category.MISSING_SCENARIO, summary)
    splice = lists.join_yaml_list(plan, holder, text)
    return PlanEdit(Category.MISSING_SCENARIO, summary, (splice,)) if splice else None
