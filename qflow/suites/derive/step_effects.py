"""What each step is known to do to the product's data. A step that fits no form is unknown, never harmless."""

from enum import StrEnum, auto
from functools import lru_cache
from typing import NamedTuple

from qflow.suites.cases import Case, Column, per_case
from qflow.suites.derive.phrases import CHANGES, ENGLISH, LISTS, LONGEST, Words, as_run, is_gloss, match, split
from qflow.suites.rules.common.intent import runnable_steps
from qflow.suites.script import Line, script_of
from qflow.suites.script.actions import clauses
from qflow.suites.script.english import ENGLISH as LIVE_ENGLISH
from qflow.suites.script.forms import fits
from qflow.suites.script.tags import RUNNER_TAGS
from qflow.text.words import words

_JOINTS = frozenset(("and", "then", "&", ",", ";", ".", ":", ">", "—", "–", "-"))
# After one of these, a step may leave out "verify".
_CHECKING_TAGS = ("ASSERT", "STATUS", "BODY", "WAIT")


class StepEffect(StrEnum):
    """All but the last are groups of forms in english.toml."""

    NAVIGATES = auto()
    OPENS = auto()
    READS = auto()
    CHECKS = auto()
    QUERIES = auto()
    INPUTS = auto()
    SETS = auto()
    SETS_STATUS = auto()
    ASSIGNS = auto()
    OPENS_FORM = auto()
    CREATES = auto()
    ADDS = auto()
    SAVES = auto()
    UNKNOWN = auto()


LOOKING = (StepEffect.NAVIGATES, StepEffect.OPENS, StepEffect.READS, StepEffect.CHECKS)
_LIVE_GROUPS = {
    **dict.fromkeys(("home", "back"), StepEffect.NAVIGATES),
    **dict.fromkeys(("reload", "sign-in", "sign-out"), StepEffect.READS),
}


class StepPart(NamedTuple):
    effect: StepEffect
    words: Words = ()
    # What is set or created, if the step names it.
    target: str = ""
    # Where it goes, or what it opens.
    place: str = ""


@per_case
def actions(case: Case) -> list[tuple[Line, StepPart]]:
    """Every part of a step that does more than look."""
    text = case.in_standard_terms(f"{case.title} {case[Column.STEPS]}").lower()
    is_graphql = ("graphql" in text or "graphiql" in text) and "mutation" not in text
    harmless = (*LOOKING, StepEffect.QUERIES) if is_graphql else LOOKING
    steps = runnable_steps(case)
    return [(step, part) for step in steps for part in _parts_of(case, step) if part.effect not in harmless]


def _parts_of(case: Case, step: Line) -> tuple[StepPart, ...]:
    if step.tag in RUNNER_TAGS:
        declared = [operation for operation in script_of(case).operations if operation.step.start == step.start]
        is_read = all(
            each.text.lstrip().startswith(("query", "{")) and "mutation" not in each.text
            if each.protocol == "graphql"
            else each.method == "GET"
            for each in declared
        )
        return () if is_read and (declared or step.tag != "REST") else (StepPart(StepEffect.UNKNOWN),)
    parts = parse(step.text)
    if step.tag in _CHECKING_TAGS and parts[0].effect is StepEffect.UNKNOWN and not clauses(step.prose):
        parts = parse(f"verify {step.text}")
    # Lines below a step are its data only if they are JSON or a query.
    return (*parts, StepPart(StepEffect.UNKNOWN)) if step.body.lstrip()[:1] not in ("", "{") else parts


def parse(text: str) -> tuple[StepPart, ...]:
    """Cuts a step at its joints, so that as few words as can be are left unknown."""
    said = tuple(word for word in split(text) if not _is_remark(word))
    return _parse(_with_plain_captions(said)) if 0 < len(said) <= LONGEST else (StepPart(StepEffect.UNKNOWN),)


def _is_remark(word: str) -> bool:
    """An aside that names or states something."""
    inside = split(word[1:-1]) if word[0] == "(" else ()
    return is_gloss(word) or (not {"is", "are", "be"}.isdisjoint(inside[1:4]) and CHANGES.isdisjoint(words(word)))


def _with_plain_captions(said: Words) -> Words:
    """A click reads the same with and without quotes around its caption."""
    plain: list[str] = []
    for word in said:
        is_caption = word[0] in "'\"“‘" and any(before.lower() in LISTS["click"] for before in plain[-2:])
        plain += split(word[1:-1].title()) if is_caption and word[1:-1].replace(" ", "").isalpha() else [word]
    return tuple(plain)


@lru_cache(maxsize=1 << 12)
def _parse(said: Words) -> tuple[StepPart, ...]:
    if not said or said[0] in _JOINTS:
        return _parse(said[1:]) if said else ()
    ends = [*(at for at, word in enumerate(said) if word in _JOINTS), len(said)]
    readings = ((_part(said[:end]), *_parse(said[end:])) for end in ends)
    return min(readings, key=lambda parts: sum(len(part.words) for part in parts if part.effect is StepEffect.UNKNOWN))


def _part(said: Words) -> StepPart:
    for name, forms in ENGLISH["steps"].items():
        for form, _ in forms:
            if (found := match(form, said)) is not None:
                target = found.get("setting") or found.get("caption") or found.get("name", "")
                place = found.get("path") or found.get("place") or found.get("record") or target
                return StepPart(StepEffect(name), said, target, place)
    # With no slot, a form of the live run has no word that is not known.
    for group, effect in _LIVE_GROUPS.items():
        readings = (found for form in LIVE_ENGLISH["steps"][group]["forms"] for found in fits(form, as_run(said)))
        if any(all(map(str.isupper, found)) for found in readings):
            return StepPart(effect, said)
    return StepPart(StepEffect.UNKNOWN, said)
