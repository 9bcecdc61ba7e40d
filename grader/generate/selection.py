"""Chooses a suite's cases from a larger pool, by what they tell apart."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence

import numpy as np

from grader.generate.traits import Trait, size_relations, traits
from grader.oracles.comparer import Comparer
from grader.suite.model import Case, spread
from grader.tasks.solution import Solution
from grader.values.kind import same
from grader.values.raised import is_raised

_PER_VARIANT = 3
_LEAST_FOR_RELATIONS = 5
"""A rubric that asks for fewer cases than this cannot afford more."""


def exposing_variant(variant: Solution, pool: list[Case], comparer: Comparer) -> Iterator[Case]:
    """For each output, some edge cases and the smallest ordinary cases on which a variant differs."""
    answers = variant.answers(pool)
    for column in variant.task.outputs.judged:
        differing = []
        for case, answer in zip(pool, answers, strict=True):
            if isinstance(answer, tuple) and not same(
                answer[column], case.expected[column], comparer.comparisons[column]
            ):
                differing.append(case)
        edges = [case for case in differing if case.edge]
        # The smallest tend to differ for one reason, and a student may have made only another part of the mistake.
        yield from [*edges[:_PER_VARIANT], *spread(edges, _PER_VARIANT)]
        yield from [case for case in differing if not case.edge][:_PER_VARIANT]


def against_constants(pool: list[Case], judged: Sequence[int], comparer: Comparer) -> Iterator[Case]:
    """A constant must fail an ordinary case. Where only edge cases can show it up, some become ordinary."""
    for column in judged:
        comparison = comparer.comparisons[column]
        usual = next((case for case in pool if not case.edge), pool[-1])
        differing = [
            case for case in pool if not same(case.expected[column], usual.expected[column], comparison)
        ]
        ordinary = [case for case in differing if not case.edge]
        for case in [usual, *(spread(ordinary, 5) or differing[-3:])]:
            case.edge = False
            yield case


def whole_number_outputs(pool: list[Case], judged: Sequence[int]) -> list[int]:
    """Those that hold several choices, such as indices or labels, and no measurement."""
    return [column for column in judged if any(_variety(case.expected[column]) > 2 for case in pool)]


def most_varied(cases: list[Case], column: int, count: int) -> list[Case]:
    """A slight error in a calculation seldom moves a choice. It does so most where many options are in contention."""
    ordinary = [case for case in cases if not case.edge]
    return sorted(ordinary, key=lambda case: -_variety(case.expected[column]))[:count]


def _variety(answer: object) -> int:
    if isinstance(answer, np.ndarray) and answer.dtype.kind in "iu":
        return len(np.unique(answer))
    return 0


def raising(pool: list[Case]) -> list[Case]:
    """The first case for each error, however few are kept."""
    first = {case.expected[0].error: case for case in reversed(pool) if is_raised(case.expected)}
    return list(first.values())


def choose(pool: list[Case], telling: Iterable[Case], count: int) -> list[Case]:
    """The telling cases, the smallest, some with each trait, and a spread of the rest. The pool is by weight."""
    chosen = {id(case) for case in telling}
    ordinary = [case for case in pool if not case.edge]
    edges = [case for case in pool if case.edge]
    chosen.update(map(id, [*pool[: count // 20], *ordinary[: count // 20]]))
    if count >= _LEAST_FOR_RELATIONS:
        # The larger the other sizes are, the more a mix-up of two of them matters.
        _cover(chosen, [*ordinary[::-1], *edges[::-1]], _relations, times=1 if count < 20 else 2, most=count)
    _cover(chosen, ordinary, traits, times=2, most=count // 3)
    _cover(chosen, edges, traits, times=1, most=count // 4)
    for group, share in ((ordinary, 2 / 3), (edges, 1), (pool, 1)):
        left = [case for case in group if id(case) not in chosen]
        chosen.update(map(id, spread(left, round(share * (count - len(chosen))))))
    return [case for case in pool if id(case) in chosen]


def _relations(case: Case) -> set[Trait]:
    return set(size_relations(case.sizes))


def _cover(
    chosen: set[int], candidates: list[Case], traits_of: Callable[[Case], set[Trait]], times: int, most: int
) -> None:
    """Adds up to `most` cases, so that each trait is there so many times. The rarest traits come first."""
    found = [(case, traits_of(case)) for case in candidates]
    holders: dict[Trait, list[tuple[Case, set[Trait]]]] = {}
    covered: Counter[Trait] = Counter()
    for case, its_traits in found:
        for trait in sorted(its_traits, key=repr):
            holders.setdefault(trait, []).append((case, its_traits))
        if id(case) in chosen:
            covered.update(its_traits)
    for wanted in range(1, times + 1):
        for trait in sorted(holders, key=lambda each: len(holders[each])):
            unused = [each for each in holders[trait] if id(each[0]) not in chosen]
            if unused and most and covered[trait] < wanted:
                case, its_traits = unused[0]
                chosen.add(id(case))
                covered.update(its_traits)
                most -= 1
