"""A measure of the result must come within a margin of the reference's."""

import dataclasses
import functools
import math
from collections.abc import Sequence
from statistics import fmean
from typing import Any

from grader.oracles import tolerance
from grader.oracles.oracle import Judgement, right_on_ordinary_cases
from grader.oracles.written import Senseless, Written
from grader.rubric import model
from grader.rubric.model import Question
from grader.suite.instructor.function import Reply
from grader.suite.model import Case
from grader.tasks.results import CaseResult
from grader.values.kind import describe, from_python
from grader.workers.host import Host


class Quality(Written):
    name = "quality"
    fixes_method = False
    chooses_cases = False

    @classmethod
    def takes(cls, question: Question) -> bool:
        return question.quality is not None

    @classmethod
    def functions(cls, question: Question) -> dict[str, str]:
        assert question.quality
        return {"quality": question.quality.measure}

    @property
    def _rule(self) -> model.Quality:
        assert self.question.quality
        return self.question.quality

    @functools.cached_property
    def _of_the_suite(self) -> dict[int, Reply]:
        """The reference's quality on each of the suite's cases, which is the same for every student."""
        cases = self.suite.cases
        return dict(zip(map(id, cases), self.ask([(case, case.expected) for case in cases]), strict=True))

    def _of_the_reference(self, case: Case) -> Reply:
        return self._of_the_suite.get(id(case)) or self.ask([(case, case.expected)])[0]

    def replies(self, results: Sequence[CaseResult]) -> list[Reply]:
        """Each value is a pair: the result's quality and the reference's. It is None where the measure passes."""
        theirs = [self._of_the_reference(result.case) for result in results]
        places = [place for place, reply in enumerate(theirs) if reply.value is not None]
        replies = list(theirs)
        for place, ours in zip(places, super().replies([results[place] for place in places]), strict=True):
            replies[place] = dataclasses.replace(ours, value=(ours.value, theirs[place].value))
        return replies

    def objection(self, case: Case, said: Any) -> str | None:
        if said is None:
            return None
        # Measured even where only the mean counts, so that a result which cannot be measured fails here.
        ours, theirs = map(_as_number, said)
        return self._shortfall(ours, theirs) if self._rule.over == "each" else None

    def judge_together(self, judgement: Judgement, host: Host) -> Judgement:
        if self._rule.over != "mean" or judgement.failure or not right_on_ordinary_cases(judgement.tallies):
            return judgement
        results = [result for result in judgement.results if result.values_right]
        measured = []
        for result, reply in zip(results, self.replies(results), strict=True):
            if reply.value is not None:
                measured.append((result.case, _as_number(reply.value[0]), _as_number(reply.value[1])))
        if not measured:
            return judgement
        shortfall = self._shortfall(fmean(each[1] for each in measured), fmean(each[2] for each in measured))
        if not shortfall:
            return judgement
        case, ours, theirs = max(measured, key=lambda each: self._behind(each[1], each[2]))
        failure = self.task.counterexample(f"on average, {shortfall}. It does worst on:", case)
        failure.details.append(f"{self._rule.label} {ours:.4g}, where the reference reaches {theirs:.4g}")
        return dataclasses.replace(judgement, failure=failure)

    def _behind(self, ours: float, theirs: float) -> float:
        return theirs - ours if self._rule.better == "higher" else ours - theirs

    def _shortfall(self, ours: float, theirs: float) -> str | None:
        rounding = tolerance.comparison_for(model.Output(), self.question.tolerance, {})
        if self._behind(ours, theirs) <= self._rule.margin + rounding.atol + rounding.rtol * abs(theirs):
            return None
        return (
            f"its {self._rule.label} is {ours:.6g}; it must come within {self._rule.margin:g} of {theirs:.6g}"
        )

    def publish(self, case: Case, public: Case) -> None:
        super().publish(case, public)
        public.expected = case.expected


def _as_number(said: Any) -> float:
    try:
        return math.nan if said is None else float(said)
    except (TypeError, ValueError, OverflowError):
        raise Senseless(f"a number, not {describe(from_python(said))}") from None
