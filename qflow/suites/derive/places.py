"""Tells the name of a place from that of a command. "Tools > Purge Logs" and /cache/flush are reached like any page."""

import re
from collections.abc import Iterator

from qflow.suites.cases import Case
from qflow.suites.derive.phrases import LISTS
from qflow.suites.derive.step_effects import StepEffect, parse
from qflow.suites.script import script_of
from qflow.suites.script.actions import VERBS
from qflow.text.words import STOP_WORDS, split_camel_case, words

_NO_VERB_ENDINGS = ("s", "ing", "ed", "ion", "ity", "ment", "able")
_NO_NAME = re.compile(r"https?://[^/]*|\$?\{+[^{}]*\}+|@td\([^()]*\)|/:\w+")
_FIRST_FIELD = re.compile(r"\{\s*(?:\w+\s*:\s*)?(\w+)")


def unknown_names(case: Case) -> Iterator[str]:
    """The words that stand where a command has its verb (Purge Logs, Cache Flush), and are not known to be nouns."""
    for name in _names(case):
        said = [word for word in words(split_camel_case(name)) if word not in STOP_WORDS]
        ends = said[:1] + said[-1:] * (" " not in name.strip() or name.istitle())
        yield from (word for word in ends if word.isalpha() and not _is_known(word))


def _is_known(word: str) -> bool:
    is_listed = any(word in LISTS[name] for name in ("place", "view", "record", "sight", "sign"))
    return is_listed or (word.endswith(_NO_VERB_ENDINGS) and not word.endswith("ss") and word not in VERBS)


def _names(case: Case) -> Iterator[str]:
    script = script_of(case)
    addresses = [operation.path for operation in script.operations]
    for operation in script.operations:
        yield from _FIRST_FIELD.findall(operation.text)[:1] if operation.protocol == "graphql" else ()
    for part in (part for step in script.steps for part in parse(step.text)):
        if part.effect not in (StepEffect.CHECKS, StepEffect.UNKNOWN):
            addresses += [word for word in part.words if ("/" in word and not word[0].isalpha()) or "://" in word]
            yield "" if "/" in part.place else _NO_NAME.sub("", part.place.rpartition(" > ")[2])
    for address in addresses:
        path, _, query = _NO_NAME.sub("", address).partition("?")
        yield from path.split("/")
        yield from query.replace("=", "&").split("&")
