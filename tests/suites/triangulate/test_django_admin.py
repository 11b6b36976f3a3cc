"""A real application that we did not write: Django's admin, with its own package as the source."""

import csv
import re
from pathlib import Path

import django
import pytest

from tests.suites.builders import write
from tests.suites.live.django_admin.site import HERE, USERS, copy_of_django, deployed
from tests.suites.live.helpers import review

pytestmark = pytest.mark.usefixtures("chromium")

TEMPLATES = "admin/templates/admin"
# For each case, the edit that changes one of its labels.
RENAMES = {
    "ADM-004": (f"{TEMPLATES}/base.html", "'View site'", "'Visit site'"),
    "ADM-005": (f"{TEMPLATES}/index.html", "'Recent actions'", "'Latest activity'"),
    "ADM-008": (f"{TEMPLATES}/search_form.html", "value=\"{% translate 'Search' %}", "value=\"{% translate 'Find' %}"),
    "ADM-009": ("auth/models.py", '_("staff status")', '_("staff member status")'),
    "ADM-010": (f"{TEMPLATES}/change_list.html", '"Show counts"', '"Show all counts"'),
    "ADM-013": (f"{TEMPLATES}/submit_line.html", "'Save and add another'", "'Save and create another'"),
    "ADM-014": ("auth/admin.py", '"Important dates"', '"Key dates"'),
    "ADM-016": (f"{TEMPLATES}/change_form_object_tools.html", '"History"', '"Audit trail"'),
    "ADM-017": (f"{TEMPLATES}/delete_confirmation.html", '"No, take me back"', '"No, go back"'),
    "ADM-020": (f"{TEMPLATES}/actions.html", '"Go"', '"Run"'),
    "ADM-023": ("admin/templates/registration/password_change_form.html", "'Change my password'", "'Update password'"),
    "ADM-024": ("sites/models.py", '"display name"', '"public display name"'),
}


def cases(only=None):
    with (HERE / "suite.csv").open(newline="", encoding="utf-8") as file:
        return [row for row in csv.DictReader(file) if only is None or row["ID"] in only]


def audit(root, env, source, *flags, docs=HERE / "docs", only=None):
    return review(root, env, cases(only), "--triangulate", "--source", source, "--docs", docs, *flags)


def about(outcome, case, edit):
    """The verdict on the assertion whose label the edit changes."""
    label = re.findall(r"""['"]([\w ,]+)['"]""", edit[1])[-1]
    (judgement,) = [each for each in outcome.judged(case) if label.lower() in each["assertion"].lower()]
    return judgement


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with deployed(tmp_path_factory.mktemp("site")) as deployment:
        yield deployment


@pytest.fixture(scope="module")
def renamed(tmp_path_factory):
    return copy_of_django(tmp_path_factory.mktemp("renamed"), RENAMES.values())


def test_the_unchanged_site_raises_no_alarm_and_is_only_read(site, tmp_path):
    outcome = audit(tmp_path, site.env, Path(django.__file__).parent, "--fix", "--ci")
    assert outcome.found == set()
    assert (outcome.live["pages"], outcome.live["flows"]) == (20, 5)
    assert set(site.writes()) == {"POST /admin/login/"}
    assert "would change data" in outcome.checks("ADM-019", "UNCHECKED")["Click 'Save'"]
    assert {each["verdict"] for each in outcome.data["triangulation"]} == {"CONFIRMED", "MISSING", "UNGROUNDED"}
    judged = (about(outcome, case, edit) for case, edit in RENAMES.items())
    assert [(each["case"], each["reason"]) for each in judged if each["verdict"] != "CONFIRMED"] == []

    (missing,) = [each for each in outcome.data["triangulation"] if each["verdict"] == "MISSING"]
    assert "'Toggle navigation'" in missing["assertion"]
    stamp = r"REQ-13; Audited: .*; Source: django/contrib/admin/templates/admin/submit_line.html:\d+; Docs: guide.md §"
    assert re.match(stamp, outcome.cells()["ADM-013"]["References"])
    assert outcome.cells()["ADM-019"]["References"] == "REQ-19"
    assert not any(USERS[name] in outcome.run.out + outcome.run.err for name in ("ADMIN_PASSWORD", "VIEWER_PASSWORD"))


def test_source_that_runs_ahead_of_the_deployment_confirms_nothing(site, renamed, tmp_path):
    outcome = audit(tmp_path, site.env, renamed, "--fix", "--ci", only=RENAMES)
    verdicts = [about(outcome, case, edit) for case, edit in RENAMES.items()]
    contradicted = [each for each in verdicts if each["verdict"] == "CONTRADICTORY"]
    assert {each["verdict"] for each in verdicts} <= {"CONTRADICTORY", "UNGROUNDED"}
    assert len(contradicted) >= 8, "this copy has no history to ask"
    assert not any("Audited" in outcome.cells()[case]["References"] for case in RENAMES)


def test_renamed_labels_and_removed_pages_are_found(renamed, tmp_path):
    guide = (HERE / "docs/guide.md").read_text().replace("Save and add another", "Save and create another")
    removed = ["ADM-026", "ADM-029"]
    docs = write(tmp_path / "docs", {"guide.md": guide})
    with deployed(tmp_path / "site", renamed, apps=()) as site:
        outcome = audit(tmp_path / "suites", site.env, renamed, "--fix", "--ci", docs=docs, only=[*RENAMES, *removed])
    assert {(case, "ENV-001") for case in removed} <= outcome.found
    flagged = {each["case"] for each in outcome.live["checks"] if each["result"] == "CHANGED"}
    assert flagged == set(RENAMES)
    assert "now labelled 'Visit site'" in outcome.message("ADM-004")
    for check in outcome.live["checks"]:
        if check["result"] in ("CHANGED", "BROKEN"):
            assert (outcome.root / check["screenshot"]).read_bytes().startswith(b"\x89PNG")

    verdicts = {case: about(outcome, case, edit)["verdict"] for case, edit in RENAMES.items()}
    assert verdicts.pop("ADM-013") == "DRIFT"
    assert set(verdicts.values()) == {"CONTRADICTORY"}, "the guide still has the old labels"
    cells = outcome.cells()
    assert cells["ADM-013"]["Assertions"].startswith("[DOM] 'Save and create another' button is visible\n")
    assert "'View site'" in cells["ADM-004"]["Assertions"]


def test_a_broken_sign_in_is_reported_once_for_the_user_and_tried_once(site, tmp_path):
    before = len(site.writes())
    chosen = cases(["ADM-002", "ADM-013", "ADM-014", "ADM-021"])
    outcome = review(tmp_path, site.env | {"ADMIN_PASSWORD": "no-longer-right"}, chosen, "--verify")
    assert outcome.found == {("ADM-002", "ENV-005")}
    assert "ADMIN cannot sign in" in outcome.message("ADM-002")
    assert outcome.checks("ADM-013", "BLOCKED") and not outcome.checks("ADM-013", "VERIFIED")
    assert "'Editors' link is visible" in outcome.checks("ADM-021", "VERIFIED")
    assert len(site.writes()) - before == 2, "the admin and the viewer"
