from hypothesis import given, settings
from hypothesis import strategies as st

from qflow.comments.classification import PlanComment
from qflow.comments.edits.anchor import anchor_at, find_anchor
from qflow.comments.edits.apply import apply_changes
from qflow.comments.edits.damage import damage
from qflow.comments.edits.determine import determine
from qflow.comments.edits.plan_edit import Undetermined
from qflow.comments.edits.plan_file import PlanFile
from tests.comments.edits.test_determine import CASES, TEMPLATE
from tests.comments.samples import sample

PLANS = [PlanFile(name, sample(name)) for name in ("export-stp.md", "tables-stp.md", "child-stp.md", "export-std.yaml")]
BODIES = [case.values[2] for case in CASES]
LINES = st.lists(st.tuples(st.text("ab é|", max_size=4), st.sampled_from(["\n", "\r\n"])), min_size=1, max_size=8)


@given(LINES, st.sampled_from(["", "\ufeff"]), st.data())
def test_an_edit_keeps_every_other_byte(lines, bom, data):
    raw = [text + end for text, end in lines]
    plan = PlanFile("a.md", bom + "".join(raw))
    number = data.draw(st.integers(1, len(raw)))

    edited = plan.edited([plan.replace_lines(number, number, ["new"])])

    assert edited.source == bom + "".join([*raw[: number - 1], "new" + lines[0][1], *raw[number:]])


@given(st.integers(1, len(PLANS[0].lines)), st.integers(0, 9))
def test_a_line_is_found_after_others_are_put_above_it(line, added):
    lines = PLANS[0].lines
    assert find_anchor(["new"] * added + lines, anchor_at(lines, line, line), line) == line + added


@settings(max_examples=400)
@given(st.sampled_from(PLANS), st.sampled_from(BODIES) | st.text(max_size=30), st.integers(0, 115), st.integers(0, 3))
def test_any_comment_on_any_line_is_refused_or_leaves_the_plan_whole(plan, body, line, more):
    line %= len(plan.lines) + 2
    try:
        change = determine(PlanComment(1, body, line=line + more, start_line=line), plan, TEMPLATE)
    except Undetermined:
        return
    assert damage(plan, apply_changes(plan, {1: change})[0]) is None
