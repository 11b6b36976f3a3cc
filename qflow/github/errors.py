"""Failed requests, apart from the client so that catching one imports nothing heavy."""

from collections.abc import Iterator
from contextlib import contextmanager

from qflow.errors import QflowError


class ApiError(QflowError):
    def __init__(self, cause: str, help: str, status: int) -> None:
        super().__init__(cause, help)
        self.status = status


class Forbidden(ApiError):
    """The token lacks a permission, which the help names."""


class Unavailable(ApiError):
    """A server error or a time-out: a write may or may not have happened."""


@contextmanager
def unless_deleted() -> Iterator[None]:
    """Someone may delete a comment between our reading it and our writing to it."""
    try:
        yield
    except ApiError as error:
        if error.status != 404:
            raise
