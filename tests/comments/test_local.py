import pytest
from markdown_it import MarkdownIt

from tests.comments.samples import PATH, line_of, sample

PLAN = sample()
TYPO = ("shedule", "s/shedule/schedule/")
DELETION = ("mail catcher", "```suggestion\n```")


def applied(comments):
    return [comment["applied"] for comment in comments]


def test_edits_only_with_fix(folder):
    [comment] = folder.run(TYPO)["comments"]
    assert (comment["status"], comment["applied"], folder.plan) == ("ready", False, PLAN)

    assert applied(folder.fix(TYPO)) == [True]
    assert folder.plan == PLAN.replace("shedule", "schedule")


def test_keeps_the_bom_and_the_line_ends(folder):
    def saved(text):
        return "\ufeff" + text.replace("\n", "\r\n").removesuffix("\r\n")

    folder.write(PATH, saved(PLAN))
    folder.fix(TYPO, ("@quinn", "```suggestion\n  - QE: @quinn\n  - PM: @pat\n```"))
    assert folder.plan == saved(PLAN.replace("shedule", "schedule") + "  - PM: @pat\n")


def test_a_second_run_changes_nothing_and_a_restored_plan_is_fixed_again(folder):
    assert applied(folder.fix(DELETION, TYPO)) == [True, True]
    once = folder.plan

    again = folder.fix()
    assert (applied(again), folder.plan) == ([False, False], once)
    assert {comment["status"] for comment in again} == {"fixed"}

    folder.write(PATH, PLAN)
    assert (applied(folder.fix()), folder.plan) == ([True, True], once)


def test_follows_a_moved_line_by_its_hunk_and_leaves_a_changed_one(folder):
    line = line_of("*Priority:* P0")
    hunk = "\n".join(["@@ -0,0 +1 @@", *(f"+{text}" for text in PLAN.splitlines()[:line])])
    comment = {"path": PATH, "line": line, "diff_hunk": hunk, "body": "Should be P2"}
    folder.write(PATH, "A\n\nB\n\n" + PLAN.replace("*Priority:* P0", "*Priority:* P1"))
    assert "has changed" in folder.fix(comment)[0]["note"]

    folder.write(PATH, "A\n\nB\n\n" + PLAN)
    folder.fix(comment)
    assert folder.plan == "A\n\nB\n\n" + PLAN.replace("*Priority:* P0", "*Priority:* P2")


def test_overlapping_and_breaking_edits_are_left_out_with_the_reason(folder):
    comments = folder.fix(
        ("[P2]", "Should be P1"),
        ("[P2]", "Should be P0"),
        ("[P2]", "s/retried/re-tried/"),
        ("#### **5. Risks", "```suggestion\nRisks\n```"),
    )

    assert applied(comments) == [True, False, True, False]
    assert "overlaps" in comments[1]["note"]
    assert "section II.5 would be lost" in comments[3]["note"]
    assert folder.plan == PLAN.replace(
        "[P2]** Verify a failed export is retried", "[P1]** Verify a failed export is re-tried"
    )


@pytest.mark.parametrize(
    "first", ["please tick this box", "```suggestion\n- [x] **Scale Testing** — Validates the feature under load\n```"]
)
def test_ditto_repeats_the_edit_on_its_own_line(folder, first):
    folder.fix(("Scale Testing", first), ("Upgrade Testing", "ditto"))
    assert folder.plan == PLAN.replace("[ ] **Scale", "[x] **Scale").replace("[ ] **Upgrade", "[x] **Upgrade")


def test_a_decision_is_not_applied_even_with_an_edit_in_it(folder):
    [comment] = folder.fix(("Only CSV", "s/CSV/TSV/. But this requirement is out of scope for 2.8."))
    assert (comment["route"], folder.plan) == ("needs_human", PLAN)


def test_only_plans_inside_the_repository_are_touched(folder):
    outside = folder.root.parent / "other-stp.md"
    outside.write_text("teh\n")
    (folder.root / "stps/link.md").symlink_to(outside)
    for name in ("README.md", "notes/listed.txt"):
        folder.write(name, "teh\n")
    folder.write("notes/headed.md", "teh\n\n## Test Scenarios\n")
    folder.write("stps/latin.md", b"teh caf\xe9\n")
    folder.configure(plans=["notes/*.txt"])
    paths = ["../other-stp.md", "stps/link.md", "README.md", "stps/latin.md", "notes\\listed.txt", "./notes/headed.md"]

    comments = folder.fix(*({"path": path, "line": 1, "body": "s/teh/the/"} for path in paths))

    assert applied(comments) == [False, False, False, False, True, True]
    assert (comments[2]["route"], outside.read_text()) == ("skipped", "teh\n")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_reads_yaml_as_editors_save_it(folder, encoding):
    folder.file = folder.file.with_suffix(".yaml")
    text = f'comments:\r\n  - id: 7\r\n    body: "shedule → schedule"\r\n    path: {PATH}\r\n    line: "16"\r\n'
    folder.file.write_bytes(f"{text}document_type: stp\r\ntarget_repo_rules: null\r\n".encode(encoding))
    assert applied(folder.fix()) == [True]


