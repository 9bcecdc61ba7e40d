"""What kind of case to generate."""

import enum
from collections.abc import Mapping
from dataclasses import dataclass

from grader.values.filler import Fill


class Pattern(enum.Enum):
    """A rearrangement of one argument's own entries or rows."""

    RISING = enum.auto()
    FALLING = enum.auto()
    ALL_LEAST = enum.auto()
    ALL_GREATEST = enum.auto()
    ONE_LEAST = enum.auto()
    """Every entry but one is the greatest."""
    ONE_GREATEST = enum.auto()
    REPEATS = enum.auto()
    """Some entries are copies of others."""


@dataclass(frozen=True)
class Recipe:
    fill: Fill
    reach: int | None = None
    """How far each size may rise above its least value."""
    above_least: bool = False
    """No size is at its least, which would make an edge case."""
    sizes: Mapping[str, int] | None = None
    """Exactly these."""
    pattern: tuple[str, Pattern] | None = None
    """An argument's name, and how to rearrange it."""


TINY_AND_ROUND = [Recipe(Fill.EACH, 1), Recipe(Fill.EACH, 2), Recipe(Fill.ROUND, 3)]
SHORT = [Recipe(Fill.SHORT, reach, above_least=True) for reach in (1, 2, 5)]
PLAIN = [
    Recipe(Fill.NORMAL, 2),
    Recipe(Fill.NORMAL, 5),
    Recipe(Fill.SMALL, 5),
    Recipe(Fill.NORMAL),
    Recipe(Fill.NORMAL),
    Recipe(Fill.SMALL),
    Recipe(Fill.LARGE),
    Recipe(Fill.SHIFTED),
    Recipe(Fill.FIRST_OUTLIER),
    Recipe(Fill.LAST_OUTLIER),
]
MIXED = [*TINY_AND_ROUND, Recipe(Fill.ROUND, 5), Recipe(Fill.ROUND), Recipe(Fill.ZEROS), *PLAIN]
FEW = [
    SHORT[0],
    Recipe(Fill.NORMAL, above_least=True),
    Recipe(Fill.SHIFTED, above_least=True),
    Recipe(Fill.ROUND, 3),
    Recipe(Fill.LARGE, above_least=True),
    Recipe(Fill.SMALL, above_least=True),
    SHORT[2],
    Recipe(Fill.NORMAL, 0),
    Recipe(Fill.LAST_OUTLIER, above_least=True),
    Recipe(Fill.ZEROS),
    Recipe(Fill.NORMAL, 5, above_least=True),
    Recipe(Fill.ROUND),
    Recipe(Fill.FIRST_OUTLIER, above_least=True),
]
"""In order of worth, for a question that can afford only the first few."""
