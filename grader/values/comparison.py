"""How closely two values must agree."""

import dataclasses
import functools
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from typing import Literal

UpTo = Literal["order", "sign", "relabelling"]


@dataclass(frozen=True)
class Comparison:
    """A float is right within `atol + rtol * abs(expected)`. Whole numbers and text must be equal."""

    rtol: float = 1e-6
    atol: float = 1e-9
    up_to: UpTo | None = None
    ordered: bool = False
    """The labelled rows of a table must come in the same order."""
    parts: Mapping[Hashable, "Comparison"] = field(default_factory=dict)
    """For the fields, positions or columns that are compared in a way of their own."""

    def of_part(self, key: Hashable) -> "Comparison":
        return self.parts.get(key, self.plain)

    @functools.cached_property
    def plain(self) -> "Comparison":
        """The same tolerance, ignoring nothing."""
        return dataclasses.replace(self, up_to=None, parts={})

    def widened(self, extra: float) -> "Comparison":
        """With more absolute room, in every part."""
        parts = {key: part.widened(extra) for key, part in self.parts.items()}
        return dataclasses.replace(self, atol=self.atol + extra, parts=parts)


EXACT = Comparison(0, 0, ordered=True)
