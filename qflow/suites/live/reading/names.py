"""Finds the page's own names in a line, so that their words are not taken for grammar."""

from qflow.suites.live.labels import normal, segments
from qflow.suites.live.reading.scene import Scene
from qflow.suites.live.screen import Screen, per_screen
from qflow.suites.script.tokens import Token, TokenKind, TokenRun

_LONGEST_NAME = 12


def with_names_quoted(words: TokenRun, scene: Scene) -> TokenRun:
    """`Lid is loose is listed`: each name of several words that the case has met counts as a quotation."""
    known = [{*map(normal, scene.typed.values())}, *map(_names_on, (scene.screen, *scene.earlier))]
    tokens, at = [], 0
    while at < len(words):
        shortest = 2 if words.tokens[at].text[:1].isupper() else 3
        runs = (words[at:end] for end in range(min(len(words), at + _LONGEST_NAME), at + shortest - 1, -1))
        name = next((run for run in runs if _is_wordy(run) and any(normal(run.text) in names for names in known)), None)
        tokens.append(Token(TokenKind.QUOTE, "", name.text, *name.span, is_bare=True) if name else words.tokens[at])
        at += len(name) if name else 1
    return TokenRun(words.written, tuple(tokens))


def _is_wordy(run: TokenRun) -> bool:
    return not run.quotes and TokenKind.MARK not in (run.tokens[0].kind, run.tokens[-1].kind)


@per_screen
def _names_on(screen: Screen) -> frozenset[str]:
    return screen.labels.union(*(segments(node.name) for node in screen.nodes if node.named))
