"""What the shared edits must know about a language."""

import functools
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from grader.edits.edit import Sort

COMPARISONS: dict[str, dict[str, int]] = {
    "<": {"<=": 0, ">": 0, ">=": 1, "==": 2},
    "<=": {"<": 0, ">=": 0, ">": 1, "==": 2},
    ">": {">=": 0, "<": 0, "<=": 1, "==": 2},
    ">=": {">": 0, "<=": 0, "<": 1, "==": 2},
}
"""The part of `Table.meant` that is spelt alike everywhere."""


@dataclass(frozen=True)
class Step:
    """Something that may have been left undone to a value."""

    template: str
    """`{text}` is the value as it is written, and `{atom}` the same with brackets if it needs them."""
    sort: Sort
    label: str
    rarity: int = 2
    is_inner: bool = False
    """It is tried on operands and arguments too, and not only on whole results."""
    is_loose: bool = False
    """The outcome needs brackets if it is an operand."""


@dataclass(frozen=True)
class Table:
    levels: Mapping[str, int]
    """How tightly each binary operator binds, from 1. Assignments are among them."""
    prefixes: Mapping[str, int]
    """The same for those that come before a value."""
    postfixes: Collection[str]
    assignments: Sequence[str]
    """The usual one first."""
    applying: Collection[str]
    """The brackets that call or index the value before them."""
    meant: Mapping[str, Mapping[str, int]]
    """For each operator, those that may have been meant, with their rarity."""
    negation: str
    division: str
    index: tuple[str, str]
    """The brackets for an item of a vector. With round ones, only a variable is indexed."""
    alike: str
    """Groups of functions, constants or keywords, with commas between. In each, one is often taken for another."""
    options: Mapping[str, Sequence[str]]
    """For each function, last arguments that are often forgotten. `{}` is any variable."""
    steps: Sequence[Step]
    counts: Sequence[str]
    """Functions that give a length. The usual one first."""
    idle: Collection[str]
    """Functions that only print or complain. Their arguments are no part of a function's answer."""
    placeholders: Collection[str]
    """Functions with which a stub makes something of the right size."""

    @functools.cached_property
    def groups(self) -> list[list[str]]:
        return [group.split() for group in self.alike.split(",")]

    def like(self, name: str) -> list[str]:
        others = [other for group in self.groups if name in group for other in group if other != name]
        return list(dict.fromkeys(others))
