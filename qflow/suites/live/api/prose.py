"""Requests and assertions that an API case gives in words rather than in the runner's grammar."""

import re
from contextlib import suppress

from qflow.suites.live.reading.pages import statuses_in
from qflow.suites.script import Line, Operation
from qflow.suites.script.addresses import address_in, has_placeholder
from qflow.suites.script.expressions import GrammarError, parse_path
from qflow.suites.script.forms import parses
from qflow.suites.script.predicates import HttpStatus, Is, Junction, Predicate, parse_predicate
from qflow.suites.script.tokens import LONGEST_LINE, TokenRun

_METHOD = re.compile(
    r"(?:(?:send|call|make|issue|execute|request)\s+(?:an?\s+)?)?(?-i:(GET|HEAD|OPTIONS|POST|PUT|PATCH|DELETE))\s+(?:request\s+)?(?:to\s+)?",
    re.I,
)
_PLAIN_TAIL = re.compile(
    r"(?:with(?:out)? (?:an? |the |valid |any )?(?:\w+ )?(?:bearer )?(?:token|auth\w*)|to \w+ .*|[—–(].*)?", re.I
)
_DOCUMENT = re.compile(r"(?:\b(?:query|mutation)\b[^{}:]{0,200})?\{\s*[A-Za-z_]")
_NAME = r"[`'\"]?[A-Za-z_][\w.\[\]]*[`'\"]?"
_HAS_FIELDS = re.compile(
    rf"(?:the )?(?:response(?: body)?|body|json) (?:contains|includes|has) (?:an? |the )?(?:fields? )?"
    rf"(?P<names>{_NAME}(?:(?:,| and|, and) {_NAME})*)(?P<noun> (?:fields?|keys?|array|property))?",
    re.IGNORECASE,
)
_ABOUT_FIELD = re.compile(
    rf"(?:the )?(?:(?:response|body):? )?(?:field )?(?P<name>{_NAME})(?: field)?"
    r"(?P<rest>(?:\s*[=<>!:]|\s(?:is|equals|matches)\b).*)"
)


def request_in(step: Line) -> Operation | None:
    """`GET {{API_URL}}/items`, or a `[GQL]` step with a whole document. Its method is empty if it cannot be sent."""
    text = f"{step.text}\n{step.body}".strip()
    if step.tag == "GQL":
        # Variables are in double braces, which the search for the document must step over.
        found = _DOCUMENT.search(re.sub(r"\{\{\w+\}\}", lambda each: "_" * len(each[0]), text))
        document = text[found.start() : text.rfind("}") + 1].replace('\\"', '"') if found else ""
        return Operation("graphql", "", step, document, step.text_start) if found else None
    method = _METHOD.match(text)
    address = method and address_in(text[method.end() :])
    if not method or not address or address.start() > 1:
        return None
    tail = text[method.end() + address.end() :].strip(" '\"`.")
    reads = method[1] in ("GET", "HEAD", "OPTIONS")
    is_whole = reads and _PLAIN_TAIL.fullmatch(tail) and not has_placeholder(address[0])
    return Operation("rest", "", step, text, step.text_start, method=method[1] if is_whole else "", path=address[0])


def predicate_in(line: Line) -> Predicate | None:
    """Raises GrammarError for an evaluated kind that does not fit the runner's grammar."""
    if line.condition or len(line.text) > LONGEST_LINE:
        return None
    if predicate := parse_predicate(line):
        return predicate
    if line.tag not in ("STATUS", "BODY", "STATE", "API", "FORMAT", "SCHEMA", "FIELD", "HTTP", ""):
        return None
    words = TokenRun.of(line.text)
    for name, parts in parses("assertions", words[words.keys[:1] in (("verify",), ("check",), ("ensure",)) :]):
        if name == "status" and (codes := statuses_in(parts)):
            return Junction("OR", tuple(HttpStatus(int(code)) for code in codes))
    with suppress(GrammarError):
        return _about_body(line)
    return None


def _about_body(line: Line) -> Predicate | None:
    text = line.text.rstrip(".")
    if (found := _HAS_FIELDS.fullmatch(text)) and (found["noun"] or found["names"][0] in "`'\""):
        names = [name.strip("`'\"") for name in re.split(r", and |, | and ", found["names"])]
        return Junction("AND", tuple(Is(parse_path(name), "non-null") for name in names)) if found["noun"] else None
    if line.tag in ("BODY", "FIELD") and (found := _ABOUT_FIELD.fullmatch(text)):
        rest = re.sub(r"^(?::|\sequals|\sis(?=\s(?:true|false|-?\d|['\"])))", " =", found["rest"])
        is_one_value = re.fullmatch(r"""\s*[=<>!]+\s*(?:\S+|'[^']*'|"[^"]*")|\s(?:is|matches)\s.*""", rest)
        if is_one_value and not has_placeholder(rest.partition("matches")[0].replace(" <", "").replace(" >", "")):
            return parse_predicate(line._replace(tag="DATA", text=found["name"].strip("`'\"") + rest))
    return None
