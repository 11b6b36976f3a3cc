"""Packages made on the spot: a folder of wheels, and an npm registry on loopback."""

import base64
import hashlib
import io
import json
import tarfile
import threading
import zipfile
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote


def wheel(folder, name, version, files):
    folder.mkdir(exist_ok=True)
    stem = f"{name.replace('-', '_')}-{version}"
    info = {
        "METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n",
        "WHEEL": "Wheel-Version: 1.0\nGenerator: test\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
    }
    files = {**files, **{f"{stem}.dist-info/{key}": text for key, text in info.items()}}
    with zipfile.ZipFile(folder / f"{stem}-py3-none-any.whl", "w") as archive:
        for path, text in files.items():
            archive.writestr(path, text)
        archive.writestr(
            f"{stem}.dist-info/RECORD", "".join(f"{path},,\n" for path in [*files, f"{stem}.dist-info/RECORD"])
        )


def tarball(name, files):
    content = io.BytesIO()
    with tarfile.open(fileobj=content, mode="w:gz") as archive:
        for path, text in {"package.json": json.dumps({"name": name, "version": "1.2.3"}), **files}.items():
            member = tarfile.TarInfo(f"package/{path}")
            member.size = len(text)
            archive.addfile(member, io.BytesIO(text.encode()))
    return content.getvalue()


@contextmanager
def npm_registry(packages, token=None):
    """Yields its address and the names that were asked for."""
    archives, asked = {name: tarball(name, files) for name, files in packages.items()}, []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            name, is_archive, _ = unquote(self.path[1:]).partition("/-/")
            asked.append(name)
            refused = token and self.headers["Authorization"] != f"Bearer {token}"
            self.send_response(401 if refused else 200 if name in archives else 404)
            self.end_headers()
            if name in archives and not refused:
                self.wfile.write(archives[name] if is_archive else self.listing(name))

        def listing(self, name):
            digest = base64.b64encode(hashlib.sha512(archives[name]).digest()).decode()
            dist = {"tarball": f"{address}{name}/-/package.tgz", "integrity": f"sha512-{digest}"}
            declared = json.loads(packages[name].get("package.json", "{}"))
            versions = {"1.2.3": {"name": name, "version": "1.2.3", "dist": dist, **declared}}
            return json.dumps({"name": name, "dist-tags": {"latest": "1.2.3"}, "versions": versions}).encode()

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        address = f"http://127.0.0.1:{server.server_port}/"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield address, asked
        server.shutdown()
