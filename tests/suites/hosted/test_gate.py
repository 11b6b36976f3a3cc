"""What a pull request cannot do: hide a suite that it touches or, from a fork, change the live site."""

import json
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest

from qflow.suites.reading.header import ENRICHED, LEGACY
from tests.suites.builders import CART, case, configured, found, manifest, suite

CLEAN = {CART: suite(case(1)), "suites/other.csv": suite(case(9))}
FAULTY = {CART: suite(case(1), case(2, Priority="Urgent"))}
OTHER = {"id": "2", "file": "suites/other.csv"}
THEIRS = {"Key": "ID", "Summary": "Title", "Action": "Steps", "Result": "Assertions"}


def run(github, pull, **inputs):
    return github.run_action("review-suite", github.events.pull_request(pull), **inputs)


@pytest.mark.parametrize(
    ("before", "after", "scope"),
    [
        ({}, configured(suites=["suites/other.csv"]), "diff"),
        (configured(suites=["suites/*.csv"]), configured(suites=["suites/other.csv"]), "diff"),
        ({}, configured(encoding="cp037"), "diff"),
        ({}, configured(columns={"Priority": "Estimate"}), "diff"),
        (manifest({"id": "1", "file": CART}, OTHER), manifest(OTHER), "all"),
    ],
)
def test_a_change_cannot_configure_its_suite_away(github, before, after, scope):
    outcome = run(github, github.seed(CLEAN | before, FAULTY | after), scope=scope)
    assert (outcome.status, found(outcome.result)) == (1, {("CART-002", "S-005")})


def test_a_suite_whose_header_the_change_breaks_is_still_one(github):
    outcome = run(github, github.seed(CLEAN, {CART: FAULTY[CART].replace("Title", "Titel", 1)}))
    assert outcome.status == 1 and ("", "S-001") in found(outcome.result)


def test_a_change_to_a_suite_that_was_never_readable_fails(github):
    base = {CART: "a\n"} | manifest({"id": "1", "file": CART})
    outcome = run(github, github.seed(base, {CART: "b\n"}))
    assert (outcome.status, found(outcome.result)) == (1, {("", "S-001")})


STAGING = case(2, Steps="[NAV] https://staging.shop.test/page-2\n[WAIT] 'Heading 2' is visible")
POINTER = "version https://git-lfs.github.com/spec/v1\noid sha256:{}\nsize 5\n"


def failing(outcome):
    assert outcome.status == 1
    return {each["rule"] for each in outcome.result["findings"]}


@pytest.mark.parametrize("file", [CART, "suites/010-basket.csv"])
def test_a_suite_is_held_to_the_format_that_it_had(github, file):
    cases = (each | {"Type": "Functional", "Estimate": "5m"} for each in (case(1), STAGING))
    pull = github.seed(CLEAN, {CART: None} | {file: suite(*cases, columns=LEGACY)})
    assert {"S-001", "DV-002"} <= failing(run(github, pull))


def test_a_column_that_rules_read_cannot_be_renamed_away(github):
    old = suite(case(1, Type="Smoke"), columns=LEGACY)
    outcome = run(github, github.seed({CART: old}, {CART: old.replace("Preconditions", "Remarks")}))
    assert failing(outcome) >= {"S-001"} and "removes Preconditions" in outcome.summary


def test_a_suite_stays_one_under_another_extension(github):
    old = suite(*map(case, (1, 3, 4)))
    pull = github.seed({CART: old}, {CART: None, "suites/cart.dat": suite(*map(case, (1, 3, 4)), STAGING)})
    assert "DV-002" in failing(run(github, pull))


def test_attributes_cannot_garble_a_suite(github):
    pull = github.seed(CLEAN, {"qa/new.csv": suite(STAGING), ".gitattributes": "*.csv working-tree-encoding=IBM037\n"})
    assert "DV-002" in failing(run(github, pull))


