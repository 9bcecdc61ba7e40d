"""The cases that a rubric writes out."""

from decimal import Decimal
from typing import Any

from grader.errors import RubricError
from grader.feedback.showing import show_value
from grader.generate.supplied import example_case
from grader.oracles.tolerance import comparison_for
from grader.rubric.model import Example, Tolerance
from grader.suite.instructor.code import InstructorCode
from grader.suite.model import Case
from grader.tasks.outputs import Outputs
from grader.tasks.solution import Solution
from grader.values.floats import floats
from grader.values.kind import same
from grader.values.notation import Dialect
from grader.values.status import FIRST_WRONG
from grader.workers.runtime import Fault


def answered_example(example: Example, reference: Solution, code: InstructorCode) -> Case:
    """With the reference's answer, which must agree with any that is written."""
    question = reference.task.question
    case = example_case(question, example, code)
    answer = reference.answers([case])[0]
    if isinstance(answer, Fault):
        raise reference.error(case, answer)
    case.expected = answer
    # What is written counts indices from 0, whatever the reference's language.
    outputs = Outputs(question, Dialect(loose=reference.task.language.dialect.loose))
    if example.returns is not None and not _agrees(example.returns, case, outputs):
        given = show_value(answer[0] if len(answer) == 1 else answer, reference.task.language.notation)
        raise RubricError(f"the reference gives {given}", "returns")
    return case


def _agrees(written: Any, case: Case, outputs: Outputs) -> bool:
    """To the digits written. Of several outputs, it may name only some."""
    if isinstance(written, dict) and len(outputs.names) > 1:
        if not written.keys() <= set(outputs.names):
            return False
        values = [written.get(name) for name in outputs.names]
    else:
        values = outputs.split(written) or []
    if not values:
        return False
    tolerance = Tolerance(atol=_half_a_digit(written))
    kinds = outputs.kinds(case, case.expected)
    for value, kind, right, output in zip(values, kinds, case.expected, outputs.declared, strict=True):
        if value is None:
            continue
        fitted, status = kind.fit(value, outputs.dialect)
        if status >= FIRST_WRONG or not same(fitted, right, comparison_for(output, tolerance, {})):
            return False
    return True


def _half_a_digit(written: Any) -> float:
    exponents = [Decimal(repr(number)).as_tuple().exponent for number in floats(written)]
    last = min((exponent for exponent in exponents if isinstance(exponent, int)), default=-9)
    return max(1e-9, 0.51 * 10.0**last)
