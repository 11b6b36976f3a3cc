"""Verdicts on what a page shows, given its source and its documentation. No browser is needed."""

import pytest

from qflow.suites.cases import Column
from qflow.suites.live.claim_checks import Aspect, Claim, ClaimOutcome, ClaimResult
from qflow.suites.live.environment import Values
from qflow.suites.live.recorder import CaseLine, Observation
from qflow.suites.live.screen import Screen, nodes_of
from qflow.suites.script import script_of
from qflow.suites.script.targets import ElementKind, Target
from qflow.suites.triangulate.collector import EvidenceCollector
from qflow.suites.triangulate.docs.manual import Manual
from qflow.suites.triangulate.locations import Folder
from qflow.suites.triangulate.source.files import SourceRepository
from qflow.suites.triangulate.source.index import SourceIndex
from qflow.suites.triangulate.verdicts import judgement_of, weigh_line
from qflow.text.passages import passages_of
from tests.suites import builders
from tests.suites.builders import commit, git, write

HOLDS = ClaimOutcome.HOLDS
TEMPLATE = """<h1>Orders</h1><p>{{ count }} orders in all</p><label>Note</label><button>Export all as PDF</button>
<table><tr><th>Tea</th><th>Total</th><th>Status</th><th>Actions</th></tr>
<tr><td>{{ tea }}</td><td>{{ total }}</td><td>{% if paid %}Paid{% else %}Due{% endif %}</td><td><a>Edit</a></td></tr>"""
SOURCE = {"orders.html": TEMPLATE, "urls.py": 'path("orders/", orders)'}
GUIDE = "# Orders\nThe orders page has the **Tea**, **Total** and **Status** columns, and a **Note** field."


def element(role, name, *children):
    return {"role": role, "name": name, "children": list(children)}


def page(*teas):
    rows = [(tea, str(5 + at), ("Paid", "Due")[at % 2], "Edit") for at, tea in enumerate(teas)]
    head = element("row", "", *(element("columnheader", each) for each in ("Tea", "Total", "Status", "Actions")))
    body = [element("row", "", *(element("cell", each) for each in row)) for row in rows]
    top = [element("heading", "Orders"), element("paragraph", f"{len(teas)} orders in all"), element("textbox", "Note")]
    tree = [*top, element("button", "Export all as PDF"), element("table", "", head, *body)]
    return Screen("https://shop.test/orders/", nodes=nodes_of([element("main", "", *tree)]))


PAGE = page("Assam", "Sencha")


def node(name, screen=PAGE):
    return next(each for each in screen.nodes if each.name == name)


def shown(label, screen=PAGE):
    return ClaimResult(Claim(Aspect.PRESENT, Target(label)), HOLDS, "seen", node(label, screen))


def judge(root, result, text="holds", *, screen=PAGE, files=SOURCE, guide=GUIDE, others=(), **cells):
    row = builders.case(1, Title="Orders are listed", Assertions=f"[DOM] {text}", **cells)
    (case,) = builders.read(builders.suite(row)).cases
    spot = CaseLine(case, Column.ASSERTIONS, script_of(case).assertions[0], screen.url)
    observation = Observation(spot, Values({}, {}, None, {}, {}), (result,), screen)
    source = SourceIndex([SourceRepository(Folder("shop", write(root, files)), "en")])
    manual = Manual(passages_of("guide.md", guide), "")
    collector = EvidenceCollector(manual, source, observation, frozenset(), [screen, *others])
    return judgement_of(observation, weigh_line(collector))


def edited(old, new):
    return SOURCE | {"orders.html": TEMPLATE.replace(old, new)}


def test_data_in_a_table_is_confirmed_by_its_column(tmp_path):
    judged = judge(tmp_path, shown("Sencha"))
    assert (judged.verdict.name, judged.source) == ("CONFIRMED", "test data under 'Tea': shop/orders.html:2")
    assert judge(tmp_path, shown("Sencha"), guide="# Delivery").verdict.name == "UNGROUNDED"
    assert judge(tmp_path, shown("Sencha"), files=edited("<th>Tea</th>", "")).verdict.name != "CONFIRMED"


@pytest.mark.parametrize(
    ("label", "files"), [("6", SOURCE), ("Paid", edited("Paid", "Settled")), ("Edit", edited("Edit", "Amend"))]
)
def test_a_computed_number_or_a_text_that_the_source_gave_up_is_no_test_data(label, files, tmp_path):
    judged = judge(tmp_path, shown(label), files=files)
    assert judged.verdict.name != "CONFIRMED" and "test data" not in judged.source


