"""A failure as plain text."""

from collections.abc import Sequence

from grader.marks.findings import Failure
from grader.text import printable


def as_text(failure: Failure | None, notes: Sequence[str]) -> str:
    lines = []
    if failure:
        lines = [failure.headline, failure.call]
        for place in failure.trace:
            inside = f", in {place.function}" if place.function and place.function != "<module>" else ""
            lines += [f"{place.file}, line {place.line}{inside}:", f"    {place.text}"]
        lines += [*failure.details, *failure.hints]
    return printable("\n".join(filter(None, [*lines, *notes])))
