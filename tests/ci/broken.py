"""A repository whose CI really fails, and the repair of it."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from textwrap import dedent

import yaml

from qflow.ci.failure import FailedStep, Failure
from qflow.ci.logs import parse_output
from qflow.ci.logs.output import unknown_error
from qflow.ci.repair.config import RepairConfig
from qflow.ci.repair.developer import repair_working_tree
from qflow.ci.repair.result import RepairRequest
from tests.needs import require

NODE_MODULES = Path(__file__).parents[1] / "tools/node_modules"
PROGRAMS = Path(sys.executable).parent
TSCONFIG = {
    "target": "ES2022",
    "module": "NodeNext",
    "strict": True,
    "skipLibCheck": True,
    "types": [],
    "lib": ["ES5"],
}


def write(root, files):
    for name, content in files.items():
        path = root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, dict):
            content = json.dumps(content, indent=2) + "\n"
        path.write_bytes(content if isinstance(content, bytes) else dedent(content).lstrip("\n").encode())


def workflow(*steps, **job):
    steps = [{"run": step} if isinstance(step, str) else step for step in steps]
    return yaml.safe_dump({"on": ["pull_request"], "jobs": {"ci": {"runs-on": "ubuntu-latest", **job, "steps": steps}}})


def tsconfig(**options):
    return {"compilerOptions": TSCONFIG | options, "include": ["src"]}


class Broken:
    def __init__(self, root):
        self.root = root

    def make(self, files, *steps, **job):
        self.steps = steps
        write(self.root, {".github/workflows/ci.yml": workflow(*steps, **job), ".gitignore": "dist\n", **files})
        self.shell("git init -q && git add -A && git -c user.name=t -c user.email=t@example.test commit -qm start")
        return self

    def node(self, files, *steps, **job):
        require(shutil.which("node") and NODE_MODULES.is_dir(), "node and tests/tools/node_modules")
        self.make({"package.json": {"name": "app", "type": "module"}, **files}, *steps, **job)
        (self.root / "node_modules").symlink_to(NODE_MODULES)
        (self.root / ".git/info/exclude").write_text("node_modules\n")
        return self

    def shell(self, script):
        path = os.pathsep.join([str(self.root / "node_modules/.bin"), str(self.root / ".venv/bin"), os.environ["PATH"]])
        env = {**os.environ, "PATH": path, "CI": "true", "NO_COLOR": "1", "PYTHONDONTWRITEBYTECODE": "1"}
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        return subprocess.run(["bash", "-ec", script], cwd=self.root, env=env, **options)

    def failure(self):
        """Run the steps as CI would, up to the first that fails."""
        for step in self.steps:
            script = step if isinstance(step, str) else step["run"]
            done = self.shell(script)
            if done.returncode:
                errors = parse_output(done.stdout, self.root) or (unknown_error(done.stdout, done.returncode),)
                return Failure((FailedStep(script, errors, done.returncode, "ci"),))
        raise AssertionError("CI passes")

    def repair(self, failure=None, config=None, gateway=None, **request):
        self.logged = failure or self.failure()
        asked = RepairRequest(self.root, self.logged, RepairConfig.read(config or {}), **request)
        result = repair_working_tree(asked, gateway)
        assert self.changed() == {*result.files, *result.modes}
        assert all((self.root / name).read_bytes() == content for name, content in result.files.items())
        return result

    def changed(self):
        listing = self.shell("git diff --name-only HEAD && git ls-files --others --exclude-standard -x __pycache__")
        return set(listing.stdout.splitlines())

    def read(self, name):
        return (self.root / name).read_bytes().decode()
