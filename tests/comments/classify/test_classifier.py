from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from qflow.comments.classification import Category, CommentRoute, CommentSeverity, PlanComment
from qflow.comments.classify.classifier import MAX_PROSE, ClassifierContext, classify
from qflow.comments.edits.plan_file import PlanFile
from tests.comments.classify.support import PATH, comment, judge, judge_all

SUGGESTION = "```suggestion\n  - *Test Scenario:* [Tier 1] Verify a loan is extended\n```"


def test_a_rule_violation_carries_its_whole_fix():
    found = judge("This scenario references internal reconciler logic")
    assert (found.route, found.rule, found.severity) == (CommentRoute.AUTO_FIX, "A", CommentSeverity.CRITICAL)
    assert (found.fix_skill, found.fix_action) == ("scenario-builder", "rewrite-scenario")
    assert (found.section, found.requirement_id) == ("III", "LIB-12")
    assert found.target_text == "- *Test Scenario:* [Tier 1] Verify a loan is renewed"
    assert found.guidance.startswith("Rule A: ")


@pytest.mark.parametrize(
    ("skipped", "why"),
    [
        (comment("Wrong tier", in_reply_to=7), "reply"),
        (comment("Wrong tier", resolved=True), "resolved"),
        (comment("Wrong tier", outdated=True), "outdated"),
        (comment("Wrong tier\n\n✅ Addressed in commit 1a2b3c4"), "resolved"),
        (comment("[Resolved]"), "resolved"),
        (comment(" \r\n<!-- note -->"), "empty"),
        (PlanComment(1, "Left a few comments, see inline."), "points at"),
        (comment("/lgtm\n/approve"), "approves"),
        (comment("Nicely done, thank you!"), "approves"),
        (PlanComment(1, "## Walkthrough\n\nAdds a plan that is out of scope."), "summary"),
    ],
)
def test_what_asks_for_nothing_is_skipped_with_a_reason(skipped, why):
    [found] = judge_all(skipped)
    assert (found.route, found.category) == (CommentRoute.SKIPPED, None)
    assert why in found.reason


def test_a_request_that_starts_like_a_marker_is_read():
    assert judge("Outdated version, we are on 1.5", "Storage").rule == "F"


@pytest.mark.parametrize(
    "body",
    [
        "Should be Tier 2. Also, renewals are out of scope for this release.",
        "Fix the typo. More to the point, we dropped renewals from the roadmap, so there is nothing to test.",
        "The head librarian has to approve this first.\n" + SUGGESTION,
        "Please fix the indentation of this bullet. " * 40 + "Apart from that, the requirement is wrong.",
    ],
)
def test_a_decision_wins_over_a_fix_in_the_same_comment(body):
    assert judge(body, determined={1: Category.TIER_MISMATCH}).route is CommentRoute.NEEDS_HUMAN


def test_boilerplate_and_quotations_are_not_the_request():
    body = (
        "_⚠️ Potential issue_ | _🟡 Minor_\n\n> out of scope, needs PM approval\n\n**Wrong tier.** Use Tier 2.\n\n"
        "Also applies to: 36-36\n\n<details>\n<summary>Learnings</summary>\n\nDescope it.\n\n</details>"
    )
    found = judge(body)
    assert (found.category, found.severity, found.also_lines) == (Category.TIER_MISMATCH, CommentSeverity.MINOR, (36,))


@pytest.mark.parametrize(
    ("body", "category"),
    [
        (SUGGESTION, Category.SUGGESTION),
        ("Nice!\n" + SUGGESTION, Category.SUGGESTION),
        ("```suggestion\n```", Category.TEXT_REMOVAL),
        ("> Verify a loan is renewed", Category.AMBIGUOUS),
        ("🤨", Category.AMBIGUOUS),
        ("Wrong tier. " * MAX_PROSE, Category.AMBIGUOUS),
    ],
    ids=lambda value: value[:20],
)
def test_comments_with_little_or_too_much_to_read(body, category):
    assert judge(body).category is category


