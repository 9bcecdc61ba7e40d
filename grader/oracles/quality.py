"""A measure of the result must come within a margin of the reference's."""

import dataclasses
import math
from statistics import fmean

from grader.oracles import tolerance
from grader.oracles.oracle import Judgement, right_on_ordinary_cases
from grader.oracles.written import Written
from grader.rubric import model
from grader.rubric.model import Question
from grader.suite.model import Answer, Case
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

    def objection(self, case: Case, answer: Answer) -> str | None:
        # Measured even where only the mean counts, so that a result which cannot be measured fails here.
        measures = self._measures(case, answer)
        if measures and self._rule.over == "each":
            return self._shortfall(*measures)
        return None

    def judge_together(self, judgement: Judgement, host: Host) -> Judgement:
        if self._rule.over != "mean" or judgement.failure or not right_on_ordinary_cases(judgement.tallies):
            return judgement
        measured = []
        for result in judgement.results:
            measures = self._measures(result.case, result.answer) if result.values_right else None
            if measures:
                measured.append((result.case, *measures))
        if not measured:
            return judgement
        shortfall = self._shortfall(fmean(each[1] for each in measured), fmean(each[2] for each in measured))
        if not shortfall:
            return judgement
        case, ours, theirs = max(measured, key=lambda each: self._behind(each[1], each[2]))
        failure = self.task.counterexample(f"on average, {shortfall}. It does worst on:", case)
        failure.details.append(f"{self._rule.label} {ours:.4g}, where the reference reaches {theirs:.4g}")
        return dataclasses.replace(judgement, failure=failure)

    def _measures(self, case: Case, answer: Answer) -> tuple[float, float] | None:
        """The quality of this answer and of the reference's, unless the measure passes over this case."""
        theirs = self.ask(case, case.expected)
        if theirs is None:
            return None
        ours = self.ask(case, answer)
        return math.nan if ours is None else float(ours), float(theirs)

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
