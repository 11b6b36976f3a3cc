"""An edit within a line leaves a sentence that reads, a link that leads to what it names, and no forged sign-off."""

import pytest

from qflow.comments.edits.plan_file import PlanFile
from tests.comments.edits.test_determine import outcome

HEAD = "# Plan\n\nThe API is new, and an SSD holds it.\n\n"
LINK = "- See [SHOP-{0}](https://jira.example.test/SHOP-{0})"
TABLE = "| Item | PM Agreement |\n|-|-|\n| FTP | Kim Lee (03/2030) |"


def result(text, body, head=HEAD):
    edited, is_offered = outcome(PlanFile("a-stp.md", f"{head}{text}\n"), text.split("\n")[-1], body)
    return edited.removeprefix(head).removesuffix("\n"), is_offered


@pytest.mark.parametrize(
    ("text", "body", "expected"),
    [
        ("It starts a simple export.", 'drop "simple"', "It starts an export."),
        ("An empty shop fails.", "s/empty/locked/", "A locked shop fails."),
        ("It needs an old disk.", '"old disk" -> "SSD"', "It needs an SSD."),
        ("Shop A is open.", '"is open" -> "opens"', "Shop A opens."),
        ("None. Simple toggle, no impact.", 'drop "Simple"', "None. Toggle, no impact."),
        ("- It runs on Intel or ARM", 'remove "ARM"', "- It runs on Intel"),
        ("- It is **built and merged**", 'remove "and merged"', "- It is **built**"),
        ("- It is small and very fast", 'remove "very"', "- It is small and fast"),
        (LINK.format(4), "SHOP-4 -> SHOP-5", LINK.format(5)),
        (LINK.format(4), "SHOP-4 -> SHOP-5 everywhere", LINK.format(5)),
        (LINK.format(4), '"SHOP-4" -> "the epic"', LINK.format(4).replace("[SHOP-4]", "[the epic]")),
        ("- [Design #7](https://a.test/7)", '"#7" -> "#8"', "- [Design #8](https://a.test/8)"),
        ("- See https://a.test/SHOP-4", "SHOP-4 -> SHOP-5 everywhere", "- See https://a.test/SHOP-5"),
        ("It starts.\nIt ends.", "remove this line", "It starts."),
        ("- Call the api", "capitalize api", "- Call the API"),
        ("- Mail goes to mailhog", "capitalize MailHog", "- Mail goes to MailHog"),
        ("- Runs on linux", "capitalize linux", "- Runs on Linux"),
        ("- [ ] Sign-off by QE", "tick it", "- [x] Sign-off by QE"),
    ],
)
def test_is_written_to_fit(text, body, expected):
    assert result(text, body) == (expected, False)


@pytest.mark.parametrize(
    ("text", "body"),
    [
        ("It needs a fast disk.", '"fast" -> "NVMe"'),
        ("- Owners can view, add, and edit exports", 'drop "view"'),
        ("- Owners can view, add, and edit exports", 'drop "edit"'),
        ("- Owners can view, add, and edit exports", 'drop "add,"'),
        ("- PM: Kim (@kim)", "Add the missing lead:\n```suggestion\n- PM: Kim (@kim)\n- QE: Jo Doe (@jdoe)\n```"),
        ("- It has `add`, `list` (since 2.7)", "remove `list`"),
        ("- QE: Kim Lee (@klee), Pat Moran (@pat)", 'remove "@klee"'),
        ("- **GA:** 2.8", "2.7 too"),
        ("It starts when the\nShop closes.", "remove this line"),
        ("- **Network:** IPv4, IPv6", "IPv4 -> IPv6"),
        ("- **Platform:** Azure", "~~Use this~~\n```suggestion\n- **Platform:** AWS\n```"),
        ("- [ ] Sign-off by QE", "[x]"),
        ("- [ ] Sign-off by QE", "Tick this for consistency:\n```suggestion\n- [x] Sign-off by QE\n```"),
        (TABLE, "The date is stale, update it:\n```suggestion\n| FTP | Kim Lee (06/2030) |\n```"),
        ("- No UI. *PM LGTM:* Kim", "Fix the name:\n```suggestion\n- No UI. *PM LGTM:* Pat\n```"),
    ],
)
def test_is_only_offered(text, body):
    assert result(text, body)[1]


def test_the_rest_of_a_signed_row_may_change():
    body = "Fix the name:\n```suggestion\n| SFTP | Kim Lee (03/2030) |\n```"
    assert result(TABLE, body) == (TABLE.replace("FTP", "SFTP"), False)


def test_a_typo_does_not_reverse_a_requirement():
    assert result("- Drafts are not exported", 'typo: "are not" -> "are"', "## Known Limitations\n\n")[1]


@pytest.mark.parametrize(
    ("text", "body"),
    [
        ("- **Size:** 4 vCPUs, 8GB", "should be 16"),
        (LINK.format(4), 'remove "SHOP-4"'),
        ("- **GA:** 2.8", "s/2.8/& and later/"),
        ("- **GA:** 2.8", "s/2.*/3.0/"),
        ("- See https://a.test/mail", "mail -> post everywhere"),
    ],
)
def test_is_left_alone(text, body):
    assert result(text, body) == (text, False)


def test_a_word_that_may_name_what_is_wanted_is_offered():
    assert result("- **CI/CD:** N/A", "add JIRA", "## Test Environment\n\n")[1]


@pytest.mark.parametrize(
    ("body", "ranks"),
    [
        ("should be at least P2", (2, 1)),
        ("should be at least P0", (2, 0)),
        ("should be P2 at most", (2, 2)),
        ("should be at least Tier 1", (2, 1)),
        ("should be at most Tier 1", (1, 1)),
    ],
)
def test_a_rank_within_the_bound_stays(body, ranks):
    text = "- **[SHOP-1]** — Export\n  - *Test Scenario:* [Tier {}] Verify it ends\n  - *Priority:* P{}"
    assert result(text.format(2, 1), body, "## Test Scenarios\n\n") == (text.format(*ranks), False)


def test_a_rank_for_some_case_is_offered():
    text = "- **[SHOP-1]** — Export\n  - *Priority:* P0"
    assert result(text, "Lower it to P1 for FTP", "## Test Scenarios\n\n") == (text.replace("P0", "P1"), True)


def test_a_new_item_may_be_placed_before_it_is_given():
    assert result("- It ends", 'Add a bullet below this one: "It can be run again"') == (
        "- It ends\n- It can be run again",
        False,
    )
