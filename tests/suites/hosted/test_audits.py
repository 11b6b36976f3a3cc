"""The queue and the weekday audit, with a real API on loopback as the live axis."""

import json
import shlex
from datetime import date, timedelta

import pytest

from qflow.suites.cases import ManifestEntry
from qflow.suites.selection.queue import QueuedSuite, in_turn
from tests.suites.builders import case, configured, manifest, review, suite, write
from tests.suites.hosted.shop import BOOKS, CONFIRMABLE, PRODUCT, SHOP, UNDOCUMENTED, api_case, served


@pytest.fixture
def audit(github):
    def run(scope="stale", **inputs):
        inputs |= {"triangulate": True, "fix": True, "fail_on": "never", "docs": "docs", "source": "src"}
        return github.run_action("review-suite", github.events.schedule(), env=env, scope=scope, **inputs)

    with served() as env:
        yield run


def test_each_day_audits_the_next_suite_whatever_came_of_the_last(github, audit):
    github.seed(PRODUCT | {"suites/005-vague.csv": UNDOCUMENTED, SHOP: CONFIRMABLE, BOOKS: CONFIRMABLE})
    main = github.repo.head()
    first = audit()
    assert (first.result["scope"], github.repo.pulls) == ("file suites/005-vague.csv", [])
    assert "UNGROUNDED" in first.summary

    assert audit().status == 0
    (pull,) = github.repo.pulls
    assert pull.draft and pull.title == f"Audit {SHOP}" and github.repo.head() == main
    assert f"Audited: {date.today()}" in pull.read(SHOP) and pull.read(BOOKS) == CONFIRMABLE
    assert all(evidence in pull.body for evidence in ("CONFIRMED", "schema.graphql:6", "api.md", "stamp refreshed"))

    github.permit(contents="read", pull_requests="read")
    queue = github.run_action("review-suite", github.events.schedule(), scope="stale", checkout=False)
    jobs = json.loads(queue.outputs["matrix"])["include"]
    assert [shlex.split(job["scope"]) for job in jobs] == [["file", BOOKS], ["file", SHOP]]
    assert queue.writes == []


def test_auditing_again_updates_the_pull_request_and_keeps_peoples_commits(github, audit):
    github.seed(PRODUCT | {SHOP: CONFIRMABLE})
    killed = github.kill("POST .*/pulls")
    audit()
    audit()
    (pull,) = github.repo.pulls
    assert killed.fired and len(pull.commits()) == 1

    theirs = pull.push({SHOP: pull.read(SHOP) + suite(api_case(3, "currency")).partition("\n")[2]}, by="developer")
    github.repo.commit({"README.md": "The default branch moves on"})
    audit("suite 010")
    assert github.repo.pulls == [pull] and pull.commits()[-1].parents == (theirs,)
    assert pull.read(SHOP).count("Audited:") == 2 and "CART-003" in pull.body


def open_audit_of_last_week(github, audit):
    github.seed(PRODUCT | {SHOP: CONFIRMABLE})
    audit()
    (pull,) = github.repo.pulls
    pull.push({SHOP: pull.read(SHOP).replace(str(date.today()), str(date.today() - timedelta(7)))}, by="developer")
    return pull, pull.head


def test_an_open_audit_gains_no_commit_for_a_later_date_alone(github, audit):
    pull, head = open_audit_of_last_week(github, audit)
    assert {each["verdict"] for each in audit().result["triangulation"]} == {"CONFIRMED"}
    assert pull.head == head


def test_an_open_audit_is_judged_by_todays_documentation_and_source(github, audit):
    pull, _ = open_audit_of_last_week(github, audit)
    head = pull.push({SHOP: pull.read(SHOP) + suite(api_case(3, "currency")).partition("\n")[2]}, by="developer")
    github.repo.commit({"src/schema.graphql": "type Query {\n  other: Int\n}\n"})
    assert {each["verdict"] for each in audit().result["triangulation"]} == {"UNGROUNDED"}
    assert pull.head == head and "UNGROUNDED" in pull.body


def test_the_audit_opens_its_pull_request_from_the_container(github, audit):
    github.seed(PRODUCT | {SHOP: CONFIRMABLE})
    outcome = audit(container=True)
    (pull,) = github.repo.pulls
    assert (outcome.status, outcome.outputs["commit"]) == (0, pull.head) and "Audited:" in pull.read(SHOP)


def test_a_dry_run_of_the_audit_writes_nothing(github, audit):
    github.seed(PRODUCT | {SHOP: CONFIRMABLE})
    outcome = audit(dry_run=True)
    assert ([fix["status"] for fix in outcome.result["fixes"]], outcome.writes) == (["proposed"], [])


def test_the_queue_is_ordered_by_tier_source_stamp_size_and_path(tmp_path):
    def stamped(days):
        return suite(case(1, References=f"Audited: {date.today() - timedelta(days)}"))

    routed = {"requiresModules": ["cart"]}
    suites = {
        "revenue": (stamped(181), {"priority": "P2", "tags": ["revenue-critical"]}),
        "never-large": (suite(case(1)), {"priority": "P1", "testCount": 9, **routed}),
        "never-a": (suite(case(1)), {"priority": "P1", **routed}),
        "never-b-unreadable": ("", {"priority": "P1", **routed}),
        "old": (stamped(400), {"priority": "P1", **routed}),
        "less-old": (stamped(200), {"priority": "P1", **routed}),
        "no-source": (suite(case(1)), {"priority": "P1"}),
        "low": (suite(case(1)), {"priority": "P2", **routed}),
        "fresh": (stamped(180), {"priority": "P0", **routed}),
    }
    entries = [{"id": name, "file": f"{name}.csv", **fields} for name, (_, fields) in reversed(suites.items())]
    routing = {"ci/config/fix-repos.json": json.dumps({"routing": [{"name": "shop-cart", "match": "cart"}]})}
    files = {f"{name}.csv": text for name, (text, _) in suites.items()}
    write(tmp_path, files | manifest(*entries) | routing | configured(**{"audit-batch": 2}))
    data = review(tmp_path, "stale").data
    assert [each["id"] for each in data["queue"]] == list(suites)[:-1]
    assert [job["id"] for job in data["matrix"]["include"]] == list(suites)[:2]


def test_a_suite_that_had_its_turn_rests_and_then_waits_behind_the_others():
    def queued(name, days_ago=None, open_audit=""):
        return QueuedSuite(
            ManifestEntry(name), 1, 1, None, True, days_ago and date.today() - timedelta(days_ago), open_audit
        )

    queue = [queued("open", 30, "url"), queued("resting", 6), queued("rested", 7), queued("long", 50), queued("new")]
    assert [each.entry.file for each in in_turn(queue, date.today())] == ["new", "long", "rested", "open"]


def test_nothing_is_pushed_to_an_audit_that_was_merged_meanwhile(github, audit):
    pull, _ = open_audit_of_last_week(github, audit)
    head = pull.push({SHOP: pull.read(SHOP) + suite(api_case(3, "currency")).partition("\n")[2]}, by="developer")
    github.when("git/trees$", lambda _: vars(pull).update(state="closed", merged=True))
    audit("suite 010")
    assert (github.repo.head(pull.branch), github.repo.pulls) == (head, [pull])
