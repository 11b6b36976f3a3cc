"""A product with docs, source and a real API on loopback, and suites to audit against it."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.suites.builders import case, suite

SHOP, BOOKS = "suites/010-shop.csv", "suites/020-books.csv"
PRODUCT = {
    "docs/api.md": "# API\n\n## shop\n\nThe `shop` query returns the shop's `name` and its `currency`.\n",
    "src/schema.graphql": "type Query {\n  shop: Shop!\n}\n\ntype Shop {\n  name: String!\n  currency: String!\n}\n",
}


def api_case(number, field):
    return case(
        number,
        Test_Data="url={{BACK_URL}}",
        Steps="[GQL-OP shop]\nquery { shop { name currency city } }\n[GQL-EXEC shop]",
        Assertions=f"[ERRORS label=shop] errors[] empty\n[DATA label=shop] data.shop.{field} is non-null",
    )


CONFIRMABLE, UNDOCUMENTED = suite(api_case(1, "name")), suite(api_case(2, "city"))


class Api(BaseHTTPRequestHandler):
    def do_POST(self):
        self.rfile.read(int(self.headers["Content-Length"]))
        body = json.dumps({"data": {"shop": {"name": "Books", "currency": "EUR", "city": "Ghent"}}}).encode()
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@contextmanager
def served():
    """Gives the variables that the suites use."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Api) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield {"BACK_URL": f"http://127.0.0.1:{server.server_port}"}
        finally:
            server.shutdown()
