"""All that an assertion is judged by."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from qflow.suites.live.places import Place, place_of
from qflow.suites.live.screen import Screen
from qflow.suites.script.targets import Target
from qflow.suites.script.tokens import TokenRun


@dataclass(frozen=True)
class Scene:
    screen: Screen
    # The page before each of the steps so far.
    earlier: Sequence[Screen] = ()
    expand: Callable[[str], str] = str
    # The labels that the suite names, none of which can be the new name of another.
    known: Collection[str] = ()
    # What the steps typed, by the field's name.
    typed: Mapping[str, str] = field(default_factory=dict)
    # The key words of the steps.
    done: frozenset[str] = frozenset()
    # The login of the user whose sign-in was accepted.
    user: str = ""

    def place(self, words: TokenRun | str) -> Place | None:
        return place_of(self.screen, TokenRun.of(words) if isinstance(words, str) else words, self.expand)

    def expanded(self, targets: Iterable[Target]) -> list[Target]:
        """With their variables' values. What the steps typed is meant to the letter, quoted or not."""
        typed = set(self.typed.values())
        valued = (replace(target, label=self.expand(target.label)) for target in targets)
        return [replace(each, firm=True, is_literal=True) if each.label in typed else each for each in valued]

    @property
    def before(self) -> Screen:
        return next((screen for screen in reversed(self.earlier) if screen.nodes), Screen())
