"""What a file's path tells about it."""

from fnmatch import fnmatchcase
from functools import lru_cache

_TESTS = (
    "test/ tests/ spec/ specs/ e2e/ fixture/ fixtures/ mock/ mocks/ __*__/ *[._]test.* *[._]spec.* *[._]stories.* "
    "test_* conftest.py"
)


@lru_cache(maxsize=65_536)
def is_test(path: str) -> bool:
    return is_like(path, _TESTS)


def is_like(path: str, patterns: str) -> bool:
    """Each pattern is for the file's name or, if it ends in a slash, for any folder above the file."""
    *folders, name = path.split("/")
    parts = [name, *(f"{folder}/" for folder in folders)]
    return any(
        fnmatchcase(part, pattern) and part.endswith("/") == pattern.endswith("/")
        for pattern in patterns.split()
        for part in parts
    )