@pytest.mark.parametrize(("role", "verdict"), [("region", "CONFIRMED"), ("dialog", "UNGROUNDED")])
def test_a_list_stands_under_the_heading_before_it_unless_it_is_in_a_dialog(role, verdict, tmp_path):
    items = element("list", "", *(element("listitem", "", element("link", tea), "tea") for tea in ("Assam", "Sencha")))
    tree = [element("main", "", element("heading", "Orders"), element(role, "", items))]
    screen = Screen(PAGE.url, nodes=nodes_of(tree))
    assert judge(tmp_path, shown("Sencha", screen), screen=screen).verdict.name == verdict


def test_a_list_is_not_confirmed_by_its_heading_s_words_in_running_text(tmp_path):
    items = element("list", "", *(element("listitem", "", element("link", tea), "tea") for tea in ("Assam", "Sencha")))
    top = [element("heading", "Orders"), element("textbox", "Note"), element("button", "Export all as PDF")]
    screen = Screen(PAGE.url, nodes=nodes_of([element("main", "", *top, items)]))
    judged = judge(tmp_path, shown("Sencha", screen), screen=screen, files=edited("h1>", "b>"))
    assert judged.verdict.name == "UNGROUNDED" and "not as a heading" in judged.source


def test_the_only_row_is_data_if_the_case_sets_it_up_or_another_page_lists_it(tmp_path):
    one = page("Assam")
    signs = [{}, {"Preconditions": "An order of Assam exists"}, {"others": [PAGE]}]
    verdicts = [judge(tmp_path, shown("Assam", one), screen=one, **each).verdict.name for each in signs]
    assert verdicts == ["UNGROUNDED", "CONFIRMED", "CONFIRMED"]


def test_a_field_s_value_is_confirmed_only_if_it_is_test_data_and_so_no_default(tmp_path):
    result = ClaimResult(Claim(Aspect.VALUE, Target("Note"), "By bike"), HOLDS, "seen", node("Note"))
    assert judge(tmp_path, result).verdict.name == "UNGROUNDED"
    assert judge(tmp_path, result, Steps="[ACT] Type 'By bike' in Note").verdict.name == "CONFIRMED"


def test_the_value_of_a_field_with_no_label_stands_under_its_caption(tmp_path):
    row = element("row", "", element("rowheader", "Note"), element("cell", "", element("textbox", "")))
    screen = Screen(PAGE.url, nodes=nodes_of([element("heading", "Orders"), row]))
    result = ClaimResult(Claim(Aspect.VALUE, Target("Note"), "By bike"), HOLDS, "seen", screen.nodes[-1])
    judged = judge(tmp_path, result, screen=screen, Steps="[ACT] Type 'By bike' in Note")
    assert judged.source.startswith("test data under 'Note'")


@pytest.mark.parametrize(("number", "verdict"), [(2, "CONFIRMED"), (10, "UNGROUNDED")])
def test_a_count_is_test_data_unless_it_may_be_a_page_size(number, verdict, tmp_path):
    screen = page(*(f"Tea {letter}" for letter in "abcdefghij"[:number]))
    first = [each for each in screen.nodes if each.role == "row"][1]
    result = ClaimResult(Claim(Aspect.COUNT, None, str(number)), HOLDS, "seen", first, str(number))
    assert judge(tmp_path, result, screen=screen).verdict.name == verdict


def test_a_counter_is_confirmed_by_its_template(tmp_path):
    result = ClaimResult(Claim(Aspect.COUNT, None, "2"), HOLDS, "seen", node("2 orders in all"), "2")
    judged = judge(tmp_path, result, guide="# Orders\nThe top of the page counts your orders in all.")
    assert (judged.verdict.name, judged.source) == (
        "CONFIRMED",
        "test data under '2 orders in all': shop/orders.html:1",
    )


@pytest.mark.parametrize("files", [SOURCE, {"orders.html": TEMPLATE}])
def test_a_named_page_needs_the_docs_and_its_route_or_heading(files, tmp_path):
    result = ClaimResult(Claim(Aspect.PAGE, None, "orders"), HOLDS, "seen", node("Orders"))
    assert judge(tmp_path, result, files=files).verdict.name == "CONFIRMED"
    assert judge(tmp_path, result, files=files, guide="# Delivery\nIt is free.").verdict.name == "UNGROUNDED"


@pytest.mark.parametrize(("value", "verdict"), [("Sencha", "CONFIRMED"), ("Paid", "CONFIRMED"), ("6", "UNGROUNDED")])
def test_a_cell_s_value_is_data_or_a_text_of_the_source(value, verdict, tmp_path):
    result = ClaimResult(Claim(Aspect.VALUE, Target("order"), value), HOLDS, "seen", node(value))
    assert judge(tmp_path, result, guide=f"{GUIDE} Its **Status** column may say **Paid**.").verdict.name == verdict


