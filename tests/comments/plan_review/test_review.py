import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from qflow.comments.config import Config
from qflow.comments.edits.plan_file import PlanFile
from qflow.comments.plan_review.requested import fix_asked_for
from qflow.comments.plan_review.review import PlanReviewer, introduced
from qflow.comments.plan_review.rules.registry import RULES
from qflow.comments.plan_review.word_lists import word_lists
from qflow.comments.repository import PlanRepository
from qflow.errors import QflowError
from tests.comments.plan_review.support import CLEAN, DRAFT, EXPORT, review, shop, write

TOOLS = "## Testing Tools\n\n- **Framework:** pytest\n- **Other:** loadgun\n"


def codes(findings):
    return [finding.rule.code for finding in findings]


def test_another_teams_plan_is_held_only_to_its_own_template(tmp_path):
    files = {
        "qa/plan-template.md": "## Intro\n\n## Cases\n\n## People\n",
        "qa/other-template.md": "## Intro\n\n## Cost\n",
    }
    plan = f"## Intro\n\nThe controller works properly.\n\n## Cases\n\nTBD\n\n{TOOLS}"
    assert codes(review(tmp_path, plan, files, "qa/export.md")) == ["B-missing-section", "B-placeholder"]


def test_a_child_plan_is_held_to_a_template_for_children(tmp_path):
    child = "## Metadata\n\n- **Parent STP:** [export](export.md)\n"
    assert not review(tmp_path, child, shop())
    [finding] = review(tmp_path, child, {"stps/template/child.md": child + "## Lab\n"})
    assert "“Lab” is missing" in finding.message


def test_the_templates_questions_are_left_in(tmp_path):
    plan = "## Test Strategy\n\n- [x] **Usability**\n  - Is there a UI?\n  - *Details:* The form is tried\n"
    [finding] = review(tmp_path, plan, {"stps/template.md": plan})
    assert (finding.diff, finding.fix.keeps_meaning) == (("-  - Is there a UI?",), False)


def test_the_environment_has_the_version_that_the_overview_names(tmp_path):
    plan = "## Overview\n\nThis plan covers 2.9.\n\n## Test Environment\n\n- **Version:** 2.8"
    assert codes(review(tmp_path, plan)) == ["F-version"]
    assert not review(tmp_path, plan + " and later")


@pytest.mark.parametrize(("title", "is_safe"), [("[Order export]", True), ("[Do not merge] Export", False)])
def test_only_the_templates_own_brackets_are_removed_unasked(tmp_path, title, is_safe):
    [finding] = review(tmp_path, CLEAN.replace("Order export", title), shop(), EXPORT)
    assert finding.fix.keeps_meaning is is_safe


ASKS = {"AGENTS.md": "- Remove the template's comments"}
GUIDANCE = "<!-- Say what is tested. -->"


@pytest.mark.parametrize(
    ("text", "files", "written"),
    [
        (f"## Scope\n\n{GUIDANCE}\n\nExports.\n", ASKS, [True]),
        (f"## Scope\n\n{GUIDANCE}\n\nExports.\n", {}, [False]),
        *(
            (f"## Scope\n\n{GUIDANCE}\n\nExports.\n", {"AGENTS.md": guide}, [False])
            for guide in (
                "- Do not remove the template's comments",
                "## Don't\n\n- Remove the template's comments",
                "Never do this:\n\n- Remove the template's comments",
                "- Remove the template's comments once the lead has approved",
                "- Delete resolved review comments",
            )
        ),
        (f"## Scope\n\nExports.\n{GUIDANCE}\nRefunds.\n", ASKS, [False]),
        (f"## Scope\n\n```html\n{GUIDANCE}\n```\n", ASKS, [False]),
        ("<!-- Copyright 2030 The Shop -->\n## Scope\n\n<!-- markdownlint-disable MD013 MD033 -->\nAll.\n", ASKS, []),
    ],
)
def test_only_guidance_that_the_repository_wants_gone_is_removed_unasked(tmp_path, text, files, written):
    findings = review(tmp_path, text, files | {"stps/template.md": text})
    assert [finding.fix.keeps_meaning for finding in findings if finding.fix] == written


def test_only_a_link_to_a_handle_is_rewritten(tmp_path):
    findings = review(tmp_path, "[Ada](@ada), [@bob](@bob), [code](@/lib/a.ts), ![logo](@logo)")
    [fixed] = [finding.plan.edited(finding.fix.splices).text for finding in findings if finding.fix]
    assert fixed == "Ada (@ada), @bob, [code](@/lib/a.ts), ![logo](@logo)\n"


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("- **QE Owner:** [Ada](@ada)", [True]),
        ("- **Reviewers:**\n  - [Ada](@ada)", [True]),
        ("See [the export](@ref).", [False]),
        ("- **QE Owner:** \\[Ada](@ada)", [False]),
        ("- **QE Owner:** write ``[Ada](@ada)``", []),
    ],
)
def test_only_a_rendered_link_in_a_field_for_people_is_mended_unasked(tmp_path, text, written):
    assert [finding.fix.keeps_meaning for finding in review(tmp_path, text)] == written


