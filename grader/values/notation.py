"""What a language must be able to write, so that any value can be shown as its code."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from numpy.typing import NDArray

if TYPE_CHECKING:
    from grader.values.frame import Frame


@dataclass(frozen=True)
class Dialect:
    """The habits of a language that change what counts as the same value."""

    first_index: int = 0
    loose: bool = False
    """It does not tell a scalar from one entry, a vector from a column, or integers from doubles."""


class Notation(ABC):
    """Each kind of value writes itself from these pieces. Items arrive already written."""

    @abstractmethod
    def nothing(self) -> str: ...

    @abstractmethod
    def number(self, value: complex) -> str: ...

    @abstractmethod
    def text(self, value: str) -> str: ...

    @abstractmethod
    def array(self, value: NDArray[Any]) -> str: ...

    def tensor(self, entries: NDArray[Any]) -> str:
        return self.array(entries)

    @abstractmethod
    def sequence(self, container: type, items: list[str]) -> str: ...

    @abstractmethod
    def mapping(self, items: dict[Any, str]) -> str: ...

    @abstractmethod
    def function(self, name: str) -> str: ...

    @abstractmethod
    def table(self, value: "Frame") -> str: ...

    @abstractmethod
    def series(self, value: "Frame") -> str: ...
