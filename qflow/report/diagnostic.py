"""A finding as a terminal shows it: what, where, the text itself, and the cure."""

from collections.abc import Iterator, Sequence


def diagnostic(
    headline: str,
    place: str,
    lines: Sequence[tuple[int, str]],
    underlined: tuple[int, int],
    notes: Sequence[str],
    help: str,
) -> Iterator[str]:
    """`lines` are numbered, and `underlined` is a stretch of the first."""
    gutter = " " * len(str(max(number for number, _ in lines)))
    yield headline
    yield f"{gutter}--> {place}"
    start, end = underlined
    for index, (number, text) in enumerate(lines):
        if text.strip():
            yield f"{number:>{len(gutter)}} | {text.expandtabs(1)}"
            if index == 0 and 0 < end - start < len(text.strip()):
                yield f"{gutter} | {' ' * start}{'^' * (end - start)}"
    yield from (f"{gutter} = {note}" for note in notes)
    yield f"help: {help}"
