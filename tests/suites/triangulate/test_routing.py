"""Which repositories are asked about a suite."""

import json

import pytest

from qflow.suites.cases import ManifestEntry
from qflow.suites.config import Config
from qflow.suites.references import References
from qflow.suites.triangulate.routing import read_routing
from tests.standin.bare import files_in
from tests.standin.repository import Repository as Hosted
from tests.suites.builders import manifest, suite, write
from tests.suites.live.api.test_runner import HOLDING, TEAS
from tests.suites.live.helpers import SUITE, case
from tests.suites.live.shop.site import HERE

ROUTING = {
    "org": "acme",
    "allow": {"patterns": ["^module-"], "deny": ["demo"], "explicit": [{"name": "web", "kind": "frontend"}]},
    "routing": [
        {"name": "module-demo", "match": "tour"},
        {"name": "module-orders", "match": r"\borders?\b"},
        {"name": "module-tea", "match": "/api/teas"},
        {"name": "module-money", "match": "refunds"},
    ],
}
MODULE_MAP = """\
## Module Map

| Module | Frontend Suites | Admin UI Sections | REST API Path |
|---|---|---|---|
| **Orders** | 001-003 | Orders | — |
| **Catalogue** | 010, 050 | — | `/api/teas/` |
| **Payment** | 020 | Orders → Refunds | — |
| **Tour** | 030 | — | — |
"""
KNOWLEDGE = {"ci/fix-repos.json": json.dumps(ROUTING), "notes/module-suite-map.md": MODULE_MAP}


@pytest.mark.parametrize(
    ("entry", "repository"),
    [
        ({"id": "002"}, "module-orders"),
        ({"id": "050b"}, "module-tea"),
        ({"id": "020"}, "module-money"),
        ({"id": "002", "requires_modules": ("catalogue",)}, "module-tea"),
        ({"id": "030"}, None),
        ({"id": "099"}, None),
        ({"id": "099", "requires_modules": ("loyalty",)}, None),
    ],
)
def test_a_suite_is_routed_to_its_repository_and_never_by_a_guess(entry, repository, tmp_path):
    routing = read_routing(References(write(tmp_path, KNOWLEDGE), Config()))
    assert routing.route(ManifestEntry("a.csv", **entry)).repositories == ((repository, "web") if repository else ())


def test_the_action_fetches_every_routed_repository_or_confirms_nothing(github, shop):
    cases = suite(case(1, TEAS, HOLDING[:1], Test_Data="url={{BACK_URL}}"))
    github.seed(KNOWLEDGE | manifest({"id": "010", "file": SUITE}) | {SUITE: cases})
    Hosted(github, "acme/module-tea").commit(files_in(HERE / "source/api"))
    Hosted(github, "acme/handbook").commit({"en/api.rst": (HERE / "docs/api.rst").read_text()})

    def judgement():
        inputs = {"scope": "all", "triangulate": True, "fail_on": "never", "docs": "acme/handbook@main:en"}
        run = github.run_action("review-suite", github.events.workflow_dispatch(), env=shop.env, **inputs)
        return run.result["triangulation"][0]

    assert "acme/web cannot be fetched" in judgement()["reason"]
    Hosted(github, "acme/web").commit({"index.html": "<h1>Tea</h1>"})
    found = judgement()
    assert (found["verdict"], found["evidence"]["source"]) == ("CONFIRMED", "module-tea/schema.graphql:2")
