"""A new tier or priority."""

import operator

from qflow.comments.edits import ranks
from qflow.comments.edits.plan_edit import PlanEdit, Undetermined, quoted
from qflow.comments.edits.request import EditRequest
from qflow.comments.grammar.english import prose_of
from qflow.comments.grammar.intents import SetRank


def set_rank(request: EditRequest, intent: SetRank) -> PlanEdit | None:
    plan, subject = request.plan, intent.subject.text
    rank = ranks.rank_named(intent.new.text) or ranks.rank_named(intent.rank_name)
    number = intent.new.text.lower().strip("[]ptier -")
    if rank is None or not request.last or not rank.value.fullmatch(rank.written(number)):
        return None
    own = [slot for line in request.numbers for slot in ranks.slots_on(plan, line, rank)]
    slots = own or ranks.slots_near(plan, request.last, rank)
    if not (slots or request.section in ("II.1", "III") or "scenarios" in request.section):
        return None
    # On a goal, "the scenario should be P0" is about another line.
    is_another_unit = intent.unit == "scenario" and request.section == "II.1"
    if is_another_unit or (intent.unit == "goal" and request.section != "II.1"):
        return None
    present = {digit for slot in slots for digit in plan.read(slot) if digit.isdigit()}
    if intent.old and slots and present.isdisjoint({intent.old.text.strip("[]")[-1], number}):
        raise Undetermined(f"the line does not have the {rank.name} that the comment changes")
    if (len(slots) > 1) != bool(intent.count):
        raise Undetermined("the entries that it speaks of are not those that it is attached to")
    if intent.bound:
        # The highest priority has the lowest number.
        is_enough = operator.ge if (intent.bound == "least") == (rank is ranks.TIER) else operator.le
        if present and all(is_enough(digit, number) for digit in present):
            return PlanEdit(rank.kind, f"kept the {rank.name}")
    splices = [splice for slot in slots for splice in ranks.set_slot(plan, slot, rank, number)]
    splices += [] if slots else [ranks.add_slot(plan, request.last, rank, number)]
    edit = PlanEdit(rank.kind, f"set the {rank.name} to {rank.written(number)}", tuple(splices))
    if ranks.rank_named(subject) is rank or request.is_named_by(subject):
        return edit
    is_elsewhere = any(map(prose_of(subject).says, ("UNIT", "COUNT", "DENIAL")))
    return None if is_elsewhere else edit.doubted(f"{quoted(subject)} may not be this line")
