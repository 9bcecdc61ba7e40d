"""Calls that are each made with one statement of the program changed, so that one worker can try many edits."""

from collections.abc import Sequence
from dataclasses import dataclass

OUT_OF_STEPS = "OutOfSteps"
"""In the message of a call that was stopped for its steps."""
_LEAST_STEPS = 10_000
_STEPS_FOR_EACH = 10


def steps_allowed(taken: int) -> int:
    """For an edit, where the code as it is takes so many."""
    return _LEAST_STEPS + _STEPS_FOR_EACH * taken


@dataclass(frozen=True)
class Patch:
    """A top-level statement, to stand in for the one that starts on this line."""

    file: str
    line: int
    text: str


@dataclass(frozen=True)
class Patching:
    patches: Sequence[Patch | None]
    """One for each call. None leaves the program as it is."""
    steps: int
    """The most that a call may take. A step is a line of the program, or else a round of a loop."""
    covers: bool = False
    """Each reply tells the steps that were taken, and if it can, the lines that were reached."""
