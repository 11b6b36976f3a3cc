"""What a file's path tells about it."""

from fnmatch import fnmatchcase


def is_like(path: str, patterns: str) -> bool:
    """Each pattern is for the file's name or, if it ends in a slash, for any folder above the file."""
    *folders, name = path.split("/")
    parts = [name, *(f"{folder}/" for folder in folders)]
    return any(
        fnmatchcase(part, pattern) and part.endswith("/") == pattern.endswith("/")
        for pattern in patterns.split()
        for part in parts
    )
