"""What counts as evidence in documentation and source, and which repositories are asked."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from qflow.suites.cases import ManifestEntry
from qflow.suites.config import Config
from qflow.suites.live.labels import key_words
from qflow.suites.live.meaning import Kind
from qflow.suites.live.screen import Screen, nodes_of
from qflow.suites.references import References
from qflow.suites.triangulate.docs.manual import Manual, Topic
from qflow.suites.triangulate.docs.passages import passages_of
from qflow.suites.triangulate.locations import Tree
from qflow.suites.triangulate.readings import Stance
from qflow.suites.triangulate.source.elements import Element
from qflow.suites.triangulate.source.index import Repository, Source
from qflow.suites.triangulate.source.lineage import descends_from
from qflow.suites.triangulate.source.phrases import Code
from qflow.suites.triangulate.sources import read_routing
from tests.standin.bare import files_in
from tests.standin.repository import Repository as Hosted
from tests.suites.core.builders import commit, git, manifest, suite, write
from tests.suites.live.helpers import SUITE, case
from tests.suites.live.shop.site import HERE
from tests.suites.live.test_api import HOLDING, TEAS

AGREES, DIFFERS, GONE, SILENT = Stance.AGREES, Stance.DIFFERS, Stance.GONE, Stance.SILENT


@pytest.mark.parametrize(
    ("text", "stance"),
    [
        ("# Basket\nClick **Save**.", AGREES),
        ("# Basket\nThe Save button keeps it for later.", AGREES),
        ("# Basket\n\n| Control | Effect |\n|---|---|\n| Save | Keeps it |", AGREES),
        ("# Basket\nClick **Save draft**.", SILENT),
        ("# Basket\nClick the Quick Save button.", SILENT),
        ("# Basket\nSave money with a coupon.", SILENT),
        ("# Basket\nFill in the **Save** field.", SILENT),
        ("# Basket\nA **Save** button is planned.", SILENT),
        ("# Basket\n<!-- Click **Save**. -->", SILENT),
        ("# Printers\nClick **Save**.", SILENT),
        ("# Basket\nThe **Save** button has been removed.", GONE),
        ("# Basket\n**Save** was renamed to **Keep**.", DIFFERS),
        ("# Basket\nClick **Keep** (formerly **Save**).", DIFFERS),
    ],
)
def test_documentation_must_name_this_element_on_this_subject(text, stance):
    manual = Manual(passages_of("guide.md", text), "")
    assert manual.about_element("Save", Kind.BUTTON, Topic(key_words("Basket is saved"))).stance is stance


def button_in(root, label="Place order"):
    names = ["Apply coupon", label, "Empty basket"]
    screen = Screen("https://shop.test/basket", nodes=nodes_of([{"role": "button", "name": name} for name in names]))
    return Element(Source([Repository(Tree("shop", root), "en")]), label, Kind.BUTTON, screen, screen.nodes[1])


def toolbar(middle):
    return f"<button>Apply coupon</button>\n{middle}\n<button>Empty basket</button>"


@pytest.mark.parametrize(
    ("files", "stance"),
    [
        ({"Pay.jsx": "export const Pay = () => <Button onClick={() => pay()}>Place order</Button>;"}, AGREES),
        ({"a.html": '<input type="submit" value="Place order">'}, AGREES),
        (
            {"a.vue": '<VcButton>{{ $t("a.pay") }}</VcButton>', "locales/en.json": '{"a": {"pay": "Place order"}}'},
            AGREES,
        ),
        (
            {"a.html": "<button>{{ 'a.pay' | translate }}</button>", "i18n/en-US.json": '{"a.pay": "Place order"}'},
            AGREES,
        ),
        ({"a.erb": "<button><%= t('a.pay') %></button>", "locales/en.yml": "en:\n  a:\n    pay: Place order"}, AGREES),
        ({"a.py": 'HTML = """\n<form><button>Place order</button></form>\n"""'}, AGREES),
        ({"a.js": 'commands = [{ name: "Apply coupon" }, { name: "Place order" }, { name: "Empty basket" }]'}, AGREES),
        ({"locales/en.json": '{"unused": "Place order"}'}, SILENT),
        ({"a.vue": '<button>{{ $t("a.pay") }}</button>', "locales/de.json": '{"a": {"pay": "Place order"}}'}, SILENT),
        ({"a.html": "<!-- <button>Place order</button> -->", "a.py": '"""Place order"""\n# "Place order"'}, SILENT),
        ({"a.js": 'console.log("Place order")', "a.test.js": "<button>Place order</button>"}, SILENT),
        ({"a.html": "<h1>Place order</h1><p>Place order</p>"}, SILENT),
        ({"a.html": "<button>Place order now</button>"}, DIFFERS),
        ({"a.html": toolbar("<button>Buy</button>"), "b.html": "<button>Place order</button>"}, DIFFERS),
        ({"a.html": toolbar(""), "b.html": "<button>Place order</button>"}, SILENT),
    ],
)
def test_source_must_render_this_element(files, stance, tmp_path):
    assert button_in(write(tmp_path, files)).reading().stance is stance


def test_each_surface_that_renders_the_element_is_cited(tmp_path):
    page = toolbar("<button>Place order</button>")
    reading = button_in(write(tmp_path, {"admin/basket.html": page, "web/Basket.vue": page})).reading()
    assert reading.evidence == "shop/admin/basket.html:2, shop/web/Basket.vue:2"


@pytest.mark.parametrize(
    ("before", "now", "is_heir"),
    [
        ("<button>Place order</button>", "Buy", True),
        ("<button>Place order</button>\n<button>Place bulk order</button>", "Place bulk order", False),
    ],
)
def test_history_tells_a_rename_from_a_removal(before, now, is_heir, tmp_path):
    git(tmp_path, "init", "-q")
    commit(tmp_path, {"basket.html": toolbar(before)})
    commit(tmp_path, {"basket.html": toolbar(f"<button>{now}</button>")})
    assert descends_from(button_in(tmp_path, now), "Place order") == is_heir


ORDER, BUY = "<button>Place order</button>", "<button>Buy</button>"
COUPON = "<button>Apply coupon</button>\n"
# Each has the files before and after a commit.
LOSSES = [
    ({"a.html": ORDER}, {"a.html": BUY}, GONE),
    ({"a.html": ORDER}, {"a.html": "<hr>"}, GONE),
    ({"a.html": COUPON + ORDER, "b.html": ORDER}, {"a.html": COUPON + BUY}, GONE),
    ({"a.html": COUPON + ORDER, "b.html": ORDER}, {"b.html": BUY}, AGREES),
    ({"a.html": "<h1>Place order</h1>", "b.html": ORDER}, {"a.html": "<h1>Buy</h1>"}, AGREES),
    ({"a.html": ORDER}, {"a.html": BUY, "b.html": ORDER}, AGREES),
    ({"a.html": ORDER}, {"a.html": "<button>Empty basket</button>"}, SILENT),
]


@pytest.mark.parametrize(("before", "after", "stance"), LOSSES)
def test_history_shows_which_file_gave_up_a_label(before, after, stance, tmp_path):
    git(tmp_path, "init", "-q")
    commit(tmp_path, before)
    commit(tmp_path, after)
    assert button_in(tmp_path).reading().stance is stance


@pytest.mark.parametrize(("before", "after", "stance"), LOSSES[:-1])
def test_a_catalogue_shows_which_file_gave_up_a_label(before, after, stance, tmp_path):
    users = " ".join(f"{path}:2" for path in before)
    catalogue = {"locale/en/site.po": f'#: {users}\nmsgid "Place order"\nmsgstr ""\n'}
    assert button_in(write(tmp_path, before | after | catalogue)).reading().stance is stance


FRAGMENTS = ["<a", ">", "</a>", "'", '"', "{{", "}}", "{%", "%}", "t(", "Save", "\n", "<!--", "//", "/*", '"""', " "]


@given(st.lists(st.sampled_from(FRAGMENTS), max_size=30).map("".join), st.sampled_from([".html", ".py", ".tsx"]))
def test_any_file_is_read_and_keeps_its_line_numbers(text, suffix):
    code = Code(text, suffix)
    assert code.text.count("\n") == text.count("\n")
    assert all(1 <= phrase.line <= text.count("\n") + 1 for phrase in code.phrases())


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
