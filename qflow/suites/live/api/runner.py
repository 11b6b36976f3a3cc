"""Runs an API case: its requests in order, as far as they only read, and then its assertions."""

import json
import re
import time
from dataclasses import dataclass, field
from typing import NoReturn
from urllib.parse import urlsplit

from qflow import secrets
from qflow.suites.cases import Case, Column
from qflow.suites.live.api.client import Client, HttpResponse, NoAnswer
from qflow.suites.live.api.evaluation import Evaluator, as_text
from qflow.suites.live.api.prose import predicate_in, request_in
from qflow.suites.live.api.tokens import TokenRefused, Tokens
from qflow.suites.live.claim_checks import Aspect, Claim, ClaimOutcome, ClaimResult
from qflow.suites.live.environment import Unchecked, Values
from qflow.suites.live.page_faults import expects_status
from qflow.suites.live.plan import Planner
from qflow.suites.live.policy import origin_of
from qflow.suites.live.recorder import CaseLine, CaseStopped, Observation
from qflow.suites.live.run import LiveRun
from qflow.suites.live.vocabulary import Vocabulary
from qflow.suites.script import Line, Operation, script_of
from qflow.suites.script.data import bindings
from qflow.suites.script.expressions import GrammarError, parse_path
from qflow.suites.script.operations import parse_capture
from qflow.suites.script.preconditions import read_preconditions

_PASSIVE_TAGS = frozenset(
    {"GQL-OP", "GQL-VARS", "REST-OP", "WAIT", "ASSERT", "LOG", "NOTE", "STATUS", "BODY", "TEARDOWN"}
)
_API_SITES = ("{{API_URL}}", "{{BACK_URL}}", "{{BACKEND_URL}}")


def is_api_case(case: Case) -> bool:
    """Whether the case sends requests, and opens no page."""
    script = script_of(case)
    prose = [step for step in script.steps if not request_in(step)]
    sends = script.operations or len(prose) < len(script.steps)
    return bool(sends) and not any(step.tag == "NAV" for step in prose)


@dataclass
class _Progress:
    case: Case
    vocabulary: Vocabulary
    values: Values
    captured: dict[str, str]
    site: str
    token: str = ""
    # By label; a request given in words has its position.
    replies: dict[str, tuple[HttpResponse, bool]] = field(default_factory=dict)


