"""The addresses that a case writes."""

import re
from urllib.parse import urlsplit

ADDRESS = re.compile(
    r"""(?: \$?\{\{\w*(?:url|URL|Url)\w*\}\} | \$\{\w*URL\} | @td\([^()]*(?:url|URL)\)  # a site's variable
        | https?:// | (?<![^\s'"`(=])/(?![\s/]) | (?<!\S)/$ )                          # or an address, or a path
        (?: @td\([^()]*\) | [^\s'"`()] )*""",
    re.VERBOSE,
)
SIGN_IN_WORDS = re.compile(r"(?<![a-z])(?:log|sign)[ _-]?(?:in|on)(?![a-z])", re.IGNORECASE)
_PLACEHOLDER = re.compile(r"(?<![{$])\{\w[^{}]*\}(?!\})|<[^<>]+>|/:[a-z]|\[\w+\]|\.\.\.|…|\*")


def address_in(text: str) -> re.Match[str] | None:
    """The first address, without the punctuation of the sentence around it."""
    found = ADDRESS.search(text)
    return found and ADDRESS.match(text, found.start(), found.start() + len(found[0].rstrip(".,;:")))


def is_sign_in_address(url: str) -> bool:
    """Anyone can add a query or a fragment, so a fragment counts only as the route of a single-page site."""
    parts = urlsplit(url)
    is_routed = parts.fragment.startswith(("/", "!")) and parts.path.rstrip("/").count("/") < 2
    if parts.path.rstrip("/").endswith(("/auth", "/authenticate", "/sessions/new", "/session/new")):
        return True
    return bool(SIGN_IN_WORDS.search(parts.netloc + parts.path + parts.fragment.partition("?")[0] * is_routed))


def has_placeholder(text: str) -> bool:
    """Whether a part is left for the tester to fill in, as in /orders/{id} or /users/<name>."""
    return bool(_PLACEHOLDER.search(text))
