"""The interface of one of the instructor's functions, wherever it runs."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from grader.errors import RubricError
from grader.values.kind import Kind
from grader.values.notation import Dialect
from grader.values.sizes import Sizes

Offered = Mapping[str, Any]
"""The values that a function may take, by name. Those that it takes have been through its `present`."""


class NoVerdict(Exception):
    """The function hung, or needs something that its interpreter lacks. That proves nothing about a result."""


class Failed(Exception):
    """The function raised an error or crashed."""

    def __init__(self, message: str, place: str = "") -> None:
        super().__init__(f"{message:.300} ({place})" if place else message[:300])
        self.declines = "decline" in message.lower()


@dataclass(frozen=True)
class Reply:
    """What a check or a measure made of one result."""

    value: Any = None
    refusal: str | None = None
    """The sentence of an assertion that failed. It is empty if the instructor wrote none."""
    failure: Failed | None = None


@dataclass(frozen=True)
class Parameters:
    names: Sequence[str]
    optional: Sequence[str] = ()
    takes_all: bool = False


class InstructorFunction(ABC):
    """A function that takes whichever of the values on offer it names.

    It is a generator (`make`) or it looks at results (`examine`). Either way it meets values in its own
    language's conventions: `present` brings them there, and `adopt` and `as_data` bring them back.
    """

    dialect = Dialect()

    def __init__(self, name: str, parameters: Parameters) -> None:
        self.name = name
        self._parameters = parameters

    def names(self, key: str) -> bool:
        # An argument called `lambda` or `in` is taken as `lambda_` or `in_`.
        return key in self._parameters.names or f"{key}_" in self._parameters.names

    def takes(self, key: str) -> bool:
        return self._parameters.takes_all or self.names(key)

    def taken(self, offered: Offered) -> dict[str, Any]:
        """The value for each of its parameters."""
        chosen = dict(offered) if self._parameters.takes_all else {}
        for name in self._parameters.names:
            key = name if name in offered else name.removesuffix("_")
            if key in offered:
                chosen[name] = offered[key]
            elif name not in self._parameters.optional:
                raise RubricError(f"{self.name} asks for {name}, but may take only: {', '.join(offered)}")
        return chosen

    @abstractmethod
    def present(self, value: Any, kind: Kind) -> Any:
        """A stored value, whose indices count from 0, as this function is to be given it."""

    @abstractmethod
    def make(self, offered: Offered, rng: np.random.Generator, seconds: float) -> Any:
        """What a generator gives, with all its chance drawn from `rng`. Raises Failed."""

    @abstractmethod
    def adopt(self, made: Any, kind: Kind, sizes: Sizes) -> Any:
        """What it made, as a value of a declared type. Raises Misfit."""

    def as_data(self, made: Any) -> Any:
        """What it made where no type is declared. Raises Misfit."""
        return made

    def as_record(self, made: Any) -> dict[Any, Any] | None:
        """What it made, if that holds values by name."""
        return dict(made) if isinstance(made, Mapping) else None

    @abstractmethod
    def examine(self, offers: Iterable[Offered], seeds: Sequence[int], seconds: float) -> list[Reply]:
        """A reply to each offer, which may take `seconds`. Raises NoVerdict."""
