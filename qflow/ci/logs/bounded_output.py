"""Holds a step's output in bounded memory: its start, its end, and what looks like an error in between."""

import re
from collections import deque

_PIECE = 1 << 15
_EDGE_PIECES = 32
_MIDDLE_PIECES = 64
_DIGITS = b"0123456789"
# Each starts with a literal, which the regular expression engine finds far faster than an alternation.
_ERROR_MARKS = [
    re.compile(sign + rb".{0,120}")
    for sign in (
        rb"rror(?:[:\[\]\x1b]| TS\d|  | code)",
        rb"ERROR",
        rb"FAIL",
        rb"\.py:\d",
        rb"\xe2\x97\x8f",  # Jest's bullet
        rb"warn[\]\x1b]",
        rb"ould reformat",
    )
]


class BoundedOutput:
    def __init__(self) -> None:
        self._start: list[bytes] = []
        self._middle: dict[int, bytes] = {}
        self._end: deque[bytes] = deque()
        self._previous = b""
        self._count = 0
        self._shapes: set[bytes] = set()

    def add(self, lines: bytes) -> None:
        start = 0
        while start < len(lines):
            end = lines.find(b"\n", start + _PIECE) + 1 or len(lines)
            self._add_piece(lines[start:end])
            start = end

    def text(self) -> str:
        middle = (piece for number, piece in self._middle.items() if number <= self._count)
        return b"".join([*self._start, *middle, *self._end]).decode(errors="replace")

    @property
    def is_cut(self) -> bool:
        return any(number not in self._middle for number in range(1, self._count + 1))

    def _add_piece(self, piece: bytes) -> None:
        if len(piece) > 2 * _PIECE:
            piece = piece[: 2 * _PIECE] + b"\n"
        last = self._end or self._start
        if last and len(last[-1]) < _PIECE:
            last[-1] += piece
        elif len(self._start) < _EDGE_PIECES:
            self._start.append(piece)
        else:
            self._end.append(piece)
            if len(self._end) > _EDGE_PIECES:
                self._keep_if_error(self._end.popleft())

    def _keep_if_error(self, piece: bytes) -> None:
        """An error's heading and its stack may lie across a cut, so both neighbours are kept with it."""
        self._count += 1
        if len(self._middle) < _MIDDLE_PIECES and self._has_new_error(piece):
            self._middle |= {self._count - 1: self._previous, self._count: piece, self._count + 1: self._end[0]}
        self._previous = piece

    def _has_new_error(self, piece: bytes) -> bool:
        """A message repeated with other numbers is noise, and must not use up the room."""
        lines = b"\n".join(line for sign in _ERROR_MARKS for line in sign.findall(piece))
        shapes = set(lines.translate(None, _DIGITS).splitlines()) - self._shapes
        self._shapes |= shapes
        return bool(shapes)
