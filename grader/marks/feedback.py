"""A failure as plain text."""

from collections.abc import Sequence

from grader.marks.findings import Exhibit, Failure
from grader.text import printable


def as_text(failure: Failure | None, notes: Sequence[str]) -> str:
    lines = []
    for each in failure.with_further() if failure else []:
        lines += _lines(each)
    return printable("\n".join(filter(None, [*lines, *notes])))


def exhibit_as_text(exhibit: Exhibit | None) -> str:
    """Whether the answer was found, and what the marker is shown."""
    if exhibit is None:
        return ""
    lines = [
        f"{exhibit.summary}: {exhibit.place}" if exhibit.place else f"{exhibit.summary}.",
        *exhibit.notes,
    ]
    lines += [f"Shown to the marker: {each.title}" for each in exhibit.attachments]
    lines += [writing.text for writing in exhibit.writings if writing.sort == "prose"]
    return printable("\n".join(lines))


def _lines(failure: Failure) -> list[str]:
    lines = [failure.headline, failure.call]
    for place in failure.trace:
        is_in_function = place.function not in ("", "<module>")
        inside = f", in {place.function}" if is_in_function else ""
        lines += [f"{place.file}, line {place.line}{inside}:", f"    {place.text}"]
    return [*lines, *failure.details, *failure.hints]
