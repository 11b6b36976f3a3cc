"""Finds cases that repeat one another, without comparing every pair."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain

from qflow.suites.cases import Case, Column, Suite, SuiteFormat, per_case
from qflow.suites.rules.common.intent import is_placeholder, is_scaffolding
from qflow.suites.script import script_of
from qflow.suites.script.data import bindings
from qflow.suites.script.prose import splitter
from qflow.text.words import vocabulary

_SHARED_STEPS = 0.8
_SHARED_WORDING = 0.7
_FEWEST_STEPS = 2
# How many earlier cases are kept under each step. It bounds the work for one case, however many are alike.
_CANDIDATES = 8
_split = splitter("!\"#&'()*,./:;?@[\\]^`{|}~-")
_NOISE = vocabulary("a an the to on in of for that is are be then now button page please > — →")
_SYNONYMS = {
    **dict.fromkeys(("navigate", "go", "visit", "browse"), "open"),
    **dict.fromkeys(("press", "tap"), "click"),
    **dict.fromkeys(("type", "enter"), "fill"),
    **dict.fromkeys(("check", "ensure", "validate"), "verify"),
    "choose": "select",
}
# Outside the enriched format a value is not marked as one, so any difference here may be the point of the case.
_DATA = (Column.TITLE, Column.TEST_DATA, Column.STEPS, Column.ASSERTIONS, Column.PRECONDITIONS, Column.SECTION)
_PIVOTS = vocabulary("not no without guest anonymous admin disabled enabled true false on off invalid expired mobile")


def layer_of(suite: Suite) -> tuple[str, bool]:
    """Storefront, admin and API suites are apart, even where the manifest calls the last two "backend"."""
    return suite.entry.layer, suite.entry.concern == "api"


@per_case
def normal_steps(case: Case) -> tuple[str, ...]:
    """The steps without what does not change their meaning: tags, case, filler, synonyms and scaffolding."""
    script = script_of(case)
    if is_placeholder(case):
        return ()
    if script.runner_native:
        operations = (operation for operation in script.operations if not is_scaffolding(operation.label))
        role = " ".join(step.argument for step in script.steps if step.tag == "AUTH")
        return tuple(" ".join([role, *_split(operation.text + operation.variables)]) for operation in operations)
    return tuple([_normal(f"{step.text} {step.body}") for step in script.steps])


def resembling(cases: Sequence[Case], others: Sequence[Case]) -> list[Case]:
    """Those of `others` that could repeat one of `cases`, told by their words alone, which spares parsing the rest."""
    telling: dict[str, set[frozenset[str]]] = defaultdict(set)
    for case in cases if others else ():
        # A repeat has one of any fifth of the steps, and the longest are the least likely to be there by chance.
        for step in _a_fifth(sorted(_step_set(case), key=len, reverse=True)):
            words = frozenset(_tokens(step))
            telling[max(words, key=len, default="")].add(words)

    def resembles(other: Case) -> bool:
        held = {"", *_tokens(other[Column.STEPS])}
        return any(words <= held for key in held & telling.keys() for words in telling[key])

    return list(filter(resembles, others))


def _a_fifth(steps: list[str]) -> list[str]:
    return steps[: int(len(steps) * (1 - _SHARED_STEPS)) + 1]


def repeats(cases: Sequence[Case], across_files: bool = False) -> Iterator[tuple[Case, Case, float]]:
    """Each case that repeats an earlier one, with that case and the share of steps that they have in common."""
    frequency = Counter(chain.from_iterable(map(_step_set, cases)))
    index: dict[str, list[Case]] = defaultdict(list)
    for case in cases:
        # Two cases that share over 80% of their steps must share one from the rarest fifth of each.
        steps = sorted(_step_set(case), key=lambda step: (frequency[step], step))
        if not (keys := [step for step in _a_fifth(steps) if frequency[step] > 1]):
            continue
        candidates = dict.fromkeys(earlier for key in keys for earlier in index[key])
        apart = (earlier for earlier in candidates if not across_files or earlier.file != case.file)
        if original := next((earlier for earlier in apart if same_scenario(case, earlier)), None):
            yield case, original, _share(_step_set(case), _step_set(original))
            continue
        for key in keys:
            index[key] = [*index[key][1 - _CANDIDATES :], case]


def same_scenario(case: Case, other: Case) -> bool:
    if _share(_step_set(case), _step_set(other)) <= _SHARED_STEPS:
        return False
    is_own = case.format is SuiteFormat.OWN
    if is_own and (case.sheet != other.sheet or any(_differ(case, other, column) for column in _DATA)):
        return False
    ours, theirs = bindings(case), bindings(other)
    if any(ours[key] != theirs[key] for key in ours.keys() & theirs.keys()):
        return False
    (start, outcome, title), (other_start, other_outcome, other_title) = _wording(case), _wording(other)
    if not _PIVOTS.isdisjoint(start ^ other_start) or not _PIVOTS.isdisjoint(outcome ^ other_outcome):
        return False
    same_start = _share(start, other_start) >= _SHARED_WORDING or script_of(case).runner_native
    if not outcome and not other_outcome:
        return same_start and (_step_set(case) == _step_set(other) or title == other_title)
    return same_start and _share(outcome, other_outcome) >= _SHARED_WORDING


def _differ(case: Case, other: Case, column: Column) -> bool:
    """Symbols count too: passwords under test may differ in nothing else."""
    return case[column].lower().rstrip(".").split() != other[column].lower().rstrip(".").split()


@per_case
def _step_set(case: Case) -> frozenset[str]:
    steps = frozenset(normal_steps(case))
    return steps if len(steps) >= _FEWEST_STEPS or script_of(case).runner_native else frozenset()


@per_case
def _wording(case: Case) -> tuple[frozenset[str], frozenset[str], frozenset[str]]:
    """The words of the preconditions, the assertions and the title."""
    outcome = " ".join(line.text for line in script_of(case).assertions)
    return frozenset(_tokens(case[Column.PRECONDITIONS])), frozenset(_tokens(outcome)), frozenset(_tokens(case.title))


@lru_cache(maxsize=1 << 15)
def _normal(text: str) -> str:
    return " ".join(_tokens(text))


def _tokens(text: str) -> list[str]:
    return [_SYNONYMS.get(token, token) for token in _split(text.lower()) if token not in _NOISE]


def _share(ours: frozenset[str], theirs: frozenset[str]) -> float:
    return len(ours & theirs) / max(len(ours), len(theirs)) if ours or theirs else 1.0
