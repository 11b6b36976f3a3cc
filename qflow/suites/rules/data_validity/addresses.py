"""DV-002 and DV-005: where a case goes."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from typing import NamedTuple

from qflow.suites.cases import Case, Column
from qflow.suites.edits import CellEdit
from qflow.suites.rules.base import HIGH, MEDIUM, Problem, RuleContext, case_rule
from qflow.suites.rules.common.fragments import Fragments
from qflow.suites.rules.common.intent import DELIBERATE
from qflow.suites.rules.common.problems import at_match, line_around
from qflow.text.words import vocabulary

_URL = re.compile(r"(https?://([\w-]+(?:\.[\w-]+)*)(?::\d+)?)(/[^\s\"',;)]*)?")
_VISITED = re.compile(
    r"(?:\[NAV\]|\b(?:navigate|go|browse) to|\b(?:open|visit|GET|POST|PUT|PATCH|DELETE)"
    r"|\b(?:log|sign).?in (?:at|to|on))"
    r"(?: (?:the|at|to|url|page|storefront|admin))*:? ['\"]?$"
    r"|(?:^|[;,] ?)(?:\w*(?:front|back|admin|base|store|shop|site|api|app)\w*|url|host|endpoint) ?= ?$",
    re.IGNORECASE,
)
_FOREIGN_ROLE = Fragments(
    "origin, referer, redirect, returnurl, return_url, external, third-party, third party, third_party, foreign"
)
_STAGE = vocabulary("qa stage staging stg dev demo uat preprod sandbox localhost")
_OUTSIDE = vocabulary(
    "google youtube youtu vimeo facebook twitter linkedin instagram github w3 schema wikipedia microsoft apple paypal "
    "stripe mailinator yopmail builder figma httpbin webhook placehold placeholder picsum unsplash cloudflare amazon"
)
_ROLES = {
    "FRONT_URL": vocabulary("storefront front frontend shop store www"),
    "ADMIN_URL": vocabulary("admin backoffice"),
    "BACK_URL": vocabulary("api back backend platform"),
}
_API_PATH = ("/api", "/graphql", "/connect", "/ui/graphiql")
_ADMIN_ROUTE = re.compile(r"(?:\{\{ADMIN_URL\}\}|\$\{ADMIN_URL\}|(?=/?#!/))((?:/?#!?)?/[\w{@:<][^\s\"',;)]*)")


class _Address(NamedTuple):
    column: Column
    found: re.Match[str]
    variable: str  # empty when it is not clear which
    doubt: str = ""  # why the variable is only offered


def use_address_variables(case: Case, context: RuleContext) -> Iterator[CellEdit]:
    known = [address for address in _own_addresses(case, context) if address.variable]
    for column, found, variable, doubt in known:
        yield CellEdit(column, *found.span(1), f"{{{{{variable}}}}}", doubt)
    bound = {address.variable for address in known if address.column is Column.TEST_DATA}
    yield from bind(case, [address.variable for address in known if address.variable not in bound])


@case_rule("DV-002", HIGH, "Literal address of the system under test", fix=use_address_variables)
def literal_addresses(case: Case, context: RuleContext) -> Iterator[Problem]:
    for column, found, variable, _ in _own_addresses(case, context):
        replacement = f"{{{{{variable}}}}}" if variable else "a variable such as {{FRONT_URL}} or {{BACK_URL}}"
        yield at_match(column, found, f"{found[1]} ties the case to one environment", f"use {replacement}", 1)


def bind(case: Case, names: list[str]) -> Iterator[CellEdit]:
    """Adds to Test_Data the variables that a fix brings into Steps."""
    data = case[Column.TEST_DATA].strip()
    pairs = [f"{name.lower()}={{{{{name}}}}}" for name in dict.fromkeys(names) if f"{{{{{name}}}}}" not in data]
    if pairs and Column.TEST_DATA in case.cells and not case.holds_formula(Column.TEST_DATA):
        separator = "\n" if "\n" in data else ", " if "," in data and ";" not in data else "; "
        yield CellEdit.append(case, Column.TEST_DATA, separator.join(pairs), separator)


def _own_addresses(case: Case, context: RuleContext) -> Iterator[_Address]:
    for column in (Column.STEPS, Column.TEST_DATA):
        for found in _URL.finditer(case[column]) if "://" in case[column] else ():
            before, _ = line_around(found.string, found.start())
            if _FOREIGN_ROLE.found_in(before[-30:]) or DELIBERATE.search(f"{before[-30:]} {found[2]}"):
                continue
            holders = [name for name in context.references.variables.holding(found[1]) if "URL" in name]
            parts = set(re.split(r"[.\d-]+", found[2].lower()))
            staged = not _STAGE.isdisjoint(parts) or found[2] == "127.0.0.1"
            dummy = found[2].removeprefix("www.").startswith("example.")
            if holders:
                yield _Address(column, found, _best_holder(holders, found[3] or "", case))
            elif _OUTSIDE.isdisjoint(parts) and not dummy and (staged or _VISITED.search(before)):
                doubt = "" if _is_own_host(found[2], context) else f"{found[2]} may be another company's test site"
                yield _Address(column, found, _variable_by_role(parts, found[3] or "") if staged else "", doubt)


def _is_own_host(host: str, context: RuleContext) -> bool:
    """It is in a private domain, or beside a host that a variable holds."""
    domain = host.lower().partition(".")[2]
    held = (_URL.match(value) for name, value in context.references.variables.settings if name in _ROLES)
    is_beside = "." in domain and any(url[2].lower().partition(".")[2] == domain for url in held if url)
    return is_beside or host == "127.0.0.1" or host.rpartition(".")[2] in ("localhost", "test", "local", "internal")


def _best_holder(names: list[str], path: str, case: Case) -> str:
    if "BACK_URL" in names and path.startswith(_API_PATH):
        return "BACK_URL"
    used = case[Column.STEPS] + case[Column.TEST_DATA]
    return max(names, key=lambda name: (f"{{{{{name}}}}}" in used, name in ("FRONT_URL", "ADMIN_URL")))


def _variable_by_role(host_parts: set[str], path: str) -> str:
    """For a test host that no layer lists, the variable that its name clearly stands for."""
    roles = [variable for variable, hints in _ROLES.items() if not hints.isdisjoint(host_parts)]
    if path.startswith(_API_PATH) and "FRONT_URL" not in roles:
        return "BACK_URL"
    if path.startswith("/#!/") and "FRONT_URL" not in roles:
        return "ADMIN_URL"
    return roles[0] if len(roles) == 1 else ""


@case_rule("DV-005", MEDIUM, "Admin route that no longer exists", needs="site_map")
def vanished_routes(case: Case, context: RuleContext) -> Iterator[Problem]:
    site_map = context.references.site_map
    for found in _ADMIN_ROUTE.finditer(case[Column.STEPS]):
        route = found[1].rstrip(".:")
        if site_map and not route.startswith(_API_PATH) and not site_map.has(route):
            nearest = get_close_matches(route, site_map.routes, n=1)
            fix = f"use {nearest[0]}, if that is the page" if nearest else "use a listed route, or add this one"
            yield at_match(Column.STEPS, found, f"the site map has no admin route {route}", fix, 1)
