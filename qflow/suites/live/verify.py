"""`--verify`: checks cases against the running site."""

import re
import time
from collections.abc import Sequence
from dataclasses import replace

from qflow.errors import QflowError
from qflow.report.console import count, say
from qflow.settings import Settings
from qflow.suites.cases import Case, Column, Suite
from qflow.suites.live.api.client import Client
from qflow.suites.live.api.runner import ApiRunner, is_api_case
from qflow.suites.live.browser.install import prepare_browser
from qflow.suites.live.budget import within_budget
from qflow.suites.live.config import LiveConfig
from qflow.suites.live.environment import Values
from qflow.suites.live.llm_steps import read_with_model
from qflow.suites.live.plan import CasePlan, Planner
from qflow.suites.live.policy import Policy, origin_of
from qflow.suites.live.recorder import CaseLine, LiveRecorder
from qflow.suites.live.run import LiveRun
from qflow.suites.live.vocabulary import Vocabulary
from qflow.suites.observations import LiveResult, Verification
from qflow.suites.rules.base import RuleContext
from qflow.suites.script import script_of

_PROBED_PAGES = 3
_MOST_NOTES = 8
_CURABLE = re.compile(r"^the budget of|^no credentials|is not set$|is not an allowed origin$|: set live\.")


def verify(suites: Sequence[Suite], settings: Settings, context: RuleContext) -> Verification:
    return observe(vocabularies_of(suites, context), settings, context).verification()


def observe(
    cases: dict[Case, Vocabulary], settings: Settings, context: RuleContext, fresh: frozenset[Case] = frozenset()
) -> LiveRecorder:
    """Everything that the live site says about the cases. Those in `fresh` get what the budgets leave over."""
    config = LiveConfig.of(context.config.live)
    values = Values.read(settings, config, context.references)
    names = {name for vocabulary in set(cases.values()) for name in vocabulary.names}
    policy = Policy.of(config, values, names)
    policy = replace(policy, writable=frozenset()) if settings.dry_run else policy
    run = LiveRun(settings, config, policy, context.config.triangulate.get("language", "en"))
    if cases and not policy.origins:
        sites = sorted(name for name in names if name.endswith("_URL"))
        cure = f"set {' or '.join(sites[:3])} in the environment" if sites else "set review-suite.live.base-url"
        raise QflowError("nothing can be checked live, because no site is known", cure)
    api_cases = {case for case in cases if is_api_case(case)}
    readings = read_with_model([case for case in cases if case not in api_cases], settings)
    planner = Planner(config, values, policy, readings)
    plans = [planner.plan(case, vocabulary) for case, vocabulary in cases.items() if case not in api_cases]
    with Client(policy, config) as client:
        runner = ApiRunner(run, planner, client)
        for case in filter(api_cases.__contains__, cases):
            runner.check(case, cases[case])
        plans = list(within_budget(plans, config, fresh))
        _probe_sites(run, plans, client)
    _run_cases(run, [plan for plan in plans if not _is_set_aside(run, plan)])
    _account_for_the_rest(run, cases, values)
    return run.recorder


def vocabularies_of(suites: Sequence[Suite], context: RuleContext) -> dict[Case, Vocabulary]:
    """Each vocabulary is that of the whole file, even when only some of its cases are in scope."""
    whole = {suite.file: suite for suite in context.all_suites()} if any(suite.cases for suite in suites) else {}
    vocabularies = {suite: Vocabulary(whole.get(suite.file, suite)) for suite in suites}
    return {case: each for suite, each in vocabularies.items() for case in suite.cases if case.status != "deprecated"}


def _probe_sites(run: LiveRun, plans: Sequence[CasePlan], client: Client) -> None:
    """Finds the sites that are down as a whole, before starting a browser."""
    visits: dict[str, dict[str, CasePlan]] = {}
    for plan in plans:
        for page in plan.pages:
            visits.setdefault(origin_of(page), {}).setdefault(page, plan)
    for origin, pages in visits.items():
        first, plan = next(iter(pages.items()))
        home = plan.site if origin_of(plan.site) == origin else origin
        if cause := client.outage([*list(pages)[:_PROBED_PAGES], home]):
            run.recorder.site_down(CaseLine(plan.case, Column.STEPS, url=first), origin, cause)


def _is_set_aside(run: LiveRun, plan: CasePlan) -> bool:
    """Records a case for which the browser would have nothing to do."""
    if plan.lacks_user or not plan.pages:
        why = next((step.obstacle for step in plan.steps if step.obstacle), "it opens no page")
    elif all(origin_of(page) in run.recorder.down for page in plan.pages):
        why = "the site is down"
    else:
        return False
    run.recorder.set_aside(plan.case, plan.values, why)
    return True


def _run_cases(run: LiveRun, plans: Sequence[CasePlan]) -> None:
    if not plans:
        return
    began = time.monotonic()
    executable = prepare_browser(run.config.browser)
    run.deadline += time.monotonic() - began
    from qflow.suites.live.browser.workers import run_in_browsers

    say(f"Checking {count(len(plans), 'case')} in a browser")
    run_in_browsers(run, plans, executable)


def _account_for_the_rest(run: LiveRun, cases: dict[Case, Vocabulary], values: Values) -> None:
    """Record the assertions that were never reached, with one note for each cause that the user can cure."""
    recorder = run.recorder
    is_late = time.monotonic() >= run.deadline
    why = f"the budget of {run.config.total_seconds:g} seconds is spent" if is_late else "the browser failed"
    observed = {(each.spot.case, each.spot.line) for each in recorder.observations}
    for case in cases:
        lines = [line for line in script_of(case).assertions if (case, line) not in observed]
        recorder.not_reached(case, lines, values, why)
    affected: dict[str, set[Case]] = {}
    for check in recorder.checks:
        reason = check.notes.removeprefix("not reached: ").removesuffix("; the case stops here")
        if check.result is LiveResult.UNCHECKED and _CURABLE.search(reason):
            affected.setdefault(reason, set()).add(check.case)
    for reason, each in sorted(affected.items(), key=lambda each: -len(each[1]))[:_MOST_NOTES]:
        recorder.notes.append(f"{count(len(each), 'case')} not fully checked: {reason}.")
