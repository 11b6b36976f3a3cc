"""Tiers and priorities: "P2", "Tier 1 imo", "bump it to P0"."""

import re
from collections.abc import Iterator

from qflow.comments.edits import ranks
from qflow.comments.edits.plan_edit import PlanEdit, Undetermined
from qflow.comments.edits.ranks import PRIORITY, TIER, Rank
from qflow.comments.edits.request import EditRequest
from qflow.comments.edits.wording import pattern
from qflow.text.splices import Span

_FILLER = r"(?: (?:an?|the|just|only|\w+ly|rather|more|of|like|at (?:least|most|best)|plain))*"
_RETAG = (
    r"(?:set|chang|mov|bump|rais|lower|drop|demot|promot|downgrad|upgrad|re-?tag|re-?label|(?:re-?)?classif|switch"
    r"|updat|correct|reduc|increas|elevat|push|bring|fix|adjust|re-?prioriti[sz]|re-?tier|escalat)"
)
# What stands just before a value that is being asked for.
_ASKED = (
    r"(?:\b(?:should|must|ought to|needs? to|has to|have to|can|could|would|'d|shouldn't)(?: [\w']+){0,3}? "
    r"(?:be|read|say|go|become|get)(?: \w+ed| set)?(?: (?:as|to|in|under))?"
    r"|\b(?:make|mark|call|tag|label|rate|rank|put|consider|makes)(?: [\w']+){0,3}?"
    rf"|\b{_RETAG}\w*(?: [\w'\[\]-]+){{0,7}}? (?:to|as|into)"
    r"|\b(?:use|keep|pick|choose|go with|go for|say|suggest|prefer|vote(?: for)?|deserves?|warrants?|needs|give it|add"
    r"|carry|corresponds to"
    r"|belongs? (?:in|to|under)|(?:how|what) about|why not|i think|i\.e\.|then|thus|expect(?:ed)?|down to|up to)"
    r"|\b(?:this(?: one| test| scenario| goal)?|it|that|these|they|both)"
    r"(?:'s|'re| is| are| (?:look|feel|sound|seem|read|smell)s?(?: to me)?)"
    r"|\b(?:isn't|aren't) (?:this|it|that|these)|^ ?(?:look|feel|sound|seem|smell)s?|=)"
    rf"{_FILLER}(?: (?:priority|tier))? \[?$"
)
# What may stand around a value that is a clause of its own.
_ALONE_BEFORE = rf"(?: ?(?:imo|imho|nit|priority|tier|and|also|yes))*{_FILLER} ?\[?"
_ALONE_AFTER = (
    r"\]?(?: (?:imo|imho|then|here|too|only|instead|now|for (?:me|this(?: one)?|these|both|sure)|to me|in my \w+"
    r"|at (?:the very )?(?:most|best|least)|i think|i'd say|i guess"
    r"|material|territory|really|surely|rather|not \w+(?: \d)?"
    r"|(?:rather than|instead of|like|to match|by|according to|per) .*|test|scenario|priority|one|case|(?:work)?flow"
    r"|(?:is|would be|seems|feels|looks) (?:enough|fine|plenty|sufficient|right|better|more \w+|the right \w+).*"
    r"|(?:fits|would fit|would do|will do|makes more sense).*|and (?:P|T|tier ?)\d))*\W*"
)
_ABOUT_OTHER_TESTS = (
    r" (?:tests|scenarios|goals|lanes?|coverage|(?:test|scenario|goal|case|one) (?:for|that|to|where))\b"
)
_A_NEW_ONE = r" (?!(?:tag|label|marker|priority|here|to|too|instead|like|in|for)\b)\w"
_NAMES_ITS_KIND = r"\b(?:this|it)(?: is|'s) (?:an? )?(?:e2e|end.to.end|functional)"
_STATED = rf"\b(?:is|are|go(?:es)? (?:in|to|under)|runs? (?:in|as)|counts? as)(?: always| all)?{_FILLER} $"
_ELSEWHERE = (
    r"\b(?:goals?|section|stp|std|assertions?|jira|epic|above|below|others?|rest|there|line \d+|[IV]+\.\d|parent)\b"
)
_CONTRAST = r"\b(?:but|while|whereas|yet|although|however|agree|align|consistent|inconsistent|mismatch|which)\b|\?"
_FOLLOW_SUIT = (
    r"\b(?:(?:this|it|this one|the scenario) (?:should|must|has to) (?:be too|be as well|be the same|match)"
    r"|match (?:it|that)|(?:use|make this|give this) the same|(?:align|update) (?:this|it)"
    r"|please (?:align|match)(?=\W*$))\b"
)
_NOT_A_RETAG = (
    r"\b(?:split|swap|(?:separate|another|additional|second|new|extra) (?:\S+ ){0,2}(?:test|scenario|goal|row))"
)
_SEVERAL = r"\b(?:all|both|these|those|them|they|each|every)\b"


def read(request: EditRequest) -> Iterator[PlanEdit]:
    for rank in (TIER, PRIORITY):
        if request.last and (mentions := list(request.wording.statements(rank.value))):
            yield from _retag(request, rank, mentions)


