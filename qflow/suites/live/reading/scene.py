"""All that an assertion is judged by."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from qflow.suites.live.screen import Node, Screen
from qflow.suites.script.targets import Target


@dataclass(frozen=True)
class Place:
    """A part of the page."""

    nodes: Sequence[Node]
    # Whether its bounds are known, so that what stands outside it is surely not in it.
    is_sure: bool = False
    # The words that the line has for it, and that what is found in it must still bear out: `the billing form`.
    about: tuple[str, ...] = ()

    @cached_property
    def indices(self) -> frozenset[int]:
        return frozenset(node.index for node in self.nodes)

    def called(self, words: Iterable[str]) -> "Place":
        return replace(self, about=(*self.about, *words))

    def within(self, other: "Place") -> "Place":
        return replace(self, nodes=[node for node in self.nodes if node.index in other.indices]).called(other.about)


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
    # The address of the home page.
    site: str = ""

    def expanded(self, targets: Iterable[Target]) -> tuple[Target, ...]:
        """With their variables' values. What the steps typed is meant to the letter, quoted or not."""
        typed = set(self.typed.values())
        valued = (replace(target, label=self.expand(target.label)) for target in targets)
        return tuple(replace(each, firm=True, is_literal=True) if each.label in typed else each for each in valued)

    def place(self, indices: Collection[int], *, is_sure: bool = False, about: tuple[str, ...] = ()) -> Place:
        return Place([node for node in self.screen.nodes if node.index in indices], is_sure, about)

    @cached_property
    def everywhere(self) -> Place:
        return Place(self.screen.nodes, is_sure=True)

    @property
    def before(self) -> Screen:
        return next((screen for screen in reversed(self.earlier) if screen.nodes), Screen())
