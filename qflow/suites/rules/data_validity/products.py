"""DV-004 and DV-014: which products a case uses."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from qflow.suites.cases import Case, Column
from qflow.suites.references.fixtures import Fixtures
from qflow.suites.rules.base import HIGH, MEDIUM, Problem, RuleContext, case_rule
from qflow.suites.rules.common.intent import DELIBERATE, is_placeholder
from qflow.suites.rules.common.problems import line_around
from qflow.suites.rules.data_validity.value_patterns import ValuePattern, find_shapes
from qflow.suites.script import script_of
from qflow.suites.script.prose import splitter

_QUOTE = r"""\\?["']?"""
_CODE = r"((?=[\w-]{0,40}\d)[A-Z0-9][\w-]{3,})"
_SHAPES = (
    ValuePattern("SKU", "SKU", rf"SKUs?(?:_?\d)?{_QUOTE}(?: ?[:=] ?| ){_QUOTE}{_CODE}"),
    ValuePattern("SKU", "ku", rf"ku(?<=[Ss]ku)s?(?:_?\d)?{_QUOTE}(?: ?[:=] ?| ){_QUOTE}{_CODE}"),
    ValuePattern("SKU", "roduct", rf"roduct[_ ]?[Cc]ode{_QUOTE} ?[:=] ?{_QUOTE}{_CODE}"),
    ValuePattern("slug", "/product", r"/product(?<!api/product)(?<!log/product)s?/([A-Za-z0-9]+(?:-\w+)++)(?![/{-])"),
    ValuePattern("slug", "slug", rf"slug{_QUOTE} ?[:=] ?{_QUOTE}/?([a-z0-9]+(?:-[a-z0-9]+)++)(?![\w{{-])"),
    ValuePattern(
        "product name", "product ", r"""product ['"]([A-Z][^'"\n{@]{3,60})['"](?! (?:tab|button|field|link))"""
    ),
    ValuePattern("product name", " cart", r"""dd ['"]([A-Z][^'"\n{@]{3,60})['"] to (?:the )?cart"""),
    ValuePattern("product name", " PDP", r"(?:pen|to) (?:the )?((?:[A-Z][a-z][\w-]* ){1,4}[A-Z][a-z][\w-]*) PDP"),
)
_split = splitter("/=\"'(),;:.?")
_SEEDED = re.compile(r"(?:^|[\s_-])(?:test|qa|e2e|seed)|^Test[A-Z]", re.IGNORECASE)
_NOT_USED = re.compile(r"(?:e\.g\.|such as|like|for example|@td\()[^()]{0,40}$", re.IGNORECASE)
_MAKES_PRODUCT = re.compile(r"(?:creat\w+|add(?:ing)? (?:an? )?new) (?:\w+ ){0,3}product", re.IGNORECASE)
_SHORTEST_NAME = 6
# The Preconditions of a runner-native case are commentary.
_COLUMNS = (Column.STEPS, Column.TEST_DATA, Column.PRECONDITIONS)


class _ProductMention(NamedTuple):
    column: Column
    start: int
    value: str
    kind: str

    def problem(self, message: str, fix: str) -> Problem:
        return Problem(message, fix, self.column, self.start, self.start + len(self.value))


@case_rule("DV-014", HIGH, "Literal SKU, product name or slug")
def literal_products(case: Case, context: RuleContext) -> Iterator[Problem]:
    aliases = context.references.aliases
    for mention in _mentions(case, context.references.fixtures):
        known = aliases.references_to(mention.value) if aliases else []
        fix = f"use @td({known[0]})" if known else "use {{TEST_SKU}}, or add the product to a fixture and use @td()"
        yield mention.problem(f"the {mention.kind} “{mention.value}” is written out", fix)


@case_rule("DV-004", MEDIUM, "Product or SKU that is in no fixture", needs="fixtures")
def unlisted_products(case: Case, context: RuleContext) -> Iterator[Problem]:
    references = context.references
    for mention in _mentions(case, references.fixtures):
        listed = references.fixtures and mention.value in references.fixtures.products
        held = references.aliases and references.aliases.references_to(mention.value)
        if not (listed or held or references.variables.holding(mention.value)):
            message = f"no fixture has the {mention.kind} “{mention.value}”"
            yield mention.problem(message, "add the product to a fixture, or use {{TEST_SKU}}")


@lru_cache(maxsize=512)  # both rules ask about the same cases in turn
def _mentions(case: Case, fixtures: Fixtures | None) -> tuple[_ProductMention, ...]:
    found: dict[str, _ProductMention] = {}
    for column in _COLUMNS[: 2 if script_of(case).runner_native else 3]:
        for mention in _named_in(case[column], column, fixtures):
            if mention.value not in found and _is_used(case, mention, fixtures):
                found[mention.value] = mention
    return tuple(found.values())


@lru_cache(maxsize=512)  # cases often have the same data and preconditions
def _named_in(text: str, column: Column, fixtures: Fixtures | None) -> list[_ProductMention]:
    """What has the form of a product, and then what a fixture lists as one."""
    found = [_ProductMention(column, match.start(1), match[1], kind) for kind, match in find_shapes(_SHAPES, text)]
    if fixtures and (by_first_word := _by_first_word(fixtures)):
        for word in sorted(filter(by_first_word.__contains__, set(_split(text)))):
            listed = (value for value in by_first_word[word] if value in text)
            found += (_ProductMention(column, text.find(value), value, fixtures.products[value]) for value in listed)
    return found


@lru_cache(maxsize=4)
def _by_first_word(fixtures: Fixtures) -> dict[str, list[str]]:
    index: dict[str, list[str]] = {}
    for value in fixtures.products:
        # A single plain word, such as "Laptop", is too likely to be meant as a word.
        if len(value) >= _SHORTEST_NAME and not value.isalpha() and (first := _split(value)):
            index.setdefault(first[0], []).append(value)
    return index


def _is_used(case: Case, mention: _ProductMention, fixtures: Fixtures | None) -> bool:
    """False for an example, a seeded or made-up product, and one that the case creates itself."""
    before, _ = line_around(case[mention.column], mention.start)
    if _SEEDED.search(mention.value) or _NOT_USED.search(before) or DELIBERATE.search(before[-24:] + mention.value):
        return False
    listed = fixtures and mention.value in fixtures.products
    return not is_placeholder(case) and bool(listed or not _MAKES_PRODUCT.search(f"{case.title}\n{case[Column.STEPS]}"))