def _retag(request: EditRequest, rank: Rank, mentions: list[re.Match[str]]) -> Iterator[PlanEdit]:
    plan, wording = request.plan, request.wording
    slots = _slots(request, rank)
    present = {number for slot in slots for number in re.findall(r"\d", plan.read(slot))}
    asked = [mention for mention in mentions if _is_asked(request, mention)]
    # "This is P2, but it should be P0" states the present value on the way to the new one.
    asked = [mention for mention in asked if {mention[1]} != present] or asked
    if not asked and len({mention[1] for mention in mentions} - present) == 1:
        asked = [mention for mention in mentions if mention[1] not in present and _is_implied(request, mention)]
    if not asked or not (slots or request.section in ("II.1", "III") or "scenarios" in request.section):
        return
    if len({mention[1] for mention in asked}) > 1 or wording.says(_NOT_A_RETAG):
        raise Undetermined(f"it does not settle on one {rank.name} for this line")
    if wording.says(rf"{rank.value} ?(?:or|/) ?(?:{rank.value}|\d)") and len(present) < 2:
        raise Undetermined(f"it offers more than one {rank.name}")
    endorsed = wording.says(rf"{rank.value} is (?:right|correct)\W*$")
    if endorsed and {endorsed[1]} == present:
        return
    wording.claim(asked[-1])
    number = asked[-1][1]
    old = wording.says(rf"\bfrom {rank.value}") or wording.says(rf"{rank.value} -> ")
    if old and slots and present.isdisjoint({old[1], number}):
        raise Undetermined(f"the line does not have the {rank.name} that the comment changes")
    if len(slots) > 1 and not wording.says(_SEVERAL):
        raise Undetermined(f"it covers {len(slots)} entries, and does not say which {rank.name} to change")
    splices = [splice for slot in slots for splice in ranks.set_slot(plan, slot, rank, number)]
    if not slots:
        splices = [ranks.add_slot(plan, request.last, rank, number)]
    yield PlanEdit(rank.kind, f"set the {rank.name} to {rank.written(number)}", tuple(splices))


def _slots(request: EditRequest, rank: Rank) -> list[Span]:
    plan = request.plan
    own = [slot for line in request.numbers for slot in ranks.slots_on(plan, line, rank)]
    in_prose = [Span(*match.span()) for match in pattern(rank.value).finditer(plan.text, *request.span)]
    return own or ranks.slots_near(plan, request.last, rank) or in_prose


def _is_asked(request: EditRequest, mention: re.Match[str]) -> bool:
    wording = request.wording
    before, after = wording.sentence(mention)
    lead, tail = " " + wording.lead(mention).removeprefix("-> ").lstrip(), wording.tail(mention).rstrip()
    if after.startswith(" -> ") or pattern(r"\bfor the (?:others?|next|previous|one (?:above|below))\b").search(tail):
        return False
    if pattern(_ALONE_BEFORE).fullmatch(lead) or pattern(r"(?:P|T|tier ?)\d(?: and| ?/)? ?$").search(lead):
        is_aside = before.endswith("(") and not pattern(_NAMES_ITS_KIND).search(before)
        return not is_aside and bool(pattern(_ALONE_AFTER).fullmatch(tail))
    wants_a_new_one = pattern(r"\b(?:add|needs)\b").search(lead) and pattern(_A_NEW_ONE).match(tail)
    if wants_a_new_one or pattern(_ABOUT_OTHER_TESTS).match(tail):
        return False
    subject, *predicate = pattern(r"\b(?:should|must|needs?|has|ought)\b").split(lead)
    if predicate and _is_about_elsewhere(request, subject):
        return False
    is_for_another = _is_about_elsewhere(request, lead.partition(" to ")[0], strict=False)
    return bool(pattern(_ASKED).search(lead)) and not is_for_another


def _is_about_elsewhere(request: EditRequest, words: str, strict: bool = True) -> bool:
    """Whether the words name an entry other than the commented one."""
    own = "goals?" if request.section == "II.1" else "assertions?" if ".assertions" in request.section else "scenarios?"
    words = pattern(rf"\b(?:this|the) {own}\b(?! (?:above|below|in))").sub("", words)
    elsewhere = _ELSEWHERE if strict else r"\b(?:goal|above|below|other|next|previous|line \d+)\b"
    return bool(pattern(elsewhere).search(words)) or (own == "goals?" and "scenario" in words.lower())


def _is_implied(request: EditRequest, mention: re.Match[str]) -> bool:
    """A rule such as "Windows tests are tier 3", or a value to copy, as in "the goal is P0, match it"."""
    wording = request.wording
    if wording.says(_FOLLOW_SUIT):
        return True
    if wording.says(_CONTRAST) or _is_about_elsewhere(request, " ".join(wording.sentence(mention))):
        return False
    ends_its_clause = pattern(_ALONE_AFTER).fullmatch(wording.tail(mention).rstrip())
    return bool(ends_its_clause and pattern(_STATED).search(wording.lead(mention)))