def test_a_child_plan_links_to_its_parent(tmp_path):
    files = {"AGENTS.md": "- A parent plan lists all child plans", "stps/stp.md": "# Parent"}
    assert [finding.message for finding in review(tmp_path, "# Child", files)] == ["nothing links to stp.md"]
    assert not review(tmp_path, "# Child\n\nPart of [the plan](stp.md).", files)


def test_an_older_layout_is_one_finding(tmp_path):
    template = "## Scope\n\n- **Area:** [Name]\n\n## Schedule\n\n- **Start:** [Date]\n- **End:** [Date]\n"
    table = "| Field | Value |\n|-|-|\n"
    plan = f"## Schedule\n\n{table}| Start | May |\n\n## Scope\n\n{table}| Area | Exports |\n"
    [finding] = review(tmp_path, plan, {"stps/template.md": template})
    assert "“Schedule” lacks “End”" in finding.message and "“Scope” before “Schedule”" in finding.message


@pytest.mark.parametrize(
    ("part", "text", "message"),
    [
        ("Out of Scope", "- **Printers**\n  - *Rationale:* We do not have a printer", "imposed on the testing"),
        ("Test Limitations", "- We decided not to test printers", "is a decision"),
        ("Out of Scope", "- **None**\n  - *Rationale:* All is tested", "nobody is named"),
        ("Test Limitations", "The lab has a single printer.", "nobody is named"),
    ],
)
def test_what_is_left_untested_is_in_its_place_and_confirmed(tmp_path, part, text, message):
    other = ({"Out of Scope", "Test Limitations"} - {part}).pop()
    plan = f"**{part}**\n\n{text}\n\n**{other}**\n\nNone, says Ada Byron, 2030-01-15\n"
    guide = {"AGENTS.md": "- Each exclusion has a sign-off" * ("nobody" in message)}
    [finding] = review(tmp_path, plan, guide)
    assert message in finding.message


def test_an_approval_is_never_ticked(tmp_path):
    assert not review(tmp_path, "## Requirement Review\n\n- [ ] **PM approval**\n  - Asked Alan on Monday\n")


def test_a_review_item_needs_more_than_none(tmp_path):
    plan = "## Technology and Design Review\n\n- [x] **Technology Challenges**\n  - *Challenges:* None"
    assert codes(review(tmp_path, plan)) == ["B-no-reason"]
    assert not review(tmp_path, plan + ": it reuses the report writer")


def test_a_templates_prompts_may_be_in_italics(tmp_path):
    template = "## Scope\n\n- **Owner:** _who tests_\n"
    assert codes(review(tmp_path, template, {"qa/template.md": template}, "qa/export.md")) == ["B-placeholder"]


def test_a_generic_value_cites_only_what_is_said_of_its_field(tmp_path):
    guide = {"AGENTS.md": "- Versions are explicit\n- Storage is named, not generic"}
    [finding] = review(tmp_path, "## Test Environment\n\n- **Storage:** Default", guide)
    assert finding.guideline.line == 2


@pytest.mark.parametrize(("value", "severities"), [("Standard", ["MINOR"]), ("Agnostic", []), ("Two routers", [])])
def test_a_lesser_setting_is_held_to_the_templates_value(tmp_path, value, severities):
    plan = "## Test Environment\n\n- **Network:** {}\n"
    findings = review(tmp_path, plan.format(value), {"stps/template.md": plan.format("IPv4 with 2 VLANs")})
    assert [finding.severity for finding in findings] == severities


@pytest.mark.parametrize(
    ("plan", "message"),
    [
        ("## Metadata\n\n- **Feature Maturity:** Preview", "gives no version"),
        ("## Test Strategy\n\n- [x] **Automation**\n  - *Details:* Nightly, if time permits", "commits to nothing"),
        ("## Technology and Design Review\n\n- [x] **Kickoff**\n  - To be scheduled", "not held during design"),
        ("## Test Strategy\n\n- [x] **Upgrade**\n  - *Details:* Verify that exports survive", "no goal or scenario"),
        ("## Requirement Review\n\n- [x] **Review Requirements**\n  - Reviewed", "names no requirement"),
    ],
)
def test_the_other_findings_of_a_rule(tmp_path, plan, message):
    [finding] = review(tmp_path, plan)
    assert message in finding.message


