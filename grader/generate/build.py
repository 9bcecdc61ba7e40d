"""Builds one question's suite."""

import contextlib
import dataclasses
import itertools
from collections import Counter
from collections.abc import Sequence

from grader.errors import RubricError, under
from grader.generate import selection
from grader.generate.answers import Answerer, Dropped, scales_of
from grader.generate.examples import answered_example
from grader.generate.exposing import Exposer, impatient
from grader.generate.inputs import Inputs, inputs_seed, question_seed
from grader.generate.pool import Pool
from grader.judge.solutions import open_solution, variant_files
from grader.oracles.catalogue import oracles_for
from grader.rubric.model import Question
from grader.suite.assignment import Assignment
from grader.suite.instructor.code import InstructorCode
from grader.suite.model import Case, Suite, spread
from grader.suite.recipes import FEW, Recipe
from grader.tasks.solution import Solution
from grader.values.kind import cost
from grader.values.raised import is_raised
from grader.workers.catalogue import Runtimes
from grader.workers.runtime import Fault

_POOL_FACTOR = 10
_SAMPLE_FOR_SCALES = 40
_ONE_VARIED_IN = 12
_MOST_ROUNDS = 20
_SUITE_COST = 8_000_000
"""With huge arguments there are fewer cases, so that a suite stays near 100 MB."""


def build_suite(assignment: Assignment, name: str, runtimes: Runtimes) -> Suite:
    question = assignment.rubric.questions[name]
    with under("questions", name), contextlib.ExitStack() as stack:
        solutions = [open_solution(assignment, name, runtimes)]
        for variant in question.variants:
            files = variant_files(assignment, question, variant.solution)
            solutions.append(open_solution(assignment, name, runtimes, files))
        for solution in solutions:
            stack.callback(solution.close)
        # Its own, so that what a generator keeps between calls cannot depend on which suites were built before.
        code = stack.enter_context(contextlib.closing(InstructorCode(assignment, runtimes)))
        return _Builder(assignment, name, runtimes, code, solutions[0], solutions[1:]).build()


