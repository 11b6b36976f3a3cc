import pytest

from qflow.landing.branch import NewCommit, land_on_pull
from qflow.landing.offers import MOST_SUGGESTIONS, OfferedEdit, offer
from qflow.report.markdown import Document

OLD = "".join(f"line {number}\n" for number in range(1, 41))
CHANGED = OLD.replace("line 30\n", "thirty\n")


@pytest.fixture
def pull(github):
    return github.seed({"a.md": OLD}, {"a.md": CHANGED})


@pytest.fixture
def run(pull, new_job):
    def run(*replacements, path="a.md", write=None, **inputs):
        text, job = pull.read(path), new_job(**inputs)
        edits = [
            OfferedEdit(
                f"Say `{new}`.",
                "No @test ran.",
                {path: (text.encode(), text.replace(old, new).encode())},
                "/qflow approve S1",
            )
            for old, new in replacements
        ]

        def work(landing):
            if write:
                landing.write(NewCommit({path: write.encode()}, "Fix"))
            return offer(landing, edits)

        return land_on_pull(job, job.pull(pull.number), work)

    return run


def test_edits_in_the_diff_are_one_review_and_the_rest_are_diffs(pull, run):
    offers = run(("thirty", "30"), ("line 32", "32"), ("line 1\n", "1\n"))
    assert (len(pull.reviews), len(offers.suggested), len(offers.others)) == (1, 2, 1)
    assert "Say `30`. No @&#8203;test ran." in pull.suggestions[0].comments[0].body
    report = Document(offers.blocks()).render()
    assert all(said in report for said in ("2 suggestions", "-line 1\n", "`/qflow approve S1`"))
    for thread in pull.suggestions:
        thread.accept()
    assert pull.read("a.md") == CHANGED.replace("thirty", "30").replace("line 32", "32")


def test_nothing_is_posted_twice_even_after_the_lines_move(github, pull, run):
    run(("thirty", "30"))
    pull.push({"a.md": f"new\n{CHANGED}"})
    before = len(github.writes)
    assert run(("thirty", "30")).suggestions == 1
    assert len(github.writes) == before


def test_a_suggestion_is_marked_once_it_does_not_apply_and_returns_when_it_does(pull, run):
    run(("thirty", "30"))
    [thread] = pull.threads
    run()
    assert "no longer applies" in thread.comments[0].body and not pull.suggestions
    run(("thirty", "30"))
    assert pull.suggestions == pull.threads == [thread]


def test_a_suggestion_that_a_person_resolved_is_not_repeated(pull, run):
    run(("thirty", "30"))
    pull.threads[0].resolved = True
    assert (run(("thirty", "30")).suggestions, len(pull.threads)) == (0, 1)


def test_another_author_s_copy_of_the_marker_is_not_ours(pull, run):
    run(("thirty", "30"))
    pull.threads[0].comments[0].author = "stranger"
    run(("thirty", "30"))
    assert len(pull.suggestions) == 1


def test_suggestions_are_made_on_top_of_the_commit(pull, run):
    run(("thirty", "30"), write=f"new\n{CHANGED}")
    pull.suggestions[0].accept()
    assert pull.read("a.md") == f"new\n{CHANGED}".replace("thirty", "30")


def test_only_the_changed_lines_of_a_renamed_file_take_suggestions(pull, run):
    pull.push({"a.md": None, "b.md": CHANGED})
    assert run(("thirty", "30"), ("line 1\n", "1\n"), path="b.md").suggestions == 1


def test_a_review_has_a_limit(pull, run):
    pull.push({"new.md": OLD})
    edits = [(f"line {number}\n", f"{number}\n") for number in range(1, 41)]
    for _ in range(2):
        offers = run(*edits, path="new.md")
        assert (len(pull.threads), len(offers.others)) == (MOST_SUGGESTIONS, 40 - MOST_SUGGESTIONS)


@pytest.mark.parametrize("fault", ["502", "second run"])
def test_a_disturbed_review_is_not_doubled(github, pull, run, fault):
    if fault == "502":
        github.fail(502, "POST .*/reviews", after=True)
    else:
        github.when("POST .*/reviews", lambda _: run(("thirty", "30")))
    assert (run(("thirty", "30")).suggestions, len(pull.threads), github.faults[0].fired) == (1, 1, 1)


@pytest.mark.parametrize("why", ["422", "403", "suggest", "dry_run"])
def test_without_a_review_the_edit_is_a_diff(github, pull, run, why):
    if why.isdecimal():
        github.fail(int(why), "POST .*/reviews")
    offers = run(("thirty", "30"), **{} if why.isdecimal() else {why: why == "dry_run"})
    assert (len(offers.others), offers.note, pull.threads) == (1, "", [])


def test_a_suggestion_does_not_stand_for_the_same_edit_of_another_line(pull, run):
    pull.push({"new.md": "a\nsame\nb\nsame\n"})
    run(("a\nsame", "a\nother"), path="new.md")
    run(("b\nsame", "b\nother"), path="new.md")
    [suggestion] = pull.suggestions
    suggestion.accept()
    assert pull.read("new.md") == "a\nsame\nb\nother\n"
