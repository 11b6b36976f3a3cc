"""The pieces that steps and assertions share: quoted labels, addresses, and the nouns for elements."""

import re
from urllib.parse import urlsplit

from qflow.suites.live.terms import ElementKind, Target
from qflow.suites.script.prose import QUOTED


def pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


LEAD = (
    r"\s*(?:(?:verify|check|ensure|confirm|assert|expect|validate|wait for|wait until|wait)\s+(?:that\s+)?)?(?:the\s+)?"
)
QUOTE = r"'[^']*'"
HEDGE = pattern(r"\b(?:if|or|unless|either|may|might|e\.g|such as|like|equivalent|similar|optional(?:ly)?|otherwise)\b")
TIMING = pattern(r"\b(?:after|before|when|while|until|once|then|initially|during|first|second|again|only|clicking)\b")
LONGEST_LINE = 600
_NOUNS = {
    ElementKind.BUTTON: "button|btn|cta|icon|action",
    ElementKind.LINK: "link|hyperlink|breadcrumb|menu item|menu entry|nav item",
    ElementKind.TAB: "tab",
    ElementKind.FIELD: "input field|text field|text box|text area|textbox|textarea|field|input|box|dropdown|drop-down"
    "|select|selector|combobox|picker|placeholder",
    ElementKind.CHECKBOX: "checkbox|check box|radio button|radio|toggle|switch",
    ElementKind.OPTION: "option",
    ElementKind.HEADING: "page heading|heading|headline|h1|h2|h3",
    ElementKind.COLUMN: "column header|column heading|column",
    ElementKind.TEXT: "error message|success message|message|text|error|warning|notice|alert"
    "|toast|notification|banner|hint",
    ElementKind.ANY: "section|panel|label|badge|header|title|caption|menu|filter|widget|item|entry|element|control"
    "|row|card|sidebar|table|list|dialog|modal|form|fieldset|module|group",
}
_KIND_OF = {noun: kind for kind, nouns in _NOUNS.items() for noun in nouns.split("|")}
NOUN = "(?:{})(?:e?s)?".format("|".join(sorted(_KIND_OF, key=len, reverse=True)))
ADDRESS = re.compile(
    r"""(?:\$?\{\{\w*(?:url|URL|Url)\w*\}\}|\$\{\w*URL\}|@td\([^()]*(?:url|URL)\)|https?://|(?<![^\s'"`(=])/(?![\s/])|(?<!\S)/$)"""
    r"""(?:@td\([^()]*\)|[^\s'"`()])*"""
)
SIGN_IN_WORDS = re.compile(r"(?<![a-z])(?:log|sign)[ _-]?(?:in|on)(?![a-z])", re.IGNORECASE)
PLACE = r"(?:in|on|under|within|inside|from|at|of|for|next to|beside|near|above|below)"
_FILLER = "\ue000"
_ASIDE = re.compile(r"(?<!@td)\([^()]*\)|\s[—–]\s.*")
_NAMED = re.compile(
    rf"(?:(?:the|an?|on|in|into)\s+)*(?P<first>first\s+)?(?:(?:[\w-]+\s+){{0,2}}?(?P<before>{NOUN})\s+"
    rf"(?:(?:labell?ed|named|called|titled|with (?:the )?(?:text|label))\s+)?)?(?P<label>'{_FILLER}+')"
    rf"(?:\s+(?:[\w-]+\s+)??(?P<after>{NOUN}))?(?:\s+(?:to|again|with(?=.*\b(?:empty|blank)))\b.*|\s+{PLACE}\s+(?P<place>.+))?",
    re.IGNORECASE,
)
_BARE = re.compile(
    rf"(?:(?:the|an?|on)\s+)*(?P<first>first\s+)?(?P<label>[^\s'][^']*?)(?:\s+(?P<after>{NOUN}))?"
    rf"(?:\s+(?:in|on|under|within|inside|from|next to)\s+(?P<place>.+))?",
    re.IGNORECASE,
)
# Only whole values are compared: a selector that matched a part of one could spell out a password.
_SIMPLE = r"""(?:[a-z][\w-]*+)?(?:[#.][A-Za-z_][\w-]*+|\[[\w-]++(?:=(?:[\w-]++|"[^"\\]*+"|'[^'\\]*+'))?\])++"""
CSS = re.compile(rf"{_SIMPLE}(?:(?: ?> ?| )(?:{_SIMPLE}|a|button|input|select|textarea|h[1-6]|li|t[rdh]|span|img))*+")
_SELECTOR = re.compile(r"[#.][a-z][\w-]*(?:[ .>#\[].*)?|\w*\[[\w-]+[~|^$*]?[=\]].*|//.*")
_PLAIN_LABEL = re.compile(r"[A-Z][a-z]+(?: [A-Za-z]+){0,3}")
_DESCRIBING = re.compile(
    r"\b(?:any|each|every|all|one|another|same|different|or|if)\b|\{\w+\}(?!\})|<\w", re.IGNORECASE
)


