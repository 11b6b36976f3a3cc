"""What counts as evidence in documentation."""

import pytest

from qflow.suites.live.labels import key_words
from qflow.suites.triangulate.docs.manual import CaseTopic, Manual
from qflow.suites.triangulate.evidence import Stance
from qflow.text.passages import passages_of

AGREES, DIFFERS, GONE, SILENT = Stance.AGREES, Stance.DIFFERS, Stance.GONE, Stance.SILENT


@pytest.mark.parametrize(
    ("text", "stance"),
    [
        ("# Basket\nClick **Save**.", AGREES),
        ("# Basket\nThe Save button keeps it for later.", AGREES),
        ("# Basket\n\n| Button | Effect |\n|---|---|\n| Save | Keeps it |", AGREES),
        ("# Basket\nUse **Basket > Save** to keep it.", AGREES),
        ("# Basket\nThe toolbar offers Print, Save and Share.", AGREES),
        ("# Basket\nIts toolbar has:\n- Print\n- Save", AGREES),
        ("# Basket\n## Save\nClick it to keep the teas.", AGREES),
        ("# Basket\n## Save\nSend a POST request.", SILENT),
        ("# Basket\n**Save**\n\nStores the basket and returns its id.", SILENT),
        ("# Basket on a phone\nTap **Shortcuts**, **New**, **Share sheet** and then **Save**.", SILENT),
        ("# Basket\nClick **Save**, so that the teas in it are not lost.", AGREES),
        ("# Basket\nYou can save it for later.", SILENT),
        ("# Basket\nThe toolbar offers Save Draft.", SILENT),
        ("# Basket\nGuests do not see **Save**.", SILENT),
        ("# Basket\nClick **Save**, and sold teas are removed.", AGREES),
        ("# Basket\nThere is no **Save** button.", GONE),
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
    assert manual.about_element("Save", "control", CaseTopic(key_words("Basket is saved"), {"print"})).stance is stance


@pytest.mark.parametrize(
    ("text", "stance", "explicit_stance"),
    [
        ("Fill in the **Street** field.", AGREES, AGREES),
        ("Fill in the street field.", AGREES, SILENT),
        ("Enter your street and postcode.", AGREES, SILENT),
        ("We deliver to any street.", SILENT, SILENT),
    ],
)
def test_a_field_may_be_described_in_passing_but_that_never_leads_to_a_rewrite(text, stance, explicit_stance):
    manual, topic = Manual(passages_of("delivery.md", text), ""), CaseTopic(key_words("Delivery"), {"postcode"})
    stances = [manual.about_element("Street", "field", topic, explicit=each).stance for each in (False, True)]
    assert stances == [stance, explicit_stance]


@pytest.mark.parametrize(
    ("label", "text", "stance"),
    [
        ("Add bill", "To add a bill, click the plus icon.", AGREES),
        ("Add bill", "New bills are made on the next page.", AGREES),
        ("Add bill", "## Adding a bill\nFill in the form.", AGREES),
        ("Merge tags", "Tags can be merged from the menu.", AGREES),
        ("Bills", "Click a row of the bill list.", AGREES),
        ("login", "Go to the sign in page.", AGREES),
        ("Add bill", "Add a bill with a POST request.", SILENT),
        ("Add bill", "Click **New bill**.", SILENT),
        ("Add bill", "Guests cannot click to add anything. Bills are shown on the next page.", SILENT),
        ("Add bill", "This page does not add a bill.", SILENT),
        ("Active", "Click it once you have activated the page.", SILENT),
    ],
)
def test_a_guide_may_name_a_label_in_other_words_but_that_never_leads_to_a_rewrite(label, text, stance):
    manual, topic = Manual(passages_of("money.md", text), ""), CaseTopic(key_words("Money"))
    assert manual.about_element(label, None, topic).stance is stance
    assert manual.about_element(label, None, topic, explicit=True).stance is SILENT


@pytest.mark.parametrize(
    ("document", "text", "quotation"),
    [
        ("a.rst", "Basket\n======\nClick :guilabel:`Save\ndraft`.", "a.rst §Basket: Click “Save draft”."),
        ("a.rst", "Basket\n======\n\n.. note:: Use :menuselection:`File --> Save draft`.", "a.rst §Basket: .. note::"),
        ("a.rst", "Basket\n======\n\n.. Click **Save draft**.", "no passage"),
        ("a.adoc", "== Basket\nClick btn:[Save draft].", "a.adoc §Basket: Click “Save draft”."),
        ("a.adoc", "== Basket\n\nUse menu:File[Save draft].", "a.adoc §Basket: Use “File > Save draft”."),
        ("a.html", "<h1>Basket</h1><p>Click <b>Save draft</b>.", "a.html §Basket: Click “Save draft”."),
        ("a.md", "---\nid: 1\ntitle: 'Basket'\nx: y\n---\nClick **Save draft**.", "a.md §Basket: Click “Save draft”."),
    ],
)
def test_each_format_gives_its_headings_and_labels(document, text, quotation):
    manual = Manual(passages_of(document, f"{text}\n\nMore."), "")
    assert manual.about_element("Save draft", "control", CaseTopic(key_words("Basket"))).evidence.startswith(quotation)


@pytest.mark.parametrize(
    ("document", "text", "stance"),
    [
        ("basket.md", "Call `save` to store a row.", SILENT),
        ("basket.md", 'Write &lt;input value="Save"> for the button.', SILENT),
        ("basket.md", "For guests, the **Save** button will be replaced by **Keep**.", AGREES),
        ("releases/basket.md", "Click **Save**.", SILENT),
        ("releases/basket.md", "**Save** was renamed to **Keep**.", DIFFERS),
    ],
)
def test_code_conditions_and_release_notes_are_read_for_what_they_are(document, text, stance):
    manual = Manual(passages_of(document, text), "")
    assert manual.about_element("Save", "control", CaseTopic(key_words("Basket"))).stance is stance


@pytest.mark.parametrize(
    ("text", "stance"),
    [
        ("Open https://shop.test/orders/ to see them.", AGREES),
        ("Go to `/orders`.", AGREES),
        ("The `/orders` page has been removed.", GONE),
        ("Send `GET /api/orders`.", SILENT),
        ("Open /orders/new.", SILENT),
    ],
)
def test_an_address_must_stand_whole(text, stance):
    assert Manual(passages_of("a.md", text), "").about_address("/orders").stance is stance
