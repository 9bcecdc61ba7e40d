"""The features of a case on which bugs tend to turn. A suite keeps some cases with each."""

import itertools
from collections.abc import Hashable, Iterator, Mapping
from typing import Any

import numpy as np

from grader.suite.model import Case
from grader.values.kind import as_numbers, size
from grader.values.raised import is_raised

Trait = tuple[Hashable, ...]

_MOST_LOOKED_AT = 10_000


def size_relations(sizes: Mapping[str, int]) -> list[Trait]:
    relations: list[Trait] = []
    for (name, value), (other, other_value) in itertools.combinations(sizes.items(), 2):
        relations.append((name, other, int(np.sign(value - other_value))))
    return relations


def traits(case: Case) -> set[Trait]:
    found: set[Trait] = {("odd", name, value % 2) for name, value in case.sizes.items()}
    if is_raised(case.expected):
        found.add(("raises", case.expected[0].error))
    values: list[tuple[Hashable, Any]] = [*case.args.items(), *enumerate(case.expected)]
    for name, value in values:
        if size(value) <= _MOST_LOOKED_AT:
            found.update((name, *trait) for trait in _of_value(value))
    return found


def _of_value(value: Any) -> Iterator[Trait]:
    if isinstance(value, str):
        entries = np.array([ord(letter) for letter in value], float)
    else:
        entries = as_numbers(value)
    if not entries.size:
        yield ("empty",)
        return
    least, greatest = entries.min(), entries.max()
    yield "signs", int(np.sign(np.nan_to_num(least))), int(np.sign(np.nan_to_num(greatest)))
    if entries.size == 1:
        return
    yield "zero", bool((entries == 0).any())
    earlier, later = entries[:-1], entries[1:]
    yield "order", bool((earlier <= later).all()), bool((earlier >= later).all())
    yield "repeats", len(np.unique(entries)) < entries.size
    at_least = entries == least
    at_greatest = entries == greatest
    yield "least", bool(at_least[0]), bool(at_least[-1]), min(2, int(at_least.sum()))
    yield "greatest", bool(at_greatest[0]), bool(at_greatest[-1]), min(2, int(at_greatest.sum()))
    if at_least.sum() >= entries.size - 1 or at_greatest.sum() >= entries.size - 1:
        yield "nearly constant", int(np.sign(np.nan_to_num(np.median(entries)))), bool(least == greatest)
