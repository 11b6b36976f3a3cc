"""Lists of telltale pieces of text."""


class Fragments:
    """Pieces that are sought anywhere in a text, inside words and names too, and in any case."""

    def __init__(self, listed: str) -> None:
        """`listed` is in lower case, with commas between the pieces."""
        self._pieces = listed.split(", ")

    def found_in(self, text: str) -> bool:
        return any(map(text.lower().__contains__, self._pieces))
