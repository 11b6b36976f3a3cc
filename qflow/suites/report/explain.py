"""`qflow explain` and the rule reference, both made from the rules themselves."""

from qflow.report.rulebook import RuleDocs, reference_page
from qflow.suites.rules.base import Example, Rule
from qflow.suites.rules.examples import cases_of
from qflow.suites.rules.formats import OWN_FORMAT, READS_ENGLISH
from qflow.suites.rules.registry import RULES

_INTRODUCTION = """\
# Rules of review-suite

This page is generated: after changing a rule, run `python -m qflow.suites.report.explain > docs/rules.md`.
`qflow explain RULE` prints one entry. An example shows only the cells that matter.
To turn a rule off, change its severity or waive it, see [review-suite](review-suite.md#config).
"""


def docs_of(rule: Rule) -> RuleDocs:
    facts = ["`--fix` can correct it."] if rule.fix else []
    if rule.code in OWN_FORMAT:
        facts.append(f"In a team's own format: {OWN_FORMAT[rule.code].word}.")
    if rule.code in READS_ENGLISH:
        facts.append("It reads only English.")
    if rule.needs:
        needs = ", ".join(rule.needs).replace("_", " ")
        facts.append(f"It runs only where the repository has its reference: {needs}.")
    group = f"{rule.dimension.value}. {rule.dimension.label}"
    severity = rule.severity.word
    return RuleDocs(rule.code, severity, group, rule.title, facts, rule.reason, rule.exemptions, _examples(rule))


def all_docs() -> list[RuleDocs]:
    return list(map(docs_of, RULES.values()))


def reference() -> str:
    """The Markdown of docs/rules.md."""
    return reference_page(_INTRODUCTION, all_docs())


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
