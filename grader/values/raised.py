"""An error as an answer, for a question with `raises`."""

from dataclasses import dataclass
from typing import Any

from grader.values import wire
from grader.values.kind import Kind
from grader.values.notation import Notation


@dataclass(frozen=True)
class Raised:
    """It stands in every output of its case."""

    error: str


@dataclass(frozen=True)
class Error(Kind):
    words = ("error",)
    holds = (Raised,)

    @classmethod
    def describe(cls, value: Any, depth: int) -> str:
        return f"an error ({value.error:.60})"

    @classmethod
    def write(cls, value: Any, notation: Notation) -> str:
        return f"<{value.error:.60}>"

    @classmethod
    def blank(cls, value: Any) -> Any:
        return value

    @classmethod
    def pack(cls, value: Any) -> wire.Tagged:
        return wire.Tagged("error", value.error)

    @classmethod
    def unpack(cls, tagged: wire.Tagged) -> Any:
        return Raised(str(tagged.content))


def is_raised(answer: tuple[Any, ...]) -> bool:
    return bool(answer) and type(answer[0]) is Raised
