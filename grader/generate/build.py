"""Builds one question's suite."""

import contextlib
import dataclasses
from collections import Counter
from collections.abc import Sequence
from decimal import Decimal

from grader.errors import RubricError
from grader.examine.reference import Solver, variant_files
from grader.examine.showing import show_call, show_value
from grader.files import digest
from grader.generate import randomised, selection, written
from grader.generate.answers import answered, failed, single_answers
from grader.generate.cases import MIXED, PLAIN, Enough, Inputs, Recipe
from grader.judge.cases import Ruling
from grader.judge.equality import same_output
from grader.marks import status
from grader.rubric.model import Example, Question, Tolerance
from grader.rubric.validate import at
from grader.suite.model import Assignment, Case, Suite
from grader.suite.scripts import Overrun, Scripts
from grader.suite.size import leaves, numbers, weight
from grader.values import wire
from grader.workers.catalogue import Runtimes
from grader.workers.runtime import Fault

_POOL_FACTOR = 10
_POOL_NUMBERS = 16_000_000
_SUITE_NUMBERS = 8_000_000
"""With huge arguments there are fewer cases, so that a suite stays near 100 MB."""


def build_suite(assignment: Assignment, name: str, runtimes: Runtimes) -> Suite:
    with at("questions", name), contextlib.ExitStack() as stack:
        return _Builder(assignment, name, runtimes, stack).build()


def question_seed(assignment: Assignment, name: str, purpose: str = "") -> int:
    return int(digest(str(assignment.rubric.seed), name, purpose), 16)


