"""Which test user a case means, and that user's credentials."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from qflow.suites.live.config import LiveConfig
from qflow.suites.live.environment import Unchecked, Values, names_in, protect

_LOGIN_SUFFIXES = ("_EMAIL", "_USERNAME", "_USER", "_LOGIN", "_NAME", "")
_ROLES = {
    "ADMIN": r"admin|administrator|superuser|super user|staff",
    "ORG_USER": r"(?:b2b )?(?:org|organi[sz]ation|b2b)(?: (?:user|buyer|member))?",
    "USER": r"|user|customer|buyer|shopper|member|personal|personal user|customer user",
}
_FILLER = re.compile(
    r"\b(?:as|an?|the|i|we|am|is|are|has|have|be|must|already|currently|with|using|valid|correct|existing|registered"
    r"|non-?admin\w*|(?:without|with no) (?:the |any )?admin\w* (?:role|rights|privileges|permissions)"
    r"|test|tester|browser|seeded|default|demo|regular|ordinary|normal|standard|account|active session|session"
    r"|successfully|credentials|again|back|bearer|token|obtain\w*|runner-native)\b|\b(?:to|into|on|at|in|via)\b.*|\(.*",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Account:
    name: str = field(compare=False)
    username: str
    password: str = field(repr=False)


def account_for(words: str, values: Values, config: LiveConfig, suite_names: Sequence[str]) -> Account:
    """`suite_names` are the variables that the suite uses. Raises Unchecked, and never settles for another user."""
    names = list(_names(words, values, config, suite_names))
    for name in names:
        if account := account_named(name, values, config):
            return account
    name = next((name for name in names if name in _ROLES), names[0] if names else "USER")
    raise Unchecked(f"no credentials for {name}: set {name}_EMAIL and {name}_PASSWORD, or live.accounts")


def is_relative(words: str) -> bool:
    """`the repository's owner` is no account of its own: the ordinary test user probably made the test data."""
    return words.lower().rstrip(". ").endswith(("owner", "author", "creator"))


def account_named(name: str, values: Values, config: LiveConfig) -> Account | None:
    for logins, passwords in _sources(name, values, config):
        username = next(filter(None, map(values.get, logins)), "")
        password = next(filter(None, map(values.get, passwords)), "")
        if username and password:
            protect(password)
            return Account(name, username, password)
    return None


def _sources(name: str, values: Values, config: LiveConfig) -> Iterator[tuple[list[str], list[str]]]:
    for key, entry in config.accounts.items():
        if _as_name(key) == name:
            yield [entry["username"]], [entry["password"]]
    for stem in dict.fromkeys((name, name.removesuffix("_DEFAULT"))):
        # On its own, USER is whoever runs qflow.
        suffixes = [suffix for suffix in _LOGIN_SUFFIXES if stem + suffix != "USER"]
        logins = [stem + suffix for suffix in suffixes] + (["USERNAME", "EMAIL"] if stem == "USER" else [])
        passwords = [f"{stem}_PASSWORD", f"{stem}_PASS"] + (["PASSWORD"] if stem == "USER" else [])
        yield [f"{{{{{login}}}}}" for login in logins], [f"{{{{{password}}}}}" for password in passwords]
    alias = values.aliases.entries.get(name, {}) if values.aliases else {}
    logins = [f"{{{{{alias.get('email_env')}}}}}"] if str(alias.get("email_env", " ")).isidentifier() else []
    passwords = [f"{{{{{alias.get('password_env')}}}}}"] if str(alias.get("password_env", " ")).isidentifier() else []
    fields = ("login", "username", "userName", "email")
    yield [*logins, *(f"@td({name}.{each})" for each in fields)], [*passwords, f"@td({name}.password)"]


def _names(words: str, values: Values, config: LiveConfig, suite_names: Sequence[str]) -> Iterator[str]:
    spelled_out = " ".join([words, *(values.bindings.get(name, "") for name in names_in(words))])
    if named := [*_stems(names_in(spelled_out)), *re.findall(r"@td\((\w+)\.", spelled_out)]:
        yield from named
        return
    if re.fullmatch(r"[A-Z][A-Z\d_]+", words):
        yield words
        return
    role = " ".join(_FILLER.sub(" ", words).lower().replace("'", " ").split())
    role = re.sub(r"^user (?=\w)", "", role)
    # `an editor of Teas` is the editor. `a member of Teas` is not just any member.
    head = role.partition(" of ")[0]
    role = role if any(re.fullmatch(pattern, head) for pattern in _ROLES.values()) else head
    is_anyone = re.fullmatch(_ROLES["USER"], role)
    if role and role != "user":
        yield _as_name(role)
    # `as ann`, or `as the moderator (Ann)`, is whoever has that login.
    logins = {name: value.lower() for name, value in values.process.items() if name.endswith(_LOGIN_SUFFIXES[:-1])}
    called = {*role.split(), *re.findall(r"\(([^\s,()]+)\)", words.lower())} - {"user"}
    yield from _stems([name for name, login in logins.items() if called & {login, login.partition("@")[0]} - {""}])
    if is_relative(words):
        yield "USER"
    data = " ".join(values.bindings.values())
    if is_anyone:
        yield from _sole([*_stems(names_in(data), "_PASSWORD"), *re.findall(r"@td\((\w+)\.password", data)])
    bare = role.removesuffix(" user")
    known = [name for name, pattern in _ROLES.items() if re.fullmatch(pattern, role) or re.fullmatch(pattern, bare)]
    yield from filter(None, [*known, _as_name(bare), bare and f"{_as_name(bare)}_USER"])
    if is_anyone:
        yield from _sole([*_stems(suite_names, "_PASSWORD"), *map(_as_name, config.accounts)])
    elif not set(known) & set(_stems(suite_names)):
        # The suite has no variables for this role, so the one login in the case's own data is the role's.
        yield from _sole(_stems(names_in(data))) & set(_stems(names_in(data), "_PASSWORD"))


def _stems(names: Sequence[str], *suffixes: str) -> list[str]:
    endings = suffixes or (*_LOGIN_SUFFIXES[:-1], "_PASSWORD")
    return [name.removesuffix(ending) for name in names for ending in endings if name.endswith(ending)]


def _sole(names: Sequence[str]) -> set[str]:
    return set(names) if len(set(names)) == 1 else set()


def _as_name(words: str) -> str:
    return re.sub(r"\W+", "_", words).strip("_").upper()
