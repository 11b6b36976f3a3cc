"""Each case is [text on the commented line, comment, old, new, old, new, ...].

With `offer` before the pairs, the edit is offered and not written. With no pairs, there is no edit of either sort.
"""

from pathlib import Path

import pytest
import yaml

from qflow.comments.classification import PlanComment
from qflow.comments.edits.apply import apply_changes
from qflow.comments.edits.determine import determine
from qflow.comments.edits.plan_edit import Undetermined
from qflow.comments.edits.plan_file import PlanFile
from tests.comments.samples import line_of, sample

TEMPLATE = PlanFile("template.md", sample("template.md"))
CASES = [
    pytest.param(name, *case[:2], case[2:], id=f"{file.stem}: {case[1][:70]}")
    for file in sorted(Path(__file__).with_name("cases").glob("*.yaml"))
    for name, cases in yaml.load(file.read_bytes(), yaml.CSafeLoader).items()
    for case in cases
]


def outcome(plan, where, body):
    """The edited text, and whether it is only offered. `where` may be "first line .. last line"."""
    first, _, last = where.partition(" .. ")
    start, end = line_of(first, plan.text), line_of(last or first, plan.text)
    comment = PlanComment(1, body, path=plan.path, line=end, start_line=start)
    try:
        change = determine(comment, plan, TEMPLATE)
    except Undetermined as reason:
        print(reason)
        return plan.source, False
    print(change.doubt)
    text = apply_changes(plan, {1: change})[0].source
    return text, bool(change.doubt) and text != plan.source


def edited(plan, where, body):
    text, is_offered = outcome(plan, where, body)
    return plan.source if is_offered else text


@pytest.mark.parametrize(("name", "where", "body", "pairs"), CASES)
def test_writes_or_offers_exactly_the_edit_asked_for(name, where, body, pairs):
    is_offered = pairs[:1] == ["offer"]
    expected = original = sample(name)
    for old, new in zip(pairs[is_offered::2], pairs[is_offered + 1 :: 2], strict=True):
        assert old in expected
        expected = expected.replace(old, new, 1)

    assert outcome(PlanFile(name, original), where, body) == (expected, is_offered)


@pytest.mark.parametrize("body", ["> second line.\n\nThe whole paragraph is filler, remove", "remove this paragraph"])
def test_a_wrapped_paragraph_goes_whole(body):
    head = "# Plan\n\nKept.\n\n"
    assert (
        edited(PlanFile("a-stp.md", f"{head}A first line and a\nsecond line.\n"), "second", body).strip()
        == head.strip()
    )


@pytest.mark.parametrize(
    "body", ["I am a co-owner, add me: Kim Lee (klee@example.test)", "should be klee@example.test"]
)
def test_one_persons_address_is_not_given_to_another(body):
    text = "# Plan\n\n## Metadata\n\n- **QE Owner(s):** Pat Moran (pmoran@example.test)\n"
    assert "Pat Moran (pmoran@example.test)" in edited(PlanFile("a-stp.md", text), "Owner", body)


def test_a_parenthesis_is_not_left_on_its_own():
    text = "# Plan\n\n- Exports are kept (for a week)\n"
    assert edited(PlanFile("a-stp.md", text), "Exports", '"Exports are kept" is redundant') == text


@pytest.mark.parametrize(("name", "left"), [("east", "west, north"), ("west", "east, north"), ("north", "east, west")])
def test_a_member_of_a_list_takes_its_comma_along(name, left):
    text = "# Plan\n\n- **Regions:** Any ({} — all alike)\n"
    assert edited(PlanFile("a-stp.md", text.format("east, west, north")), "Regions", f"remove {name}") == text.format(
        left
    )


@pytest.mark.parametrize(
    ("body", "line", "reason"),
    [
        ("s/a/b/", 9, "has no line 9"),
        ("drop it. " * 300, 1, "too long"),
        ("```suggestion\nb\n```", None, "not attached"),
    ],
)
def test_a_comment_that_cannot_be_followed_says_why(body, line, reason):
    with pytest.raises(Undetermined, match=reason):
        determine(PlanComment(1, body, line=line), PlanFile("a-stp.md", "a\n"))


def test_a_scenario_without_a_tier_gets_one():
    text = "## Test Scenarios\n\n- **[SHOP-1]** — Export\n  - *Test Scenario:* Verify it exports\n"
    assert edited(PlanFile("a-stp.md", text), "Verify", "make it Tier 2") == text.replace("Verify", "[Tier 2] Verify")