@pytest.mark.parametrize("content", ["", "[]", '{"comments": null}', '{"document_type": "stp"}'])
def test_no_comments_is_an_empty_result(folder, content):
    folder.file.write_text(content)
    assert folder.run()["classification"]["total_comments"] == 0


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{"comments": [\n{"id": 1},]}', ":2: not valid JSON"),
        ('{"coments": []}', "did you mean `comments`?"),
        ('[{"id": 1, "body": 4.20}]', "put it in quotes"),
        ('[{"id": 1}, {"id": "1"}]', "2 comments have the id 1"),
        ('[{"id": 1, "line": -3}]', "comments[0].line"),
        ("[" + "{}," * 5000 + "{}]", "more than 5,000 comments"),
        ("[" * 100_000, "nested over 100 levels"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_input_names_its_cause(folder, content, message):
    folder.file.write_text(content)
    status, _, err = folder.call()
    assert status == 2
    assert message in err


def test_a_reviewers_text_stays_text_in_the_report(folder):
    body = "We need PM approval | from @everyone <img src=x> [here](https://evil.example.test)\n# Now"
    folder.review(("Only CSV", body), ("Storage", "```suggestion\n- **Storage:** <b>@pat</b>\n```"))

    html = MarkdownIt().enable("table").render(folder.call("--format", "markdown")[1])

    assert html.count("<td>") == 3
    assert not any(text in html for text in ("@everyone", "<img", "<a ", "<h1", "<b>"))


def test_edits_that_are_gone_are_made_again_in_a_plan_that_has_changed_otherwise(folder):
    folder.fix(DELETION, TYPO)
    once = folder.plan

    folder.write(PATH, PLAN + "\nMore.\n")
    assert (applied(folder.fix()), folder.plan) == ([True, True], once + "\nMore.\n")

    folder.write(PATH, "Less.\n\n" + once.replace("can schedule", "can shedule"))
    again = folder.fix()
    assert (applied(again), folder.plan) == ([False, True], "Less.\n\n" + once)
    assert again[0]["status"] == "fixed"


def test_names_the_totals_that_an_edit_outdates(folder):
    text = "p0_count: 1\ntotal_scenarios: 2\n" + sample("export-std.yaml")
    folder.write("stps/export-std.yaml", text)
    [comment] = folder.fix({"path": "stps/export-std.yaml", "line": line_of('"P0"', text), "body": "Should be P1"})
    assert comment["edit"] == "Set the priority to P1. Update the file's totals: p0_count to 0."


def test_many_breaking_edits_in_a_long_plan_leave_the_sound_ones(folder):
    folder.write(PATH, "".join(f"- Item {number} is **bold**, {'and long ' * 200}\n" for number in range(100)))
    bodies = ("s/Item/Entry/", "```suggestion\n- Item is **bold\n```")
    comments = folder.fix(*({"path": PATH, "line": line, "body": bodies[line % 2]} for line in range(1, 101)))
    assert applied(comments) == [False, True] * 50
    assert "left open" in comments[0]["note"]


@pytest.mark.parametrize(
    ("where", "body", "category"),
    [
        ("[P2]", "adds nothing, remove this line", "scope-decision"),
        ("Owning SIG", "@pat FYI", "ambiguous"),
        ("*Priority:* P0", "Keep P0 whatever the goal says", "ambiguous"),
    ],
)
def test_a_dropped_goal_or_a_comment_that_asks_for_no_change_goes_to_a_person(folder, where, body, category):
    [comment] = folder.fix((where, body))
    assert (comment["route"], comment["category"], folder.plan) == ("needs_human", category, PLAN)


def test_a_changed_line_is_not_mistaken_for_its_twin(folder):
    entries = [
        f"- *Test Scenario:* Verify a {role} sees the export\n  - *Priority:* P0\n" for role in ("buyer", "payer")
    ]
    hunk = "".join(f"+{line}\n" for line in entries[0].splitlines())
    folder.write(PATH, entries[0].replace("P0", "P1") + entries[1])
    [comment] = folder.fix({"path": PATH, "line": 2, "diff_hunk": hunk, "body": "Should be P2"})
    assert "has changed" in comment["note"]


def test_the_report_shows_code_as_code_and_lets_a_key_path_wrap(folder):
    plan = sample("export-std.yaml")
    folder.write("stps/export-std.yaml", plan)
    body = "We need PM approval for `a | <b>`"
    folder.review({"path": "stps/export-std.yaml", "line": line_of("A file arrives", plan), "body": body})

    html = MarkdownIt().enable("table").render(folder.call("--format", "markdown")[1])

    assert "<code>a | &lt;b&gt;</code>" in html
    assert "scenarios[0].\u200btest_steps.\u200btest_execution[1].\u200bvalidation" in html
