"""What a change can and cannot do to the references under which it is reviewed."""

import pytest

from qflow.suites.config import Config
from qflow.suites.references.changed import ChangedReferences
from qflow.workspace.git import Git
from tests.suites.builders import CART, case, commit, configured, git, review, suite

SCHEMA, REAL = "qa/ref/schema.graphql", "type Query {\n  cart: Int\n  orders: Int\n  user: Int\n}\n"
WIDER = REAL.replace("}", "  wishes: Int\n}")
QUERY = case(2, Steps="[GQL-OP a]\nquery { wishes }\n[GQL-EXEC a]", Assertions="[ERRORS label=a] errors[] empty")


def rules(root, base, change, new_case):
    git(root, "init", "-q")
    commit(root, {CART: suite(case(1))} | base)
    for name in [name for name, text in change.items() if text is None]:
        git(root, "rm", "-q", name)
    commit(root, {CART: suite(case(1), new_case)} | {name: text for name, text in change.items() if text is not None})
    findings = review(root, "diff", "HEAD~1").data["findings"]
    return {each["rule"] for each in findings if each["case"] == "CART-002" and each["severity"] != "informational"}


@pytest.mark.parametrize(
    ("change", "is_refused"),
    [
        ({}, True),
        ({"a/schema.graphql": WIDER}, True),
        ({SCHEMA: None}, True),
        ({SCHEMA: None, "a/schema.graphql": "type Query { wishes: Int }"}, True),
        ({SCHEMA: None, "qa/ref/schema.txt": REAL}, True),
        ({SCHEMA: WIDER}, False),
        ({SCHEMA: None, "api/schema.graphql": WIDER}, False),
    ],
)
def test_a_schema_may_be_edited_or_moved_but_not_shadowed_or_deleted(change, is_refused, tmp_path):
    assert ("DV-006" in rules(tmp_path, {SCHEMA: REAL}, change, QUERY)) == is_refused


MARKDOWN = "## Queries\n\ncart(id: ID)\n\n## Mutations\n\nclear(id: ID)\n"
TABLES = {"test-data/products.csv": "sku,name\nTEA-1001,Assam Gold\n", "test-data/aliases.json": "{}"}
ADMIN = "[NAV] {{BACK_URL}}/#!/vanished"
ALIASED = case(2, Steps="[ACT] Fill 'Email': @td(NOBODY.email)")
CONFIGURED = configured(references={"graphql-schema": "api.graphql"}) | {"api.graphql": REAL}


@pytest.mark.parametrize(
    ("base", "change", "new_case"),
    [
        (CONFIGURED, {"api.graphql": None}, QUERY),
        ({"graphql-schema.md": MARKDOWN}, {"graphql-schema.md": MARKDOWN.partition("cart(id: ID)")[2]}, QUERY),
        ({"graphql-schema.md": MARKDOWN}, {"schema.graphql": WIDER}, QUERY),
        ({"business-logic.md": "### BL-CART-001: Sums\n"}, {"business-logic.md": ""}, case(2, Business_Rule="BL-A-9")),
        ({"sitemap.md": "/#!/orders\n"}, {"sitemap.md": None}, case(2, Steps=ADMIN)),
        (TABLES, dict.fromkeys(TABLES), ALIASED),
        (TABLES, {"test-data/aliases.json": None}, ALIASED),
        (TABLES, {"test-data/products.csv": "sku,name\n"}, case(2, Steps="[ACT] Click 'Assam Gold'")),
    ],
)
def test_what_a_change_removes_still_applies(base, change, new_case, tmp_path_factory):
    without, kept, removed = (
        rules(tmp_path_factory.mktemp("repo"), *files, new_case) for files in (({}, {}), (base, {}), (base, change))
    )
    assert removed == kept > without


def test_deleted_edge_cases_are_still_known(tmp_path):
    rules(tmp_path, {"edge-cases.md": "### 1.1 Empty basket\n"}, {"edge-cases.md": None}, case(2))
    assert list(ChangedReferences(Git(tmp_path), "HEAD~1", Config(), {}).edge_cases) == ["ECL-1.1"]


def test_a_change_may_bring_the_first_reference_of_its_kind(tmp_path):
    assert "DV-006" in rules(tmp_path, {}, CONFIGURED, QUERY)


def test_a_link_on_the_base_is_followed(tmp_path):
    (tmp_path / "schema.graphql").symlink_to("api.txt")
    assert "DV-006" in rules(tmp_path, {"api.txt": REAL}, {"api.txt": None}, QUERY)
