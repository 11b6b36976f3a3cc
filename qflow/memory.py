"""Sets the garbage collector for a short process."""

import atexit
import gc


def collect_rarely() -> None:
    """A run keeps nearly all that it imports and reads, so collecting often, or at exit, only walks that again."""
    gc.set_threshold(2_000_000)
    atexit.register(gc.freeze)
