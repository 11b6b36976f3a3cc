"""`qflow explain` and the rule references, made from the rules and their docs."""

import sys
import textwrap
from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import Any

from qflow.comments.plan_review.rules.registry import RULES as PLAN_RULES
from qflow.errors import QflowError, suggest
from qflow.rulebook import BaseRule, Example, Rulebook, RuleDocs
from qflow.suites.rules.registry import RULES as SUITE_RULES

RULEBOOKS: dict[str, Rulebook[Any]] = {"review-suite": SUITE_RULES, "review-plan": PLAN_RULES}
_INTRODUCTION = """\
# Rules of {command}

This page is generated: after changing a rule, run `scripts/docs`. An example shows only what matters.
`qflow explain RULE` prints one entry, or a whole family such as `DV` or `K`.
To turn a rule off or change its severity, see [{command}]({command}.md#config)."""


def explain(name: str | None) -> str:
    """A rule or a family in full. With no name, a line on each rule."""
    if not name:
        return "\n".join(f"{command}:\n{_listing(rules)}" for command, rules in RULEBOOKS.items())
    entries = [_entry(rule, rules.docs[rule.code]) for rules in RULEBOOKS.values() for rule in rules.named(name)]
    if not entries:
        raise QflowError(f"there is no rule `{name}`", suggest(name, [*SUITE_RULES, *PLAN_RULES]))
    return "\n\n".join(entries)


def reference(command: str) -> str:
    """The Markdown page on a command's rules."""
    rules, parts = RULEBOOKS[command], [_INTRODUCTION.format(command=command)]
    for heading, members in groupby(rules.values(), lambda rule: rule.heading):
        parts.append(f"## {heading}")
        for rule in members:
            docs = rules.docs[rule.code]
            parts += [f"### {rule.code}", f"**{rule.title}**", *_paragraphs(rule, docs)]
            parts += [f"{label}:\n\n````text\n{text}\n````" for label, text in _examples(docs)]
    return "\n\n".join(parts) + "\n"


def _listing(rules: Rulebook[Any]) -> str:
    width = max(map(len, rules))
    return "".join(f"{rule.code:{width}} {rule.severity.name.lower():14} {rule.title}\n" for rule in rules.values())


def _entry(rule: BaseRule[Any], docs: RuleDocs) -> str:
    paragraphs = (textwrap.fill(paragraph, 100) for paragraph in _paragraphs(rule, docs))
    examples = (f"{label}:\n{textwrap.indent(text, '    ')}" for label, text in _examples(docs))
    return "\n\n".join([f"{rule.code}: {rule.title}", *paragraphs, *examples])


def _paragraphs(rule: BaseRule[Any], docs: RuleDocs) -> list[str]:
    return [" ".join(rule.facts), docs.reason, *([f"Exempt: {docs.exemptions}"] if docs.exemptions else [])]


def _examples(docs: RuleDocs) -> Iterator[tuple[str, str]]:
    """Each with its label. Where the fault lies in another file, the two versions of that file."""
    for path, text in docs.files.items():
        if path in docs.bad_files:
            yield f"Bad, in {path}", _shown(docs.bad_files[path])
        yield f"Good, in {path}" if path in docs.bad_files else f"With this {path}", _shown(text)
    if docs.bad and not docs.bad_files:
        yield from (("Bad", _shown(docs.bad)), ("Good", _shown(docs.good)))


def _shown(example: Example) -> str:
    if isinstance(example, str):
        return example.rstrip()
    if not isinstance(example, Mapping):
        return "\n\n".join(map(_shown, example))
    return "\n".join(
        f"{column}: " + (text or "(empty)").replace("\n", "\n" + " " * (len(column) + 2))
        for column, text in example.items()
    )


if __name__ == "__main__":
    print(reference(sys.argv[1]), end="")
