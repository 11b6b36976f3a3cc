"""`qflow explain` and the rule reference, both made from the rules themselves."""

import textwrap
from itertools import groupby

from qflow.suites.rules.base import Example, Rule
from qflow.suites.rules.examples import cases_of
from qflow.suites.rules.registry import RULES, rule_named

_INTRODUCTION = """\
# Rules of review-suite

This page is generated: after changing a rule, run `python -m qflow.suites.report.explain > docs/rules.md`.
`qflow explain RULE` prints one entry. An example shows only the cells that matter.
To turn a rule off, change its severity or waive it, see [review-suite](review-suite.md#config).
"""


def explain(code: str | None) -> str:
    """One rule in full or, with no code, a line on each."""
    if not code:
        return "\n".join(f"{rule.code:8} {rule.severity.word:14} {rule.title}" for rule in RULES.values()) + "\n"
    rule = rule_named(code)
    parts = [f"{rule.code}: {rule.title}", *(textwrap.fill(paragraph, 100) for paragraph in _paragraphs(rule))]
    parts += [f"{name}:\n{textwrap.indent(text, '    ')}" for name, text in _examples(rule)]
    return "\n\n".join(parts) + "\n"


def reference() -> str:
    """The Markdown of docs/rules.md."""
    parts = [_INTRODUCTION.rstrip()]
    for dimension, rules in groupby(RULES.values(), lambda rule: rule.dimension):
        parts.append(f"## {dimension.value}. {dimension.label}")
        for rule in rules:
            parts += [f"### {rule.code}", f"**{rule.title}**", *_paragraphs(rule)]
            parts += [f"{name}:\n\n````text\n{text}\n````" for name, text in _examples(rule)]
    return "\n\n".join(parts) + "\n"


def _paragraphs(rule: Rule) -> list[str]:
    facts = f"Severity: {rule.severity.word}."
    if rule.fix:
        facts += " `--fix` can correct it."
    if rule.needs:
        facts += f" It runs only where the repository has its reference: {', '.join(rule.needs).replace('_', ' ')}."
    return [facts, rule.reason, *([f"Exempt: {rule.exemptions}"] if rule.exemptions else [])]


def _examples(rule: Rule) -> list[tuple[str, str]]:
    if rule.bad_files:
        versions = (("Bad", rule.bad_files), ("Good", rule.files))
        return [(f"{name}, in {path}", files[path].rstrip()) for name, files in versions for path in rule.bad_files]
    return [(name, _shown(example)) for name, example in (("Bad", rule.bad), ("Good", rule.good)) if example]


def _shown(example: Example) -> str:
    if isinstance(example, str):
        return example.rstrip()
    return "\n\n".join(
        "\n".join(
            f"{name}: " + (text or "(empty)").replace("\n", "\n" + " " * (len(name) + 2))
            for name, text in cells.items()
        )
        or "(any case)"
        for cells in cases_of(example)
    )


if __name__ == "__main__":
    print(reference(), end="")
