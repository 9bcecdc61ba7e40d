"""The ways in which a program can be loaded, and what a runtime says about the need for them."""

import enum
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from grader.marks.findings import Place


class Way(enum.Enum):
    WHOLE = "whole"
    """From top to bottom, as a module. The first error ends it."""
    PAST_FAILURES = "past failures"
    """From top to bottom, as its author would run it. A statement that fails costs only what depends on it."""
    DEFINITIONS = "definitions"
    """Only the statements that the rubric's functions need, and past failures too."""
    NOTHING = "nothing"
    """None of it is run until it is called as a program."""
    PAST_IMPORTS = "past imports"
    """The same, but an import of the program's may fail, and so may any statement of a module that it imports."""


@dataclass(frozen=True)
class Loading:
    way: Way = Way.WHOLE
    functions: tuple[str, ...] = ()
    """Those that the rubric names."""
    until: Place | None = None
    """Names keep the values that they had after this statement. One that had none yet takes its first."""
    order: tuple[str, ...] = ()
    """Only these chunks, in this order. By default all, from the top."""
    for_variables: bool = False
    """The script's variables are wanted, and not only its `functions`, so no statement may be left out."""

    def arranged(self, chunks: dict[str, str]) -> dict[str, str]:
        return {name: chunks[name] for name in self.order} if self.order else chunks

    def as_record(self) -> dict[str, Any]:
        """For a stored finding."""
        return self.request() | {"order": list(self.order), "for_variables": self.for_variables}

    @classmethod
    def from_record(cls, record: dict[str, Any]) -> "Loading":
        until = Place(*record["until"]) if record["until"] else None
        functions, order = tuple(record["functions"]), tuple(record["order"])
        return cls(Way(record["way"]), functions, until, order, record["for_variables"])

    def request(self) -> dict[str, Any]:
        """Its part of a `load` or `scan` request."""
        until = [self.until.file, self.until.line] if self.until else None
        return {"way": self.way.value, "functions": list(self.functions), "until": until}


@dataclass(frozen=True)
class Survey:
    """What a reading of the code says about one function. It spares the ways that could make no difference."""

    self_contained: bool = False
    """It reaches only functions, imports and plain constants, and each of those is set once."""
    has_analysis: bool = True
    """The file has statements that loading its definitions leaves out."""
    definitions: Sequence[Place] = ()
    """Each statement that defines it, in order."""
    moments: Sequence[Place] = ()
    """Its last definition and its first use after that, if a name that it reaches is set again later.

    For a variable, also its last few changes in place.
    """
