import pytest

from qflow.comments.config import JiraSite
from qflow.comments.research.jira import read_ticket
from qflow.errors import QflowError
from tests.comments.research.jira_server import EMAIL, TOKEN, Jira


@pytest.fixture(autouse=True)
def token(monkeypatch):
    monkeypatch.setenv("QFLOW_JIRA_TOKEN", TOKEN)


def marked(body, internal):
    return {"body": body, "properties": [{"key": "sd.public.comment", "value": {"internal": internal}}]}


@pytest.mark.parametrize(("project", "read"), [("service_desk", ["public"]), ("software", ["public", "unmarked"])])
def test_data_centers_internal_comments_are_not_read(project, read):
    comments = [marked("public", False), marked("internal", True), marked("older", "true"), {"body": "unmarked"}]
    with Jira(cloud=False) as jira:
        jira.add("HELP-1", comments=comments, project=project)
        assert read_ticket(JiraSite(jira.url, token_env="QFLOW_JIRA_TOKEN"), "HELP-1").text.split() == read


def test_a_token_with_scopes_goes_to_the_api_address_and_links_to_the_site():
    with Jira(cloud=True) as site, Jira(cloud=True) as gateway:
        site.wanted, gateway.url = "a token without scopes", f"{gateway.url}/ex/jira/1234"
        gateway.add("SHOP-1", "Exports are retried.")
        with pytest.raises(QflowError, match="needs `api-url`"):
            read_ticket(JiraSite(site.url, None, EMAIL, "QFLOW_JIRA_TOKEN"), "SHOP-1")
        ticket = read_ticket(JiraSite(site.url, gateway.url, EMAIL, "QFLOW_JIRA_TOKEN"), "SHOP-1")
    assert (ticket.text, ticket.url) == ("Exports are retried.", f"{site.url}/browse/SHOP-1")
