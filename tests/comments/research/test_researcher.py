import json
import socket

import pytest

from tests.comments.research.jira_server import TOKEN, Jira
from tests.comments.samples import PATH, line_of, sample
from tests.standin.repository import Repository

QUESTION = ("AC2", "How many times is it retried?")
ANSWER = "A failed export is retried 3 times."
NOISE = "Exports are a popular request. How many times is a failed export retried? We retried the design review."


@pytest.fixture(params=["cloud", "data center"])
def jira(request, monkeypatch):
    monkeypatch.setenv("QFLOW_JIRA_TOKEN", TOKEN)
    with Jira(cloud=request.param == "cloud") as server:
        yield server


def linking(enhancement=None, jira=None):
    plan = sample().replace("https://git.example.test/shop/designs/issues/12", enhancement or "none")
    return plan.replace("https://jira.example.test", jira.url) if jira else plan


def proposal(result):
    [entry] = result["classification"]["propose_fix"]
    return entry


def designs(github, private=False):
    repository = Repository(github, "shop/designs")
    repository.private = private
    repository.commit({"README.md": "Designs\n"})
    return repository


def test_with_no_config_nothing_is_contacted_and_a_person_is_asked(folder, monkeypatch):
    monkeypatch.setattr(socket, "getaddrinfo", lambda host, *_, **__: pytest.fail(f"looked up {host}"))
    folder.write("docs/exports.md", NOISE)

    result = folder.run(QUESTION)

    assert (proposal(result)["proposed_text"], result["comments"][0]["status"]) == (None, "needs-person")
    assert proposal(result)["context"]["reasoning"] == (
        "No answer was found in the docs. Nearest: “We retried the design review.” (docs/exports.md:1)."
    )
    assert proposal(result)["research_sources"] == [{"type": "docs", "path": "docs/exports.md", "line": 1}]


def test_sources_are_tried_in_order(folder):
    sources = {
        "docs": ("docs/exports.md", f"# Exports\n\n{NOISE}\n\n- A failed export is\n  retried 3 times. More follows."),
        "plan": ("stps/old.md", "A failed export is retried 4 times."),
        "upstream": ("src/limits.go", "// How often a failed export is retried.\nconst MaxRetries = 5\n"),
    }
    folder.configure(research={"upstream": [{"files": ["src/*.go"]}]})
    found = []
    for path, text in reversed(sources.values()):
        folder.write(path, text)
        found.insert(0, proposal(folder.run(QUESTION)))

    assert [entry["research_sources"][0]["type"] for entry in found] == list(sources)
    assert [entry["confidence"] for entry in found] == ["high", "low", "medium"]
    assert (found[0]["proposed_text"], found[0]["research_sources"][0]["line"]) == (ANSWER, 5)
    assert "MaxRetries = 5" in found[2]["proposed_text"]
    assert not folder.fix()[0]["applied"]


@pytest.mark.parametrize(
    ("question", "found", "confidence"),
    [
        ("What scale? How many orders?", "80,000", "high"),
        ("What is it called and what are the allowed formats?", "`tsv`", "high"),
        ("what is the timeout we normally use?", "30 minutes", "high"),
        ("Are refunds of gift orders exported too?", "Gift orders", "medium"),
        ("Which cloud region?", None, None),
    ],
)
def test_finds_the_sentence_that_answers(folder, question, found, confidence):
    scale = "## Scalability\n\nShops have many orders. The design was tried with 80,000 orders in one file."
    table = "| Setting | Default |\n|---|---|\n| Worker timeout | 30 minutes |"
    folder.write(
        "docs/design.md", f"Allowed formats are `csv` and `tsv`. Gift orders are exported last.\n\n{scale}\n\n{table}"
    )

    entry = proposal(folder.run(("large exports", question)))

    assert entry["confidence"] == confidence
    assert found in entry["proposed_text"] if found else entry["proposed_text"] is None


def test_a_setting_is_proposed_from_other_plans(folder):
    for name, value in (("a", "slow-hdd"), ("b", "fast-ssd"), ("c", "fast-ssd"), ("d", "N/A")):
        folder.write(f"stps/{name}.md", sample().replace("** Any", f"** {value}"))
    folder.review(("Storage", "Which storage class?"))
    assert "+- **Storage:** fast-ssd" in folder.call("--format", "markdown")[1]


def test_the_templates_guidance_is_quoted_but_is_no_edit(folder):
    folder.write("stps/template/stp.md", sample("template.md"))
    result = folder.run(("Only CSV", "What does a limitation need for its sign-off?"))
    assert "needs a sign-off with a name and a date" in proposal(result)["proposed_text"]
    assert (proposal(result)["confidence"], result["comments"][0]["status"]) == ("low", "needs-person")


