"""What counts as evidence in source."""

import pytest

from qflow.suites.live.screen import Screen, nodes_of
from qflow.suites.triangulate.evidence import Stance
from qflow.suites.triangulate.locations import Folder
from qflow.suites.triangulate.source.elements import ElementSearch, state_evidence
from qflow.suites.triangulate.source.files import SourceRepository
from qflow.suites.triangulate.source.index import SourceIndex
from tests.suites.builders import commit, git, write

AGREES, DIFFERS, GONE, SILENT = Stance.AGREES, Stance.DIFFERS, Stance.GONE, Stance.SILENT


def button_in(root, label="Place order"):
    names = ["Apply coupon", label, "Empty basket"]
    screen = Screen("https://shop.test/basket", nodes=nodes_of([{"role": "button", "name": name} for name in names]))
    return ElementSearch(
        SourceIndex([SourceRepository(Folder("shop", root), "en")]),
        label,
        "button",
        screen,
        screen.nodes[1],
        is_documented=True,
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
        ({"a.html": "<button>{{ _('Place<br/>order') }}</button>"}, AGREES),
        ({"a.mako": "<button>${_('Place order')}</button>"}, AGREES),
        ({"basket.haml": "%button= t('a.pay')", "locales/en.yml": "en:\n  a:\n    pay: Place order"}, AGREES),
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
    assert button_in(write(tmp_path, files)).evidence().stance is stance


@pytest.mark.parametrize(
    ("attributes", "states"),
    [
        ("", {"enabled", "unchecked"}),
        ("disabled", {"disabled", "unchecked"}),
        ('aria-disabled="false" checked="checked"', {"enabled", "checked"}),
        ('class="disabled:opacity-50 checked"', {"enabled", "unchecked"}),
        (':disabled="busy"', {"enabled", "disabled", "unchecked"}),
        ("{% if empty %}disabled{% endif %}", {"enabled", "disabled", "unchecked"}),
    ],
)
def test_a_tag_shows_the_states_that_it_can_have_and_speaks_against_none(attributes, states, tmp_path):
    element = button_in(write(tmp_path, {"a.html": f"<button {attributes}>Place order</button>"}))
    stances = {each: state_evidence(element, each).stance for each in ("enabled", "disabled", "checked", "unchecked")}
    assert stances == dict.fromkeys(stances, SILENT) | dict.fromkeys(states, AGREES)


def test_a_short_label_that_fits_loosely_is_in_doubt_unless_there_is_history_to_ask(tmp_path):
    files = {
        "a.js": 'bar = [{ text: "Apply coupon" }, { text: "Buy" }, { text: "Empty basket" }]',
        "b.html": ORDER,
    }
    assert "no history to ask" in button_in(write(tmp_path / "copy", files)).evidence().doubt
    git(clone := write(tmp_path / "clone", files), "init", "-q")
    commit(clone, files)
    commit(clone, {"c.html": "<p>Later</p>"})
    assert (button_in(clone).evidence().stance, button_in(clone).evidence().doubt) == (AGREES, "")


def test_each_surface_that_renders_the_element_is_cited(tmp_path):
    page = toolbar("<button>Place order</button>")
    reading = button_in(write(tmp_path, {"admin/basket.html": page, "web/Basket.vue": page})).evidence()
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
    assert button_in(tmp_path, now).replaced("Place order") == is_heir


ORDER, BUY = "<button>Place order</button>", "<button>Buy</button>"
COUPON = "<button>Apply coupon</button>\n"
KEYS = '{\n"a.go": "Place order",\n"b.go": "Place order",\n"a.buy": "Buy"\n}'
# Each has the files before and after a commit.
LOSSES = [
    ({"a.html": ORDER}, {"a.html": BUY}, DIFFERS),
    ({"a.html": ORDER}, {"a.html": "<hr>"}, GONE),
    ({"a.html": COUPON + ORDER, "b.html": ORDER}, {"a.html": COUPON + BUY}, DIFFERS),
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
    assert button_in(tmp_path).evidence().stance is stance


@pytest.mark.parametrize(
    "files",
    [
        {"static/app.3f9a2c1b.js": ORDER},
        {"a.js": f"x=<div>{ORDER}</div>;" + "a();" * 1000},
        {"a.js": f"x=<div>{ORDER}</div>\n//# sourceMappingURL=a.js.map"},
        {"a.html": f"<!-- Code generated by pages. DO NOT EDIT. -->\n{ORDER}"},
        {"dist/a.html": ORDER},
        {"main.js": f"(() => {{ // webpackBootstrap\nx = '{ORDER}' }})()"},
        {"out/a.html": ORDER, ".gitignore": "out\n"},
        {"tests_e2e/a.html": ORDER, "Shop.Tests/a.html": ORDER},
        {"site/a.html": ORDER, ".gitattributes": "site/* linguist-generated\n"},
    ],
)
def test_a_generated_file_or_a_test_is_never_cited(files, tmp_path):
    git(tmp_path, "init", "-q")
    commit(tmp_path, files)
    assert button_in(tmp_path).occurrences == []


@pytest.mark.parametrize(
    ("page", "text", "part"),
    [
        ("basket.html", toolbar('{% include "parts/pay.html" %}'), "parts/pay.html"),
        ("basket.tmpl", toolbar('{{template "parts/pay" .}}'), "parts/pay.tmpl"),
        ("Basket.vue", toolbar("<pay-now />"), "PayNow.vue"),
        ("Basket.jsx", f"<>{toolbar('<PayNow />')}</>", "PayNow/index.jsx"),
    ],
)
def test_a_part_is_tied_to_the_page_that_includes_it(page, text, part, tmp_path):
    evidence = button_in(write(tmp_path, {page: text, part: ORDER, "another.html": ORDER})).evidence()
    assert evidence.evidence == f"shop/{part}:1"


@pytest.mark.parametrize(
    "change",
    [{"en.json": KEYS.replace("Place order", "Buy", 1)}, {"a.vue": COUPON + "<a>{{ t('a.buy') }}</a>"}],
)
def test_history_shows_that_the_page_s_key_or_its_text_was_changed(change, tmp_path):
    git(tmp_path, "init", "-q")
    commit(tmp_path, {"a.vue": COUPON + "<a>{{ t('a.go') }}</a>", "b.vue": "<a>{{ t('b.go') }}</a>", "en.json": KEYS})
    commit(tmp_path, change)
    assert button_in(tmp_path).evidence().instead == "buy"
