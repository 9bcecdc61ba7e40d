"""The mean result over several inputs must lie within bounds: for a pipeline whose method is left open."""

import dataclasses
import math
from collections.abc import Callable
from statistics import NormalDist, fmean

from grader.errors import RubricError, under
from grader.oracles.distribution.statistics import FALSE_ALARM
from grader.oracles.oracle import Judgement, Oracle, Supplier, right_on_ordinary_cases, tally
from grader.rubric.model import Bound, Question
from grader.suite.model import Case
from grader.suite.recipes import Recipe
from grader.tasks.results import CaseResult
from grader.values.filler import Fill
from grader.workers.host import Host

GROUP_OF_EACH = "groups of the bounds"
"""Bounds that name one generator share a group. The generator's name would tell students what is tested."""


class Bounds(Oracle):
    name = "bounds"
    fixes_method = False
    chooses_cases = False

    @classmethod
    def takes(cls, question: Question) -> bool:
        return bool(question.bounds)

    def build(self, supplier: Supplier) -> None:
        self.suite.facts[GROUP_OF_EACH] = group_names(self.question)
        for number, (bound, name) in enumerate(
            zip(self.question.bounds, group_names(self.question), strict=True)
        ):
            if name in self.suite.groups:
                continue
            count = max(other.count for other in self.question.bounds if other.inputs == bound.inputs)
            question = dataclasses.replace(self.question, inputs=bound.inputs)
            with under("bounds", number):
                cases = supplier.inputs(question, [Recipe(Fill.NORMAL)], 2 * count + 2, bound.inputs)
            if len(cases) < count:
                message = f"{bound.inputs} gives fewer than {count} different inputs. Have it draw from `rng`"
                raise RubricError(message, "bounds", number, "inputs")
            self.suite.groups[name] = cases[-count:]

    def judge_each(self, results: list[CaseResult]) -> list[CaseResult]:
        return [self.require_finite(result) for result in results]

    def judge_together(self, judgement: Judgement, host: Host) -> Judgement:
        if judgement.failure or not right_on_ordinary_cases(judgement.tallies):
            return judgement
        numbers_by_group: dict[str, list[float]] = {}
        for bound, name in zip(self.question.bounds, self.suite.facts[GROUP_OF_EACH], strict=True):
            if name not in self.suite.groups:  # a kit lacks one that could only repeat grading's inputs
                continue
            cases = self.suite.groups[name][: bound.count]
            numbers = numbers_by_group.setdefault(name, [])
            for result in self.judge_each(self.task.run(host, self.task.batch(cases[len(numbers) :]))):
                if not result.values_right:
                    result.case = dataclasses.replace(result.case, edge=False)
                    results = [*judgement.results, result]
                    return dataclasses.replace(judgement, results=results, tallies=tally(results, self.task))
                numbers.append(result.answer[0].real)
            mean = fmean(numbers[: bound.count])
            broken = self._broken(bound, mean)
            if broken:
                headline = (
                    f"on inputs like this its mean result is {mean:.3g}, where a right one gives {broken}:"
                )
                failure = self.task.counterexample(headline, cases[0])
                failure.details.append(f"got {numbers[0]:.4g}")
                failure.hints += filter(None, [bound.note])
                return dataclasses.replace(judgement, failure=failure)
        return judgement

    def _broken(self, bound: Bound, mean: float) -> str | None:
        """The limit that the mean breaks, taking it to be normal with the spread that the rubric states."""
        deviations = NormalDist().inv_cdf(1 - FALSE_ALARM / len(self.question.bounds))
        slack = deviations * bound.spread / math.sqrt(bound.count)
        if bound.at_least is not None and not mean >= bound.at_least - slack:
            return f"at least {bound.at_least - slack:.3g}"
        if bound.at_most is not None and not mean <= bound.at_most + slack:
            return f"at most {bound.at_most + slack:.3g}"
        return None

    def public_groups(self, is_barred: Callable[[Case], bool]) -> dict[str, list[Case]]:
        groups = {name: self.suite.groups[name] for name in self.suite.facts[GROUP_OF_EACH]}
        return {name: cases for name, cases in groups.items() if not any(map(is_barred, cases))}


def group_names(question: Question) -> list[str]:
    generators = [bound.inputs for bound in question.bounds]
    return [f"bound {generators.index(generator)}" for generator in generators]