@pytest.mark.parametrize(("file", "status"), [("suites/big.csv", 1), ("qa/big.xlsx", 1), ("data/sales.csv", 0)])
def test_a_table_in_lfs_fails_only_where_suites_are(github, file, status):
    base = CLEAN | {"qa/cart.csv": suite(case(5)), file: POINTER.format("a" * 64)}
    outcome = run(github, github.seed(base, {file: POINTER.format("b" * 64), "suites/prices.csv": "tea,3\n"}))
    assert (outcome.status, [each["file"] for each in outcome.result["findings"]]) == (status, [file] * status)


def test_a_branch_from_before_a_reference_existed_is_held_to_it(github):
    query = case(2, Steps="[GQL-OP a]\nquery { nope }\n[GQL-EXEC a]", Assertions="[ERRORS label=a] errors[] empty")
    pull = github.seed(CLEAN, {CART: suite(case(1), query)})
    github.repo.commit({"qa/schema.graphql": "type Query { cart: Int }\n"})
    assert "DV-006" in failing(run(github, pull))


def test_a_change_may_bring_the_mapping_for_its_export(github):
    old = "Ticket,What,How,Outcome\nT-1,Sign in,Open the form,\nT-2,Sign out,Click Exit,Form is shown\n"
    mapping = configured(columns={"Ticket": "ID", "What": "Title", "How": "Steps", "Outcome": "Assertions"})
    pull = github.seed({CART: old}, {CART: old + "T-3,Search,,Hits are listed\n"} | mapping)
    assert found(run(github, pull).result) == {("T-3", "S-006")}


def test_a_table_that_the_config_leaves_out_stays_out(github):
    base = CLEAN | configured(suites=["suites/*.csv"])
    outcome = run(github, github.seed(base, {"templates/blank.csv": suite({}, case(1, ID=""), columns=ENRICHED)}))
    assert (outcome.status, outcome.result["cases"]) == (0, 0)


@pytest.fixture
def site():
    class Api(BaseHTTPRequestHandler):
        def do_POST(self):
            server.bodies.append(self.rfile.read(int(self.headers["Content-Length"])).decode())
            self.send_response(200)
            self.send_header("Content-Type", "application/json")
            self.end_headers()
            self.wfile.write(json.dumps({"data": {"cart": {"id": "1"}, "clearCart": {"id": "1"}}}).encode())

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Api) as server:
        server.bodies, server.url = [], f"http://127.0.0.1:{server.server_port}"
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.mark.parametrize(("event", "fork"), [("pull_request", False), ("pull_request", True), ("workflow_run", True)])
def test_only_the_repository_s_own_branches_may_write_to_the_live_site(github, site, event, fork):
    def sending(number, document):
        steps = f"[GQL-OP main]\n  {document}\n[GQL-EXEC main]"
        return case(number, Priority="Critical", Steps=steps, Assertions="[ERRORS label=main] errors[] empty")

    live = {"base-url": site.url, "graphql-url": f"{site.url}/graphql", "allow-writes": [site.url]}
    suites = {CART: suite(sending(1, "query { cart { id } }"), sending(2, "mutation { clearCart { id } }"))}
    if event == "pull_request":
        run(github, github.seed(configured(live=live), suites, fork=fork), verify=True)
    else:
        pull = github.seed(configured(live=live) | suites, {"README.md": "# Shop"}, fork=fork)
        github.run_action("review-suite", github.events.workflow_run(github.repo.add_run(pull, "")), verify=True)
    sent = " ".join(site.bodies)
    assert ("query {" in sent, "mutation {" in sent) == (True, not fork)


def test_a_suite_cannot_leave_its_rules_behind_by_turning_into_markdown(github):
    steps = "Open https://staging.shop.test/page-2"
    rows = (
        f"| CART-001 | {case(1)['Title']} | Open the cart | It is empty |\n| CART-002 | Next | {steps} | It loads |\n"
    )
    table = f"| ID | Title | Steps | Expected Result |\n|---|---|---|---|\n{rows}"
    assert {"S-001", "DV-002"} <= failing(run(github, github.seed(CLEAN, {CART: None, "suites/cart.md": table})))
