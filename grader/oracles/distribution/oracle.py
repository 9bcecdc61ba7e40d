"""The results must follow the reference's distribution."""

import dataclasses
import functools
from collections.abc import Callable, Iterator, Sequence

import numpy as np

from grader.feedback.showing import is_too_long
from grader.marks.findings import Failure
from grader.oracles.distribution import building, statistics
from grader.oracles.distribution.building import DRAWS, RANGE, TRIALS, VARIANTS
from grader.oracles.distribution.draws import (
    SEEDS,
    Draws,
    Matrix,
    as_draws,
    cases_that_draw,
    features,
    limits_for_many,
)
from grader.oracles.distribution.laws import LAWS, LawCheck
from grader.oracles.oracle import Judgement, Oracle, Supplier, tally
from grader.oracles.reference import Reference
from grader.rubric.model import Limits, Question, Randomised
from grader.suite.model import Case
from grader.suite.recipes import PLAIN
from grader.tasks.results import CaseResult
from grader.values.comparison import Comparison
from grader.workers.host import Host

_RETRIES = 2


class Distribution(Reference):
    """Agreeing with the reference or a fair variant under shared seeds settles it cheaply.

    Otherwise the results on the suite's cases must respect the reference's laws and ranges, and thousands of draws
    on each of a few trial inputs must have its distribution.
    """

    name = "distribution"
    single_answer = False
    chooses_cases = False
    draws = True
    recipes = PLAIN

    @classmethod
    def takes(cls, question: Question) -> bool:
        return question.random is not None

    @classmethod
    def limits(cls, question: Question, limits: Limits) -> Limits:
        assert question.random
        if not question.random.draws:
            return limits
        # One call may do the work, and the printing, of thousands.
        return dataclasses.replace(limits, output=limits.output * question.random.samples / 100)

    @property
    def _rule(self) -> Randomised:
        assert self.question.random
        return self.question.random

    @property
    def salts(self) -> bool:
        """One seed set at the top of a function that makes many draws is harmless, and need not stop it agreeing."""
        return self._rule.draws is not None

    @functools.cached_property
    def _closeness(self) -> Comparison:
        comparisons = [self.comparer.comparisons[column] for column in self.outputs.judged]
        return Comparison(comparisons[0].rtol, min(comparison.atol for comparison in comparisons))

    def build(self, supplier: Supplier) -> None:
        building.build(self.suite, self.question, supplier, Comparison())

    def judge_alone(self, result: CaseResult) -> CaseResult:
        return self.require_finite(result)

    def judge_together(self, judgement: Judgement, host: Host) -> Judgement:
        agreeing = {
            number: tallies
            for number, tallies in judgement.variants.items()
            if all(each.values_right for each in tallies.values())
        }
        is_fair = any(self.question.variants[number].fair for number in agreeing)
        if is_fair or all(each.values_right for each in judgement.tallies.values()):
            return judgement
        host.begin_sampling()
        results = self._with_better_luck(host, judgement.results)
        found = Judgement(results, {})
        if all(result.case.edge or result.values_right for result in results):
            found = self._sample(host, results, identify=not agreeing)
        found.tallies = tally(found.results, self.task)
        if found.failure:
            # Under a shared seed, the draws may show how they are wrong.
            found.failure.hints += self.diagnoses(judgement.results)
            found.variants = agreeing | dict.fromkeys(found.variants, found.tallies)
        else:
            found.variants = {}
        return found

    def _with_better_luck(
        self, host: Host, results: Sequence[CaseResult], limits: Limits | None = None
    ) -> list[CaseResult]:
        """Judged by form. Bad luck can make right code raise or divide by zero, so such a call gets other seeds."""
        judged = [self.require_finite(result.by_form()) for result in results]
        for retry in range(1, _RETRIES + 1):
            unlucky = [at for at, result in enumerate(judged) if result.outcome and not result.values_right]
            if not unlucky or any(result.fault and result.fault.fatal for result in judged):
                break
            cases = []
            for at in unlucky:
                case = judged[at].case
                cases.append(dataclasses.replace(case, seed=(case.seed + retry * 1_000_003 + at) % SEEDS))
            again = self.task.run(host, self.task.batch(cases, True, limits))
            for at, result in zip(unlucky, map(self.require_finite, again), strict=False):
                if result.values_right:
                    judged[at] = result
        return judged

    def _draws(self, results: Sequence[CaseResult]) -> Draws:
        return as_draws([result.answer for result in results], self.question)

    def _sample(self, host: Host, results: list[CaseResult], identify: bool) -> Judgement:
        """With `identify`, a wrong distribution is also compared with the variants'."""
        names = [self.outputs.names[column] for column in self.outputs.judged]
        laws = LawCheck(names, self.suite.facts[LAWS], self._closeness.rtol)
        failure = self._judge_suite(host, results, laws)
        trials = self.suite.groups[TRIALS]
        candidates = list(trials[0].facts[VARIANTS]) if identify else []
        is_like_reference = True
        samples: list[Matrix] = []
        # A small first look settles a clear failure cheaply.
        for look, number in enumerate([0, *range(len(trials))]):
            if failure and not candidates:
                break
            count = self._count(look, failure is not None, candidates)
            drawn = self._draw_many(host, trials[number], count)
            broken = next((result for result in drawn if not result.values_right), None)
            if broken:
                broken.case = dataclasses.replace(broken.case, edge=False)
                return Judgement([*results, broken], {})
            draws = self._draws(drawn)
            samples[number:] = [features(draws)]
            laws.observe(drawn[0].case, draws)
            failure = failure or self._broken_law(laws)
            so_far = trials[: number + 1]
            references = [trial.facts[DRAWS] for trial in so_far]
            if is_like_reference and statistics.differ(samples, references, self._closeness):
                is_like_reference = False
                failure = failure or self._distribution_failure(drawn[0].case, samples[-1], references[-1])
            candidates = [
                variant
                for variant in candidates
                if not statistics.differ(
                    samples, [each.facts[VARIANTS][variant] for each in so_far], self._closeness
                )
            ]
        matched = [] if is_like_reference else candidates
        return Judgement(results, {}, {variant: {} for variant in matched}, failure)

    def _count(self, look: int, has_failed: bool, candidates: list[int]) -> int:
        if look == 0:
            return self._rule.samples // 10
        if has_failed and not any(self.question.variants[variant].fair for variant in candidates):
            return self._rule.samples // 5  # naming a mistake needs fewer draws than ruling one out
        return self._rule.samples

    def _draw_many(self, host: Host, trial: Case, count: int) -> list[CaseResult]:
        limits = limits_for_many(self.question, self.task.terms.limits)
        cases = cases_that_draw(self.question, trial, count, offset=count)
        return self._with_better_luck(
            host, self.task.run(host, self.task.batch(cases, limits=limits)), limits
        )

    def _judge_suite(self, host: Host, results: list[CaseResult], laws: LawCheck) -> Failure | None:
        """Finds what one long run cannot show: a fault in some rows only, or at some sizes."""
        drawn = self._draws_by_case(results)
        for case, draws in drawn:
            laws.observe(case, draws)
        failure = self._broken_law(laws)
        if failure or not self._strays(drawn):
            return failure
        # A program that seeds itself draws alike on every case, which must not be held against it.
        salted = self.task.run(host, self.task.batch([result.case for result in results], salt=True))
        return self._strays(self._draws_by_case(self._with_better_luck(host, salted)))

    def _draws_by_case(self, results: list[CaseResult]) -> list[tuple[Case, Draws]]:
        drawn = [(result.case, self._draws([result])) for result in results if result.values_right]
        return [(case, draws) for case, draws in drawn if len(draws[0])]

    def _strays(self, drawn: list[tuple[Case, Draws]]) -> Failure | None:
        tables = [(case, features(draws)) for case, draws in drawn]
        strays = []
        for case, table in tables:
            low, high = case.facts[RANGE]
            strays.append(statistics.outside(table, low, high, self._closeness))
        if not statistics.too_many_stray(strays):
            return None
        straying = [number for number, rows in enumerate(strays) if rows.any()]
        case, table = tables[straying[0]]
        row = int(strays[straying[0]].argmax())
        subject = "a draw" if self._rule.draws else "its result"
        headline = (
            f"{subject} is outside the usual range on {len(straying)} of {len(strays)} inputs; the smallest:"
        )
        failure = self.task.counterexample(headline, case)
        if table.shape[1] == 1:
            low, high = case.facts[RANGE]
            place = f"row {row + self.outputs.dialect.first_index}: " if self._rule.draws else ""
            failure.details.append(f"{place}expected about {low:.4g} to {high:.4g}, got {table[row, 0]:.4g}")
        return failure

    def _broken_law(self, laws: LawCheck) -> Failure | None:
        for violation in laws.proven():
            share = f"{violation.count} of its {laws.seen} draws"
            headline = f"{violation.sentence}, but this does not hold in {share}; for example:"
            failure = self.task.counterexample(headline, violation.case)
            if not is_too_long(violation.entries):
                groups = [", ".join(f"{entry:.7g}" for entry in group) for group in violation.entries]
                failure.details.append(f"one draw gave {'; '.join(groups)}")
            return failure
        return None

    def _distribution_failure(self, case: Case, sample: Matrix, reference: Matrix) -> Failure:
        headline = f"its {len(sample)} draws do not have the right distribution on this input:"
        failure = self.task.counterexample(headline, case)
        if sample.shape[1] == 1:
            failure.details.append(
                f"5th, 25th, 50th, 75th and 95th percentiles: expected about {_spread(reference)}"
            )
            failure.details.append(f"got {_spread(sample)}")
        if (sample == sample[0]).all():
            failure.hints.append("Every draw is the same. Is the generator seeded again each time?")
        return failure

    def explain(self, result: CaseResult, failure: Failure) -> None:
        Oracle.explain(self, result, failure)

    def hints(self, results: Sequence[CaseResult]) -> Iterator[str]:
        yield from ()

    def publish(self, case: Case, public: Case) -> None:
        super().publish(case, public)
        public.facts = case.facts

    def public_groups(self, is_barred: Callable[[Case], bool]) -> dict[str, list[Case]] | None:
        trials = [trial for trial in self.suite.groups[TRIALS] if not is_barred(trial)]
        return {TRIALS: trials} if trials else None


def _spread(draws: Matrix) -> str:
    quantiles = np.quantile(draws[:, 0], [0.05, 0.25, 0.5, 0.75, 0.95])
    return ", ".join(f"{float(f'{value:.4g}'):g}" for value in quantiles)