class ApiRunner:
    def __init__(self, run: LiveRun, planner: Planner, client: Client) -> None:
        self._run = run
        self._recorder = run.recorder
        self._planner = planner
        self._client = client
        self._tokens = Tokens(client, planner)

    def check(self, case: Case, vocabulary: Vocabulary) -> None:
        captured: dict[str, str] = {}
        values = self._planner.values.within(bindings(case), captured)
        sites = (values.get(site) for site in _API_SITES if site.strip("{}") in vocabulary.names)
        site = next(filter(None, sites), "") or self._planner.site_of(case, vocabulary, values)
        if not site and len(self._run.policy.origins) == 1:
            (site,) = self._run.policy.origins
        progress = _Progress(case, vocabulary, values, captured, site)
        halt = self._take_steps(progress)
        if halt and not progress.replies and not halt.gone:
            self._recorder.set_aside(case, values, str(halt))
            return
        for line in script_of(case).assertions:
            try:
                self._recorder.observe(self._judge(progress, line, halt))
            except (Unchecked, GrammarError) as reason:
                self._recorder.not_reached(case, [line], values, str(reason), gone=bool(halt and halt.gone))

    def _take_steps(self, progress: _Progress) -> CaseStopped | None:
        case, steps = progress.case, script_of(progress.case).steps
        preconditions = read_preconditions(case[Column.PRECONDITIONS])
        step = None
        try:
            if preconditions.user is not None and not any(each.tag == "AUTH" for each in steps):
                self._authenticate(progress, None, preconditions.user)
            for step in steps:
                self._take(progress, step)
        except Unchecked as reason:
            if progress.replies and step:
                self._recorder.unchecked(
                    CaseLine(case, Column.STEPS, step), f"[{step.tag}] {step.label or step.text}", str(reason)
                )
            return CaseStopped(str(reason))
        except CaseStopped as halt:
            return halt
        return None

    def _take(self, progress: _Progress, step: Line) -> None:
        script = script_of(progress.case)
        if time.monotonic() > self._run.deadline:
            raise Unchecked(f"the budget of {self._run.config.total_seconds:g} seconds is spent")
        if step.condition:
            raise Unchecked("qflow cannot decide the step's condition")
        if step.tag == "AUTH":
            self._authenticate(progress, step, step.role or step.text)
        elif step.tag in ("GQL-EXEC", "REST-EXEC", "REST"):
            own = next((each for each in script.operations if each.step is step), None)
            self._execute(progress, step, own or script.operation(step.label))
        elif step.tag in ("GQL-CAPTURE", "REST-CAPTURE"):
            self._capture(progress, step)
        elif step.tag not in _PASSIVE_TAGS or (step.tag == "REST-OP" and not step.label):
            self._execute(progress, step, request_in(step))

    def _authenticate(self, progress: _Progress, step: Line | None, who: str) -> None:
        spot = CaseLine(progress.case, Column.STEPS if step else Column.PRECONDITIONS, step, progress.site)
        self._recorder.require_up(progress.site)
        try:
            progress.token = self._tokens.token_for(who, progress.values, progress.vocabulary, progress.site)
        except TokenRefused as refusal:
            fix = "correct the user's credentials or live.token-url, or repair the environment"
            self._recorder.failed(spot, "sign in", "ENV-005", str(refusal), fix, once=str(refusal))
            raise CaseStopped(str(refusal)) from refusal
        except NoAnswer as silence:
            self._unanswered(spot, silence)

    def _execute(self, progress: _Progress, step: Line, operation: Operation | None) -> None:
        if not operation or (operation.protocol == "rest" and not operation.method):
            raise Unchecked(f"qflow cannot interpret the step “{step.text[:60] or step.label}”")
        method, url, headers, body = self._request(progress, operation)
        spot, is_graphql = CaseLine(progress.case, Column.STEPS, step, url), operation.protocol == "graphql"
        self._recorder.require_up(url)
        try:
            reply = self._client.send(method, url, headers, body)
        except NoAnswer as silence:
            self._unanswered(spot, silence)
        check = f"query {operation.label}".strip() if is_graphql else f"{method} {operation.path}"
        self._examine(progress, spot, check, reply, is_graphql=is_graphql)
        progress.replies[operation.label or str(len(progress.replies))] = reply, is_graphql

    def _request(self, progress: _Progress, operation: Operation) -> tuple[str, str, dict[str, str], str]:
        values = progress.values
        is_anonymous = re.search(r"\bwithout\b", operation.step.text) and operation.protocol == "rest"
        headers = {"Accept": "application/json"}
        headers |= {"Authorization": f"Bearer {progress.token}"} if progress.token and not is_anonymous else {}
        if operation.protocol == "graphql":
            named = self._run.config.graphql_url or values.get("{{GRAPHQL_URL}}")
            endpoint = named or progress.site.rstrip("/") + "/graphql"
            try:
                variables = json.loads(values.expand(operation.variables, _in_string) or "{}")
            except ValueError as error:
                raise Unchecked(f"the variables of {operation.label} are not JSON") from error
            query = values.expand(operation.text, _in_string)
            method, body = "POST", json.dumps({"query": query, "variables": variables})
        else:
            endpoint, method, body = operation.path, operation.method, values.expand(operation.body, _in_string)
        headers |= {"Content-Type": "application/json"} if body else {}
        headers |= {name.title(): values.expand(value) for name, value in operation.headers if name.lower() != "host"}
        return method, self._planner.resolve(endpoint, values, progress.site), headers, body

    def _examine(
        self, progress: _Progress, spot: CaseLine, check: str, reply: HttpResponse, *, is_graphql: bool
    ) -> None:
        status, path = reply.status, urlsplit(reply.url).path
        has_errors = is_graphql and isinstance(reply.data, dict) and "errors" in reply.data
        is_answer = has_errors and status < 500 and status not in (401, 403)
        if status < 400 or is_answer or expects_status(progress.case, status):
            self._recorder.passed(spot, check, f"HTTP {status}")
            return
        message = f"{path} answers HTTP {status}"
        if status in (502, 503, 504) and self._client.outage([origin_of(reply.url)]):
            self._unanswered(spot, NoAnswer(f"HTTP {status}", is_outage=True))
        if status in (401, 403) and not progress.token:
            raise Unchecked(f"{message}, and the case names no user")
        if status in (401, 403):
            self._recorder.failed(spot, check, "ENV-004", message, "give the test user access to it")
        elif status in (404, 405, 410) or status >= 500:
            fix = f"correct {'live.graphql-url' if is_graphql else 'the path'}, or report the fault"
            self._recorder.failed(spot, check, "ENV-001", message, fix, once=message if is_graphql else "")
        else:
            return
        raise CaseStopped(message, gone=status in (404, 410) and not is_graphql)

    def _unanswered(self, spot: CaseLine, silence: NoAnswer) -> NoReturn:
        if silence.is_outage:
            self._recorder.site_down(spot, origin_of(spot.url), str(silence))
            raise CaseStopped("the site is down")
        message = f"{urlsplit(spot.url).path or spot.url} {silence}"
        self._recorder.failed(spot, "request", "ENV-001", message, "report the fault")
        raise CaseStopped(message)

    def _capture(self, progress: _Progress, step: Line) -> None:
        capture = parse_capture(step)
        if not capture.name or capture.label not in progress.replies:
            raise Unchecked(f"qflow cannot interpret the capture “{step.argument}”")
        reply, is_graphql = progress.replies[capture.label]
        try:
            value = Evaluator(reply, progress.values, is_graphql).at(parse_path(capture.path))
        except GrammarError as error:
            raise Unchecked(str(error)) from error
        if value is None:
            raise Unchecked(f"the response has nothing at {capture.path} to capture")
        if secrets.is_secret_name(capture.path) or secrets.is_secret_name(capture.name):
            secrets.register(as_text(value))
        progress.captured[capture.name] = as_text(value)

    def _judge(self, progress: _Progress, line: Line, halt: CaseStopped | None) -> Observation:
        predicate, replies = predicate_in(line), progress.replies
        if not predicate:
            raise Unchecked("qflow cannot interpret the assertion")
        label = line.label if line.label in replies else ""
        if not label and (halt or line.label or not replies):
            raise Unchecked(f"not reached: {halt}" if halt else "its request is never sent")
        if not label and len(replies) > 1 and line.tag != "VAR":
            raise Unchecked("it does not say which of the responses it is about")
        reply, is_graphql = replies[label] if label else next(iter(replies.values()))
        holds, note = Evaluator(reply, progress.values, is_graphql, counts=line.tag == "COUNT").judge(predicate)
        result = ClaimResult(Claim(Aspect.RESPONSE), ClaimOutcome.HOLDS if holds else ClaimOutcome.REFUTED, note)
        return Observation(CaseLine(progress.case, Column.ASSERTIONS, line, reply.url), progress.values, (result,))


def _in_string(value: str) -> str:
    """A value stays data inside a GraphQL or JSON string."""
    return json.dumps(value)[1:-1]
