"""Gathers the distinct inputs from which a suite is chosen."""

import contextlib
import itertools
from collections import Counter
from collections.abc import Iterator, Sequence

from grader.files import digest
from grader.generate.draws import Draws, Enough, SeededDraws, explore
from grader.generate.inputs import Inputs
from grader.generate.traits import size_relations
from grader.rubric.model import Question
from grader.suite.model import Case
from grader.suite.recipes import SHORT, Pattern, Recipe
from grader.values.filler import EXTREME, Fill, NoValue
from grader.values.kind import encode

_MOST_COST = 16_000_000
_TRIES_FOR_SIZES = 600
_OF_EACH_RELATION = 6
_PATTERNS = [pattern for pattern in Pattern if pattern is not Pattern.REPEATS]


class Pool:
    """It stops growing once its inputs would take too much memory."""

    def __init__(self, question: Question, inputs: Inputs, seeds_matter: bool = False) -> None:
        self._question = question
        self._inputs = inputs
        self._seeds_matter = seeds_matter
        self._draws = SeededDraws(inputs.seed)
        self._seen: set[str] = set()
        self._cost = 0

    def explore(self, recipes: Sequence[Recipe], count: int) -> list[Case]:
        """New cases that Hypothesis chooses."""
        found: list[Case] = []

        def visit(draws: Draws) -> None:
            case = self._inputs.case(draws, recipes[draws.integer(0, len(recipes) - 1)])
            if self._is_new(case):
                found.append(case)
            if self._cost > _MOST_COST and len(self._seen) >= 5:
                raise Enough

        explore(visit, self._inputs.seed, count)
        return found

    def follow(self, recipes: Sequence[Recipe]) -> list[Case]:
        """A new case by each recipe, where that gives one."""
        found = []
        for recipe in recipes:
            if self._cost > 1.5 * _MOST_COST:
                break
            with contextlib.suppress(NoValue):
                case = self._inputs.case(self._draws, recipe)
                if self._is_new(case):
                    found.append(case)
        return found

    def needed(self, cases: Sequence[Case]) -> list[Case]:
        """What every suite should be able to choose from, whatever the seed has given so far in `cases`."""
        recipes = [*SHORT * 4, *self._missing_relations(cases)]
        if self._inputs.own_arguments:
            for fill, reach in itertools.product((Fill.POSITIVE, Fill.NEGATIVE), (2, 5, None)):
                recipes.append(Recipe(fill, reach, above_least=True))
        for name, pattern in itertools.product(sorted(self._inputs.own_arguments), _PATTERNS):
            for reach in (2, 4, 6, None):
                recipes.append(Recipe(Fill.NORMAL, reach, above_least=True, pattern=(name, pattern)))
        return self.follow(recipes)

    def full_sized(self, count: int) -> list[Case]:
        return self.follow([Recipe(Fill.NORMAL, above_least=True)] * count)

    def further(self) -> Iterator[list[Case]]:
        """Edge cases for mutants that no other case exposes, from the mildest to the most extreme."""
        if not self._inputs.own_arguments:
            return
        reaches = (2, 5, None) * 4
        repeats = []
        for name, reach in itertools.product(sorted(self._inputs.own_arguments), reaches):
            repeats.append(Recipe(Fill.NORMAL, reach, pattern=(name, Pattern.REPEATS)))
        yield self.follow(repeats)
        for fill in EXTREME:
            cases = self.follow([Recipe(fill, reach) for reach in reaches])
            yield [case for case in cases if case.edge]

    def _missing_relations(self, cases: Sequence[Case]) -> Iterator[Recipe]:
        """Recipes that make each two sizes smaller, equal and larger than each other, where the ranges allow."""
        if len(self._question.sizes) < 2:
            return
        counts = Counter(relation for case in cases for relation in size_relations(case.sizes))
        for attempt in range(_TRIES_FOR_SIZES):
            with contextlib.suppress(NoValue):
                reach = (None, None, 2, 5)[attempt % 4]
                sizes, _ = self._inputs.sizes(self._draws, Recipe(Fill.NORMAL, reach), {})
                relations = size_relations(sizes)
                if any(counts[relation] < _OF_EACH_RELATION for relation in relations):
                    counts.update(relations)
                    yield Recipe(Fill.NORMAL, sizes=sizes)

    def _is_new(self, case: Case) -> bool:
        self._cost += case.cost
        key = digest(encode([case.args, case.seed if self._seeds_matter else 0]))
        is_new = key not in self._seen
        self._seen.add(key)
        return is_new
