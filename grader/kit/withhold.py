"""Keeps the cases that grading uses out of a public suite. Another seed alone does not: inputs can be few."""

from grader.files import digest
from grader.generate.written import example_case
from grader.suite.model import Assignment, Case, Suite
from grader.suite.scripts import Scripts
from grader.suite.size import is_tiny
from grader.values import wire


def without_grading_cases(public: Suite, assignment: Assignment, name: str) -> Suite | None:
    """Written examples and tiny cases may be in both. None if too little is left to judge by."""
    secret, question = assignment.suites[name], assignment.rubric.questions[name]
    scripts = Scripts(assignment.scripts)
    graded = {_key(case) for case in _all_cases(secret)}
    written = {_key(example_case(question, example, scripts)) for example in question.examples}
    tiny = [case for case in secret.cases if is_tiny(case) and _key(case) not in written]
    # Where every input is tiny, half of them must stay secret.
    allowed = {_key(case) for case in [*(c for c in tiny if c.edge), *[c for c in tiny if not c.edge][1::2]]}
    barred = graded - written - allowed

    def kept(cases: list[Case]) -> list[Case]:
        return [case for case in cases if _key(case) not in barred]

    groups = {group: cases for group, cases in public.groups.items() if len(kept(cases)) == len(cases)}
    suite = Suite(kept(public.cases), kept(public.trials), groups)
    return suite if suite.cases and (suite.trials or not public.trials) else None


def can_be_looked_up(public: Suite, secret: Suite) -> bool:
    seen = {_key(case) for case in _all_cases(public)}
    return all(case.edge or _key(case) in seen for case in _all_cases(secret))


def _all_cases(suite: Suite) -> list[Case]:
    return [*suite.cases, *suite.trials, *(case for group in suite.groups.values() for case in group)]


def _key(case: Case) -> str:
    return digest(wire.encode(case.args))