def test_jira_is_quoted_but_not_its_restricted_comments(folder, jira):
    folder.write(PATH, linking(jira=jira))
    folder.configure(research={"jira": [jira.site]})
    secret = {"body": "A failed export is retried 9 times.", "visibility": {"type": "group", "value": "staff"}}
    jira.add("SHOP-410", NOISE, comments=[secret])
    assert proposal(folder.run(QUESTION))["proposed_text"] is None

    jira.add("SHOP-410", NOISE, criteria=f"h3. Done when\r\n# {ANSWER}\r\n# It is logged")
    entry = proposal(folder.run(QUESTION, ("Only CSV", "LGTM")))
    assert entry["proposed_text"] == ANSWER
    assert entry["research_sources"] == [{"type": "jira", "key": "SHOP-410", "url": f"{jira.url}/browse/SHOP-410"}]


def test_jira_failing_or_redirecting_is_a_note(folder, jira, monkeypatch):
    folder.write(PATH, linking(jira=jira))
    folder.configure(research={"jira": [jira.site]})
    with Jira(cloud=True) as elsewhere:
        jira.redirect = elsewhere.url
        assert "HTTP 302" in folder.run(QUESTION)["notes"][0]
        assert not elsewhere.credentials
    jira.redirect = None
    monkeypatch.setenv("QFLOW_JIRA_TOKEN", "an-expired-token")
    assert "HTTP 401" in folder.run(QUESTION)["notes"][0]


@pytest.mark.parametrize("kind", ["issue", "pull", "file", "upstream"])
def test_a_configured_github_host_is_read_with_its_own_token(folder, github, monkeypatch, kind):
    repository = designs(github)
    repository.open_issue(body=ANSWER)
    repository.open_pull({"retries.md": ANSWER})
    repository.commit({"old.md": ANSWER})
    link = {"issue": "issues/1", "pull": "pull/2", "file": "blob/main/old.md"}.get(kind)
    folder.write(PATH, linking(link and f"{repository.html_url}/{link}"))
    host = {"url": github.server_url, "api-url": github.api_url, "token-env": "QFLOW_GITHUB_DESIGNS_TOKEN"}
    own_word = {"enhancement-type": "rfc"} if kind == "file" else {}
    upstream = {"repository": repository.html_url, "files": ["old.md"]}
    folder.configure(research={"github": [host], "upstream": [upstream], **own_word})
    monkeypatch.setenv("QFLOW_GITHUB_DESIGNS_TOKEN", github.token.value)

    entry = proposal(folder.run(QUESTION))

    assert entry["proposed_text"] == ANSWER
    assert entry["research_sources"][0]["type"] == {"file": "rfc", "upstream": "upstream"}.get(kind, "vep")


@pytest.mark.parametrize("jira", ["cloud"], indirect=True)
@pytest.mark.parametrize("allowed", [False, True])
def test_private_sources_stay_out_of_a_public_repository_unless_allowed(github, jira, allowed):
    issue = designs(github, private=True).open_issue(body=ANSWER)
    jira.add("SHOP-410", "The threshold for large exports is 5000 orders.")
    config = {"classify-comments": {"research": {"jira": [jira.site], "quote-private": allowed}}}
    plan = linking(f"{issue.repo.html_url}/issues/1", jira)
    pull = github.seed({".github/qflow.yml": json.dumps(config)}, {PATH: plan})
    pull.add_thread(PATH, line_of(QUESTION[0]), QUESTION[1])
    thread = pull.add_thread(PATH, line_of("large exports"), "How large is large?")
    inputs = {"checkout": False, "fix": True, "env": {"QFLOW_JIRA_TOKEN": TOKEN}}

    github.run_action("classify-comments", github.events.review_comment(thread), **inputs)

    report = pull.bot_comments[0].body
    assert ("3 times" in report, "5000 orders" in report, "quote-private" in report) == (allowed, allowed, not allowed)
    assert jira.credentials == [jira.wanted] * allowed
    if allowed:
        github.run_action(
            "classify-comments", github.events.issue_comment(pull.add_comment("/qflow approve P1")), **inputs
        )
        assert pull.read(PATH) == plan.replace("A failed export is retried.", ANSWER)


@pytest.mark.parametrize(
    ("link", "upstream", "note"),
    [
        ("blob/main/gone.md", "", "it was not found"),
        ("blob/main/docs/%2E%2E/old.md", "", "leads out of the repository"),
        ("", "https://git.example.test/shop/designs", "its host is not allowed"),
    ],
)
def test_a_source_that_cannot_be_read_is_a_note(folder, github, monkeypatch, link, upstream, note):
    folder.write(PATH, linking(link and f"{designs(github).html_url}/{link}"))
    host = {"url": github.server_url, "api-url": github.api_url, "token-env": "QFLOW_GITHUB_DESIGNS_TOKEN"}
    code = [{"repository": upstream, "files": ["old.md"]}] if upstream else []
    folder.configure(research={"github": [host], "upstream": code})
    monkeypatch.setenv("QFLOW_GITHUB_DESIGNS_TOKEN", github.token.value)
    assert note in folder.run(QUESTION)["notes"][0]