@pytest.mark.parametrize("address", ["/orders/", "https://shop.test/orders", "orders"])
def test_an_address_needs_its_route_but_no_documentation(address, tmp_path):
    result = ClaimResult(Claim(Aspect.URL, None, address), HOLDS, "seen")
    judged = judge(tmp_path, result)
    assert (judged.verdict.name, judged.docs) == ("CONFIRMED", "N/A — implementation detail: routing")
    assert judge(tmp_path, result, files=SOURCE | {"urls.py": "# moved"}).verdict.name == "UNGROUNDED"


def test_a_button_that_the_site_leaves_disabled_is_not_rewritten_for_its_initial_attribute(tmp_path):
    claim = Claim(Aspect.STATE, Target("Export all as PDF"), "enabled", (23, 30))
    result = ClaimResult(claim, ClaimOutcome.REFUTED, "no", node("Export all as PDF"), "disabled")
    judged = judge(tmp_path, result, "'Export all as PDF' is enabled", files=edited("<button", "<button disabled"))
    assert (judged.verdict.name, judged.rewrite) == ("UNGROUNDED", None)


def gone(label):
    claim = Claim(Aspect.PRESENT, Target(label, ElementKind.BUTTON, (1, len(label) + 1)))
    return ClaimResult(claim, ClaimOutcome.ABSENT, "not there"), f"'{label}' button is visible"


EXPORTING = "# Orders\nClick **Export all as PDF**."


def test_a_label_that_is_only_like_the_lost_one_is_a_rewrite_for_a_person_to_approve(tmp_path):
    judged = judge(tmp_path, *gone("Export all as CSV"), guide=EXPORTING)
    assert (judged.verdict.name, judged.rewrite.text) == ("DRIFT", "Export all as PDF")
    assert "only their likeness" in judged.doubt


def test_a_rename_that_a_commit_or_the_docs_show_is_beyond_doubt(tmp_path):
    git(write(tmp_path / "a", SOURCE), "init", "-q")
    commit(tmp_path / "a", edited("Export all as PDF", "Print"))
    commit(tmp_path / "a", SOURCE)
    note = "# Orders\nThe **Print** button was renamed to **Export all as PDF**."
    for judged in (
        judge(tmp_path / "a", *gone("Print"), guide=EXPORTING),
        judge(tmp_path / "b", *gone("Print"), guide=note),
    ):
        assert (judged.verdict.name, judged.rewrite.text, judged.doubt) == ("DRIFT", "Export all as PDF", "")


def test_a_label_that_the_source_still_has_was_not_renamed(tmp_path):
    files = SOURCE | {"exports.html": "<button>Export all as CSV</button>"}
    judged = judge(tmp_path, *gone("Export all as CSV"), files=files, guide=EXPORTING)
    assert (judged.verdict.name, judged.rewrite) == ("CONTRADICTORY", None)


@pytest.mark.parametrize(("first_route", "rewrite"), [("purchases/", "/orders/"), ("orders/", None)])
def test_an_address_drifts_only_if_a_commit_moved_its_route(first_route, rewrite, tmp_path):
    git(tmp_path, "init", "-q")
    commit(tmp_path, {"urls.py": f'path("{first_route}", orders)'})
    commit(tmp_path, SOURCE)
    result = ClaimResult(Claim(Aspect.URL, None, "/purchases/", (7, 18)), ClaimOutcome.REFUTED, "no", None, PAGE.url)
    judged = judge(tmp_path, result, "URL is /purchases/", guide="# Orders\nYour orders are listed at `/orders/`.")
    assert (judged.rewrite and judged.rewrite.text) == rewrite


@pytest.mark.parametrize(("address", "verdict"), [("/orders/7/edit/", "CONFIRMED"), ("/orders/edit/", "UNGROUNDED")])
def test_a_route_s_parameter_is_no_tag(address, verdict, tmp_path):
    result = ClaimResult(Claim(Aspect.URL, None, address), HOLDS, "seen")
    files = SOURCE | {"urls.py": 'path("orders/<int:number>/edit/", edit)'}
    assert judge(tmp_path, result, files=files).verdict.name == verdict


def test_data_in_a_table_of_captions_stands_under_its_caption(tmp_path):
    row = element("row", "", element("rowheader", "Note"), element("cell", "By bike"))
    screen = Screen(PAGE.url, nodes=nodes_of([element("heading", "Orders"), row]))
    judged = judge(tmp_path, shown("By bike", screen), screen=screen, Steps="[ACT] Type 'By bike' in Note")
    assert judged.source.startswith("test data under 'Note'")


def test_the_notes_of_a_release_confirm_nothing(tmp_path):
    assert judge(tmp_path, shown("Sencha"), guide=f"# 1.2.0\n#{GUIDE}").verdict.name == "UNGROUNDED"
