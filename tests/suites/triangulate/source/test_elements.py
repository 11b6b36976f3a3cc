"""What counts as evidence in source."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from qflow.suites.live.screen import Screen, nodes_of
from qflow.suites.live.terms import ElementKind
from qflow.suites.triangulate.evidence import Stance
from qflow.suites.triangulate.locations import Folder
from qflow.suites.triangulate.source.elements import ElementSearch
from qflow.suites.triangulate.source.index import SourceIndex, SourceRepository
from qflow.suites.triangulate.source.lineage import descends_from
from qflow.suites.triangulate.source.phrases import Code
from tests.suites.builders import commit, git, write

AGREES, DIFFERS, GONE, SILENT = Stance.AGREES, Stance.DIFFERS, Stance.GONE, Stance.SILENT


def button_in(root, label="Place order"):
    names = ["Apply coupon", label, "Empty basket"]
    screen = Screen("https://shop.test/basket", nodes=nodes_of([{"role": "button", "name": name} for name in names]))
    return ElementSearch(
        SourceIndex([SourceRepository(Folder("shop", root), "en")]), label, ElementKind.BUTTON, screen, screen.nodes[1]
    )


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
