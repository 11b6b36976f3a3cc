"""Cuts a step into the clauses that the static rules see, and reads each as actions."""

from dataclasses import replace
from functools import lru_cache

from qflow.suites.script.actions import clauses
from qflow.suites.script.forms import fit
from qflow.suites.script.imperative import base_form
from qflow.suites.script.lines import Line
from qflow.suites.script.prose import prose_of, words_of
from qflow.suites.script.step_actions import UNKNOWN, Action, Verb
from qflow.suites.script.step_forms import becoming, implied, in_field, led_by, read_clause, within
from qflow.suites.script.targets import ElementKind, Target, noun_of
from qflow.suites.script.tokens import LONGEST_LINE, TokenRun
from qflow.text.words import vocabulary

_PASSIVE_TAGS = vocabulary("SCROLL LOG NOTE READ EVIDENCE MATH CAPTURE VAR")
_JOINTS = vocabulary("and then , ; . > → -> — – - & :")
_ADVERBS = "[please|then|now|first|finally|next|also|given|when|and] [attempt|try to]"


@lru_cache(maxsize=16_384)
def actions_of(step: Line) -> tuple[Action, ...]:
    """Never empty. The first UNKNOWN among them is where interpretation ended."""
    if step.condition or step.tag.startswith(("MANUAL", "LOOP", "ALT")) or len(step.text) > LONGEST_LINE:
        return (UNKNOWN,)
    if step.tag == "PRE":
        return (preflight(step.argument),)
    if step.tag == "AUTH" and step.role:
        return (Action(Verb.SIGN_IN, value=step.role),)
    whole = TokenRun.of(step.text)
    if step.tag in ("ASSERT", "DOM", "STATE"):
        return (Action(Verb.EXPECT, claim=whole),)
    if step.tag == "WAIT":
        return (*(read_clause(whole if whole.keys[:1] == ("wait",) else led_by("wait", whole), only="wait")),)
    if step.tag in _PASSIVE_TAGS and len(clauses(step.prose)) < 2:
        return (Action(Verb.WAIT),)
    lead, parts = _clauses_of(step, whole)
    actions: list[Action] = []
    for part, following in zip(parts, [*parts[1:], None], strict=True):
        read = in_field(lead, part) or read_clause(part) or implied(step.tag, part) or [UNKNOWN]
        if following and len(part) > 1 and read[-1].verb is Verb.CLICK and not part.quotes:
            joined = TokenRun(step.text, whole.tokens[whole.tokens.index(part.tokens[1]) :])
            read[-1] = replace(read[-1], joined=Target(joined.text, ElementKind.CONTROL, joined.span))
        actions += read
    return (*_after(lead, actions), *([UNKNOWN] if step.body else []))


def preflight(argument: str) -> Action:
    """A `[PRE:…]` instruction."""
    name, _, user = argument.partition(":")
    if name in ("SIGNIN_AS", "VERIFY_AUTH"):
        return Action(Verb.SIGN_IN, value=user.strip())
    if name in ("SIGNOUT", "CLEAR_SESSION"):
        return Action(Verb.SIGN_OUT)
    return Action(Verb.WAIT) if name == "CLEAR_CACHE" else UNKNOWN


def _clauses_of(step: Line, whole: TokenRun) -> tuple[TokenRun, list[TokenRun]]:
    """What stands before the first verb, and the clauses that the static rules see, with their places kept."""
    tokens, keys, at = list(whole.tokens), whole.keys, 0
    starts: list[int] = []
    for clause in clauses(step.prose):
        verbs = (index for index in range(at, len(keys)) if base_form(keys[index], True) == clause.verb)
        index = next((index for index in verbs if not clause.joint or _JOINTS & {*keys[:index][-2:]}), None)
        # What follows a colon is a value, and what follows an arrow may be the next entry of a menu.
        if index is None or (starts and clause.joint in (":", "-")):
            continue
        if clause.joint in (">", "→", "->") and not fit("CLICK|CHOOSE|VERIFY|fill|enter <rest>", whole[index:]):
            continue
        tokens[index], at = tokens[index]._replace(key=clause.verb), index + 1
        starts.append(index)
    ordered = TokenRun(step.text, tuple(tokens))
    if not starts and (unpunctuated := fit("in|on|from|under <place> CLICK|CHOOSE|TYPING <rest>", whole)):
        starts = [len(unpunctuated["place"]) + 1]
    lead = _trimmed(ordered[: starts[0] if starts else 0])
    is_narrated = step.words[:1] != words_of(prose_of(step.text))[:1]
    if is_narrated or fit(_ADVERBS, lead) is not None or fit("without SUPPLYING <what>", lead):
        lead = lead[:0]
    elif not fit("IN|using|as <rest>", lead):
        lead, starts = lead[:0], [0, *starts]
    starts = starts or [0]
    return lead, [_trimmed(ordered[start:end]) for start, end in zip(starts, [*starts[1:], len(keys)], strict=True)]


def _trimmed(phrase: TokenRun) -> TokenRun:
    return _trimmed(phrase[:-1]) if phrase and phrase.keys[-1] in _JOINTS else phrase


def _after(lead: TokenRun, actions: list[Action]) -> list[Action]:
    """`In the 'Assam' row, …` and `As a guest, …`."""
    if not lead or noun_of(lead)[1] is ElementKind.FIELD:
        return actions
    if lead.keys[0] == "as":
        return [becoming(lead), *actions]
    return [within(lead.split(",")[-1][1:].as_written, action) for action in actions]
