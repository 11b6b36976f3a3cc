import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from anthropic.types import Message
from openai.types.chat import ChatCompletion

from qflow import config, secrets
from qflow.llm import providers
from qflow.llm.gateway import ModelTask, open_gateway
from qflow.settings import Settings
from tests.llm import server

SHOUT = ModelTask("Write the word in capitals.", {"word": {"type": "string"}})


@pytest.fixture(params=server.PROVIDERS)
def settings(request, model_server):
    model_server.answer = lambda item, context: {"word": item["word"].upper()}
    return Settings("review-suite", Path(), **model_server.settings(request.param))


def words(count):
    return [{"word": f"w{number}"} for number in range(count)]


@pytest.mark.parametrize("fault", [None, "refusal", "cut-off"])
def test_the_server_sends_what_the_sdks_declare(fault):
    assert Message.model_validate(server.message("{}", fault)).usage.input_tokens == 100
    assert ChatCompletion.model_validate(server.completion("{}", fault)).usage.total_tokens == 120


def test_questions_are_batched_and_answers_keep_their_order(settings, model_server):
    answers = open_gateway(settings).ask_each(SHOUT, words(25))
    assert answers == [{"word": f"W{number}"} for number in range(25)]
    assert settings.model_usage.describe("m") == "Model m: 2 requests, 240 tokens."


def test_a_question_is_asked_once_in_a_run(settings, model_server):
    open_gateway(settings).ask_each(SHOUT, words(2) * 2)
    assert open_gateway(replace(settings, fix=True)).ask(SHOUT, {"word": "w1"}) == {"word": "W1"}
    assert len(model_server.requests) == 1
    open_gateway(settings).ask(SHOUT, {"word": "w1"}, {"other": "context"})
    assert len(model_server.requests) == 2


@pytest.mark.parametrize(
    ("fault", "said"),
    [
        (429, "rate limit"),
        (529, "HTTP 529"),
        (400, "HTTP 400"),
        ("refusal", "refused"),
        ("cut-off", "cut off"),
        ("not-json", "did not fit"),
        ("wrong-body", "did not fit"),
        ("hang", "timed out"),
    ],
)
def test_a_failure_gives_no_answers_and_is_said_once(settings, model_server, monkeypatch, fault, said):
    if fault == "hang":
        monkeypatch.setattr(providers, "TIMEOUT_SECONDS", 0.05)
        monkeypatch.setattr(providers, "RETRIES", 0)
    model_server.fault = fault
    assert open_gateway(settings).ask_each(SHOUT, words(45)) == [None] * 45
    assert settings.model_usage.describe("m").count(said) == 1


def test_a_server_that_is_down_is_not_asked_again(settings, model_server):
    model_server.fault = 500
    open_gateway(settings).ask_each(SHOUT, words(100))
    assert len(model_server.requests) == 1 + providers.RETRIES


@pytest.mark.parametrize("answer", [{"word": 3}, {}, {"word": "A", "run": "rm -rf ."}, {"id": 9, "word": "A"}])
def test_an_answer_outside_the_schema_is_dropped(settings, model_server, answer):
    model_server.answer = lambda item, context: answer
    assert open_gateway(settings).ask(SHOUT, {"word": "a"}) is None


def test_the_budget_stops_a_request_before_it_is_sent(settings, model_server):
    gateway = open_gateway(replace(settings, model_budget=2_000))
    assert gateway.ask(SHOUT, {"word": "a"})
    assert gateway.ask_each(SHOUT, words(20)) == [None] * 20
    assert len(model_server.requests) == 1
    assert "budget of 2,000 tokens" in settings.model_usage.describe("m")


def test_secrets_are_not_sent(settings, model_server):
    secrets.register("registered-value")
    hidden = ["registered-value", "ghp_" + "a1" * 18, "hunter2hunter2", "s3cr3tpass", "MIIEvQIBADAN"]
    text = "{} {} password={} https://me:{}@db.example.test -----BEGIN PRIVATE KEY-----\n{}".format(*hidden)
    open_gateway(settings).ask(SHOUT, {"word": text}, {"log": [text]})
    assert [secret for secret in hidden if secret in model_server.sent] == []
    assert "db.example.test" in model_server.sent


