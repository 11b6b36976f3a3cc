"""A reviewer's prose, prepared for matching, and the tests of whether a phrase in it is a firm request.

Quoted text and links are each replaced by one private-use character, so that the words inside them are never read as
instructions, and a pattern can ask for "some quoted text" with `LITERAL`.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from qflow.comments.edits.plan_edit import Undetermined

# Longer prose is a discussion, not an instruction.
MAX_PROSE = 2000
_FIRST_MARK = 0xE000
# Enough for the most quotations that `MAX_PROSE` characters can hold. Folding its case would be slow to compile.
LITERAL = "(?-i:[\ue000-\ue3ff])"
# Where a clause ends, as a look-ahead.
END = r"(?= ?(?:[,;!?()\n]|[.:](?!\S)|$)| [-–—] | (?:and|as|because|since|so|but|which|here|please|pls|instead|imo)\b)"
START = r"(?:^|(?<=\n)|(?<=[.,;:!?] )|(?<= [-–—] )|(?<=\())"

_QUOTED = re.compile(
    r'"(?P<a>[^"\n]*)"|“(?P<b>[^“”\n]*)”|``(?P<c>[^\n]+?)``|`(?P<d>[^`\n]+)`|«(?P<e>[^«»\n]*)»'
    r"|(?<![\w'])['‘](?P<f>\S(?:[^'’\n]|['’](?=\w)){0,400}?)['’](?!\w)"
    r"|(?P<g>\[[^\[\]\n]{1,200}\]\([^()\s]+\)|(?<!\S)s/(?:[^/\\\n]|\\.)+/(?:[^/\\\n]|\\.)*/[gi]*(?!\w))"
    r"|<?(?P<h>https?://[^\s<>]*[^\s<>.,;:!?)])>?"
)
# One sentence that ends the comment, after words that announce it as the new text.
_DICTATED = re.compile(
    r"(\b(?i:(?:replace|change|reword|rephrase|rewrite)(?: it| this)? (?:with|to|as)|should (?:read|say)):\s)"
    r"((?!I\b|We\b|Some)[A-Z](?:[^\n\"“`.?!]|\.(?=\d)){8,300}\.?)\Z"
)
_BARE_TIER = re.compile(r"\b(tier (?:should be|must be|to)) (?=[1-4]\b)", re.IGNORECASE)
# These mean the same with or without quotes.
_SYMBOL = re.compile(r"[-* ]*(\[[ x]?\])|[*\[]*((?:P|T|Tier ?)\d)[*\]]*|(->)", re.IGNORECASE)
_ARROW = re.compile(r" ?(?:-{1,2}>|={1,2}>|[→⇒➜➔⟶]|-&gt;) ?")
_SENTENCE_END = re.compile(r"(?<!e\.g)(?<!i\.e)(?<!\bvs)[.!?]+(?!\S)|(?<!:)\n", re.IGNORECASE)
_CLAUSE_END = re.compile(r"[,;:(\n]| [-–—] | -> |\b(?:so|but|please|pls|plz|hence|therefore)\b", re.IGNORECASE)
_NEXT_REQUEST = re.compile(r"[,;\n]| [-–—] | and ")

_NEGATION = r"\b(?:not|never|no|nor|nobody|without|avoid|rather than|instead of|cannot|dont|stop)\b|n't\b"
_RHETORICAL = r"\b(?:why not|no \w+ means|(?:should|is|would|could|can|are)n?'t (?:this|it|that|these|they|we|the)\b)"
_HEARSAY = r"\b(?:said|suggests|suggested|wants|asked|told|says? to|used to|previously|originally|why(?! not))\b"
_POLITE = (
    r"\bif (?:possible|you (?:can|could|ask me|don't mind|would|get a chance))\b(?= ?[,.?!]|$)|\bonce is enough"
    r"|\b(?:even|as) if\b|\b(?:at|only|than|just|it) once(?! \w)"
)
_CONDITION = (
    r"\b(?:if|unless|until|once|in case|depend(?:s|ing) on|provided|assuming|as long as|whether|either|pending"
    r"|alternatively|maybe|perhaps|possibly|might|not sure|unsure|wonder\w*|eventually|later|someday)\b|, or\b"
)
_CLAUSE_CONDITION = r"\b(?:or|when|whenever|after|before|except|only for)\b"
_OPEN_QUESTION = r"\W*(?:what(?! about)|which|who|where|when|how(?! about)|why(?! not)|is|are|was|were|does|has|will"
_OPEN_QUESTION += r"|(?:do|did)(?! you mean))\b(?!n't)"
_WITHDRAWN = (
    r"\b(?:never ?mind|nvm|(?:ignore|disregard|scratch) (?:this|that|me|my)|on second thought|actually,? no"
    r"|(?:leave|keep) (?:it|this|them|that) (?:as|alone|for now|unchanged)|fine as (?:it )?is"
    r"|no action|not (?:just )?yet(?= ?[,.!]|$)"
    r"|(?:do not|don't) (?:apply|commit|merge|change (?:it|this|anything)|do (?:it|this|that))|hold (?:off|on|until)"
    r"|(?:in|for) a (?:follow.?up|later|separate|future)|next (?:pr|revision)|only (?:if|after|once(?= \w)|when)"
    r"|(?<!to )wait (?:for|until)|your call|up to you"
    r"|alternatively|option [12ab]|(?:check|confirm|ask)\b[^.\n]{0,40} first)\b"
    r"|(?:^|[.?!] |\n)(?:or|unless|if (?:so|not|yes)|not sure(?=\W*$| though))\b"
)
# All that may stand before a verb in its clause, if the verb is an order.
_LEAD_IN = (
    r"(?:(?:also|actually|and|again|best|better|can|can't|consider|could|definitely|do|either|fine|feel|free|go|ahead"
    r"|good|have|i|i'd|imo|imho|is|it|it's|just|kindly|let|let's|lets|like|mind|must|needs?|nit|not|now|ok|okay|ought"
    r"|prefer|probably|rather|really|recommend|safe|safely|say|shall|should|simply|still|suggest|then|think|thus|to|us"
    r"|we|we'd|why|would|you|you'd|you'll|will|want|about|how|what|here|otherwise|yes|[-*•]|\d\))(?: |$)| )*"
)


@cache
def pattern(source: str) -> re.Pattern[str]:
    """Compiled on first use, since most runs need few of the patterns."""
    return re.compile(source, re.IGNORECASE)


class Wording:
    """Each phrase is claimed by at most one reader."""

    def __init__(self, prose: str, attached: Sequence[str] = ()) -> None:
        self.literals: list[str] = []
        self._claimed: set[int] = set()
        text = _DICTATED.sub(r'\1"\2"', re.sub(LITERAL, "\ufffd", prose[:MAX_PROSE]))
        text = _BARE_TIER.sub(r"\1 Tier ", _QUOTED.sub(self._mask, text))
        text = _ARROW.sub(" -> ", text.replace("’", "'").replace("**", ""))
        text = re.sub(r" [:;]-?[)D](?= \w)", ",", text)
        text = re.sub(r" ?\n\s*", "\n", re.sub(r"[^\S\n]+", " ", text)).strip()
        if len(attached) == 1:
            # A block or quotation of new text belongs after the colon that announces it.
            text = re.sub(r":(?=\n|$)", lambda _: ": " + self._mark(attached[0].strip("\n")), text, count=1)
        self.text = re.sub(rf":\n(?={LITERAL})", ": ", text)

    def _mask(self, quote: re.Match[str]) -> str:
        inner = quote[quote.lastgroup or 0]
        symbol = _SYMBOL.fullmatch(inner)
        return symbol[symbol.lastindex or 0] if symbol else self._mark(inner)

    def _mark(self, text: str) -> str:
        self.literals.append(text)
        return chr(_FIRST_MARK + len(self.literals) - 1)

    @property
    def is_untouched(self) -> bool:
        return not self._claimed

    def unmask(self, text: str) -> str:
        return re.sub(LITERAL, lambda mark: self.literals[ord(mark[0]) - _FIRST_MARK], text)

    def says(self, source: str) -> re.Match[str] | None:
        return pattern(source).search(self.text)

    def unclaimed(self, source: str) -> Iterator[re.Match[str]]:
        for match in pattern(source).finditer(self.text):
            if not self.is_claimed(*match.span()):
                yield match

    def is_claimed(self, start: int, end: int) -> bool:
        return not self._claimed.isdisjoint(range(start, end))

    def has_claim_in_clause(self, match: re.Match[str]) -> bool:
        """Whether a request was read from the words that the match leads into."""
        rest = _NEXT_REQUEST.split(self.sentence(match)[1])[0]
        return self.is_claimed(match.start(), match.end() + len(rest))

    def statements(self, source: str) -> Iterator[re.Match[str]]:
        """Matches that the reviewer neither denies nor merely reports."""
        for match in self.unclaimed(source):
            lead = self.lead(match)
            denied = pattern(_NEGATION).search(pattern(_RHETORICAL).sub("", lead))
            if not denied and not pattern(_HEARSAY).search(lead):
                yield match

    def orders(self, source: str) -> Iterator[re.Match[str]]:
        """Matches whose verb is addressed to the author: "please drop it", but not "users can drop it"."""
        for match in self.statements(source):
            lead = self.lead(match).lower()
            if self.is_claimed(match.start() - len(lead), match.start()):
                lead = re.split(r"\b(?:and|then)\b", lead)[-1]
            if pattern(_LEAD_IN).fullmatch(lead):
                yield match

    def sentence(self, match: re.Match[str]) -> tuple[str, str]:
        """What stands before and after the match in its sentence."""
        before = _SENTENCE_END.split(self.text[: match.start()])[-1]
        end = _SENTENCE_END.search(self.text, match.end())
        return before, self.text[match.end() : end.end() if end else None]

    def lead(self, match: re.Match[str]) -> str:
        return "" if match[0].startswith("->") else _CLAUSE_END.split(self.sentence(match)[0])[-1]

    def tail(self, match: re.Match[str]) -> str:
        return re.split(r"\b(?:because|since|as|which)\b", _CLAUSE_END.split(self.sentence(match)[1])[0])[0]

    def claim(self, match: re.Match[str], despite: str = "") -> None:
        """Takes the phrase as the request, unless it comes with a condition, an alternative or a doubt."""
        before, after = self.sentence(match)
        doubt = pattern(_CONDITION).search(pattern(_POLITE).sub("", f"{before} … {after}"))
        doubt = doubt or pattern(_CLAUSE_CONDITION).search(f"{self.lead(match)} … {self.tail(match)}")
        if doubt and doubt[0].lower() != despite:
            raise Undetermined(f"“{doubt[0].strip(', ').lower()}” leaves the request open")
        if after.endswith("?") and despite != "?" and pattern(_OPEN_QUESTION).match(self.lead(match) + match[0]):
            raise Undetermined("it asks a question")
        self.check_not_withdrawn()
        self._claimed.update(range(*match.span()))

    def check_not_withdrawn(self) -> None:
        if withdrawn := self.says(_WITHDRAWN):
            raise Undetermined(f"“{withdrawn[0].strip('.?! ').strip().lower()}” leaves the request open")

    def spend(self, source: str) -> None:
        """Keeps later readers from these phrases, which were part of a request that has been claimed."""
        for match in pattern(source).finditer(self.text):
            self._claimed.update(range(*match.span()))
