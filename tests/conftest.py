import pytest
from hypothesis import HealthCheck, settings

from qflow import secrets
from qflow.github import client
from qflow.github.event import Event
from qflow.job import Job
from qflow.settings import Settings
from tests.llm.server import ModelServer

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture
def model_server():
    with ModelServer() as server:
        yield server


@pytest.fixture(autouse=True)
def no_secrets_from_other_tests(monkeypatch):
    monkeypatch.setattr(secrets, "_known", [])


@pytest.fixture
def pauses(monkeypatch):
    """The sleeps that qflow asked for, none of which happens."""
    asked = []

    class Clock:
        time = staticmethod(client.time.time)
        sleep = staticmethod(lambda seconds: seconds and asked.append(seconds))

    for module in ("qflow.github.client", "qflow.workspace.checkout"):
        monkeypatch.setattr(f"{module}.time", Clock)
    return asked


@pytest.fixture
def new_job(github, pauses, tmp_path):
    def start(name="pull_request", mode="review-suite", **inputs):
        urls = {"server_url": github.server_url, "api_url": github.api_url, "graphql_url": github.graphql_url}
        event = Event(name, {}, github.repo.full_name, **urls)
        return Job(event, Settings(mode, tmp_path, github_token=github.token.value, **inputs))

    return start


def pytest_addoption(parser):
    parser.addoption("--update-snapshots", action="store_true", help="rewrite the snapshots of the tests that run")


@pytest.fixture
def snapshot(request):
    """Compares a report with the file of that name in `snapshots/`, beside the test."""

    def compare(name, text):
        path = request.path.parent / "snapshots" / name
        if request.config.getoption("--update-snapshots"):
            path.parent.mkdir(exist_ok=True)
            path.write_bytes(text.encode())
        assert text == path.read_bytes().decode(), "if the change is meant, run with --update-snapshots"

    return compare
