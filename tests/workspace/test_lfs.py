import hashlib
import json
import threading
from base64 import b64encode
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from qflow.errors import QflowError
from qflow.workspace import lfs
from qflow.workspace.checkout import Remote, open_checkout
from tests.standin.bare import Bare

CONTENT = b"\x00picture" * 100
OID = hashlib.sha256(CONTENT).hexdigest()
POINTER = f"version https://git-lfs.github.com/spec/v1\noid sha256:{OID}\nsize {len(CONTENT)}\n"


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        asked = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.seen.append((self.path, self.headers["Authorization"]))
        link = {"href": f"{self.server.url}/storage", "header": {"Authorization": "signed"}}
        found = {"actions": {"download": link}} if self.server.content else {"error": {"code": 404}}
        self.reply(json.dumps({"objects": [each | found for each in asked["objects"]]}).encode())

    def do_GET(self):
        self.server.seen.append((self.path, self.headers["Authorization"]))
        self.reply(self.server.content)

    def reply(self, content):
        self.send_response(200)
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_):
        pass


@pytest.fixture
def server():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.url, server.content, server.seen = f"http://127.0.0.1:{server.server_port}", CONTENT, []
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def test_a_checkouts_pointers_are_replaced_and_only_the_repository_gets_the_token(tmp_path, server, monkeypatch):
    bare = Bare(tmp_path / "a.git", "main")
    bare.commit("main", [], {"a b.png": POINTER, "guide.md": f"Such as\n{POINTER}"}, "Start", "Dev", "dev@example.test")
    with open_checkout(Remote(str(bare.path), ""), bare.resolve("main")) as checkout:
        monkeypatch.setattr(checkout, "_remote", Remote(f"{server.url}/acme/app", "token"))
        checkout.add_lfs_files()
        assert (checkout.root / "a b.png").read_bytes() == CONTENT
    credential = b64encode(b"x-access-token:token").decode()
    assert server.seen == [("/acme/app.git/info/lfs/objects/batch", f"Basic {credential}"), ("/storage", "signed")]


@pytest.mark.parametrize(("content", "cause"), [(None, "cannot download"), (b"other", "other content")])
def test_a_pointer_stays_if_its_file_cannot_be_had(tmp_path, server, content, cause):
    server.content = content
    (tmp_path / "a.png").write_text(POINTER)
    with pytest.raises(QflowError, match=cause):
        lfs.download(tmp_path, ["a.png"], f"{server.url}/acme/app", "token")
    assert (tmp_path / "a.png").read_text() == POINTER
