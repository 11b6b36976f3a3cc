"""Copies of Django's package, to be edited, deployed on loopback and read as source."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import django

HERE = Path(__file__).parent
USERS = {
    "ADMIN_USERNAME": "root",
    "ADMIN_PASSWORD": "correct-horse-42",
    "VIEWER_USERNAME": "viewer",
    "VIEWER_PASSWORD": "battery-staple-77",
}


def copy_of_django(folder, edits=()):
    """`edits` are (path under django/contrib, old text, new text)."""

    def leave_out(parent, names):
        others = [name for name in names if Path(parent).name == "locale" and name not in ("en", "__init__.py")]
        return [*others, "gis"]

    package = Path(shutil.copytree(Path(django.__file__).parent, folder / "django", ignore=leave_out))
    for path, old, new in edits:
        file = package / "contrib" / path
        assert old in file.read_text(), f"{path} has no {old}"
        file.write_text(file.read_text().replace(old, new, 1))
    return package


@dataclass
class Deployment:
    url: str
    folder: Path

    @property
    def env(self):
        return {"ADMIN_URL": f"{self.url}/admin", **USERS}

    def writes(self):
        lines = (self.folder / "requests.log").read_text().splitlines()
        return [line.partition("?")[0] for line in lines if not line.startswith("GET ")]


@contextmanager
def deployed(folder, package=None, apps=("flatpages", "redirects")):
    folder.mkdir(exist_ok=True)
    (folder / "requests.log").touch()
    env = os.environ | USERS | ({"PYTHONPATH": str(package.parent)} if package else {})
    command = [sys.executable, "-P", HERE / "server.py", folder, *apps]
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield Deployment(f"http://127.0.0.1:{int(server.stdout.readline())}", folder)
        finally:
            server.kill()
