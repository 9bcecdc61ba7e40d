"""Cases and suites: inputs with their answers, as plain data."""

from dataclasses import dataclass, field
from typing import Any, TypeVar

import numpy as np

from grader.values import floats
from grader.values.floats import Path
from grader.values.kind import cost, leaves, size

T = TypeVar("T")

Answer = tuple[Any, ...]
"""A value for each output. Indices count from 0 here, whatever the language."""
Scales = list[dict[Path, float]]
"""For each output, the typical magnitude of its floats, and of those of its parts."""

TINY = 12
"""A reader can check this many round numbers by hand."""
_FEW_ENOUGH = 200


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
    sensitivity: tuple[float, ...] = ()
    """For each output, how far it moves for each unit of relative change in the arguments."""
    variants: dict[int, Answer] = field(default_factory=dict)
    """By its place in the rubric's list, the answer of each variant that has a single one here."""
    facts: dict[str, Any] = field(default_factory=dict)
    """Whatever else an oracle has stored about this case."""

    @property
    def numbers(self) -> int:
        return size(self.args)

    @property
    def cost(self) -> int:
        return cost(self.args)

    @property
    def is_tiny(self) -> bool:
        return self.numbers <= TINY and floats.is_round(self.args)

    def weight(self) -> tuple[int, float]:
        """Orders cases from small and round to large."""
        magnitude = 0.0
        for leaf in leaves(self.args):
            if isinstance(leaf, np.ndarray):
                magnitude += float(np.abs(leaf).sum())
            elif isinstance(leaf, int | float):
                magnitude += min(abs(leaf), 1e9)
        effort = self.numbers if floats.is_round(self.args) else 4 * self.numbers
        return effort, magnitude if np.isfinite(magnitude) else 1e18


@dataclass
class Suite:
    """One question's cases, with all that judging them needs. The reference is not run again to mark anyone."""

    cases: list[Case]
    """From small and round to large."""
    oracles: list[str] = field(default_factory=list)
    """The names of those that judge it."""
    scales: Scales = field(default_factory=list)
    groups: dict[str, list[Case]] = field(default_factory=dict)
    """Further cases that an oracle asks for when it needs them."""
    facts: dict[str, Any] = field(default_factory=dict)
    """Whatever else an oracle has stored about the whole suite."""
    digest: str = ""

    def all_cases(self) -> list[Case]:
        return [*self.cases, *(case for group in self.groups.values() for case in group)]

    def is_small_enough(self, case: Case) -> bool:
        """Whether it would do as a counterexample: it is tiny, or about as small as its sort of case can be."""
        if case.is_tiny:
            return True
        smallest = next((other for other in self.cases if other.edge == case.edge), case)
        return smallest.weight()[0] <= _FEW_ENOUGH and case.weight()[0] <= smallest.weight()[0]


def spread(items: list[T], count: int) -> list[T]:
    """Up to `count` items, evenly spaced and ending with the last."""
    if count >= len(items):
        return items
    return [items[(step + 1) * len(items) // count - 1] for step in range(count)]
