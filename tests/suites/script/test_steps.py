"""Steps as testers write them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from qflow.suites.script import parse_script
from qflow.suites.script.english import ENGLISH
from qflow.suites.script.steps import actions_of

EXAMPLES = [example for group in ENGLISH["steps"].values() for example in group["examples"].items()]


def named(target):
    return f"{target}{'' if target.firm else '?'}{f' @{target.place}' if target.place else ''}" if target else ""


def done_by(step):
    actions = actions_of(parse_script(step, "").steps[0])
    parts = ((each.verb, named(each.target), each.value, "if shown" * each.is_optional) for each in actions)
    return "; ".join(" ".join(filter(None, each)) for each in parts)


@pytest.mark.parametrize(
    ("step", "actions"),
    [
        *EXAMPLES,
        ("[NAV] {{FRONT_URL}}/cart?tab=a,b", "open {{FRONT_URL}}/cart?tab=a,b"),
        ("As a guest, open /cart", "sign-out; open /cart"),
        ("[ACT] Click Save", "click 'Save'"),
        ("Click Add to Cart", "click 'Add to Cart'"),
        ("Press the Sign in button", "click 'Sign in' button"),
        ("[ACT] tap link 'Help' in the footer", "click 'Help' link @the footer"),
        ("Click Settings > Users", "click 'Settings'; click 'Users'"),
        ("[ACT] click '#submit'", "click '#submit'"),
        ("[ACT] click `input[value^=a]`", "unknown"),
        ("Click 'Help' (or similar)", "click 'Help'?"),
        ("Type 'a' in Name and 'b' in City", "fill 'Name' field a; fill 'City' field b"),
        ("Enter username {{USER_EMAIL}}", "fill 'username' field? {{USER_EMAIL}}"),
        ("Type 'tea'", "fill tea"),
        ("[COND: a banner is shown] [ACT] click 'OK'", "unknown"),
        ("[WAIT] for the spinner to go if present", "wait"),
        ("[AUTH role=ADMIN]", "sign-in ADMIN"),
        ("Do whatever is needed", "unknown"),
    ],
)
def test_steps(step, actions):
    assert done_by(step) == actions


PIECES = ["click", "fill", "the", "'A'", '"b c"', "'", "(", ")", "and", "in", "button", ":", "/x", "{{V}}", "Save", ","]


@given(
    st.sampled_from(["", "[ACT] ", "[WAIT] ", "[NAV] "]),
    st.lists(st.sampled_from([*PIECES, "select", "user", "as", "open", "search", ">", "—"]) | st.text(), max_size=9),
)
def test_any_line_is_read_and_its_labels_are_where_it_says(tag, pieces):
    for line in parse_script(tag + " ".join(pieces), "").steps:
        actions = actions_of(line)
        assert actions
        for target in filter(None, (each.target for action in actions for each in (action, *action.readings))):
            assert target.span == (0, 0) or line.text[slice(*target.span)] == target.label
