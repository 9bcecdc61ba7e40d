"""Seeded property tests of credit and totals."""

import dataclasses

from hypothesis import given
from hypothesis import strategies as st

from grader.marks.credit import credit
from grader.marks.findings import Run, Tally
from grader.marks.results import Penalty, QuestionMark, StudentResult
from grader.rubric.model import Deductions, Output, Question

COUNTS = st.integers(0, 2)
TALLIES = st.builds(Tally, COUNTS, COUNTS, COUNTS)
FAILURES = st.sampled_from([field.name for field in dataclasses.fields(Tally)])
SHARES = st.floats(0, 1)


@given(TALLIES, TALLIES, FAILURES, SHARES, SHARES)
def test_credit_lies_between_0_and_1_and_a_further_failure_never_raises_it(
    first, second, failure, edge, form
):
    question = Question(1, returns={"a": Output(share=1), "b": Output(share=3)})
    deductions = Deductions(edge, form)
    worse = dataclasses.replace(first, **{failure: getattr(first, failure) + 1})
    earned = credit(Run("wrong-value", {"a": first, "b": second}), question, deductions)
    less = credit(Run("wrong-value", {"a": worse, "b": second}), question, deductions)
    assert 0 <= less.share <= earned.share <= 1


@given(st.lists(st.none() | st.integers(0, 999), min_size=1, max_size=20), st.integers(0, 999))
def test_totals_are_exact_never_negative_and_null_while_a_mark_is_open(hundredths, penalty):
    marks = [QuestionMark("q", None if n is None else n / 100, 10, "correct") for n in hundredths]
    student = StudentResult("s", questions=marks, penalties=[Penalty("late", penalty / 100, "")])
    student.add_up()
    assert student.points_so_far == max(0, sum(filter(None, hundredths)) - penalty) / 100
    assert student.score == (None if None in hundredths else student.points_so_far)
