import pytest

from tests.comments.samples import PATH


@pytest.mark.parametrize(("form", "name"), [("text", "review.txt"), ("markdown", "review.md")])
def test_the_report_of_a_mixed_review(folder, snapshot, form, name):
    folder.review(
        ("Test Scenario", "This is an implementation detail. Describe what the user sees."),
        ("Priority", "Change this to P2."),
        ("[ ]", "Mark as checked."),
        ("Scope of Testing", "This is out of scope for this release."),
        ("Test Environment", "How many nodes does this need?"),
        ("Owning SIG", "Should be sig-billing, assuming the reorg is final."),
        {"path": PATH, "body": "Looks great, thanks!"},
    )
    status, out, _ = folder.call("--fix", "--format", form)
    assert status == 0
    snapshot(name, out)
