from qflow.comments.classify.consolidate import classification
from tests.comments.classify.support import comment, judge_all, line_of


def test_no_comments():
    block = classification(judge_all())
    assert (block["total_comments"], block["auto_fix"], block["propose_fix"], block["needs_human"]) == (0, [], [], [])


def test_related_fixes_merge_and_the_most_severe_comes_first():
    block = classification(
        judge_all(
            comment("Missing scenario for overdue loans"),
            comment("We need a test for an overdue loan", id=2),
            comment("No coverage for stolen library cards", id=3),
            comment("Implementation detail", id=4),
            comment("Not user-observable", "book is reserved", id=5),
            comment("Will do", id=6, in_reply_to=5),
            comment("How many renewals are allowed?", id=7),
            comment("Out of scope", id=8),
        )
    )
    assert [entry["comment_ids"] for entry in block["auto_fix"]] == [[4, 5], [1, 2], [3]]
    assert block["auto_fix"][0]["context"]["target_lines"] == [line_of("loan is renewed"), line_of("book is reserved")]
    assert [reply["comment_id"] for reply in block["auto_fix"][0]["replies"]] == [6]
    assert block["propose_fix"][0]["context"]["original_comment"] == "How many renewals are allowed?"
    assert block["needs_human"][0]["original_text"] == "Out of scope"
    assert (block["total_comments"], block["auto_fixable"], block["skipped"]) == (8, 5, 1)
