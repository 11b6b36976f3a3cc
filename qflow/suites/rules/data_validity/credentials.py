"""DV-003 and DV-015: who a case signs in as, and whom it writes to."""

import re
from collections.abc import Iterator

from qflow.suites.cases import Case, Column
from qflow.suites.edits import CellEdit
from qflow.suites.rules.base import CRITICAL, HIGH, Problem, RuleContext, case_rule
from qflow.suites.rules.common.fragments import Fragments
from qflow.suites.rules.common.intent import DELIBERATE, is_negative, is_placeholder, topic_words, tries_bad_input
from qflow.suites.rules.common.problems import at_match, line_around
from qflow.suites.rules.data_validity.addresses import bind
from qflow.suites.script.prose import VARIABLE

_EMAIL = re.compile(r"(?<![\w.+{}<>$-])[\w.+{}<>$-]{1,80}@(?!td\()[A-Za-z0-9-]+(?:\.[A-Za-z0-9-]+)*\.[A-Za-z]{2,}")
_UNIQUE = Fragments("{, <, $, timestamp, random, uuid")
_LOGIN = re.compile(r"\b(?:(?:log|sign)(?:ged|ed)?.?in|user_?name|authenticat\w+|credentials)\b", re.IGNORECASE)
_VALUE = r"""(?:'(?P<single>[^'\n]{1,80})'|"(?P<double>[^"\n]{1,80})"|(?P<bare>[^\s,;&)'"]{1,80}))"""
# These leave off the first letter, which may be in either case.
_PASSWORD = re.compile(
    rf"""(?:assword|ASSWORD(?==)|pwd)['"]?(?: field)?(?P<joint> ?[:=] ?| with | as | to | )\\?{_VALUE}"""
)
_PASSWORD_AFTER = re.compile(rf"""(?:nter|ype) {_VALUE} in(?:to)? (?:the )?['"]?[Pp]assword""")
_PAIRED = re.compile(rf"@[\w.-]+['\"]? ?/ ?{_VALUE}")
_ACCOUNT_VARIABLE = re.compile(r"\{\{(\w+)_EMAIL\}\}|@td\((\w+)\.email\)")
_PARTICULAR_ACCOUNT = Fragments(
    "admin, back_url, manager, org, company, b2b, buyer, approver, member, role, permission, vip, lock, verif,"
    " employee, support, user has, user with, user who, user owns, account has, account with, customer has, "
    "customer with, customer who, customer owns"
)
_CHANGES_ACCOUNT = Fragments(
    "regist, signup, sign up, sign-up, confirm password, confirm_password, confirmpassword, new password, "
    "new_password, newpassword, reset, creat, provision"
)


def use_credential_variables(case: Case, context: RuleContext) -> Iterator[CellEdit]:
    names, doubt = [], ""
    for found, group, kind in _credentials(case):
        if replacement := _replacement(case, found, group, kind, context):
            names += VARIABLE.findall(replacement)
            if kind != "password" and not _holders(found[group], context):
                doubt = f"nothing shows that {replacement} is the same account"
            yield CellEdit(Column.STEPS, *found.span(group), replacement, doubt)
    yield from bind(case, names)


@case_rule("DV-003", CRITICAL, "Literal login address or password", fix=use_credential_variables)
def literal_credentials(case: Case, context: RuleContext) -> Iterator[Problem]:
    for found, group, kind in _credentials(case):
        standard = "{{USER_PASSWORD}}" if kind == "password" else "{{USER_EMAIL}}"
        better = _replacement(case, found, group, kind, context) or f"a variable such as {standard}, or @td()"
        yield at_match(Column.STEPS, found, f"Steps hold a literal {kind}", f"use {better}", group)


@case_rule("DV-015", HIGH, "Literal user address")
def literal_users(case: Case, context: RuleContext) -> Iterator[Problem]:
    for column in (Column.STEPS, Column.PRECONDITIONS):
        for found in _fixed_emails(case, column):
            known = _holders(found[0], context)
            fix = f"use {known[0]}" if known else "use a variable or @td(), or make it unique with {{TIMESTAMP}}"
            yield at_match(column, found, f"{found[0]} is a fixed address, shared by every run", fix)


def _fixed_emails(case: Case, column: Column) -> Iterator[re.Match[str]]:
    text = case[column]
    if "@" not in text or text.count("@") == text.count("@td(") or is_placeholder(case):
        return
    for found in _EMAIL.finditer(text):
        before, _ = line_around(text, found.start())
        if not _UNIQUE.found_in(found[0]) and not DELIBERATE.search(f"{before[-24:]} {found[0]}"):
            yield found


