"""Kinds of value that can be told apart on a line: a version, a ticket, a date."""

import re
from functools import cache

from qflow.comments.edits.plan_file import PlanFile
from qflow.text.splices import Span

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
# The first that fits a value is its shape.
_SHAPES = {
    "url": r"https?://[^\s<>)\"|]*[^\s<>)\"|.,;]",
    "email": r"[\w.+-]{1,64}@[\w-]+\.[\w.]*\w",
    "date": rf"\d{{4}}-\d\d-\d\d|\d\d?[-/.]\d\d?[-/.]\d{{4}}|\d\d/\d{{4}}|(?:\d\d? )?{_MONTH} (?:\d\d?, )?\d{{4}}",
    "ticket": r"(?-i:[A-Z][A-Z0-9]*(?:-[A-Z0-9]+)*-\d+)",
    "version": r"v?\d+\.\d+(?:\.[\dxz]+)?\+?",
    "handle": r"@[\w-]+",
    "amount": r"\d+ ?(?:[GMT]i?B?|[GM]bit|ms|s|sec(?:ond)?s?|min(?:ute)?s?|h|hours?|days?|vCPUs?|%)",
    "truth": r"true|false",
    "number": r"\d+",
}
TICKET = re.compile(r"\b[A-Z][A-Z0-9]+-\d+\b")
# Not the end of an e-mail address, a path or code.
HANDLE = re.compile(r"(?<![\w./`])@\w[\w-]*")
PLACEHOLDER = re.compile(
    r"""
    \[\ ?(?:tb[dca]|todo|name|date|version|link|add\ |your\ )[^\]\n]{0,40}\](?!\()
    | <(?!(?:br|sub|sup|code|tt|pre|ref|details|summary)>)[a-z][a-z_\ -]{2,40}>
    | \bTB[DC]\b | \bYYYY | \bX{3,}\b | \b\d\.[xyz]{1,2}\b
    """,
    re.VERBOSE | re.IGNORECASE,
)


@cache
def _pattern(shape: str) -> re.Pattern[str]:
    # A ticket's key is also part of its link, and the two change together.
    edge = r"\w.@-" if shape == "ticket" else r"\w./@#-"
    source = _SHAPES.get(shape) or rf"{re.escape(shape)}[a-z-]+"
    return re.compile(rf"(?<![{edge}])(?:{source})(?![\w/-]|\.\w)", re.IGNORECASE)


def shape_of(value: str) -> str:
    """For a name such as team-storage, the shape is its first part, "team-". Empty for other text."""
    head, dash, _ = value.partition("-")
    is_name = dash and value.islower() and value.replace("-", "").isalpha()
    shapes = (shape for shape in _SHAPES if _pattern(shape).fullmatch(value))
    return next(shapes, f"{head}-" if is_name else "")


def values_shaped(plan: PlanFile, shape: str, within: Span) -> list[Span]:
    return [Span(*found.span()) for found in _pattern(shape).finditer(plan.text, *within)]


def in_form_of(old: str, new: str) -> str:
    """A new version keeps the old one's "v" and "+", unless these are all that changes."""
    if not shape_of(old) == shape_of(new) == "version" or old.strip("v+") == new.strip("v+"):
        return new
    return "v" * old.startswith("v") + new.removeprefix("v") + "+" * (old.endswith("+") and not new.endswith("+"))
