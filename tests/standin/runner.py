"""Runs the action as a runner does: as a process, or in the built container."""

import json
import os
import signal
import socket
import subprocess
import sys
from base64 import b64encode
from contextlib import chdir
from functools import cache
from pathlib import Path
from tempfile import mkdtemp

import yaml

from tests.standin.bare import git
from tests.standin.outcome import Outcome, parse_outputs

PROJECT = Path(__file__).parents[2]
FOLDERS = ("workspace", "home", "workflow", "file_commands", "runner_temp")
COMMAND_FILES = ("GITHUB_OUTPUT", "GITHUB_STEP_SUMMARY", "GITHUB_ENV", "GITHUB_PATH", "GITHUB_STATE")
TRUST_SETTINGS = ("SSL_CERT_FILE", "SSL_CERT_DIR", "REQUESTS_CA_BUNDLE", "PIP_CERT", "NODE_EXTRA_CA_CERTS")
COVERAGE = "COVERAGE_PROCESS_CONFIG"
RUNNER_UID = 1001
TIME_LIMIT = 600


@cache
def _default_inputs():
    declared = yaml.safe_load((PROJECT / "action.yml").read_bytes())["inputs"]
    return {name: _text(each.get("default", "")) for name, each in declared.items()}


def _text(value):
    return str(value).lower() if isinstance(value, bool) else str(value)


class Step:
    """One job's files, and the step that runs in them."""

    def __init__(self, hub, event, token):
        self.hub, self.event, self.token = hub, event, token
        self.root = Path(mkdtemp(prefix="job-", dir=hub.directory))
        for folder in FOLDERS:
            (self.root / folder).mkdir()
        for name in COMMAND_FILES:
            (self.root / "file_commands" / name).touch()
        (self.root / "workflow/event.json").write_text(json.dumps(event.payload))
        self.workspace = self.root / "workspace"
        self.kill = lambda: None

    def check_out(self, sha):
        """What actions/checkout leaves: one commit, and its token in both the places where versions of it keep one."""
        header = "AUTHORIZATION: basic " + b64encode(f"x-access-token:{self.token.value}".encode()).decode()
        credentials = f'[http "{self.hub.server_url}/"]\nextraheader = {header}\n'
        git(self.workspace, "init", "--quiet", "--template=")
        git(self.workspace, "fetch", "--quiet", "--depth=1", "--no-auto-gc", str(self.hub.repo.bare.path), sha)
        branch = self.event.ref.removeprefix("refs/heads/")
        on_branch = sha == self.event.sha and branch != self.event.ref
        git(self.workspace, "checkout", "--quiet", *(("-B", branch) if on_branch else ()), sha)
        with (self.workspace / ".git/config").open("a") as config:
            config.write(f'[remote "origin"]\nurl = {self.hub.repo.html_url}\n')
            config.write(f"fetch = +refs/heads/*:refs/remotes/origin/*\n{credentials}")
        (self.root / "runner_temp/git-credentials-0.config").write_text(credentials)

    def environment(self, root, inputs):
        hub, event = self.hub, self.event
        inputs = _default_inputs() | {"github-token": self.token.value} | inputs
        return {
            **{f"INPUT_{name.upper()}": _text(value) for name, value in inputs.items()},
            **{name: f"{root}/file_commands/{name}" for name in COMMAND_FILES},
            "CI": "true",
            "HOME": f"{root}/home",
            "ACTIONS_RUNTIME_TOKEN": f"runtime-{self.token.value[::-1]}",
            "GITHUB_ACTIONS": "true",
            "GITHUB_ACTOR": event.payload.get("sender", {}).get("login", "maintainer"),
            "GITHUB_API_URL": hub.api_url,
            "GITHUB_GRAPHQL_URL": hub.graphql_url,
            "GITHUB_SERVER_URL": hub.server_url,
            "GITHUB_REPOSITORY": hub.repo.full_name,
            "GITHUB_REPOSITORY_OWNER": hub.repo.owner,
            "GITHUB_EVENT_NAME": event.name,
            "GITHUB_EVENT_PATH": f"{root}/workflow/event.json",
            "GITHUB_SHA": event.sha,
            "GITHUB_REF": event.ref,
            "GITHUB_REF_NAME": event.ref.split("/", 2)[2],
            "GITHUB_HEAD_REF": event.head_ref,
            "GITHUB_BASE_REF": event.base_ref,
            "GITHUB_WORKFLOW": "qflow",
            "GITHUB_WORKFLOW_REF": f"{hub.repo.full_name}/.github/workflows/qflow.yml@{event.ref}",
            "GITHUB_JOB": "qflow",
            "GITHUB_RUN_ID": str(next(hub.ids)),
            "GITHUB_RUN_ATTEMPT": "1",
            "GITHUB_WORKSPACE": f"{root}/workspace",
            "RUNNER_OS": "Linux",
            "RUNNER_TEMP": f"{root}/runner_temp",
        }

    def run_process(self, inputs, env, python):
        inherited = {name: value for name, value in os.environ.items() if name in (*TRUST_SETTINGS, COVERAGE)}
        inherited["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
        with subprocess.Popen(
            [python, "-I", "-m", "qflow", "action"],
            cwd=self.workspace,
            env=inherited | self.environment(self.root, inputs) | env,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            start_new_session=True,
        ) as process:
            self.kill = lambda: os.killpg(process.pid, signal.SIGKILL)
            try:
                stdout, _ = process.communicate(timeout=TIME_LIMIT)
            finally:
                if process.returncode is None:
                    self.kill()
        return process.returncode, stdout

    def run_container(self, inputs, env, engine, image):
        """The runner also mounts the engine's socket; a socket that leads nowhere takes its place."""
        with socket.socket(socket.AF_UNIX) as listener:
            with chdir(self.root):  # A socket's whole path may be only 107 bytes long.
                listener.bind("docker.sock")
            listener.listen()
            (self.root / "docker.sock").chmod(0o660)
            if os.geteuid() == 0:
                subprocess.run(["chown", "-R", f"{RUNNER_UID}:{RUNNER_UID}", *FOLDERS], cwd=self.root, check=True)
            volumes = [f"{self.root / folder}:/github/{folder}" for folder in FOLDERS]
            container = engine.containers.create(
                image,
                environment=self.environment("/github", inputs) | env,
                volumes=[*volumes, f"{self.root}/docker.sock:/var/run/docker.sock"],
                working_dir="/github/workspace",
                network_mode="host",
            )
            self.kill = container.kill
            try:
                container.start()
                return container.wait(timeout=TIME_LIMIT)["StatusCode"], container.logs()
            finally:
                container.remove(force=True)

    def outcome(self, status, stdout, requests):
        outputs = parse_outputs((self.root / "file_commands/GITHUB_OUTPUT").read_text())
        summary = (self.root / "file_commands/GITHUB_STEP_SUMMARY").read_text()
        assert len(summary.encode()) <= 1024 * 1024, "the runner drops a summary over 1 MiB"
        result_path = self.workspace / outputs["result-file"] if "result-file" in outputs else None
        return Outcome(status, stdout.decode(errors="replace"), outputs, summary, self.workspace, result_path, requests)
