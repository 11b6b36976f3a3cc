"""What a pull request cannot do: hide a suite that it touches or, from a fork, change the live site."""

import json
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest

from qflow.suites.reading.header import ENRICHED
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


def test_a_change_to_a_suite_that_was_never_readable_is_not_passed_in_silence(github):
    base = {CART: "a\n"} | manifest({"id": "1", "file": CART})
    outcome = run(github, github.seed(base, {CART: "b\n"}))
    assert (outcome.status, found(outcome.result)) == (0, {("", "S-001")})


def test_a_change_may_bring_the_mapping_for_its_export(github):
    def export(*cases):
        return (
            ",".join([*THEIRS, "Priority"])
            + "\n"
            + suite(*cases, columns=[*THEIRS.values(), "Priority"]).partition("\n")[2]
        )

    old = case(1, Priority="Urgent")
    pull = github.seed({CART: export(old)}, {CART: export(old, case(2, Priority="Soon"))} | configured(columns=THEIRS))
    assert found(run(github, pull).result) == {("CART-002", "S-005")}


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
