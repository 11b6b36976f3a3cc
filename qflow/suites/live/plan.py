"""Turns cases into what will be done in the browser. Nothing here touches the network."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import takewhile
from urllib.parse import urljoin

from qflow.suites.cases import Case, Column
from qflow.suites.live.accounts import Account, account_for, is_relative
from qflow.suites.live.config import LiveConfig
from qflow.suites.live.environment import Unchecked, Values, names_in
from qflow.suites.live.policy import Policy, origin_of
from qflow.suites.live.vocabulary import SCRIPT_COLUMNS, Vocabulary
from qflow.suites.script import Line, script_of
from qflow.suites.script.addresses import SIGN_IN_WORDS, address_in
from qflow.suites.script.data import bindings
from qflow.suites.script.effects import writes
from qflow.suites.script.preconditions import Preconditions, read_preconditions
from qflow.suites.script.step_actions import LOGIN, PASSWORD, Action, Verb
from qflow.suites.script.step_forms import referring
from qflow.suites.script.steps import actions_of
from qflow.suites.script.targets import ElementKind, Target

Readings = Mapping[str, tuple[Action, ...]]
_Written = list[tuple[Line, Action]]


@dataclass(frozen=True)
class PlannedStep:
    # None for what the preconditions ask.
    line: Line | None
    action: Action
    url: str = ""
    account: Account | None = None
    # Why it cannot be taken.
    obstacle: str = ""


@dataclass(frozen=True)
class CasePlan:
    case: Case
    vocabulary: Vocabulary
    values: Values
    preconditions: Preconditions
    steps: tuple[PlannedStep, ...]
    site: str
    # The user that the case ends up as, by a sign-in step or by typing credentials.
    account: Account | None
    # Why what the case names may rightly be missing.
    doubt: str = ""
    is_flow: bool = False

    @property
    def pages(self) -> list[str]:
        return [step.url for step in self.steps if step.action.verb is Verb.OPEN and not step.obstacle]

    @property
    def may_write(self) -> bool:
        """Whether it sends a form, or presses something that is known to store."""
        verbs = [step.action.verb for step in self.walkable[self.sign_in_steps :]]
        sends = Verb.FILL in verbs and {Verb.CLICK, Verb.PRESS, Verb.SUBMIT} & {*verbs[verbs.index(Verb.FILL) :]}
        return self.is_flow and bool(sends or writes(self.case))

    @property
    def lacks_user(self) -> bool:
        return any(step.action.verb is Verb.SIGN_IN and step.obstacle for step in self.steps[:1])

    @cached_property
    def sign_in_steps(self) -> int:
        """How many of the first steps open a sign-in form and send it. They are a precondition rather than a flow."""
        for index, step in enumerate(self.walkable if self.account else ()):
            verb = step.action.verb
            has_typed = sum(each.action.verb is Verb.FILL for each in self.steps[:index]) == 2
            if index and (verb is Verb.SIGN_IN or (has_typed and verb in (Verb.CLICK, Verb.PRESS, Verb.SUBMIT))):
                return index + 1
            if verb is Verb.SIGN_IN:
                break
        return 0

    @property
    def walkable(self) -> list[PlannedStep]:
        """The steps up to the first that cannot be taken."""
        return list(takewhile(lambda step: not step.obstacle, self.steps))


@dataclass(frozen=True)
class Planner:
    config: LiveConfig
    values: Values
    policy: Policy
    # A model's actions for steps, by their text, that our own wording rules could not read.
    readings: Readings

    def plan(self, case: Case, vocabulary: Vocabulary) -> CasePlan:
        values = self.values.within(bindings(case))
        preconditions = read_preconditions(case.in_standard_terms(case[Column.PRECONDITIONS]))
        site = self.site_of(case, vocabulary, values)
        written = [(line, action) for line in script_of(case).steps for action in self._actions(line)]
        written = _signing_out_last(_with_references(written))
        if any(action.target in (LOGIN, PASSWORD) for _, action in written):
            values = self._with_own_account(values, preconditions.user or "", vocabulary)
        typed = self._typed_account(written, values, vocabulary)
        opening, doubt = _opening(case, replace(preconditions, user=None) if typed else preconditions, written, site)
        steps = [self._step(line, action, values, vocabulary, site) for line, action in _in_order(opening, written)]
        account = typed or next((step.account for step in steps if step.account), None)
        if account and account.name == "USER" and is_relative(preconditions.user or ""):
            doubt = "qflow took the ordinary test user for the one that the preconditions mean"
        if preconditions.unmet:
            doubt = f"qflow cannot set up “{preconditions.unmet[0]}”"
        if any(is_unread(line) and line.text in self.readings for line, _ in written):
            doubt = "a model read one of the steps"
        return CasePlan(case, vocabulary, values, preconditions, tuple(steps), site, account, doubt)

    def site_of(self, case: Case, vocabulary: Vocabulary, values: Values) -> str:
        """Where a bare path leads."""
        names = (name for column in SCRIPT_COLUMNS[::-1] for name in names_in(case[column]) if name.endswith("_URL"))
        own = next((f"{{{{{name}}}}}" for name in names), vocabulary.site)
        return next(filter(origin_of, map(values.get, (self.config.base_url, own))), "")

    def resolve(self, address: str, values: Values, site: str) -> str:
        """Raises Unchecked unless the address leads to an allowed origin."""
        url = values.expand(address)
        if url.startswith("/") and not site:
            raise Unchecked(f"nothing says which site {address} is on: set live.base-url")
        url = urljoin(site, url) if url.startswith("/") else url
        if not self.policy.allows(url):
            raise Unchecked(f"{origin_of(url) or address} is not an allowed origin")
        return url

    def _actions(self, line: Line) -> tuple[Action, ...]:
        actions = actions_of(line)
        return self.readings.get(line.text, actions) if is_unread(line) else actions

    def _step(
        self, line: Line | None, action: Action, values: Values, vocabulary: Vocabulary, site: str
    ) -> PlannedStep:
        try:
            if action.verb is Verb.OPEN:
                return PlannedStep(line, action, url=self.resolve(action.value or site or "/", values, site))
            if action.verb is Verb.SIGN_IN:
                account = account_for(action.value or "", values, self.config, vocabulary.names)
                return PlannedStep(line, action, account=account)
        except Unchecked as reason:
            return PlannedStep(line, action, obstacle=str(reason))
        return PlannedStep(line, action, obstacle="qflow cannot interpret the step" * (action.verb is Verb.UNKNOWN))

    def _with_own_account(self, values: Values, user: str, vocabulary: Vocabulary) -> Values:
        """For `Enter valid credentials`."""
        try:
            account = account_for(user, values, self.config, vocabulary.names)
        except Unchecked:
            return values
        return values.within(values.bindings, {"ACCOUNT_LOGIN": account.username, "ACCOUNT_PASSWORD": account.password})

    def _typed_account(self, written: _Written, values: Values, vocabulary: Vocabulary) -> Account | None:
        """The test user whose credentials the steps type into a sign-in form."""
        typed = [action.value for _, action in written if action.verb is Verb.FILL and action.value]
        if not any(SIGN_IN_WORDS.search(line.text) for line, _ in written) and len(typed) != 2:
            return None
        for text in typed:
            try:
                account = account_for(text, values, self.config, vocabulary.names)
            except Unchecked:
                continue
            if {account.username, account.password} <= set(map(values.get, typed)):
                return account
        return None


def is_unread(line: Line) -> bool:
    """Whether a step is free text that our own wording rules could not read."""
    is_free_text = not line.condition and not line.body and line.tag in ("", "ACT", "NAV", "KEY", "FILL", "CLICK")
    return is_free_text and any(action.verb is Verb.UNKNOWN for action in actions_of(line))


def _with_references(written: _Written) -> _Written:
    subjects = [None, *(action.subject for _, action in written)]
    paired = zip(written, subjects, strict=False)
    return [(line, referring(action, subject) if subject else action) for (line, action), subject in paired]


def _signing_out_last(written: _Written) -> _Written:
    """Between pages, signing out only forgets the session. At the end, it is what the case tests."""
    if not written or written[-1][1].verb is not Verb.SIGN_OUT or written[-1][0].tag == "PRE":
        return written
    control = Target("log out", ElementKind.CONTROL, place="the user menu", firm=False, is_literal=False)
    return [*written[:-1], (written[-1][0], Action(Verb.CLICK, control))]


def _opening(case: Case, preconditions: Preconditions, written: _Written, site: str) -> tuple[list[Action], str]:
    """What must happen before the first step, and the doubt if the page to start on is a guess."""
    verbs = [action.verb for _, action in written if action.verb not in (Verb.SIGN_IN, Verb.SIGN_OUT, Verb.WAIT)]
    signs_in_itself = any(action.verb is Verb.SIGN_IN for _, action in written[:3])
    signing = [] if preconditions.user is None or signs_in_itself else [Action(Verb.SIGN_IN, value=preconditions.user)]
    pages = [Action(Verb.OPEN, value=page) for page in preconditions.pages]
    if pages or verbs[:1] in ([Verb.OPEN], [Verb.UNKNOWN]):
        return [*signing, *pages], ""
    given = address_in(case[Column.TEST_DATA].replace(";", " ").replace(",", " "))
    start = Action(Verb.OPEN, value=given[0] if given else site or "/")
    # `Go to Settings` finds its way from any page that offers it.
    is_way = any(action.verb is Verb.CLICK and action.claim for _, action in written[:1])
    return [*signing, start], "" if is_way else "the case does not say which page it starts on"


def _in_order(opening: list[Action], written: _Written) -> list[tuple[Line | None, Action]]:
    """For `Open the site and log in`, sign in first to share the session, unless the page is the sign-in page."""
    steps: list[tuple[Line | None, Action]] = [*((None, action) for action in opening), *written]
    verbs = [action.verb for _, action in steps[:2]]
    if verbs == [Verb.OPEN, Verb.SIGN_IN] and not SIGN_IN_WORDS.search(steps[0][1].value or ""):
        steps[:2] = steps[1], steps[0]
    return steps
