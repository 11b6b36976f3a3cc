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
        ("# Basket\n\n| Control | Effect |\n|---|---|\n| Save | Keeps it |", AGREES),
        ("# Basket\nUse **Basket > Save** to keep it.", AGREES),
        ("# Basket\nThe toolbar offers Print, Save and Share.", AGREES),
        ("# Basket\n- Print\n- Save", AGREES),
        ("# Basket\n## Save\nKeeps it for later.", AGREES),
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
    assert manual.about_element("Save", "control", CaseTopic(key_words("Basket is saved"))).stance is stance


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