class _Builder:
    def __init__(
        self, assignment: Assignment, name: str, runtimes: Runtimes, stack: contextlib.ExitStack
    ) -> None:
        self.assignment, self.name, self.runtimes = assignment, name, runtimes
        self.question = question = assignment.rubric.questions[name]
        self.solver = stack.enter_context(contextlib.closing(Solver(assignment, name, runtimes)))
        self.variants = {}
        for variant in question.variants:
            files = variant_files(assignment, question, variant.solution, runtimes)
            self.variants[variant.solution] = stack.enter_context(
                contextlib.closing(Solver(assignment, name, runtimes, files))
            )

    def build(self) -> Suite:
        question = self.question
        examples = [self._example(number, example) for number, example in enumerate(question.examples)]
        cases = [*examples, *(self._generated(question.cases) if question.cases else [])]
        if all(case.edge for case in cases):
            cases = [dataclasses.replace(case, edge=False) for case in cases]
        suite = Suite(sorted(cases, key=weight))
        if question.random:
            suite.cases, suite.trials = randomised.with_ranges(self.solver, suite.cases), self._trials()
            if not suite.cases:
                raise RubricError(
                    "the reference declines too many of its draws. Use larger `sizes`", "random"
                )
            randomised.add_variants(suite.trials, self.variants)
        for number, (solution, variant) in enumerate(self.variants.items()):
            self._add_answers(number, solution, variant, suite.cases)
        if not question.random:  # someone who follows a fair reading needs a single right answer too
            fair = {variant.solution for variant in question.variants if variant.fair}
            suite.cases = [case for case in suite.cases if fair <= case.variants.keys()]
        self._try_on_reference(suite.cases)
        for number, bound in enumerate(question.bounds):
            if bound.inputs not in suite.groups:
                with at("bounds", number):
                    suite.groups[bound.inputs] = self._group(bound.inputs)
        return suite

    def _try_on_reference(self, cases: list[Case]) -> None:
        judge = self.solver.caller.judge
        if all(value is None for case in cases for value in case.expected):
            raise RubricError(
                "the reference returns nothing, so an empty function would be right. Return a result"
            )
        for case in cases if judge.by_property else []:
            try:
                ruling = judge.rule(case, Ruling(status.RIGHT * len(judge.names), case.expected))
            except Overrun as error:
                raise RubricError(str(error), "check") from None
            if not status.values_right(ruling.statuses):
                call = show_call(self.solver.caller, case)[:600]
                problem = f"the reference's own answer is rejected: {ruling.review or ruling.reason}"
                raise RubricError(
                    f"{problem}\nThe call was {call}", "check" if self.question.check else "quality"
                )

    def _generated(self, count: int) -> list[Case]:
        question = self.question
        # These are too slow to run on a large pool, or have no single answer for a mutant to miss.
        selective = not (question.random or question.quality or question.bounds)
        wanted = count * _POOL_FACTOR if selective else count + count // 4 + 2
        pool = sorted(self._pool(question, PLAIN if question.random else MIXED, wanted, count), key=weight)
        telling: list[Case] = []
        if selective:
            telling += [
                case for each in self.variants.values() for case in selection.exposing_variant(each, pool)
            ]
            telling += selection.exposing_mutants(
                self.assignment, self.name, self.solver, self.runtimes, pool
            )
        mean = sum(numbers(case.args) + numbers(case.expected) for case in pool) / len(pool)
        return selection.choose(pool, telling, min(count, max(5, int(_SUITE_NUMBERS / max(mean, 1)))))

    def _pool(
        self, question: Question, recipes: Sequence[Recipe], count: int, least: int, purpose: str = ""
    ) -> list[Case]:
        """Distinct cases that have a single right answer."""
        candidates, dropped = self._candidates(question, recipes, count, purpose), Counter[str]()
        pool = answered(self.solver, candidates, dropped)
        if len(pool) < min(least, len(candidates) / 20):
            reasons = "; ".join(f"{number} because {reason}" for reason, number in dropped.most_common())
            raise RubricError(
                f"only {len(pool)} of {len(candidates)} inputs can be used. Left out: {reasons}"
            )
        return pool

    def _candidates(
        self, question: Question, recipes: Sequence[Recipe], count: int, purpose: str
    ) -> list[Case]:
        inputs = Inputs(self.assignment, question, question_seed(self.assignment, self.name, purpose))
        distinct: dict[str, Case] = {}
        held = 0

        def keep(case: Case) -> None:
            nonlocal held
            held += numbers(case.args)
            distinct.setdefault(digest(wire.encode([case.args, case.seed if question.random else 0])), case)
            if held > _POOL_NUMBERS and len(distinct) >= 5:
                raise Enough

        inputs.explore(inputs.cases(recipes), count, keep)
        if not distinct:
            raise RubricError(
                "no input can be generated. Check that each range runs upward and `where` can hold", "sizes"
            )
        return list(distinct.values())

    def _trials(self) -> list[Case]:
        assert self.question.random
        question = dataclasses.replace(self.question, sizes=self.question.sizes | self.question.random.sizes)
        pools = (
            self._pool(question, [recipe], 8, 1, f"trial {n}")
            for n, recipe in enumerate(randomised.TRIAL_RECIPES)
        )
        return [randomised.as_trial(self.solver, pool[::-1]) for pool in pools]

    def _group(self, inputs: str) -> list[Case]:
        count = max(bound.count for bound in self.question.bounds if bound.inputs == inputs)
        question = dataclasses.replace(self.question, inputs=inputs)
        cases = self._candidates(question, [(None, "normal")], 2 * count + 2, inputs)[-count:]
        if len(cases) < count:
            raise RubricError(
                f"{inputs} gives fewer than {count} different inputs. Have it draw from `rng`", "inputs"
            )
        return cases

    def _example(self, number: int, example: Example) -> Case:
        with at("examples", number):
            case = written.example_case(self.question, example, Scripts(self.assignment.scripts))
            answer = self.solver.answers([case])[0]
            if isinstance(answer, Fault):
                raise failed(self.solver, case, answer, "the reference")
            case.expected = answer
            if example.returns is not None and not self._as_written(case, example):
                given = show_value(self.solver.caller.runtime, answer[0] if len(answer) == 1 else answer)
                raise RubricError(f"the reference gives {given}", "returns")
        return case

    def _as_written(self, case: Case, example: Example) -> bool:
        judge, written_value = self.solver.caller.judge, example.returns
        places = [
            Decimal(repr(leaf)).as_tuple().exponent
            for leaf in leaves(written_value)
            if isinstance(leaf, float)
        ]
        tolerance = Tolerance(
            atol=max(1e-9, 0.51 * 10.0 ** min((p for p in places if isinstance(p, int)), default=-9))
        )
        partial = isinstance(written_value, dict) and len(judge.names) > 1
        values = [written_value.get(name) for name in judge.names] if partial else judge.split(written_value)
        ruling = judge.fit(
            values[0] if values and len(values) == 1 else values, judge.forms(case, case.expected)
        )
        return bool(values) and all(
            given is None or (status.values_right(letter) and same_output(value, right, tolerance, output))
            for given, letter, value, right, output in zip(
                values or [],
                ruling.statuses,
                ruling.answer,
                case.expected,
                self.question.returns.values(),
                strict=True,
            )
        )

    def _add_answers(self, number: int, solution: str, variant: Solver, cases: list[Case]) -> None:
        answers = single_answers(variant, cases, Counter())
        for case, answer in zip(cases, answers, strict=True):
            if isinstance(answer, Fault):
                raise RubricError(failed(variant, case, answer, "this variant").message, "variants", number)
            if answer is not None:
                case.variants[solution] = answer
        if 2 * answers.count(None) > len(cases):
            raise RubricError("this variant has no single answer on most cases", "variants", number)
