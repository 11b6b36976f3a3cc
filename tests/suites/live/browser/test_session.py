"""Ways in which a site lets a user in, or does not."""

import pytest

from tests.suites.live.helpers import case, review

pytestmark = pytest.mark.usefixtures("chromium")

NAME, PASSWORD = "<input name=name aria-label=Name>", "<input name=code type=password aria-label=Password>"
USER = {"Preconditions": "User is logged in"}


def form(action, fields, button):
    return f"<form method=post action={action}>{fields}<button>{button}</button></form>"


def visit(number, path, *steps, **cells):
    return case(number, [f"Open {{{{FRONT_URL}}}}{path}", *steps], ["The heading reads 'Done'"], **cells)


def test_a_password_may_be_asked_for_on_a_second_page_behind_a_link(shop, tmp_path):
    sent = []
    shop.extra = {
        "/": "<h1>Done</h1><a href=/login>Sign in</a>",
        "/login": form("/login/code", NAME, "Next"),
        "/login/code": form("/inside", PASSWORD, "Continue"),
        "/inside": lambda handler: (sent.append(handler.body), handler.reply(200, "<h1>Done</h1>", "text/html")),
        "/staff": ("redirect", "/login/code"),
    }
    outcome = review(tmp_path, shop.env, [visit(1, "/", **USER), visit(2, "/staff", **USER)], "--verify")
    assert "code=" in str(sent[0])
    assert outcome.live["assertions"][0]["result"] == "VERIFIED"
    assert outcome.found == {("T-002", "ENV-004")}


def test_a_user_who_is_refused_is_reported_once_and_not_tried_again(shop, tmp_path):
    sign_in = form("/login/again", NAME + PASSWORD, "Log in")
    shop.extra = {"/login": sign_in, "/login/again": f"<p role=alert>Account locked</p>{sign_in}"}
    shop.extra["*"] = ("redirect", "/login")
    typing = ["Enter {{USER_EMAIL}} in Name", "Enter {{USER_PASSWORD}} in Password", "Click Log in"]
    cases = [visit(1, "/a", **USER), visit(2, "/b", **USER), visit(3, "/login", *typing), visit(4, "/c")]
    outcome = review(tmp_path, shop.env, cases, "--verify")
    assert [each["rule"] for each in outcome.findings] == ["ENV-005"]
    assert "Account locked" in outcome.findings[0]["message"]
    assert shop.requests.count("POST /login/again") == 1
    assert "the preconditions name no user" in outcome.live["assertions"][3]["notes"]


def test_a_site_with_no_sign_in_form_asks_for_its_address(shop, tmp_path):
    shop.extra = {"*": "<h1>Done</h1>"}
    outcome = review(tmp_path, shop.env, [visit(1, "/a", **USER)], "--verify")
    assert "set live.sign-in-url" in outcome.live["failure"]


def test_steps_may_sign_in_and_out_go_back_wait_and_check(shop, tmp_path):
    shop.extra = {"/a": "<h1>Done</h1><a href=/b>Onward</a>", "/b": "<h1>Other</h1>"}
    moving = ["Click Onward", "Wait for the 'Other' heading", "Verify that the heading reads 'Other'", "Go back"]
    cases = [
        visit(1, "/a", *moving, "Refresh the page"),
        visit(2, "/#/login", "Log in", "Log out", "Open {{FRONT_URL}}/a"),
        visit(3, "/a", "Wait for the 'Orders' heading"),
    ]
    outcome = review(tmp_path, shop.env, cases, "--verify")
    assert [each["status"] for each in outcome.live["cases"]] == ["VERIFIED", "VERIFIED", "CHANGED"]
    assert "Verify that the heading reads 'Other'" in outcome.checks("T-001", "VERIFIED")
    assert shop.requests.count("POST /connect/token") == 1


def test_a_form_may_have_no_labels_and_a_button_that_is_dead_until_it_is_filled(shop, tmp_path):
    fields = "<input name=name><input name=code type=password oninput='go.disabled = false'>"
    button = "<style>:disabled {pointer-events: none}</style><button id=go disabled>Login</button>"
    shop.extra = {"/auth": f"<form method=post action=/inside>{fields}{button}</form>", "/inside": "<h1>Done</h1>"}
    shop.extra["/"] = "<h1>Done</h1><a href=/auth>Login</a>"
    typing = ["Type {{USER_EMAIL}} as the user name", "Type {{USER_PASSWORD}} as the password", "Click Login"]
    ordinary = {"Preconditions": "Logged in as a user without the Admin role"}
    outcome = review(tmp_path, shop.env, [visit(1, "/", **ordinary), visit(2, "/auth", *typing)], "--verify")
    assert [each["result"] for each in outcome.live["assertions"]] == ["VERIFIED", "VERIFIED"]
