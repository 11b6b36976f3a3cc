"""The lexicon and the forms, loaded, and a comment's prose as seen through them."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Any

import yaml

from qflow.comments.grammar.templates import Entries, Lexicon, Slots, TemplateMatcher, parse_template
from qflow.comments.grammar.tokens import ProseToken, tokenise

LEXICON, FORMS = Path(__file__).with_name("lexicon.yaml"), Path(__file__).with_name("forms.yaml")
STRENGTHS = ("orders", "terse", "hints")


@dataclass(frozen=True)
class OrderForm:
    template: str
    intent: str
    strength: str
    constants: Mapping[str, Any]
    first_keys: set[str]


class Grammar:
    def __init__(self, classes: Mapping[str, Entries], groups: Sequence[Mapping[str, Any]]) -> None:
        self.lexicon = Lexicon(classes)
        self.forms = [
            OrderForm(
                template,
                group["intent"],
                strength,
                group.get("with", {}),
                self.lexicon.first_keys(parse_template(template)),
            )
            for group in groups
            for strength in STRENGTHS
            for template in group.get(strength, ())
        ]
        self._needs = [self._needed_keys(form) for form in self.forms]

    def _needed_keys(self, form: OrderForm) -> list[set[str]]:
        node = parse_template(form.template)
        parts = map(self.lexicon.first_keys, node.parts if node.kind == "sequence" else [node])
        return sorted((keys for keys in parts if "" not in keys), key=len)

    def forms_within(self, keys: set[str]) -> list[OrderForm]:
        """Those that could match tokens with these keys. Most comments need only a few tried."""
        return [
            form for form, needs in zip(self.forms, self._needs, strict=True) if not any(map(keys.isdisjoint, needs))
        ]


def yaml_data(path: Path) -> Any:
    return yaml.load(path.read_bytes(), getattr(yaml, "CSafeLoader", yaml.SafeLoader))


@cache
def english() -> Grammar:
    return Grammar(yaml_data(LEXICON), yaml_data(FORMS))


class Prose:
    """Positions are those of tokens."""

    def __init__(self, text: str, attached: str = "", grammar: Grammar | None = None) -> None:
        self.text = text
        self.grammar = grammar or english()
        self.tokens = _with_more_keys(self.grammar.lexicon, tokenise(text, attached))
        self.matcher = TemplateMatcher(self.grammar.lexicon, self.tokens)
        self.keys = {key for token in self.tokens for key in token.keys}
        self.whole = range(len(self.tokens))

    @cached_property
    def positions(self) -> Mapping[str, Sequence[int]]:
        """Where each word stands."""
        found = defaultdict(list)
        for position, token in enumerate(self.tokens):
            found[token.word].append(position)
        return found

    def has(self, name: str, position: int) -> bool:
        return position >= 0 and bool(self.matcher.at(name, position))

    def find(self, name: str, within: range | None = None) -> Iterator[tuple[range, Slots]]:
        """Where a class of the lexicon is said, with the longest match at each place."""
        within = self.whole if within is None else within
        firsts = self.grammar.lexicon.index(name).keys()
        for start in () if firsts.isdisjoint(self.keys) else within:
            if not firsts.isdisjoint(self.tokens[start].keys):
                fitting = [found for found in self.matcher.at(name, start) if found[0] <= within.stop]
                if fitting:
                    end, slots = max(fitting, key=lambda found: found[0])
                    yield range(start, end), slots

    def says(self, name: str, within: range | None = None) -> str:
        """The first words of this class, if there are any."""
        return next((self.read(place) for place, _ in self.find(name, within)), "")

    def is_only(self, *names: str, within: range | None = None) -> bool:
        """Whether these classes account for every word."""
        within = self.whole if within is None else within
        covered = {position for name in names for place, _ in self.find(name, within) for position in place}
        return all(position in covered or not self.is_wordlike(position) for position in within)

    def is_wordlike(self, position: int) -> bool:
        return not self.tokens[position].keys.isdisjoint(("TEXT_WORD", "QUOTE", "RANK", "TICKED", "UNTICKED"))

    def read(self, within: range) -> str:
        return self.text[self.tokens[within[0]].start : self.tokens[within[-1]].end] if within else ""


def _with_more_keys(lexicon: Lexicon, tokens: list[ProseToken]) -> list[ProseToken]:
    """A WORD is one that can be part of unquoted text. After "consider", "removing" is also "remove"."""
    plain, marked = TemplateMatcher(lexicon, tokens), []
    for position, token in enumerate(tokens):
        keys = {"WORD"} if "TEXT_WORD" in token.keys and not plain.at("NOT_TEXT", position) else set()
        if token.word.endswith("ing") and position and plain.at("BEFORE_GERUND", position - 1):
            keys |= {token.word[:-3], f"{token.word[:-3]}e", token.word[:-4]}
        marked.append(ProseToken(token.text, token.word, token.keys | keys, token.start, token.end))
    return marked


# Each stage goes through all the comments, so a cache that does not hold them all never hits.
@lru_cache(maxsize=4096)
def prose_of(text: str) -> Prose:
    return Prose(text)
