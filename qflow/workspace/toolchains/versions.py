"""The version ranges that workflows, `.nvmrc` and `.python-version` ask for."""

import re
from dataclasses import dataclass

Version = tuple[int, ...]

_LOWEST, _HIGHEST = (0, 0, 0), (9999, 0, 0)
_LONGEST = 100
_ANY = ("*", "x", "lts", "lts/*", "latest", "current", "node", "stable")
_TERM = re.compile(r"(>=|<=|~=|==|[<>=^~])?v?(\d{1,4}(?:\.\d{1,4}){0,2})(?:\.[x*]){0,2}")
# Node's long-term releases are the even ones from 4, and their code names run down the alphabet.
_CODE_NAME = re.compile(r"lts/([a-z])[a-z]+")


@dataclass(frozen=True)
class VersionRange:
    """From `low`, up to but not including `high`."""

    low: Version = _LOWEST
    high: Version = _HIGHEST

    def __contains__(self, version: Version) -> bool:
        return self.low <= version < self.high

    @property
    def constraint(self) -> str:
        # Conda sorts 3.13.0rc1 below 3.13.0, so a plain upper bound would let it in.
        return f">={_dotted(self.low)},<{_dotted(self.high)}a0"

    @property
    def label(self) -> str:
        return f"{_dotted(self.low)}-{_dotted(self.high)}"

    def series(self, parts: int) -> str | None:
        """The one series that holds the whole span, if there is one."""
        start = self.low[:parts]
        return _dotted(start) if self.high <= _after(start) else None


def parse(text: str) -> tuple[VersionRange, ...]:
    """The alternatives that `text` allows; none if it is not a range that we know."""
    text = text.strip().lower()
    if text in _ANY:
        return (VersionRange(),)
    if name := _CODE_NAME.fullmatch(text):
        text = str(4 + 2 * (ord(name[1]) - ord("a")))
    if len(text) > _LONGEST:
        return ()
    spans = [_intersection(alternative) for alternative in text.split("||")]
    return tuple(filter(None, spans)) if all(spans) else ()


def first_in(text: str) -> Version:
    found = re.search(r"\d{1,4}\.\d{1,4}\.\d{1,4}", text)
    return _numbers(found[0]) if found else ()


def _intersection(text: str) -> VersionRange | None:
    if " - " in text:
        text = ">=" + text.strip().replace(" - ", " <=")
    terms = [_TERM.fullmatch(word) for word in re.sub(r"(?<=[<>=^~]) +", "", text).replace(",", " ").split()]
    spans = [_span(term[1] or "=", _numbers(term[2])) for term in terms if term]
    if not terms or len(spans) < len(terms):
        return None
    return VersionRange(max(span.low for span in spans), min(span.high for span in spans))


def _span(operator: str, version: Version) -> VersionRange:
    start, end = _padded(version), _after(version)
    return {
        ">=": VersionRange(low=start),
        ">": VersionRange(low=end),
        "<": VersionRange(high=start),
        "<=": VersionRange(high=end),
        "^": VersionRange(start, _after(version[:1])),
        "~": VersionRange(start, _after(version[:2])),
        "~=": VersionRange(start, _after(version[:-1] or version)),
    }.get(operator, VersionRange(start, end))


def _after(version: Version) -> Version:
    return _padded((*version[:-1], version[-1] + 1))


def _padded(version: Version) -> Version:
    return (*version, 0, 0)[:3]


def _numbers(text: str) -> Version:
    return tuple(map(int, text.split(".")))


def _dotted(version: Version) -> str:
    return ".".join(map(str, version))