@pytest.mark.parametrize(
    "line",
    [
        'SECRET_KEY = "django-insecure-x(HIDDEN"',
        "const password: string = 'correctHIDDEN'",
        "AWS_SECRET_ACCESS_KEY=wJalr7/HIDDEN",
        "password=Pa$$w0rd&HIDDEN",
        "Authorization: Basic YWRtaW46HIDDEN0123==",
        "session eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxMjM0In0.HIDDEN",
        "stripe('sk_" + "live_4eC39HqLyjWDarjtHIDDEN')",
        '"-----BEGIN RSA PRIVATE KEY-----\\n" +\n"Proc-Type: 4,ENCRYPTED\\n" +\n"HIDDEN"',
    ],
)
def test_what_looks_like_a_credential_is_masked(line):
    assert "HIDDEN" not in secrets.mask_foreign(line)


@pytest.mark.parametrize(
    "line",
    ["token = next_token(stream)", "password: string", 'password = "{{USER_PASSWORD}}"', "Basic internationalisation"],
)
def test_code_that_only_names_a_credential_is_sent_as_it_is(line):
    assert secrets.mask_foreign(line) == line


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"model_api_key": "wrong"}, "rejected the key"),
        ({"model_api_key": None, "model_url": None}, "needs a key"),
        ({"model_api_key": f"“{server.KEY}”"}, "a character that no key has"),
        ({"model_url": "localhost/v1"}, "no scheme"),
    ],
)
def test_a_wrong_set_up_is_a_clear_error(settings, change, cause):
    assert open_gateway(replace(settings, **change)).ask_each(SHOUT, words(45)) == [None] * 45
    assert cause in settings.model_usage.error.cause
    assert settings.model_usage.requests <= 1


def test_a_key_for_another_purpose_is_not_sent_to_a_self_hosted_server(settings, model_server, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", server.KEY)
    monkeypatch.setenv("ANTHROPIC_API_KEY", server.KEY)
    monkeypatch.setenv("ANTHROPIC_AUTH_TOKEN", server.KEY)
    open_gateway(replace(settings, model_api_key=None)).ask(SHOUT, {"word": "a"})
    assert "rejected the key" in settings.model_usage.error.cause
    assert server.KEY not in str(model_server.headers)


def test_with_no_model_no_sdk_is_loaded():
    program = (
        "import sys, pathlib; from qflow.llm.gateway import open_gateway; from qflow.settings import Settings;"
        "print(open_gateway(Settings('review-suite', pathlib.Path())), {'anthropic', 'openai'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "None set()"


def test_a_model_has_room_to_reason(settings, model_server):
    model_server.reasoning_tokens = 24_000
    assert open_gateway(settings).ask(SHOUT, {"word": "a"}) == {"word": "A"}


def test_a_budget_too_small_for_reasoning_pays_for_one_cut_reply(settings, model_server):
    model_server.reasoning_tokens = 24_000
    assert open_gateway(replace(settings, model_budget=20_000)).ask_each(SHOUT, words(45)) == [None] * 45
    assert len(model_server.requests) == 1 and "cut off as the budget" in settings.model_usage.describe("m")


def test_a_model_with_a_low_limit_is_asked_again_without_the_room(settings, model_server):
    model_server.most_tokens = 16_384
    assert all(open_gateway(settings).ask_each(SHOUT, words(45)))
    assert len(model_server.requests) == 1 + 3 and not settings.model_usage.setbacks


def test_a_rejected_request_is_explained_and_not_repeated(settings, model_server):
    model_server.fault = 400
    open_gateway(settings).ask_each(SHOUT, words(45))
    assert len(model_server.requests) == 1 and "HTTP 400 (the cause of the 400)" in settings.model_usage.describe("m")


@pytest.mark.parametrize("effort", [None, "low"])
def test_the_configured_effort_is_sent_in_each_providers_way(settings, model_server, effort):
    text = f"model: {{effort: {effort}}}" if effort else ""
    open_gateway(config.configure(settings, config.parse(text.encode(), "qflow.yml"))).ask(SHOUT, {"word": "a"})
    [body] = model_server.requests
    sent = body["output_config"].get("effort") if "anthropic" in settings.model else body.get("reasoning_effort")
    assert sent == effort and ("effort" in model_server.sent) == bool(effort)