class _Builder:
    """Generates a pool, has the reference answer it, keeps the telling cases, and lets each oracle add its own.

    It is also the oracles' `Supplier`.
    """

    def __init__(
        self,
        assignment: Assignment,
        name: str,
        runtimes: Runtimes,
        code: InstructorCode,
        reference: Solution,
        variants: list[Solution],
    ) -> None:
        self.reference = reference
        self.variants = variants
        self._assignment = assignment
        self._name = name
        self._runtimes = runtimes
        self._question = assignment.rubric.questions[name]
        self._oracles = oracles_for(self._question)
        self._code = code
        self._suite = Suite([], [oracle.name for oracle in self._oracles])

    def build(self) -> Suite:
        suite = self._suite
        cases = []
        for number, example in enumerate(self._question.examples):
            with under("examples", number):
                cases.append(answered_example(example, self.reference, self._code))
        if self._question.cases and self.reference.task.is_dear:
            cases += self._few(self._question.cases)
        elif self._question.cases:
            cases += self._generated(self._question.cases)
        else:
            self._measure(cases)
        suite.cases = sorted(cases, key=Case.weight)
        _require_answers(suite.cases, self._question)
        for oracle in self._oracles:
            oracle(self.reference.task, suite, self._code).build(self)
        for number in range(len(self.variants)):
            self._add_answers(number)
        if all(oracle.chooses_cases for oracle in self._oracles):
            # Someone who follows a fair reading needs a single right answer too.
            fair = {number for number, variant in enumerate(self._question.variants) if variant.fair}
            suite.cases = [case for case in suite.cases if fair <= case.variants.keys()]
        if not suite.cases:
            raise RubricError("no input has a single answer under every fair reading", "variants")
        if all(case.edge for case in suite.cases):
            suite.cases = [dataclasses.replace(case, edge=False) for case in suite.cases]
        return suite

    def inputs(self, question: Question, recipes: Sequence[Recipe], count: int, purpose: str) -> list[Case]:
        return _required(self._pool(question, purpose).explore(recipes, count))

    def answered(self, cases: Sequence[Case]) -> list[Case]:
        return Answerer(self.reference, self._suite.scales).usable(cases)

    def _pool(self, question: Question, purpose: str) -> Pool:
        seed = question_seed(self._assignment, self._name, purpose)
        seeds_matter = any(oracle.draws for oracle in self._oracles)
        return Pool(question, Inputs(self._assignment, question, self._code, seed), seeds_matter)

    def _measure(self, cases: Sequence[Case]) -> None:
        if any(oracle.needs_stable_inputs for oracle in self._oracles):
            ordinary = [case for case in cases if not case.edge] or list(cases)
            count = _affordable(_SAMPLE_FOR_SCALES, ordinary) // (1 if ordinary[0].cost < 10_000 else 4)
            self._suite.scales = scales_of(self.reference, spread(ordinary, max(2, count)))

    def _generated(self, count: int) -> list[Case]:
        # The other oracles' questions are too slow for a large pool, or have no one answer for a mutant to miss.
        chooses = all(oracle.chooses_cases for oracle in self._oracles)
        source = self._pool(self._question, "")
        wanted = count * _POOL_FACTOR if chooses else count + count // 4 + 2
        candidates = _required(source.explore(self._oracles[0].recipes, wanted))
        self._measure(candidates)
        answerer = Answerer(self.reference, self._suite.scales)
        pool = self._usable(answerer, candidates, count)
        telling: list[Case] = []
        if chooses:
            pool += self._answered_by_all(source.needed(pool))
            telling += self._varied(source, pool, count)
            pool += telling
        pool.sort(key=Case.weight)
        telling += selection.against_constants(pool, self.reference.task.outputs.judged, answerer.comparer)
        telling += selection.raising(pool)
        further: list[Case] = []
        if chooses:
            for variant in self.variants:
                telling += selection.exposing_variant(variant, pool, answerer.comparer)
            exposer = Exposer(self._assignment, self._name, self._runtimes, self._suite, self._code)
            telling += exposer.in_pool(pool)
            further = self._further(exposer, source)
        chosen = selection.choose(pool, telling, _affordable(count, pool))
        return list({id(case): case for case in [*chosen, *further]}.values())

    def _few(self, count: int) -> list[Case]:
        """With no pool to choose from. Questions on the same inputs get the same cases, and so can share runs."""
        seed = inputs_seed(self._assignment, self._question)
        source = Pool(self._question, Inputs(self._assignment, self._question, self._code, seed))
        recipes = itertools.cycle(FEW)
        dropped: Counter[Dropped] = Counter()
        kept: list[Case] = []
        for _ in range(_MOST_ROUNDS):
            candidates = source.follow(list(itertools.islice(recipes, count - len(kept))))
            if candidates and not kept and not dropped:
                self._measure(candidates)
            kept += Answerer(self.reference, self._suite.scales).usable(candidates, dropped)
        if not kept and dropped:
            raise _too_few(0, dropped)
        cases = sorted(_required(kept), key=Case.weight)
        comparer = Answerer(self.reference, self._suite.scales).comparer
        list(selection.against_constants(cases, self.reference.task.outputs.judged, comparer))
        return cases

    def _usable(self, answerer: Answerer, candidates: list[Case], least: int) -> list[Case]:
        dropped: Counter[Dropped] = Counter()
        pool = answerer.usable(candidates, dropped)
        if len(pool) < min(least, len(candidates) / 20):
            raise _too_few(len(pool), dropped)
        return pool

    def _varied(self, source: Pool, pool: list[Case], count: int) -> list[Case]:
        """Further ordinary cases, on which a slight error is likely to show in an output of whole numbers."""
        columns = selection.whole_number_outputs(pool, self.reference.task.outputs.judged)
        if not columns:
            return []
        candidates = sorted(self._answered_by_all(source.full_sized(2 * count)), key=Case.weight)
        chosen = {}
        for column in columns:
            for case in selection.most_varied(candidates, column, count // _ONE_VARIED_IN):
                chosen[id(case)] = case
        return list(chosen.values())

    def _further(self, exposer: Exposer, source: Pool) -> list[Case]:
        """Searches beyond the pool for as long as some mutant survives."""
        found: list[Case] = []
        batches = source.further()
        while exposer.has_survivors:
            batch = next(batches, None)
            if batch is None:
                break
            found += exposer.among(sorted(self._answered_by_all(batch), key=Case.weight))
        return found

    def _answered_by_all(self, cases: list[Case]) -> list[Case]:
        """For inputs of our own choosing. That the instructor's code fails on one only means that it is not used."""
        limits = impatient(self.reference.task.terms.limits)
        for variant in self.variants:
            answers = variant.answers(cases, limits)
            cases = [
                case for case, answer in zip(cases, answers, strict=True) if not isinstance(answer, Fault)
            ]
        answered = Answerer(self.reference, self._suite.scales, limits).answer(cases)
        kept = [case for case in answered if isinstance(case, Case)]
        for oracle in self._oracles:
            kept = oracle(self.reference.task, self._suite, self._code).accepted(kept)
        return kept

    def _add_answers(self, number: int) -> None:
        variant = self.variants[number]
        cases = self._suite.cases
        answers = Answerer(variant, self._suite.scales).answer(cases)
        for case, answered in zip(cases, answers, strict=True):
            if isinstance(answered, Fault):
                raise RubricError(variant.error(case, answered, "this variant").message, "variants", number)
            if isinstance(answered, Case):
                case.variants[number] = answered.expected
        if 2 * sum(isinstance(answered, Dropped) for answered in answers) > len(cases):
            raise RubricError("this variant has no single answer on most cases", "variants", number)


def _require_answers(cases: Sequence[Case], question: Question) -> None:
    if all(value is None for case in cases for value in case.expected):
        if question.run:
            raise RubricError(
                "these lines give nothing. End them with an expression, or name the outputs", "run"
            )
        raise RubricError(
            "the reference returns nothing, so an empty function would be right. Return a result"
        )
    raised = {case.expected[0].error for case in cases if is_raised(case.expected)}
    for error in question.raises:
        if error not in raised:
            raise RubricError(
                f"the reference raises {error} on no input. Add an example on which it does", "raises"
            )


def _too_few(usable: int, dropped: Counter[Dropped]) -> RubricError:
    reasons = "; ".join(f"{number} because {reason.value}" for reason, number in dropped.most_common())
    return RubricError(f"only {usable} of {usable + dropped.total()} inputs can be used. Left out: {reasons}")


def _required(cases: list[Case]) -> list[Case]:
    if not cases:
        raise RubricError(
            "no input can be generated. Check that each range runs upward and `where` can hold", "sizes"
        )
    return cases


def _affordable(count: int, cases: Sequence[Case]) -> int:
    mean = sum(case.cost + cost(case.expected) for case in cases) / len(cases)
    return min(count, max(5, int(_SUITE_COST / max(mean, 1))))
