"""A suite file's bytes as text, in a form that can be turned back into the same bytes."""

from typing import NamedTuple

from charset_normalizer import from_bytes

# What spreadsheets and test-management tools write. Config names any other.
_USUAL_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "latin_1"]


class DecodedFile(NamedTuple):
    text: str
    encoding: str
    mark: bytes

    def encode(self, text: str) -> bytes:
        return self.mark + text.encode(self.encoding)


def decode(data: bytes, encoding: str = "") -> DecodedFile | None:
    """None if the bytes are not text in any encoding that we take."""
    # Only the first few characters are sampled, so that odd symbols in a cell never outvote valid UTF-8.
    match = from_bytes(
        data,
        cp_isolation=[encoding, "utf_16"] if encoding else _USUAL_ENCODINGS,
        steps=1,
        chunk_size=8,
        threshold=10,
        preemptive_behaviour=False,
    ).best()
    if match is None or "\0" in str(match)[:100]:
        return None
    codec = match.encoding
    if codec in ("utf_16", "utf_32"):
        codec += "_le" if data.startswith(b"\xff\xfe") else "_be"
    return DecodedFile(str(match), codec, "\ufeff".encode(codec) if match.bom else b"")
