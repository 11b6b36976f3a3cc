"""What counts as evidence in documentation."""

import pytest

from qflow.suites.live.labels import key_words
from qflow.suites.live.terms import ElementKind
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
    assert manual.about_element("Save", ElementKind.BUTTON, CaseTopic(key_words("Basket is saved"))).stance is stance
