"""Takes the steps that work a control: finds it, acts, and sees what came of it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NoReturn

from qflow.suites.live.browser.interactions import NoSuchOption, NotOperable, perform
from qflow.suites.live.browser.navigation import Navigator
from qflow.suites.live.claim_checks import Aspect, Claim, ClaimOutcome, ClaimResult
from qflow.suites.live.environment import Unchecked
from qflow.suites.live.labels import key_words, tidy
from qflow.suites.live.locate import Closeness
from qflow.suites.live.page_faults import PageFault, expects
from qflow.suites.live.plan import PlannedStep
from qflow.suites.live.policy import origin_of
from qflow.suites.live.reading.controls import answer_in, button_for, choose, menu_opener, resolve, why_not
from qflow.suites.live.reading.pages import is_on
from qflow.suites.live.reading.places import place_of
from qflow.suites.live.recorder import CaseStopped
from qflow.suites.live.regions import regions
from qflow.suites.live.screen import Node, Screen
from qflow.suites.live.sign_in_form import credential_field, refusal_on, sign_in_form, submits_sign_in
from qflow.suites.script import script_of
from qflow.suites.script.step_actions import INTERACTIONS, LOGIN, PASSWORD, Action, Verb
from qflow.suites.script.targets import ElementKind, Target

_EARLY_STEPS = 4


class Operator:
    def __init__(self, navigator: Navigator) -> None:
        self.navigator = navigator
        self.checker = navigator.checker
        self.plan = navigator.plan
        self.tab = navigator.tab
        self.may_act = False
        self.has_acted = False
        # Why a field was left empty. The rest of its form can still be looked for, but nothing more is done.
        self.skipped = ""
        self.typed: list[str] = []
        # Later steps that an earlier one has already done.
        self.covered: list[PlannedStep] = []
        self._has_guessed = False

    async def interact(self, step: PlannedStep, rest: Sequence[PlannedStep]) -> None:
        action = step.action
        if not self.checker.screen.url:
            raise Unchecked("no page is open")
        joined = action.joined and resolve(Action(Verb.CLICK, action.joined), self.checker.scene())
        if joined and joined[1].closeness is Closeness.SAME:
            action = joined[0]
            self.covered += [each for each in rest if each.line is step.line]
        if action.claim and not resolve(action, self.checker.scene()) and is_on(action.claim, self.checker.scene()):
            return
        if action.is_optional and not await self._appears(action):
            return
        try:
            action, node = await self._find(step, action)
            if self.skipped or (action.verb in INTERACTIONS and not self.may_act):
                raise Unchecked(self.skipped or f"the budget of {self.checker.run.config.max_flows} flows is spent")
            if action.value is None:
                raise Unchecked("the step does not say what to type")
            value = self.plan.values.expand(action.value)
        except (Unchecked, CaseStopped) as reason:
            if action.verb is not Verb.FILL:
                raise
            self.skipped = self.skipped or str(reason)
            return
        self.has_acted |= action.verb in INTERACTIONS and self.plan.is_flow
        try:
            await self._perform(replace(step, action=action), node, value, rest)
        except NotOperable as stuck:
            await self._stuck(step, str(stuck))
        except NoSuchOption:
            self.checker.screen = self.tab.last
            choice = Action(Verb.SELECT, Target(value, ElementKind.OPTION))
            await self._stop(step, why_not(choice, self.checker.scene(), is_open=True))

    def needs_seal(self, written: str) -> bool:
        values = self.plan.values
        return values.holds_secret(written) or self.checker.run.policy.names_other_site(values.get(written))

    async def _find(self, step: PlannedStep, action: Action) -> tuple[Action, Node | None]:
        checker, self._has_guessed = self.checker, False
        if action.verb in (Verb.SUBMIT, Verb.ACCEPT, Verb.DISMISS):
            return Action(Verb.CLICK), button_for(action.verb, checker.screen)
        if not action.target:
            return action, None
        if action.target in (LOGIN, PASSWORD):
            return action, credential_field(checker.screen, is_password=action.target == PASSWORD)
        if not resolve(action, checker.scene()):
            await self._reveal(action.target)
            await self._appears(action)
        if not (found := resolve(action, checker.scene())):
            await self._stop(step, why_not(action, checker.scene()))
        meant, located = found
        node = choose(located, checker.scene())
        self._has_guessed = located.closeness is Closeness.MEANING
        note = f"{node.role} '{tidy(node.name) or located.target.label}' is on the page"
        result = ClaimResult(Claim(Aspect.PRESENT, located.target), ClaimOutcome.HOLDS, note, node)
        await checker.record(checker.spot(step.line), [result])
        return meant, node

    async def _appears(self, action: Action) -> bool:
        """Waits for its element, or for the dialog that it answers."""
        checker = self.checker

        def has_it(screen: Screen) -> bool:
            return bool(resolve(action, checker.scene(screen)) if action.target else regions(screen, "dialog"))

        checker.screen = await self.tab.wait_for(checker.screen, has_it, checker.run.config.appear_seconds)
        return has_it(checker.screen)

    async def _reveal(self, target: Target) -> None:
        """An entry is in a menu that must be opened first, and a row often shows its buttons only under the pointer."""
        if not target.place or not self.may_act:
            return
        scene = self.checker.scene()
        place = place_of(scene, target.place)
        if opener := menu_opener(target.place, scene):
            verb, node = Verb.CLICK, opener
        elif place and place.is_sure and place.nodes:
            verb, node = Verb.HOVER, place.nodes[0]
        else:
            return
        with suppress(NotOperable):
            self.tab.begin_action()
            await perform(self.tab, verb, node, "")
        self.checker.screen = await self.tab.settle()

    async def _stop(self, step: PlannedStep, result: ClaimResult) -> NoReturn:
        (recorded,) = await self.checker.record(self.checker.spot(step.line), [result])
        raise CaseStopped(recorded.note)

    async def _perform(self, step: PlannedStep, node: Node | None, value: str, rest: Sequence[PlannedStep]) -> None:
        tab, verb, before = self.tab, step.action.verb, self.checker.screen
        form = sign_in_form(before)
        if self.needs_seal(step.action.value or "") and not (form and node is form.password):
            await tab.guard.set_sealed(True)
        held = len(tab.guard.held)
        # The browser's own dialog must be answered at once, so the next step is read for its answer.
        following = next((each for each in rest if each.action.verb not in (Verb.WAIT, Verb.EXPECT)), None)
        tab.answer = answer_in(following.action) if following else None
        is_submit = verb is Verb.CLICK or (verb is Verb.PRESS and value == "Enter")
        if is_submit and submits_sign_in(before, node):
            await self._submit_sign_in(step, node)
        else:
            tab.begin_action()
            await perform(tab, verb, node, value)
            self.checker.see(await tab.settle())
        self._remember(verb, node, value)
        if tab.dialog and following and tab.answer is not None:
            self.covered.append(following)
        elif tab.dialog and tab.dialog.type != "alert":
            self.checker.doubt = "qflow dismissed a browser dialog"
        if stopped := tab.guard.held[held:]:
            raise Unchecked(stopped[0])
        after = self.checker.screen
        if (
            self._has_guessed
            and verb is Verb.CLICK
            and after.url == before.url
            and len(after.labels ^ before.labels) < 4
        ):
            self.checker.doubt = f"qflow may have taken another element for {step.action.target}"
        if (after.url, after.status) != (before.url, before.status):
            await self.navigator.examine(step)
        crashes = [each for each in after.failed_requests if each not in before.failed_requests and ": HTTP 5" in each]
        # A new page may well be drawn without one of the things that it asks for.
        if crashes and not (after.route != before.route and all(each.startswith("GET ") for each in crashes)):
            raise NotOperable(f"the step leads to {crashes[0]}")

    async def _submit_sign_in(self, step: PlannedStep, control: Node | None) -> None:
        """Clicks `control`, or else presses Enter. Raises CaseStopped if the user's true credentials are refused."""
        session, account, origin = self.navigator.session, self.plan.account, origin_of(self.checker.screen.url)
        user = account if account and {account.username, account.password} <= set(self.typed) else None
        # A wrong password counts towards a lock-out, so each name gets one such attempt in a run.
        key = (origin, user.username if user else f"wrong password for {self.typed[:1]}")
        if key not in session.refusals:
            session.mark_used()
            keys = "" if control else "Enter"
            self.checker.see(await session.submit(lambda: perform(self.tab, step.action.verb, control, keys)))
            if refusal := refusal_on(self.checker.screen):
                if self.tab.guard.held:
                    raise Unchecked(f"cannot sign in: {self.tab.guard.held[-1]}")
                session.refusals[key] = refusal
        elif not user or expects(self.plan.case, "refusal"):
            raise Unchecked("another failed sign-in might lock the user out")
        if user and key not in session.refusals:
            session.adopt(user, origin)
        elif user and not expects(self.plan.case, "refusal"):
            await self.navigator.refused(step, user, origin, session.refusals[key])

    def _remember(self, verb: Verb, node: Node | None, value: str) -> None:
        self.checker.has_just_typed = verb is Verb.FILL
        if verb is Verb.FILL:
            self.typed.append(value)
            self.checker.typed[node.name if node else ""] = value
        elif node and key_words("logout") <= key_words(node.name):
            self.navigator.session.mark_used()

    async def _stuck(self, step: PlannedStep, reason: str) -> NoReturn:
        case = self.plan.case
        is_early = step.line in script_of(case).steps[:_EARLY_STEPS]
        if case.priority != "Critical" or not is_early or self.checker.doubt or self.checker.screen.held:
            raise Unchecked(reason)
        fix = "add the steps that it now needs, or report the defect"
        fault = PageFault("ENV-007", f"the flow stops: {reason}", fix)
        await self.checker.fault(self.checker.spot(step.line), "flow", fault)
        raise CaseStopped(reason)
