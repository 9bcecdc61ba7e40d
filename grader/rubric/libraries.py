"""The Python libraries that a question needs for its own arguments and lines, whatever the work imports."""

import re
from collections.abc import Iterable, Iterator

from grader.rubric.model import Argument, Output, Question

_IN_LINES = {"torch": re.compile(r"\b(torch|nn)\."), "pandas": re.compile(r"\b(pd|pandas)\.")}
_TABLE = re.compile(r"\b(table|series)\b")
_ARRAY = re.compile(r"\b(float|int|bool|complex|number|index)\s*\[|\bany\b|\b(list|tuple|dict)\b(?!\s*\[)")


def libraries_of(question: Question) -> list[str]:
    lines = question.lines_for("python3") or ""
    needed = {library for library, sign in _IN_LINES.items() if sign.search(lines)}
    if question.has_tensors:
        needed.add("torch")
    if any(each.table is not None or _TABLE.search(each.type or "") for each in _passed(question)):
        needed.add("pandas")
    return sorted(needed)


def may_have_arrays(question: Question) -> bool:
    """Whether an array may be among the values that its code is given, or gives."""
    if question.program or question.manual:
        return False
    outputs = [each for each in _within(question.returns.values()) if not each.fields]
    return any(map(_may_be_array, _passed(question))) or any(
        _ARRAY.search(each.type or "") for each in outputs
    )


def _may_be_array(argument: Argument) -> bool:
    if argument.type is not None:
        return bool(_ARRAY.search(argument.type))
    is_said = argument.values or argument.function or argument.fields or argument.table is not None
    return bool(argument.shape) or not is_said


def _passed(question: Question) -> list[Argument]:
    """The arguments and fields that reach the code as values, and not as text."""
    values = [each for each in question.args.values() if not each.file and not question.program]
    return [each for each in _within(values) if isinstance(each, Argument)]


def _within(declared: Iterable[Argument | Output]) -> Iterator[Argument | Output]:
    for each in declared:
        yield each
        yield from _within((each.fields or {}).values())
