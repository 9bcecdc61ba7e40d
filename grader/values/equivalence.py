"""Lists that are the same up to their order, or up to the names of their labels."""

from typing import Any

import numpy as np

from grader.values.comparison import Comparison, UpTo
from grader.values.frame import Frame
from grader.values.kind import encode, same
from grader.values.numeric import as_array

_MOST_TO_MATCH = 2000


def in_any_order(actual: list[Any], expected: list[Any], comparison: Comparison) -> bool:
    if len(actual) != len(expected):
        return False
    pairs = zip(_sorted(actual), _sorted(expected), strict=True)
    # Rounding can reorder rows that begin alike, so what sorting does not pair is matched one by one.
    unpaired = [(ours, theirs) for ours, theirs in pairs if not same(ours, theirs, comparison)]
    candidates = [ours for ours, _ in unpaired]
    for _, wanted in unpaired:
        for position, candidate in enumerate(candidates[:_MOST_TO_MATCH]):
            if same(candidate, wanted, comparison):
                del candidates[position]
                break
        else:
            return False
    return True


def relabelled(actual: list[Any], expected: list[Any]) -> bool:
    if len(actual) != len(expected) or not all(map(_is_label, [*actual, *expected])):
        return False
    pairs = set(zip(actual, expected, strict=True))
    return len(set(actual)) == len(set(expected)) == len(pairs)


def canonical(value: Any, up_to: UpTo | None, ordered: bool = True) -> Any:
    """One representative of all the values that are the same up to order, sign or relabelling."""
    if isinstance(value, Frame):
        return _canonical_frame(value, up_to, ordered)
    if not up_to or not isinstance(value, np.ndarray | list | tuple) or not len(value):
        return value
    if up_to == "sign":
        array = as_array(value)
        if array is None:
            return value
        return array * np.where(np.real(array).sum(axis=0) < 0, -1, 1)
    items = value.tolist() if isinstance(value, np.ndarray) else list(value)
    if up_to == "order":
        return _sorted(items)
    first_seen: dict[bytes, int] = {}
    return [first_seen.setdefault(encode(label), len(first_seen)) for label in items]


def _canonical_frame(frame: Frame, up_to: UpTo | None, ordered: bool) -> Any:
    if not frame.is_only_numbered and not ordered:
        keys = list(map(repr, zip(frame.row_keys(), frame.records(), strict=True)))
        frame = frame.with_rows(sorted(range(frame.rows), key=keys.__getitem__))
    if not up_to:
        return frame
    names = list(map(repr, frame.column_keys()))
    frame = frame.with_columns(sorted(range(len(names)), key=names.__getitem__))
    if up_to != "order":
        return [canonical(column.entries, up_to) for column in frame.columns]
    return sorted(frame.records(), key=repr) if frame.is_only_numbered else frame


def _is_label(item: Any) -> bool:
    return isinstance(item, int | float | str) and item == item


def _sorted(items: list[Any]) -> list[Any]:
    try:
        return sorted(items)
    except (TypeError, ValueError):
        return items
