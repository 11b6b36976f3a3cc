"""A client-rendered shop with translation keys, a GraphQL API and token sign-in, served on loopback."""

import json
import mimetypes
import shutil
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

from graphql import build_schema, graphql_sync

HERE = Path(__file__).parent
USERS = {"ann@example.test": "oolong & milk 1", "bob@example.test": "sencha-2-cups"}
TEAS = [
    {"id": "1", "name": "Assam", "price": 4.0, "tax": 0.4, "total": 4.4},
    {"id": "2", "name": "Sencha", "price": 6.5, "tax": 0.65, "total": 7.15},
]


def edited_copy(original, folder, *edits):
    """`edits` are (path, old text, new text); with no old text, the file is new."""
    shutil.copytree(HERE / original, folder, dirs_exist_ok=True)
    for path, old, new in edits:
        file = folder / path
        file.parent.mkdir(parents=True, exist_ok=True)
        assert not old or old in file.read_text(), f"{path} has no {old}"
        file.write_text(file.read_text().replace(old, new) if old else new)
    return folder


class Shop(ThreadingHTTPServer):
    def __init__(self, source):
        super().__init__(("127.0.0.1", 0), Handler)
        self.source = source
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.requests = []
        self.cart = []
        # Further answers by path: a page's HTML, a status, ("redirect", address), or a function given the handler.
        self.extra = {}

    @property
    def env(self):
        (ann, first), (bob, second) = USERS.items()
        users = {"USER_EMAIL": ann, "USER_PASSWORD": first, "BUYER_EMAIL": bob, "BUYER_PASSWORD": second}
        return {"FRONT_URL": self.url, "BACK_URL": self.url, **users}

    def handle_error(self, *_):
        """A browser that closes mid-request is no fault of the shop."""


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        path = urlsplit(self.path).path
        self.body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        self.server.requests.append(f"{self.command} {path}")
        file = self.server.source / "web" / (path.lstrip("/") or "index.html")
        match self.server.extra.get(path) or self.server.extra.get("*"):
            case str(html):
                self.reply(200, html, "text/html; charset=utf-8")
            case int(status):
                self.reply(status, "<h1>Sorry</h1>", "text/html")
            case ("redirect", address):
                self.reply(307, "", "text/html", Location=address)
            case None if path in API:
                self.reply(*API[path](self))
            case None if file.is_file():
                self.reply(200, file.read_text(), mimetypes.guess_type(file)[0])
            case None:
                self.reply(404, "<h1>Nothing here</h1>", "text/html")
            case answer:
                answer(self)

    do_POST = do_DELETE = do_GET  # noqa: N815

    def token(self):
        form = {name: values[0] for name, values in parse_qs(self.body).items()}
        is_known = USERS.get(form.get("username"), "") == form.get("password")
        return (200, {"access_token": f"token-of-{form['username']}"}) if is_known else (400, {"error": "invalid"})

    def graphql(self):
        request, cart = json.loads(self.body), self.server.cart
        user = self.headers.get("Authorization", "").partition("token-of-")[2].partition("@")[0]
        root = {
            "teas": lambda _, search="": [tea for tea in TEAS if (search or "").lower() in tea["name"].lower()],
            "tea": lambda _, id: next((tea for tea in TEAS if tea["id"] == id), None),
            "me": {"name": user.title()} if user else None,
            "addToCart": lambda _, id: cart.append(id) or len(cart),
        }
        schema = build_schema((self.server.source / "api/schema.graphql").read_text())
        return 200, graphql_sync(schema, request["query"], root, variable_values=request.get("variables")).formatted

    def reply(self, status, content, kind="application/json", **headers):
        body = (content if isinstance(content, str) else json.dumps(content)).encode()
        self.send_response(status)
        for name, value in {"Content-Type": kind, "Content-Length": str(len(body)), **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


API = {
    "/connect/token": Handler.token,
    "/graphql": Handler.graphql,
    "/api/teas": lambda _: (200, {"totalCount": len(TEAS), "items": TEAS}),
}


@contextmanager
def serving(source=HERE / "source"):
    with Shop(source) as shop:
        threading.Thread(target=shop.serve_forever, args=(0.01,), daemon=True).start()
        yield shop
        shop.shutdown()
