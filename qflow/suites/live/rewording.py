"""Edits that bring a line in step with what the site shows, and never paste the environment's data into it."""

import re
from urllib.parse import urlsplit

from qflow.secrets import mask
from qflow.suites.cases import Case, Column
from qflow.suites.edits import CellEdit
from qflow.suites.live.claim_checks import Aspect, ClaimOutcome, ClaimResult, Span
from qflow.suites.live.environment import REFERENCE, Values
from qflow.suites.script import Line

_UNFIT = re.compile(r"[@{}\[\]<>;|\"`\\$€£\n]|://|(?<!\w)'|'(?!\w)")
_PROVENANCE = re.compile(r"\{(?:HYPOTHESIS|SPEC)(?:[:\s-][^{}]*)?\}")
_LONGEST = 120


def rewording(column: Column, line: Line, result: ClaimResult, values: Values) -> CellEdit | None:
    """The edit after which the claim would hold, if one can be made safely."""
    claim = result.claim
    if result.outcome is ClaimOutcome.RENAMED and claim.target:
        return relabel(column, line, claim.target.span, result.observed, values)
    if result.outcome is not ClaimOutcome.REFUTED or claim.negated or not claim.complete or not result.observed:
        return None
    if claim.aspect in (Aspect.STATE, Aspect.TITLE):
        return relabel(column, line, claim.span, result.observed, values)
    if claim.aspect is Aspect.URL and claim.relation == "is":
        written = line.text[slice(*claim.span)]
        site = REFERENCE.match(written)
        has_site = site and result.observed.startswith(values.get(site[0]).rstrip("/") + "/")
        page = result.observed.partition("?")[0] if has_site else urlsplit(result.observed).path
        return relabel(column, line, claim.span, page, values) if has_site or written.startswith("/") else None
    return None


def relabel(column: Column, line: Line, span: Span, observed: str, values: Values) -> CellEdit | None:
    written = line.text[slice(*span)]
    text = observed
    for reference in REFERENCE.finditer(written):
        value = values.get(reference[0]).rstrip("/")
        if not value or value not in text:
            return None
        text = text.replace(value, reference[0])
    own = REFERENCE.sub("", text)
    has_new_number = not set(re.findall(r"\d+", own)) <= set(re.findall(r"\d+", written))
    smuggles_reference = len(REFERENCE.findall(text)) != len(REFERENCE.findall(written)) or REFERENCE.search(observed)
    is_unfit = _UNFIT.search(own) or mask(own) != own or len(own) > _LONGEST
    if not written or has_new_number or smuggles_reference or is_unfit:
        return None
    return CellEdit(column, line.text_start + span[0], line.text_start + span[1], text)


def retagging(case: Case, line: Line) -> CellEdit | None:
    """`{HYPOTHESIS}` or `{SPEC}` becomes `{OBSERVED}`. A line with any other tag, or none, is left as it is."""
    found = _PROVENANCE.search(case[Column.ASSERTIONS], line.start, line.end)
    return CellEdit(Column.ASSERTIONS, found.start(), found.end(), "{OBSERVED}") if found else None
