import json

import pytest

from qflow.validation import validate
from tests.comments.plan_review.support import CLEAN, DRAFT, EXPORT, shop

GUIDES = {path: text for path, text in shop().items() if path != EXPORT}
TICKED = CLEAN.replace("[ ] **Cloud", "[x] **Cloud")


def run(github, event, **inputs):
    outcome = github.run_action("classify-comments", event, checkout=False, **inputs)
    assert outcome.status == 0
    return outcome


def codes(outcome):
    validate(outcome.result, "classify-comments.result.schema.json")
    return [finding["code"] for finding in outcome.result["findings"]]


def test_a_new_plan_is_reviewed_once_and_nothing_is_written(github):
    pull = github.seed(GUIDES, {EXPORT: DRAFT})

    outcome = run(github, github.events.pull_request(pull), fix=True)

    assert codes(outcome) == ["B-template-text", "B-placeholder", "K-tick", "B-generic-value", "J-tier"]
    assert outcome.outputs["findings"] == "5"
    assert sorted(annotation.name for annotation in outcome.annotations) == ["notice", *["warning"] * 4]
    [comment] = pull.bot_comments
    assert "introduces 5 findings" in comment.body and "2 suggestions" in comment.body
    before = comment.body
    run(github, github.events.pull_request(pull, "synchronize"), fix=True)
    assert ([each.body for each in pull.bot_comments], pull.read(EXPORT)) == ([before], DRAFT)


@pytest.mark.parametrize("path", [EXPORT, "stps/renamed.md"])
def test_only_what_is_introduced_is_reported(github, path):
    changed = "\n\n" + DRAFT.replace("(@ada)", "")
    pull = github.seed(GUIDES | {EXPORT: DRAFT}, {EXPORT: None, path: changed})
    assert codes(run(github, github.events.pull_request(pull))) == ["B-handle"]


@pytest.mark.parametrize("is_off", [False, True])
def test_a_clean_plan_or_the_config_keeps_it_silent(github, is_off):
    config = {".github/qflow.yml": json.dumps({"classify-comments": {"plan-rules": {"on-pull-requests": not is_off}}})}
    template = {"stps/template/stp.md": GUIDES["stps/template/stp.md"] + "\n<!-- TODO -->\n"}
    pull = github.seed(GUIDES | config, {EXPORT: DRAFT if is_off else CLEAN} | template)
    run(github, github.events.pull_request(pull))
    assert not pull.bot_comments


def test_an_edit_is_applied_once_it_is_approved_and_the_rest_keep_their_ids(github):
    pull = github.seed(GUIDES, {EXPORT: DRAFT})
    run(github, github.events.pull_request(pull), fix=True)

    outcome = run(github, github.events.issue_comment(pull.add_comment("/qflow approve P1", by="maintainer")), fix=True)

    assert pull.read(EXPORT) == DRAFT.replace("<!-- Only what the product cannot do. -->\n\n", "")
    assert pull.commits()[-1].message.startswith("Apply 1 plan correction")
    assert "Remove the template's comments" in pull.bot_comments[-1].body
    [tick] = (finding for finding in outcome.result["findings"] if finding["proposal"])
    assert tick["proposal"] == "P2" and "Cloud" in pull.read(EXPORT).split("\n")[tick["line"] - 1]
    assert len(codes(run(github, github.events.pull_request(pull, "synchronize"), fix=True))) == 4


def test_a_comment_that_cures_a_finding_ends_it(github):
    pull = github.seed(GUIDES, {EXPORT: TICKED})
    line = TICKED.split("\n").index("- [x] **Cloud Testing**") + 1
    thread = pull.add_thread(EXPORT, line, "Please uncheck this box")

    [finding] = run(github, github.events.review_comment(thread)).result["findings"]
    assert finding["proposal"] is None and "### Plan review" in pull.bot_comments[0].body

    assert not codes(run(github, github.events.review_comment(thread), fix=True))
    assert pull.read(EXPORT) == CLEAN
