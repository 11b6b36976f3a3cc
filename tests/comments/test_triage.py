"""Whether a comment's edit is written, offered or left, with the grammar and the classifier together."""

import pytest

from tests.comments.samples import PATH, line_of, sample

REMARKS = [
    ("[P2]", "The same goal in the billing plan is P0"),
    ("[P2]", "P1, provided support confirms the numbers"),
    ("[P2]", "I looked at the other plan. P0."),
    ("[P2]", "The epic lists P0, P1"),
    ("[P2]", "The bot says: make it P0"),
    ("[P2]", "Make it P0. That was a joke."),
    ("[P2]", "Make it P0 and nothing is ever released."),
    ("[P2]", "Should be P1. It isn't, since support saw no cases."),
    ("[P2]", "P1 - good to have. This goal is clearly more."),
    ("Merchants can", 'Delete "nightly" jobs are another team\'s.'),
    ("Other Tools", "pytest -> curl, curl -> pytest"),
    ("Participating", "add @quinn"),
    ("Storage", "Should be OK"),
    ("Storage", "Should be Fine Now"),
    ("[P2]", "Filed SHOP-9 for this, priority should be P0"),
    ("[P2]", "P0. The verdict is with support."),
    ("[P2]", "I opened a bug about it. Set it to P0."),
    ("[P2]", "The ticket has the wrong label. It should be P0."),
    ("Scale Testing", "I mailed you a survey. Tick it."),
    ("Only CSV", "Trailing tab and a stray dash. Remove it."),
    *(
        ("Network", f"{prose}\n```suggestion\n- **Network:** IPv6\n```")
        for prose in (
            "Here's how the lab's wiki puts it:",
            "Just seeing how this renders",
            "Copied from the billing plan so that you can compare",
            "I wanted this at first, but yours is right.",
            "Invented value, only to show the layout",
        )
    ),
    ("Storage", "Should be self-evident"),
    ("GA: 2.8", "The TP version is wrong. Should be 2.7"),
    ("GA: 2.8", "DP is missing"),
    ("GA: 2.8", "Not asking for a change, only curious\n```suggestion\n  - GA: 2.9\n```"),
    ("GA: 2.8", "Wrong TP, should be 2.7"),
    ("[Tier 1] Verify", "A refund scenario is missing. Should be Tier 2."),
    ("[P2]", "The next one is too low, make it P0."),
    ("[P2]", "The refund goal protects money. Make it P0."),
    ("[Tier 1] Verify", "There is no test for refunds. Make it Tier 2."),
    ("Scale Testing", "The cloud box is wrong. Tick it."),
    ("Scale Testing", "Remove this line"),
    ("Other Tools", "The bold is unnecessary, remove it"),
    ("Other Tools", "Remove the heading"),
    ("[P2]", "Lieber nicht P1"),
    ("[Tier 1] Verify", "Tier 2?? no, joking. Tier 1 is right."),
    ("[Tier 1] Verify", "Split this into a Tier 1 and a Tier 2 scenario"),
    ("Scale Testing", "Please check this"),
    ("Scale Testing", "This needs to be checked, the limits moved"),
    ("GA: 2.8", "We support 2.8, 2.9"),
    ("GA: 2.8", "Upgrades go 2.8 -> 2.9"),
    ("Epic Tracking", "Related: SHOP-77"),
    ("Epic Tracking", "SHOP-77"),
    ("Network", "What about SCTP and QUIC?"),
    ("QE: @quinn", "add Pat Doe (@pat) as a second owner"),
    ("mail catcher", "What about cleanup: stop the catcher, delete it, start again?"),
    ("mail catcher", "Admins open the page and remove it"),
    ("Only CSV", '"Only CSV" -> "CSV and JSON", JSON is not optional'),
]


@pytest.mark.parametrize("remark", REMARKS, ids=[body for _, body in REMARKS])
def test_a_remark_writes_nothing(folder, remark):
    folder.fix(remark)
    assert folder.plan == sample()


def test_an_edit_with_words_left_over_is_offered_with_the_reason_and_can_be_approved(folder):
    [entry] = folder.fix(("GA: 2.8", "Should be 2.9, here and in the overview"))
    assert (entry["status"], folder.plan) == ("proposed", sample())
    assert "here and in the overview" in entry["note"]

    assert folder.fix(flags=["--approve", "1"])[0]["applied"]
    assert folder.plan == sample().replace("GA: 2.8", "GA: 2.9")
    assert not folder.fix(flags=["--approve", "1"])[0]["applied"]


@pytest.mark.parametrize(("flags", "message"), [(["--fix"], "comment 7 has no proposal"), ([], "needs --fix")])
def test_a_wrong_approval_changes_nothing(folder, flags, message):
    folder.review(("GA: 2.8", "should be 2.9"))
    status, _, error = folder.call(*flags, "--approve", "7")
    assert (status, folder.plan) == (2, sample())
    assert message in error


@pytest.mark.parametrize(
    ("reply", "status"),
    [("+1", "fixed"), ("Good catch, will fix", "fixed"), ("Yes, but after GA", "proposed"), ("Let me ask", "proposed")],
)
def test_a_reply_has_to_agree(folder, reply, status):
    answer = {"path": PATH, "line": line_of("GA: 2.8"), "body": reply, "in_reply_to": 1}
    assert folder.fix(("GA: 2.8", "should be 2.9"), answer)[0]["status"] == status


def test_the_config_replaces_a_teams_terms(folder):
    comment = ("Other Tools", "mailhog listed")
    assert "it says “standard tool listed”" not in folder.run(comment)["comments"][0]["reason"]
    folder.configure(**{"plan-rules": {"words": {"standard-tools": ["mailhog"]}}})
    assert "it says “standard tool listed”" in folder.run(comment)["comments"][0]["reason"]


def test_a_block_that_is_disowned_and_gives_no_edit_goes_to_a_person(folder):
    body = "Don't apply this, it is only a test of the rendering\n```suggestion\n  - GA: 2.9\n```"
    (comment,) = folder.fix(("GA: 2.8", body))
    assert (comment["route"], comment["applied"]) == ("needs_human", False)
