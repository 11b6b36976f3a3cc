import pytest
from hypothesis import given
from hypothesis import strategies as st

from qflow import secrets
from qflow.cli import main
from tests.ci.runner_log import job_log, step
from tests.suites.builders import case, suite

SECRET = "Zq8" + "w4Tn7Lk2" * 2 + "Hv5Xc9Rb1Md6Yp3Gs0Jf"


@pytest.mark.parametrize(
    "name",
    ["PGPASSWORD", "authToken", "npm_config__authToken", "MYSQL_PWD", "DB_PASS", "stripeApiKey", "GPG_PASSPHRASE"],
)
def test_a_variable_whose_name_says_so_is_secret(name):
    secrets.register_environment({name: SECRET})
    assert secrets.mask(f"({SECRET})") == "(***)"


@pytest.mark.parametrize(
    "name", ["PWD", "PATH", "MAX_TOKENS", "TOKENIZERS_CACHE", "TOKEN_FILE", "secretName", "BYPASS"]
)
def test_other_variables_are_left_alone(name):
    secrets.register_environment({name: SECRET})
    assert secrets.mask(SECRET) == SECRET


def test_a_password_in_an_address_is_secret():
    secrets.register_environment({"DATABASE_URL": f"pg://me:{SECRET}@db/a", "CACHE_URL": "pg://me:postgres@db/a"})
    assert secrets.mask(f"postgres {SECRET}") == "postgres ***"


@given(st.integers(0, len(SECRET) - 10), st.integers(10, len(SECRET)))
def test_what_a_cut_leaves_of_a_secret_is_masked(start, length):
    secrets.register(SECRET)
    assert secrets.mask(f"sent <{SECRET[start : start + length]}> twice") == "sent <***> twice"


@given(st.integers(4, len(SECRET)))
def test_even_a_short_end_is_masked_where_the_cut_is_marked(length):
    secrets.register(SECRET)
    assert secrets.mask(f"<{SECRET[:length]}… …{SECRET[-length:]}>") == "<***… …***>"


def test_words_and_dates_that_a_password_shares_stay():
    secrets.register("Administrator-2027-01-02")
    assert secrets.mask("Administrator on 2027-01-02") == "Administrator on 2027-01-02"


def test_a_secret_at_the_end_of_a_long_log_line_is_not_shown(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("API_TOKEN", SECRET)
    (tmp_path / "ci.log").write_bytes(job_log(step("ruff check .", f"a.py:1:1: F401 {'x' * 978} {SECRET}")))
    main(["auto-fix-ci", "--root", str(tmp_path), "--log", str(tmp_path / "ci.log"), "--dry-run", "--format", "json"])
    printed = capsys.readouterr().out
    assert "x ***" in printed and SECRET[:3] not in printed


def test_a_secret_at_the_edge_of_a_suites_excerpt_is_not_shown(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("API_TOKEN", SECRET)
    steps = (f"[ACT] send {SECRET} {'x' * gap} to https://staging.example.test/a" for gap in range(40, 56))
    (tmp_path / "s.csv").write_bytes(suite(*(case(f"A-{n:03}", Steps=text) for n, text in enumerate(steps))).encode())
    main(["review-suite", "all", "--root", str(tmp_path), "--format", "markdown"])
    printed = capsys.readouterr().out
    assert "*** xxx" in printed and SECRET[-3:] not in printed
