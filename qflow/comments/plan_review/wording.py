"""The word lists of `words.yaml`, which the config can replace one by one."""

import re
from collections.abc import Mapping, Sequence
from functools import cache, cached_property
from pathlib import Path

import yaml

from qflow.errors import QflowError, suggest

_GAP = r"(?:[^\s.;]+\s+){0,4}?"


class Phrases:
    """Matches whole words in any case, with or without a plural "s". `*` stands for up to four words."""

    def __init__(self, phrases: Sequence[str]) -> None:
        self._phrases = sorted(phrases, key=len, reverse=True)

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        forms = (
            "".join(_GAP if word == "*" else re.escape(word) + r"\s+" for word in each.split())
            for each in self._phrases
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


def word_lists(replaced: Mapping[str, Sequence[str]]) -> dict[str, Phrases]:
    for name in replaced:
        if name not in _shipped():
            raise QflowError(f"the config names a word list `{name}` that no rule has", suggest(name, _shipped()))
    return _shipped() | {name: Phrases(phrases) for name, phrases in replaced.items()}


@cache
def _shipped() -> dict[str, Phrases]:
    lists = yaml.load(Path(__file__).with_name("words.yaml").read_bytes(), yaml.CBaseLoader)
    return {name: Phrases(phrases) for name, phrases in lists.items()}
