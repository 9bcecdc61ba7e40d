"""Copies from an assignment only what students may have. The rubric's keys and the oracles say what that is."""

from collections.abc import Callable
from dataclasses import replace

from grader.errors import RubricError
from grader.judge.judge import Judge
from grader.judge.solutions import find_reference
from grader.kit.checks import PublicChecks
from grader.kit.package import Package
from grader.kit.selfcheck import without_functions
from grader.oracles.catalogue import functions_of
from grader.rubric.keys import public_copy
from grader.rubric.model import Question
from grader.suite.assignment import Assignment
from grader.suite.model import Case, Suite
from grader.values.floats import is_finite
from grader.values.kind import blank


def require_no_solution_among_starters(assignment: Assignment) -> None:
    questions = assignment.rubric.automatic.values()
    solutions = [assignment.reference[find_reference(assignment, question)[1]] for question in questions]
    for number, data in enumerate(assignment.starters.values()):
        if data in solutions:
            raise RubricError(
                "this is the reference itself, which must not be handed out", "starters", number
            )


def is_form_only(question: Question) -> bool:
    """Whether it is judged by functions that a kit may not carry."""
    return bool(functions_of(question)) and not question.public


def public_suite(judge: Judge, is_barred: Callable[[Case], bool]) -> Suite | None:
    """None if too little is left to judge by."""
    question = judge.question
    form_only = is_form_only(question)
    oracles = [oracle for oracle in judge.oracles if not (form_only and oracle.functions(question))]

    def published(case: Case) -> Case:
        public = Case(case.args, case.sizes, case.edge, case.seed, expected=tuple(map(blank, case.expected)))
        if not is_finite(case.expected):  # so that the same may be accepted from a student
            public.expected = case.expected
        if not form_only:
            public.variants = {number: _judged(answer, judge) for number, answer in case.variants.items()}
        for oracle in oracles:
            oracle.publish(case, public)
        return public

    cases = [published(case) for case in judge.suite.cases if not is_barred(case)]
    suite = Suite(cases, judge.suite.oracles, judge.suite.scales, facts=judge.suite.facts)
    for oracle in oracles:
        groups = oracle.public_groups(is_barred)
        if groups is None:
            return None
        suite.groups |= {name: list(map(published, group)) for name, group in groups.items()}
    if not cases:
        return None
    return without_functions(suite, question) if form_only else suite


def _judged(answer: tuple[object, ...], judge: Judge) -> tuple[object, ...]:
    return tuple(
        value if column in judge.task.outputs.judged else None for column, value in enumerate(answer)
    )


def public_package(
    assignment: Assignment, suites: dict[str, Suite], checks: PublicChecks, runtime: str | None
) -> Package:
    """An automatic question without one of the public `suites` is left out."""
    rubric = assignment.rubric
    shown = [
        name for name, each in rubric.questions.items() if name in suites or (each.manual and not each.hidden)
    ]
    form_only = [name for name in suites if is_form_only(rubric.questions[name])]
    questions = {}
    for name in shown:
        uses = [used for used in rubric.all_uses(name) if used in shown]
        variants = [] if name in form_only else rubric.questions[name].variants
        questions[name] = replace(rubric.questions[name], uses=uses, variants=variants)
    withheld = [question for name, question in rubric.questions.items() if name not in shown]
    for question in withheld:
        # A hidden question's file is still to be handed in, so its name must be known.
        if question.runs_code and all(question.module != other.module for other in questions.values()):
            questions[f"hidden {len(questions)}"] = Question(0, question.call, hidden=True)
    public = Assignment(
        assignment.name,
        public_copy(replace(rubric, questions=questions)),
        assignment.provided,
        assignment.starters,
        reference={},
        modules=checks.files,
        suites=suites,
    )
    return Package(public, runtime, form_only, checks.libraries, [question.points for question in withheld])
