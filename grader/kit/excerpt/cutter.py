"""The interface of a language's way of making excerpts."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

from grader.suite.assignment import Assignment, Files

Located = tuple[str, str]
"""A file, and a function in it."""


@dataclass(frozen=True)
class Excerpt:
    files: Files
    """Without comments."""
    libraries: list[str]
    """The packages that it loads."""
    of_reference: list[str]
    """What it holds of the reference, as module.name."""


class Cutter(ABC):
    """Follows names through one language's files. None of their code is run.

    It may miss a name that is worked out as the code runs, so an excerpt must be tried before it is handed out.
    """

    def __init__(self, assignment: Assignment, solutions: Sequence[Located]) -> None:
        self.assignment = assignment
        self.solutions = solutions

    @abstractmethod
    def excerpt(self, functions: Sequence[Located]) -> Excerpt: ...
