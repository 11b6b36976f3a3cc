import json

import pytest

from qflow.errors import QflowError
from qflow.suites.config import Config
from qflow.suites.references import References
from qflow.suites.references.aliases import Unresolved
from qflow.suites.references.variables import parse_layer
from tests.suites.builders import write

DATA = {
    "test-data/people/users.csv": "\ufeffid,role,mail\r\n1,buyer,ann@shop.test\r\n\r\n2,buyer, bob@shop.test\r\n",
    "test-data/aliases.json": json.dumps(
        {
            "_meta": {"version": 1},
            "BOB": {"file": "people/users", "filter": {"id": 2}, "fields": {"email": "mail"}},
            "GHOST": {"file": "people/users", "filter": {"id": "9"}},
            "ESCAPE": {"file": "../secret", "filter": {}},
            "SHOP": {"_inline": True, "limits": {"most": 5}, "tags": ["new"], "open": True},
            "LOOSE": {"id": "1"},
        }
    ),
    "test-data/aliases.qa.json": json.dumps({"SHOP": {"_inline": True, "open": False}}),
    "secret.csv": "key\nvalue\n",
}


def references(root, files, **options):
    return References(write(root, files), Config(references=options))


@pytest.mark.parametrize(
    ("reference", "value"),
    [
        ("BOB.email", "bob@shop.test"),
        ("BOB.role", "buyer"),
        ("SHOP.limits.most", "5"),
        ("SHOP.tags.0", "new"),
        ("SHOP.open", "true"),
        ("people/users, role=buyer&id=1, mail", "ann@shop.test"),
    ],
)
def test_fixture_references_resolve(tmp_path, reference, value):
    assert references(tmp_path, DATA).aliases.resolve(reference) == value


@pytest.mark.parametrize(
    ("reference", "said"),
    [
        ("BOBB.email", "did you mean `BOB`"),
        ("BOB", "names no field"),
        ("BOB.phone", "no column phone"),
        ("GHOST.mail", "no row with id=9"),
        ("SHOP.limits.most.x", "no field"),
        ("LOOSE.id", "no file and filter"),
        ("ESCAPE.key", "does not exist"),
    ],
)
def test_an_unresolved_reference_says_why(tmp_path, reference, said):
    with pytest.raises(Unresolved) as error:
        references(tmp_path, DATA).aliases.resolve(reference)
    assert said in f"{error.value.reason} {error.value.cure}"


def test_a_fixture_as_a_spreadsheet_saves_it(tmp_path):
    files = {**DATA, "test-data/people/users.csv": "id;mail\r\n2;zoë@shop.test\r\n".encode("utf-16")}
    assert references(tmp_path, files).aliases.resolve("BOB.email") == "zoë@shop.test"


def test_a_file_that_defines_nothing_counts_as_absent(tmp_path):
    found = references(tmp_path, {"business-logic.md": "# Notes", "graphql-schema.md": "# Notes"})
    assert found.invariants is None and found.schema is None


def test_an_environment_replaces_whole_aliases(tmp_path):
    aliases = references(tmp_path, DATA, environment="qa").aliases
    assert aliases.resolve("SHOP.open") == "false"
    with pytest.raises(Unresolved):
        aliases.resolve("SHOP.limits.most")


def test_known_variables(tmp_path):
    files = {
        ".env.qa": "REGION=eu\n# OLD=1\n",
        ".env.local": "PRIVATE=1\n",
        "templates/.env.example": "TOKEN_QA=\nTOKEN_PROD=\nLONE_QA=\n",
    }
    names = references(tmp_path, files, variables=["FROM_CI"]).variables.names
    assert {"REGION", "TOKEN", "LONE_QA", "FROM_CI", "FRONT_URL"} <= names
    assert not {"OLD", "PRIVATE", "LONE"} & names


def test_a_layer_as_people_write_it():
    text = "export A=1 # one\r\nB = \"two # 2\"\r\nC='3'\r\nD=\r\nE=a#b"
    assert parse_layer(text) == {"A": "1", "B": "two # 2", "C": "3", "D": "", "E": "a#b"}


def test_only_a_heading_defines_an_id(tmp_path):
    library = "## 1. Payment\n### 1.1 Cards\nSee ECL-1.2.\n```\n### 9.9 Template\n```\n### Notes\n"
    found = references(tmp_path, {".docs/a/b/e-commerce-edge-cases-library.md": library}).edge_cases
    assert list(found.values()) == [("ECL-1.1", "Cards", "Payment")]


@pytest.mark.parametrize(
    ("name", "files", "options", "cause"),
    [
        ("invariants", {}, {"business-logic": "rules.md"}, "rules.md does not exist"),
        ("invariants", {}, {"business-logic": "../rules.md"}, "outside"),
        ("fixtures", {}, {"test-data": "data"}, "data does not exist"),
        ("aliases", {"test-data/aliases.json": "{,"}, {}, "aliases.json:1: not valid JSON"),
        ("schema", {"schema.graphql": "type {"}, {}, "schema.graphql is not a GraphQL schema"),
        ("schema", {"introspection.json": '{"data": {}}'}, {}, "introspection.json is not a GraphQL schema"),
    ],
)
def test_an_unusable_reference_names_its_cause(tmp_path, name, files, options, cause):
    with pytest.raises(QflowError, match=cause):
        getattr(references(tmp_path, files, **options), name)


def test_links_and_dependencies_are_not_searched(tmp_path):
    write(tmp_path, {"outside/business-logic.md": "", "repository/node_modules/a/business-logic.md": ""})
    (tmp_path / "repository/link").symlink_to(tmp_path / "outside")
    assert References(tmp_path / "repository", Config()).invariants is None
