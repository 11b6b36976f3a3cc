"""`qflow explain` and the rule references, made from what the rules say of themselves."""

import textwrap
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple


class RuleDocs(NamedTuple):
    code: str
    severity: str
    # The heading that it stands under in the reference.
    group: str
    title: str
    # When it runs and what it can fix, in sentences.
    facts: Sequence[str]
    reason: str
    exemptions: str
    # Each with its label, such as "Bad".
    examples: Sequence[tuple[str, str]]

    @property
    def paragraphs(self) -> list[str]:
        facts = " ".join([f"Severity: {self.severity}.", *self.facts])
        return [facts, self.reason, *([f"Exempt: {self.exemptions}"] if self.exemptions else [])]


def listing(rules: Sequence[RuleDocs]) -> str:
    width = max(len(rule.code) for rule in rules)
    return "".join(f"{rule.code:{width}} {rule.severity:14} {rule.title}\n" for rule in rules)


def explanation(rule: RuleDocs) -> str:
    parts = [f"{rule.code}: {rule.title}", *(textwrap.fill(paragraph, 100) for paragraph in rule.paragraphs)]
    parts += [f"{name}:\n{textwrap.indent(text, '    ')}" for name, text in rule.examples]
    return "\n\n".join(parts) + "\n"


def reference_page(introduction: str, rules: Iterable[RuleDocs]) -> str:
    parts = [introduction.rstrip()]
    for group, members in groupby(rules, lambda rule: rule.group):
        parts.append(f"## {group}")
        for rule in members:
            parts += [f"### {rule.code}", f"**{rule.title}**", *rule.paragraphs]
            parts += [f"{name}:\n\n````text\n{text}\n````" for name, text in rule.examples]
    return "\n\n".join(parts) + "\n"
