"""Jira's "get issue" on loopback. Cloud takes an email and an API token, and Data Center a bearer token."""

import base64
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

EMAIL, TOKEN = "bot@example.test", "jira-token-0123456789"


class Jira(ThreadingHTTPServer):
    def __init__(self, cloud):
        super().__init__(("127.0.0.1", 0), Handler)
        basic = base64.b64encode(f"{EMAIL}:{TOKEN}".encode()).decode()
        self.wanted = f"Basic {basic}" if cloud else f"Bearer {TOKEN}"
        self.url = f"http://127.0.0.1:{self.server_port}" + ("" if cloud else "/jira")
        self.site = {"url": self.url, "token-env": "QFLOW_JIRA_TOKEN"} | ({"email": EMAIL} if cloud else {})
        self.tickets, self.credentials, self.redirect = {}, [], None
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def add(self, key, description=None, criteria=None, comments=(), project="software"):
        self.tickets[key] = {
            "description": description,
            "customfield_10042": criteria,
            "project": {"projectTypeKey": project},
            "comment": {"comments": comments},
        }


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        jira, address = self.server, urlsplit(self.path)
        jira.credentials.append(self.headers["Authorization"])
        key = address.path.removeprefix(f"{urlsplit(jira.url).path}/rest/api/2/issue/")
        key, _, part = key.partition("/")
        status = 401 if self.headers["Authorization"] != jira.wanted else 200 if key in jira.tickets else 404
        body = {"key": key, "fields": jira.tickets[key]} if status == 200 else {"errorMessages": ["No"], "errors": {}}
        if status == 200:
            expanded = part == "comment" and parse_qs(address.query).get("expand") == ["properties"]
            listed = body["fields"]["comment"]["comments"]
            shown = {"comments": [{k: v for k, v in each.items() if k != "properties" or expanded} for each in listed]}
            body = shown if part else {**body, "fields": {**body["fields"], "comment": shown}}
        if parse_qs(address.query).get("expand") == ["names"]:
            body["names"] = {"description": "Description", "customfield_10042": "Acceptance Criteria"}
        self.send_response(302 if jira.redirect else status)
        self.send_header("Location", f"{jira.redirect}{self.path}")
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *_):
        pass