def _credentials(case: Case) -> Iterator[tuple[re.Match[str], int | str, str]]:
    steps = case[Column.STEPS]
    has_password = "assword" in steps or "PASSWORD=" in steps or "pwd" in steps
    for found in _fixed_emails(case, Column.STEPS):
        before, _ = line_around(steps, found.start())
        if _LOGIN.search(before[-50:]) or "assword" in steps[found.end() : found.end() + 80]:
            yield found, 0, "login address"
    patterns = (_PASSWORD, _PASSWORD_AFTER, _PAIRED) if has_password else (_PAIRED,)
    for found in [found for pattern in patterns for found in pattern.finditer(steps)]:
        group = found.lastgroup or 0
        if _is_real_password(case, found, found[group]):
            yield found, group, "password"


def _is_real_password(case: Case, found: re.Match[str], value: str) -> bool:
    if value.lstrip(" (").startswith(("{", "$", "<", "@td", "[")) or "{{" in value or is_placeholder(case):
        return False
    assigned = (found.groupdict().get("joint") or "").strip() in (":", "=") and found.lastgroup != "bare"
    if not (_looks_secret(value) or (assigned and len(value) > 3 and " " not in value)):
        return False
    before, _ = line_around(found.string, found.start())
    too_weak = is_negative(case) and "password" in topic_words(case) and not _is_strong(value)
    return not (too_weak or DELIBERATE.search(f"{before[-20:]} {value}") or value.startswith("Any"))


def _looks_secret(value: str) -> bool:
    return len(value) >= 6 and any(map(str.isalpha, value)) and not set(value).isdisjoint("0123456789!#%^*?")


def _is_strong(value: str) -> bool:
    return (
        len(value) >= 8
        and not value.isalnum()
        and all(any(map(kind, value)) for kind in (str.islower, str.isupper, str.isdigit))
    )


def _holders(value: str, context: RuleContext) -> list[str]:
    """The variables, then the fixture fields, that have this very value."""
    aliases = context.references.aliases
    variables = [f"{{{{{name}}}}}" for name in context.references.variables.holding(value)]
    return variables + [f"@td({reference})" for reference in (aliases.references_to(value) if aliases else ())]


def _standard_account(case: Case, address: str) -> str:
    """The variable for an address that nothing holds, where the case shows that any such account will do."""
    steps = case[Column.STEPS]
    elsewhere = " ".join(case[column] for column in Column if column is not Column.STEPS)
    only_one = {found[0] for found in _EMAIL.finditer(steps)} == {address} and "_EMAIL}}" not in steps
    if not only_one or address in elsewhere or _CHANGES_ACCOUNT.found_in(steps):
        return ""
    names = VARIABLE.findall(case[Column.TEST_DATA] + case[Column.PRECONDITIONS])
    bound = {f"{{{{{name}}}}}" for name in names if name.endswith("_EMAIL")}
    if bound:
        return bound.pop() if len(bound) == 1 else ""
    said = f"{address} {case.title} {case[Column.PRECONDITIONS]} {steps}"
    return "" if _PARTICULAR_ACCOUNT.found_in(said) else "{{USER_EMAIL}}"


def _replacement(case: Case, found: re.Match[str], group: int | str, kind: str, context: RuleContext) -> str:
    """What to write instead, if it is sure to stand for the same account."""
    holders = _holders(found[group], context)
    if kind != "password" and holders:
        return holders[0]
    if is_negative(case) or tries_bad_input(case):
        return ""
    if kind != "password":
        return _standard_account(case, found[0])
    # A password belongs to the account that was named last.
    before = found.string[max(0, found.start() - 200) : found.start(group)]
    literals = list(_EMAIL.finditer(before))
    # A literal address is replaced first; the password follows in the next round.
    accounts = _ACCOUNT_VARIABLE.findall(before, literals[-1].end() if literals else 0)
    if not accounts:
        return holders[0] if len(holders) == 1 and not literals else ""
    variable, alias = accounts[-1]
    if alias:
        return next((holder for holder in holders if holder.startswith(f"@td({alias}.")), "")
    signs_in = not _CHANGES_ACCOUNT.found_in(found.string)
    known = f"{variable}_PASSWORD" in context.references.variables.names
    return f"{{{{{variable}_PASSWORD}}}}" if signs_in and known else ""
