"""Errors that end a command with status 2. Each message names the cause and the cure."""

import contextlib
from collections.abc import Iterator


class GraderError(Exception):
    """The command cannot do its job."""


class RubricError(GraderError):
    """A fault in the rubric or its reference. `path` is the trail of keys that leads to it."""

    def __init__(self, message: str, *path: str | int) -> None:
        super().__init__(message, *path)
        self.message = message
        self.path = path

    def __str__(self) -> str:
        return f"{'.'.join(map(str, self.path))}: {self.message}" if self.path else self.message


@contextlib.contextmanager
def under(*trail: str | int) -> Iterator[None]:
    """A RubricError raised inside belongs under these keys."""
    try:
        yield
    except RubricError as error:
        raise RubricError(error.message, *trail, *error.path) from None


class WorkerError(GraderError):
    """A worker could not be started or was lost, through no fault of the code under test."""
