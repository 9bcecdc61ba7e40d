"""An assignment, ready to grade with."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from grader.rubric.model import Rubric

Answer = tuple[Any, ...]
"""A value for each output. Indices count from 0 here, whatever the language."""
Draws = NDArray[np.float64]
"""A row of numbers for each draw of a randomised function."""


@dataclass
class Case:
    args: dict[str, Any]
    sizes: dict[str, int] = field(default_factory=dict)
    edge: bool = False
    seed: int = 0
    extras: dict[str, Any] = field(default_factory=dict)
    """Data for the check function that the student never sees."""
    continuous: list[str] = field(default_factory=list)
    """Arguments in which even a whole number is a measurement, not a label."""
    expected: Answer = ()
    variants: dict[str, Answer] = field(default_factory=dict)
    """The answer of each variant that has a single one here."""
    draws: dict[str, Draws] = field(default_factory=dict)
    """Of a randomised function: draws of the reference (under REFERENCE) and of variants that differ from it."""


REFERENCE = ""


@dataclass
class Suite:
    """One question's cases."""

    cases: list[Case]
    """From small and round to large."""
    trials: list[Case] = field(default_factory=list)
    """Inputs on which distributions are compared."""
    groups: dict[str, list[Case]] = field(default_factory=dict)
    """The inputs of the bounds, by their generator."""
    digest: str = ""


@dataclass
class Assignment:
    """All that grading needs, as plain data that can be sent to another machine or packed in a kit."""

    name: str
    rubric: Rubric
    provided: dict[str, bytes]
    starters: dict[str, bytes]
    reference: dict[str, bytes]
    """The files at the top of the reference's folder. A kit has none."""
    scripts: dict[str, bytes]
    """The Python files in which check functions, measures and generators are looked up."""
    variants: dict[str, dict[str, bytes]] = field(default_factory=dict)
    """Each variant's files, by its `solution`."""
    suites: dict[str, Suite] = field(default_factory=dict)
    other_files: str = ""
    """A digest of the other files under the reference's folder, which generators and checks may read."""