@pytest.mark.parametrize("body", ["ditto", "Same as above.", "same here", "And here", "this one too", "consistency"])
def test_ditto_repeats_its_authors_previous_request(body):
    first = comment("Should be Tier 2")
    *_, found = judge_all(
        first,
        comment("Lovely.", id=2),
        comment("Out of scope", id=3, author="bo"),
        comment(body, "book is reserved", id=4),
    )
    assert (found.category, found.repeats, found.requirement_id) == (Category.TIER_MISMATCH, first, "LIB-13")


def test_ditto_follows_a_chain_back_to_a_resolved_comment():
    first = comment("We should descope this", resolved=True)
    *_, found = judge_all(first, comment("ditto", id=2), comment("same", id=3))
    assert (found.category, found.repeats) == (Category.SCOPE_DECISION, first)


def test_ditto_can_name_a_line():
    first = comment("P0", "Priority")
    *_, found = judge_all(first, comment("Wrong tier", id=2), comment(f"same as line {first.line}", id=3))
    assert found.repeats == first


def test_ditto_with_nothing_before_it_goes_to_a_person():
    assert judge("same as above").category is Category.AMBIGUOUS


def test_ditto_does_not_hide_a_decision_on_either_side():
    _, raised = judge_all(comment("Should be Tier 2"), comment("Same here, though it is out of scope anyway", id=2))
    _, kept = judge_all(
        comment("Out of scope"), comment("ditto, delete the line", id=2), determined={2: Category.TEXT_REMOVAL}
    )
    assert raised.category is kept.category is Category.SCOPE_DECISION


def test_replies_attach_to_the_comment_that_opened_the_thread():
    replies = comment("Why?", id=2, in_reply_to="1"), comment("Because.", id=3, in_reply_to=2)
    assert judge_all(comment("Wrong tier"), *replies)[0].replies == replies


def test_without_its_file_a_comment_is_still_judged():
    lost = PlanComment(1, "Missing negative test scenario for renewals", path="gone.md", line=9)
    unknown, given_section = classify([lost, replace(lost, id=2, section="III")], ClassifierContext())
    assert (unknown.category, unknown.section, given_section.section) == (Category.MISSING_SCENARIO, "unknown", "III")


def test_a_yaml_scenario_gives_its_requirement():
    text = "scenarios:\n  - requirement_id: LIB-1\n  - tier: Tier 1\n    requirement_id: 'LIB-2'\n"
    [found] = classify(
        [PlanComment(1, "Tier 2", path="a-std.yaml", line=3)],
        ClassifierContext({"a-std.yaml": PlanFile("a-std.yaml", text)}),
    )
    assert (found.section, found.requirement_id) == ("scenarios[1].tier", "LIB-2")


@settings(max_examples=40, deadline=None)
@given(st.text(max_size=60), st.none() | st.integers(-2, 60), st.none() | st.integers(-2, 60))
def test_any_comment_gets_a_reasoned_judgement(body, line, start_line):
    [found] = judge_all(PlanComment(1, body, path=PATH, line=line, start_line=start_line))
    assert found.reason.endswith(".")
    assert found.route is (found.category.route if found.category else CommentRoute.SKIPPED)


@pytest.mark.parametrize(
    "body",
    ["Renewals can wait for 2.5", "uncheck, we have no capacity for it", '"a" -> "any". That was never promised.'],
)
def test_a_decision_that_looks_like_an_edit_goes_to_a_person(body):
    assert judge(body, determined={1: Category.TEXT_REPLACEMENT}).route is CommentRoute.NEEDS_HUMAN


def test_supplied_text_is_not_read_as_the_reviewers_own():
    body = 'Please tick and append "Reviewed with the security team."'
    assert judge(body, "Upgrade", determined={1: Category.CHECKBOX_FIX}).route is CommentRoute.AUTO_FIX
