"""Finds any of a list of phrases, so that knowledge of English can be data."""

import re
from collections.abc import Sequence
from functools import cached_property

_GAP = r"(?:[^\s.;]+\s+){0,4}?"


class Phrases:
    """Matches whole words in any case, with or without a plural "s". `*` stands for up to four words."""

    def __init__(self, phrases: Sequence[str]) -> None:
        self.phrases = sorted(phrases, key=len, reverse=True)

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        forms = (
            "".join(_GAP if word == "*" else re.escape(word) + r"\s+" for word in each.split()) for each in self.phrases
        )
        choice = "|".join(form.removesuffix(r"\s+") for form in forms if form) or "(?!)"
        return re.compile(rf"(?<![^\W_])(?:{choice})s?(?![^\W_])", re.IGNORECASE)

    def find(self, text: str) -> re.Match[str] | None:
        return self._pattern.search(text)

    def find_all(self, text: str) -> list[re.Match[str]]:
        return list(self._pattern.finditer(text))

    def opens(self, text: str) -> re.Match[str] | None:
        return self._pattern.match(text, len(text) - len(text.lstrip("*_` \n")))

    def is_all_of(self, text: str) -> bool:
        return bool(self._pattern.fullmatch(text.strip("*_`.:; \n")))

    def removed_from(self, text: str) -> str:
        return self._pattern.sub(" ", text)