class Text:
    """A line in which quotations are blanked, so that patterns see only the author's own words. Offsets are kept."""

    def __init__(self, written: str) -> None:
        self.written = written
        blanked = QUOTED.sub(lambda found: "'" + _FILLER * (len(found[0]) - 2) + "'", written)
        self.asides = [found[0] for found in _ASIDE.finditer(blanked)]
        self.own = _ASIDE.sub(lambda found: " " * len(found[0]), blanked).rstrip(" .;")

    def quotations(self) -> list[tuple[int, int]]:
        """The inside of each quotation."""
        return [(found.start() + 1, found.end() - 1) for found in re.finditer(f"'{_FILLER}*'", self.own)]

    def unquoted(self, start: int, end: int) -> tuple[int, int]:
        """A span without the space and the quotation marks around it."""
        piece = self.own[start:end]
        start, end = start + len(piece) - len(piece.lstrip()), start + len(piece.rstrip())
        return (start + 1, end - 1) if re.fullmatch(f"'{_FILLER}*'", self.own[start:end]) else (start, end)

    def at(self, start: int, end: int) -> str:
        start, end = self.unquoted(start, end)
        return self.written[start:end]

    def target(self, start: int, end: int, kind: ElementKind) -> Target | None:
        """The element that a noun phrase names, such as `the 'Save' button in the toolbar`."""
        phrase = self.own[start:end]
        start, end = start + len(phrase) - len(phrase.lstrip()), start + len(phrase.rstrip())
        named = _NAMED.fullmatch(self.own, start, end)
        found = named or _BARE.fullmatch(self.own, start, end)
        if not found:
            return None
        noun = found["after"] or (named and named["before"]) or ""
        # In `Click Delete section`, the noun belongs to the label.
        takes_noun = not named and noun and kind_of(noun) is ElementKind.ANY
        span = self.unquoted(found.start("label"), found.end("after" if takes_noun else "label"))
        label = self.written[slice(*span)]
        place = self.written[slice(*found.span("place"))] if found["place"] else ""
        if self.is_css(*span) and not place:
            return Target(label, ElementKind.SELECTED, span, "", not self.is_hedged(), bool(found["first"]))
        if is_selector(label) or (not named and _DESCRIBING.search(label)) or re.search(r"\b(?:or|if)\b", place):
            return None
        firm = bool(named or _PLAIN_LABEL.fullmatch(label)) and not self.is_hedged()
        return Target(label, kind_of(noun, kind), span, place, firm, bool(found["first"]))

    def is_css(self, start: int, end: int) -> bool:
        """`'report.pdf'` and `'.csv'` are more often texts, so a class counts only in backticks or with a hyphen."""
        label = self.written[start:end]
        is_marked = self.written[start - 1 : start] == "`" and label.startswith(".")
        return bool(CSS.fullmatch(label) and (is_marked or re.match(r"#[a-z]|\.\w+-|\w*\[[\w-]+=", label)))

    def is_hedged(self) -> bool:
        return any(re.search(r"\b(?:or|if|optional|similar|equivalent|may)\b", aside) for aside in self.asides)


def kind_of(noun: str, default: ElementKind = ElementKind.ANY) -> ElementKind:
    noun = noun.lower()
    kind = _KIND_OF.get(noun) or _KIND_OF.get(noun[:-1]) or _KIND_OF.get(noun[:-2], ElementKind.ANY)
    return default if kind is ElementKind.ANY else kind


def is_selector(label: str) -> bool:
    return bool(_SELECTOR.fullmatch(label))


def address_in(text: str) -> re.Match[str] | None:
    """The first address, without the punctuation of the sentence around it."""
    found = ADDRESS.search(text)
    return found and ADDRESS.match(text, found.start(), found.start() + len(found[0].rstrip(".,;:")))


def is_sign_in_address(url: str) -> bool:
    """Anyone can add a query or a fragment, so a fragment counts only as the route of a single-page site."""
    parts = urlsplit(url)
    is_routed = parts.fragment.startswith(("/", "!")) and parts.path.rstrip("/").count("/") < 2
    return bool(SIGN_IN_WORDS.search(parts.netloc + parts.path + parts.fragment.partition("?")[0] * is_routed))


def has_placeholder(address: str) -> bool:
    """Whether a part is left for the tester to fill in, as in /orders/{id} or /users/<name>."""
    return bool(re.search(r"(?<![{$])\{\w[^{}]*\}(?!\})|<[^<>]+>|/:[a-z]|\[\w+\]|\.\.\.|…|\*", address))
