"""Widgets as real sites build them."""

import pytest

from tests.suites.live.helpers import case, review

pytestmark = pytest.mark.usefixtures("chromium")

PAGE = """<style>.menu, .actions, [hidden] {display: none} .account:hover .menu, tr:hover .actions {display: block}
[onclick], .avatar {cursor: pointer} .styled {position: absolute; opacity: 0}</style>
<script>const say = text => said.textContent = text</script>
<header><a href=/>Teahouse</a> <div class=account><img class=avatar alt=ann width=20 height=20 src=data:,>
<div class=menu><a href=# onclick="say('Profile opened')">Profile</a></div></div></header>
<h1 id=said>Start</h1>
<div><span>Country</span> <div role=combobox onclick="countries.hidden = false">Choose</div></div>
<div id=countries role=listbox hidden><div role=option onclick="say('Belgium chosen')">Belgium</div>
</div><input role=combobox aria-label=City oninput="setTimeout(() => cities.hidden = false, 100)">
<ul id=cities hidden><li onclick="say('Ghent chosen')">Ghent</li></ul>
<label><input type=checkbox class=styled onchange="say('Gift wrapped')">
<span style="position: relative">Gift</span></label>
<table><tr><td>Assam<td><button class=actions onclick="say('Assam edited')">Edit</button>
<tr><td>Sencha<td><button class=actions onclick="say('Sencha edited')">Edit</button></table>
<button onclick="say(confirm('Empty the basket?') ? 'Emptied' : 'Kept')">Empty</button>
<button onclick="alert('Link copied')">Share</button>
<button onclick="say('Saved')">Save</button> <button onclick="say('Saved again')">Save and add another</button>
<button onclick="ask.showModal()">Leave</button>
<dialog id=ask>Sure? <button onclick="ask.close(); say('Left')">Yes</button>
<button onclick="ask.close()">No</button></dialog>
<form onsubmit="say(note.value); return false">
<textarea id=note aria-label='Note to shop'></textarea><button>Go</button></form>
<section><h2>Stock</h2><input oninput="say(value)"></section>
<button onclick="toast.hidden = false; setTimeout(() => toast.hidden = true, 1500)">Star</button>
<div id=toast role=status hidden>Starred</div>
<script>new SharedWorker('/shared.js'); fetch('/poll')</script>"""
FLOWS = {
    "Hover over the user avatar\nClick Profile": "Heading reads 'Profile opened'",
    "Select Belgium from the Country dropdown": "Heading reads 'Belgium chosen'",
    "Choose 'Ghent' for City": "Heading reads 'Ghent chosen'",
    "Tick the Gift checkbox": "Heading reads 'Gift wrapped' and Gift is checked",
    "In the Sencha row, click Edit": "Heading reads 'Sencha edited'",
    "Click Edit in the first row": "Heading reads 'Assam edited'",
    "Click Empty\nAccept the confirmation": "Heading reads 'Emptied'",
    "Click Empty\nClick Cancel": "Heading reads 'Kept'",
    "Click Share": "An alert says 'Link copied'",
    "The user clicks Save and add another": "Heading reads 'Saved again'",
    "Click Leave\nConfirm the dialog": "The dialog closes and the heading reads 'Left'",
    "Enter Leave at the door in Note to shop\nSubmit the form": "Heading reads 'Leave at the door'",
    "Click Leave\nClose the farewell dialog if it pops up\nClick Save": "Heading reads 'Saved'",
    "Dismiss the dialog if one appears\nClick 'Accept cookies' if shown\nClick Save": "Heading reads 'Saved'",
    "Click the leftmost button ('Save')": "Heading reads 'Saved'",
    "Replace the page text with 'Two tins'\nClick Go": "Heading reads 'Two tins'",
    "Type 'Uva' into the filter box under 'Stock'": "Heading reads 'Uva'",
    "Click Star\nWait 2 seconds": "Toast 'Starred' appears",
}