def test_agents_md_comes_first(tmp_path):
    assert codes(review(tmp_path, TOOLS)) == ["G-standard-tool"]
    assert not review(tmp_path, TOOLS, {"AGENTS.md": "- Standard tools may be listed."})


def test_only_what_is_said_of_the_same_section_is_cited(tmp_path):
    plan = CLEAN.replace("  - *Sign-off:* Alan Moor, 2030-01-15\n", "")
    plan = plan.replace(
        "## Test Strategy", "**Out of Scope**\n\n- **FTP**\n  - *Rationale:* Next year\n\n## Test Strategy"
    )
    unsigned = [finding for finding in review(tmp_path, plan, shop(), EXPORT) if finding.rule.code == "B-sign-off"]
    assert [finding.guideline.line for finding in unsigned] == [5, 10]


def test_the_config_replaces_words_and_severities(tmp_path):
    rules = {"words": {"standard-tools": ["loadgun"]}, "severity": {"G": "critical"}}
    [finding] = review(tmp_path, TOOLS, **{"plan-rules": rules})
    assert (finding.line, finding.severity) == (4, "CRITICAL")
    assert not review(tmp_path, TOOLS, **{"plan-rules": {"severity": {"G": "major", "g-standard-tool": False}}})


@pytest.mark.parametrize("rules", [{"severity": {"B-handel": "off"}}, {"words": {"internal": []}}])
def test_a_mistyped_name_in_the_config_is_refused(tmp_path, rules):
    with pytest.raises(QflowError) as raised:
        review(tmp_path, TOOLS, **{"plan-rules": rules})
    assert "did you mean" in raised.value.help


def test_only_new_places_are_introduced(tmp_path):
    earlier = review(tmp_path, "- **One:** TBD\n- **Two:** 2\n")
    now = review(tmp_path, "# Title\n\n- **Zero:** TBD\n- **One:** TBD\n")
    assert [finding.lines for finding in introduced(now, earlier)] == [[3]]
    assert not introduced(now, now)


@pytest.mark.parametrize(
    ("where", "request_text", "summary"),
    [
        ("Not applicable", "The box contradicts this", "clear “Cloud Testing”"),
        (None, "There is some boilerplate left", "remove the template's comments"),
        ("Functional Testing", "The box contradicts this", None),
        ("Not applicable", "Please keep the box as it is", None),
        ("Not applicable", "Which premises?", None),
    ],
)
def test_a_reviewer_gets_the_edit_of_the_finding_that_is_meant(tmp_path, where, request_text, summary):
    write(tmp_path, shop() | {EXPORT: DRAFT})
    repository = PlanRepository(tmp_path, Config())
    line = where and DRAFT[: DRAFT.index(where)].count("\n") + 1
    edit = fix_asked_for(repository, repository.read(EXPORT), line, request_text)
    assert (edit and edit.summary) == summary


LINES = sorted({line for docs in RULES.docs.values() for line in f"{docs.bad}\n{docs.good}\n{DRAFT}".split("\n")})
ODD = [
    "",
    "<!--",
    "-->",
    "```",
    "---",
    "-",
    "> - [x]",
    "|",
    "|-|-|",
    "| a | [ ] |",
    "\t- **",
    "#",
    "===",
    "? [a]: *b",
    "\0",
]


@pytest.fixture(scope="module")
def reviewer(tmp_path_factory):
    folder = tmp_path_factory.mktemp("shop")
    cues = (phrases.phrases[0] for name, phrases in word_lists({}).items() if name.startswith("stated-"))
    stated = "\n".join(f"- {cue.replace('*', 'x')} (a, b)" for cue in cues)
    write(folder, shop() | {"AGENTS.md": stated})
    return PlanReviewer(PlanRepository(folder, Config()))


@settings(derandomize=True, deadline=None, max_examples=120)
@given(st.lists(st.sampled_from(LINES) | st.sampled_from(ODD), max_size=30), st.sampled_from(["md", "md", "yaml"]))
def test_any_text_gives_findings_on_its_lines_whatever_its_line_ends(reviewer, lines, suffix):
    plans = [PlanFile(f"stps/a.{suffix}", text) for text in ("\n".join(lines), "\ufeff" + "\r\n".join(lines))]
    plain, windows = map(reviewer.review, plans)
    assert [(each.lines, each.message) for each in plain] == [(each.lines, each.message) for each in windows]
    for finding in plain:
        assert all(1 <= line <= max(len(lines), 1) for line in finding.lines)
        assert not finding.fix or plans[0].edited(finding.fix.splices).source != plans[0].source
