"""Tickets on Jira Cloud and Data Center. Both serve version 2 of the REST API, whose text fields are plain markup."""

import json
import os
import re
from typing import Any

from qflow import secrets
from qflow.comments.config import JiraSite
from qflow.comments.research.evidence import ResearchSource, ResearchSourceKind
from qflow.errors import QflowError
from qflow.workspace.files import MEGABYTE, check_size

TIMEOUT_SECONDS = 10
_LIMIT = 5 * MEGABYTE
_PUBLIC_MARK = "sd.public.comment"
_KEY = r"[A-Z][A-Z0-9_]+-\d+"


def ticket_keys(site: JiraSite, text: str) -> list[str]:
    """The tickets that the text links to on this site, or names from one of its projects."""
    linked = re.findall(rf"{re.escape(site.url.rstrip('/'))}/browse/({_KEY})", text)
    named = [key for key in re.findall(rf"\b{_KEY}\b", text) if key.rpartition("-")[0] in site.projects]
    return list(dict.fromkeys([*linked, *named]))


def read_ticket(site: JiraSite, key: str) -> ResearchSource:
    """Its acceptance criteria, description and comments, but no comment that is internal or restricted."""
    ticket = _get(site, key, "names")
    fields, names = ticket.get("fields") or {}, ticket.get("names") or {}
    criteria = [fields.get(id) for id, name in names.items() if str(name).lower() == site.acceptance_field.lower()]
    comments = (fields.get("comment") or {}).get("comments", [])
    # Cloud says in the ticket which comments are internal. Data Center says so only in each comment's properties.
    if any("jsdPublic" not in each for each in comments):
        comments = _get(site, f"{key}/comment", "properties").get("comments", [])
    is_service_desk = (fields.get("project") or {}).get("projectTypeKey") == "service_desk"
    open_comments = [each.get("body") for each in comments if _is_open(each, is_service_desk)]
    parts = (part for part in [*criteria, fields.get("description"), *open_comments] if isinstance(part, str))
    return ResearchSource(
        ResearchSourceKind.JIRA, key, _as_markdown("\n\n".join(parts)), f"{site.url.rstrip('/')}/browse/{key}", key
    )


def _is_open(comment: dict[str, Any], is_service_desk: bool) -> bool:
    """On a service desk, a comment that is not marked as public may be internal."""
    marks = (each.get("value") or {} for each in comment.get("properties") or () if each.get("key") == _PUBLIC_MARK)
    by_property = next((mark.get("internal") in (False, "false") for mark in marks), not is_service_desk)
    return not comment.get("visibility") and bool(comment.get("jsdPublic", by_property))


def _get(site: JiraSite, path: str, expand: str) -> dict[str, Any]:
    import requests

    token = os.environ.get(site.token_env or "", "").strip()
    secrets.register(token)
    if site.token_env and not token:
        raise QflowError(f"{site.token_env} is not set", "give the step that variable")
    try:
        # A redirect could lead to a host that the config does not name.
        with requests.get(
            f"{(site.api_url or site.url).rstrip('/')}/rest/api/2/issue/{path}",
            params={"expand": expand},
            auth=(site.email, token) if site.email and token else None,
            headers={"Accept": "application/json"} | ({"Authorization": f"Bearer {token}"} if token else {}),
            timeout=TIMEOUT_SECONDS,
            allow_redirects=False,
            stream=True,
        ) as response:
            if response.status_code != 200:
                may_be_scoped = response.status_code in (401, 404) and site.email and not site.api_url
                hint = "; a token with scopes needs `api-url`" if may_be_scoped else ""
                raise QflowError(
                    f"Jira answered HTTP {response.status_code}{hint}", "check the site's address and its token"
                )
            content = b""
            for chunk in response.iter_content(MEGABYTE):
                content += chunk
                check_size(len(content), _LIMIT, "the ticket")
        return dict(json.loads(content))
    except (requests.RequestException, ValueError, TypeError) as error:
        raise QflowError(f"Jira gave no usable answer ({type(error).__name__})", "check the site's address") from error


def _as_markdown(markup: str) -> str:
    text = re.sub(r"(?m)^ *[#*]+ ", "- ", markup.replace("\r\n", "\n"))
    text = re.sub(r"(?m)^h([1-6])\. ", lambda heading: "#" * int(heading[1]) + " ", text)
    text = re.sub(r"\{\{([^{}\n]*)\}\}", r"`\1`", text)
    text = re.sub(r"\[([^\[\]|\n]*)\|([^\[\]|\n]*)[^\[\]\n]*\]", r"[\1](\2)", text)
    return re.sub(r"\{(?:code|noformat|quote|panel|color)\b[^{}\n]*\}|\[~[^\[\]\n]*\]", "", text)
