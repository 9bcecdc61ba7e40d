"""Keeps the cases that grading uses out of a public suite. Another seed alone does not: inputs can be few."""

from collections.abc import Callable

from grader.evaluation.grading import Grading
from grader.files import digest
from grader.generate.supplied import example_case
from grader.suite.model import Case, Suite
from grader.values.kind import encode


def grading_cases(secret: Grading, name: str) -> Callable[[Case], bool]:
    """A test of whether a case must stay out of a kit. Written examples and tiny cases may be in both."""
    suite = secret.assignment.suites[name]
    question = secret.rubric.questions[name]
    written = {_key(example_case(question, example, secret.code)) for example in question.examples}
    tiny = [case for case in suite.cases if case.is_tiny and _key(case) not in written]
    ordinary = [case for case in tiny if not case.edge]
    # Where every input is tiny, half of them must stay secret.
    allowed = {_key(case) for case in tiny if case.edge} | {_key(case) for case in ordinary[1::2]}
    barred = {_key(case) for case in suite.all_cases()} - written - allowed
    return lambda case: _key(case) in barred


def can_be_looked_up(public: Suite, secret: Suite) -> bool:
    seen = {_key(case) for case in public.all_cases()}
    return all(case.edge or _key(case) in seen for case in secret.all_cases())


def _key(case: Case) -> str:
    return digest(encode(case.args))
