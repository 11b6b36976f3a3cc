"""The stand-in as tests use it."""

import sys

from tests.container import engine
from tests.standin import faults
from tests.standin.events import Events
from tests.standin.hub import Hub
from tests.standin.records import SCOPES
from tests.standin.runner import Step
from tests.standin.server import DROP


def is_push(request):
    return "git-receive-pack" in str(request) or (request.path == "/graphql" and b"updateRefs" in request.body)


class GitHub(Hub):
    def __init__(self, directory, container=False):
        super().__init__(directory)
        self.events = Events(self.repo)
        self.container = container
        self.steps = []

    def seed(self, base=None, change=None, **pull):
        """Commit `base` to the default branch; given `change`, open a pull request with it and return that."""
        self.repo.commit(base or {"README.md": "# Shop\n"}, "Start the project")
        return None if change is None else self.repo.open_pull(change, **pull)

    def permit(self, **permissions):
        """As a `permissions:` block, such as `permit(contents="read", pull_requests="write")`: the rest are none."""
        self.token.permissions = {name.replace("_", "-"): level for name, level in permissions.items()}

    def read_only(self):
        self.permit(**dict.fromkeys(SCOPES, "read"))

    def sent(self, on=""):
        return [request for request in self.requests if faults.matches(on, request)]

    @property
    def writes(self):
        return self.sent(lambda request: request.is_write)

    def when(self, on, effect, *, nth=1, times=1, after=False):
        """Call `effect(request)` before, or `after`, serving the nth request that matches `on`, and `times` in all.

        `on` is a pattern to search for in "METHOD /path?query", or a test of the request. If the effect returns a
        Response, the client gets that instead. The returned Fault counts how often it `fired`.
        """
        self.faults.append(faults.Fault(effect, on, nth, times, after))
        return self.faults[-1]

    def fail(self, kind, on="", **timing):
        """Answer with a status, a Response, "timeout" (silence until the client leaves) or "drop" (hang up at once)."""
        return self.when(on, lambda _: faults.answer_for(kind), **timing)

    def kill(self, on="", **timing):
        """Kill the running action, as a cancelled job is."""

        def effect(_):
            self.steps[-1].kill()
            return DROP

        return self.when(on, effect, **timing)

    def move_branch(self, pull, on=is_push, files=None, **timing):
        """Someone else pushes to the pull request; by default just before we do."""
        return self.when(on, lambda _: pull.push(files or {"NOTES.md": f"{self.now()}\n"}, "Add notes"), **timing)

    def check(self):
        violations, self.violations = self.violations, []
        assert not violations, "traffic departs from GitHub's published API:\n" + "\n".join(violations[:20])

    def run_action(self, mode, event, *, env=None, checkout=True, token=None, container=None, python=None, **inputs):
        """Run one step. Keywords are inputs (`fail_on="never"`); `checkout` is True, False or the SHA to check out."""
        token = token or self.token
        if event.from_fork and token is self.token:
            token = self.add_token(token.login, dict.fromkeys(token.permissions, "read"))
        step = Step(self, event, token)
        if checkout:
            step.check_out(event.sha if checkout is True else checkout)
        inputs = {"mode": mode} | {name.replace("_", "-"): value for name, value in inputs.items()}
        first = len(self.requests)
        self.steps.append(step)
        try:
            if self.container if container is None else container:
                status, stdout = step.run_container(inputs, env or {}, engine.client(), engine.image())
            else:
                status, stdout = step.run_process(inputs, env or {}, python or sys.executable)
        finally:
            self.steps.remove(step)
        outcome = step.outcome(status, stdout, self.requests[first:])
        print(outcome.stdout)  # pytest shows it if the test fails.
        self.check()
        return outcome