def test_each_kind_of_widget_is_worked(shop, tmp_path):
    shop.extra = {"/": PAGE, "/shared.js": lambda handler: handler.reply(200, "", "text/javascript")}
    shop.extra["/poll"] = lambda handler: handler.rfile.read(1)
    stale = {"Select 'Narnia' from Country": "URL is /", "In the Oolong row, click Save": "Heading reads 'Saved'"}
    flows = enumerate((FLOWS | stale).items(), 1)
    cases = [case(number, ["Open {{FRONT_URL}}/", steps], [assertion]) for number, (steps, assertion) in flows]
    outcome = review(tmp_path, shop.env, cases, "--verify", live={"max-flows": 20, "appear-seconds": 1})
    unverified = {each["case"]: each["notes"] for each in outcome.live["assertions"] if each["result"] != "VERIFIED"}
    assert set(unverified) == {"T-019", "T-020"}, unverified
    assert outcome.found == {("T-019", "ENV-002")}


def test_a_page_that_has_only_changed_its_address_and_shut_its_menu_is_not_judged(shop, tmp_path):
    draw = "setTimeout(() => said.textContent = 'Orders', 600)"
    link = f"<button onclick=\"history.pushState(0, '', '/orders'); this.remove(); {draw}\">Open orders</button>"
    shop.extra = {"/": f"<main><h1 id=said>Start</h1><p>Tea</p>{link}</main>"}
    cases = [case(1, ["Open {{FRONT_URL}}/", "Click 'Open orders'"], ["Heading reads 'Start'"])]
    outcome = review(tmp_path, shop.env, cases, "--verify", live={"appear-seconds": 0})
    assert [each["result"] == "VERIFIED" for each in outcome.live["assertions"]] == [False]


def test_a_box_that_is_only_drawn_can_be_ticked_but_not_unticked(shop, tmp_path):
    box = """<div class=checkbox onclick="said.textContent = 'Picked'"></div>"""
    style = "<style>.checkbox {cursor: pointer; width: 16px; height: 16px}</style>"
    shop.extra = {"/": f"{style}<h1 id=said>Start</h1><table><tr><td>{box}<td>Assam<tr><td><td>Sencha</table>"}
    steps = enumerate(["Tick the checkbox in the Assam row", "Untick the checkbox in the Assam row"], 1)
    cases = [case(number, ["Open {{FRONT_URL}}/", step], ["Heading reads 'Picked'"]) for number, step in steps]
    outcome = review(tmp_path, shop.env, cases, "--verify")
    assert [each["result"] for each in outcome.live["assertions"]] == ["VERIFIED", "UNCHECKED"]


def test_an_error_page_is_meant_if_the_assertions_quote_it(shop, tmp_path):
    page = "<a href=/>Teahouse</a><h1>No such batch</h1>"
    shop.extra = {"/batches/9": lambda handler: handler.reply(404, page, "text/html")}
    assertions = ["The page says 'No such batch'", "The 'Teahouse' link is shown", "The heading reads 'Batch 9'"]
    cases = [case(number, ["Open {{FRONT_URL}}/batches/9"], [each]) for number, each in enumerate(assertions, 1)]
    assert review(tmp_path, shop.env, cases, "--verify").found == {("T-002", "ENV-001"), ("T-003", "ENV-001")}


def test_a_new_page_is_checked_although_something_that_it_fetches_fails(shop, tmp_path):
    shop.extra = {
        "/": "<a href=/batch>Batch</a>",
        "/batch": "<h1>Spring picking</h1><script>fetch('/preview')</script>",
        "/preview": lambda handler: handler.reply(501, ""),
    }
    cases = [case(1, ["Open {{FRONT_URL}}/", "Click Batch"], ["The heading reads 'Spring picking'"])]
    assert [each["result"] for each in review(tmp_path, shop.env, cases, "--verify").live["assertions"]] == ["VERIFIED"]
